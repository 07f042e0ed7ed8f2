"""Values of recurring times, and the iCalendar rules that say the same."""

from timeloom_timex.normalise.parts import Amount, Parts, Unreadable
from timeloom_timex.normalise.resolving.durations import in_iso_units, write_duration
from timeloom_timex.normalise.resolving.feasts import fixed_day
from timeloom_timex.normalise.resolving.fields import existing
from timeloom_timex.normalise.times import write_clock

_FREQUENCIES = {
    "year": "YEARLY", "month": "MONTHLY", "week": "WEEKLY", "day": "DAILY", "hour": "HOURLY",
    "minute": "MINUTELY", "second": "SECONDLY",
}  # fmt: skip
_RULE_DAYS = {
    "1": "MO", "2": "TU", "3": "WE", "4": "TH", "5": "FR", "6": "SA", "7": "SU", "WE": "SA,SU",
    "WD": "MO,TU,WE,TH,FR",
}  # fmt: skip


def write_set(parts: Parts, assumptions: list[str]) -> tuple[str, str | None]:
    """A set's value and, where one says the same, its rule."""
    clock = write_clock(parts, parts.time.clock, assumptions) if parts.time.clock else None
    time = clock[0] if clock else f"T{parts.time.day_part}" if parts.time.day_part else ""
    month, day = fixed_day(parts.date.holiday) or (parts.date.month, parts.date.day)
    every = parts.count.length or (Amount(1, _cycle(parts, month, day)),)
    if parts.date.weekday in _RULE_DAYS and parts.date.weekday != "WD" and every[0] == (1, "week"):
        value = f"XXXX-WXX-{parts.date.weekday}{time}"
    elif every[0].number != 1 or parts.date.nth or parts.date.weekday:
        value = write_duration(every)
    elif month or day:
        value = "XXXX-" + (f"{month:02}" if month else "XX") + (f"-{day:02}{time}" if day else "")
    elif parts.date.year_part:
        value = f"XXXX-{parts.date.year_part}"
    elif time:
        value = f"XXXX-XX-XX{time}"
    elif parts.count.length or parts.date.holiday:
        value = write_duration(every)
    else:
        raise Unreadable("it does not say how often")
    existing(f"XXXX-{1 if month is None else month:02}-{1 if day is None else day:02}")
    # A rule can say neither "twice", "mornings" nor "summers", and has no zone of its own.
    unsayable = (
        parts.recurrence.freq not in (None, "1X")
        or parts.date.year_part
        or parts.time.zone
        or parts.count.business
        or parts.year.fiscal
        or parts.mod
        or (time and not clock)
        or (parts.date.holiday and not day)
        or (month and not (day or parts.date.nth or parts.date.weekday))
    )
    return value, None if unsayable else _rule(parts, every, month, day, time)


def _cycle(parts: Parts, month: int | None, day: int | None) -> str:
    if parts.period.unit:
        return parts.period.unit
    if month or parts.date.year_part or parts.date.holiday:
        return "year"
    return "month" if day or parts.date.nth else "week" if parts.date.weekday else "day"


def _rule(
    parts: Parts, every: tuple[Amount, ...], month: int | None, day: int | None, time: str
) -> str | None:
    (unit, number), *others = in_iso_units(every).items()
    if unit == "quarter" and number:
        unit, number = "month", 3 * number
    if others or not number or number % 1 or time.startswith("T24"):
        return None
    days = (
        [_RULE_DAYS[weekday] for weekday in parts.date.weekday.split(",")]
        if parts.date.weekday
        else []
    )
    place = ""
    if parts.date.nth:
        if unit not in ("month", "year") or parts.date.nth[1] == "week" or "," in "".join(days):
            return None
        place, day = (str(parts.date.nth[0]), day) if days else ("", parts.date.nth[0])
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
