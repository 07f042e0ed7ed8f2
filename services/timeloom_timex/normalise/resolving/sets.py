"""Values of recurring times, and the iCalendar rules that say the same."""

from timeloom_timex.normalise.parts import Amount, Parts
from timeloom_timex.normalise.resolving.durations import in_iso_units, write_duration
from timeloom_timex.normalise.resolving.feasts import fixed_day
from timeloom_timex.normalise.resolving.fields import exists
from timeloom_timex.normalise.times import write_clock

_FREQUENCIES = {
    "year": "YEARLY", "month": "MONTHLY", "week": "WEEKLY", "day": "DAILY", "hour": "HOURLY",
    "minute": "MINUTELY", "second": "SECONDLY",
}  # fmt: skip
_RULE_DAYS = {
    "1": "MO", "2": "TU", "3": "WE", "4": "TH", "5": "FR", "6": "SA", "7": "SU", "WE": "SA,SU",
    "WD": "MO,TU,WE,TH,FR",
}  # fmt: skip


def write_set(parts: Parts, assumptions: list[str]) -> tuple[str | None, str | None]:
    """A set's value and, where one says the same, its rule."""
    clock = write_clock(parts, parts.clock, assumptions) if parts.clock else None
    time = clock[0] if clock else f"T{parts.day_part}" if parts.day_part else ""
    month, day = fixed_day(parts.holiday) or (parts.month, parts.day)
    every = parts.length or (Amount(1, _cycle(parts, month, day)),)
    if parts.weekday in _RULE_DAYS and parts.weekday != "WD" and every[0] == (1, "week"):
        value = f"XXXX-WXX-{parts.weekday}{time}"
    elif every[0].number != 1 or parts.nth or parts.weekday:
        value = write_duration(every)
    elif month or day:
        value = "XXXX-" + (f"{month:02}" if month else "XX") + (f"-{day:02}{time}" if day else "")
    elif parts.year_part:
        value = f"XXXX-{parts.year_part}"
    elif time:
        value = f"XXXX-XX-XX{time}"
    elif parts.length or parts.holiday:
        value = write_duration(every)
    else:
        return None, None
    if 0 in (month, day) or not exists(f"XXXX-{month or 1:02}-{day or 1:02}"):
        return None, None
    # A rule can say neither "twice", "mornings" nor "summers", and has no zone of its own.
    unsayable = (
        parts.freq not in (None, "1X")
        or parts.year_part
        or parts.zone
        or parts.business
        or parts.fiscal
        or parts.mod
        or (time and not clock)
        or (parts.holiday and not day)
        or (month and not (day or parts.nth or parts.weekday))
    )
    return value, None if unsayable else _rule(parts, every, month, day, time)


def _cycle(parts: Parts, month: int | None, day: int | None) -> str:
    if parts.unit:
        return parts.unit
    if month or parts.year_part or parts.holiday:
        return "year"
    return "month" if day or parts.nth else "week" if parts.weekday else "day"


def _rule(
    parts: Parts, every: tuple[Amount, ...], month: int | None, day: int | None, time: str
) -> str | None:
    (unit, number), *others = in_iso_units(every).items()
    if unit == "quarter" and number:
        unit, number = "month", 3 * number
    if others or not number or number % 1 or time.startswith("T24"):
        return None
    days = [_RULE_DAYS[weekday] for weekday in parts.weekday.split(",")] if parts.weekday else []
    place = ""
    if parts.nth:
        if unit not in ("month", "year") or parts.nth[1] == "week" or "," in "".join(days):
            return None
        place, day = (str(parts.nth[0]), day) if days else ("", parts.nth[0])
    fields = {
        "FREQ": _FREQUENCIES[unit],
        "INTERVAL": int(number) if number > 1 else None,
        "BYMONTH": month,
        "BYMONTHDAY": day,
        "BYDAY": ",".join(place + weekday for weekday in days) or None,
        "BYHOUR": int(time[1:3]) if time else None,
        "BYMINUTE": int(time[4:6]) if time else None,
    }
    return ";".join(f"{name}={field}" for name, field in fields.items() if field is not None)
