"""Clock times and zones: reading them from words, and writing them into values."""

import re
from datetime import datetime, tzinfo
from zoneinfo import ZoneInfo

from timeloom_core.timeml.values import DAY_PARTS, period
from timeloom_timex.normalise.lexicon import Word, word_at
from timeloom_timex.normalise.parts import Clock, Parts

AMBIGUOUS_ZONE = "?"
_LAST_GUESSED_PM = 5  # people who say "at 4" seldom mean before dawn
FIRST_MORNING_HOUR = DAY_PARTS["MO"][0]


def take_clock(words: list[Word], parts: Parts) -> list[Word]:
    """Move the clock time and its zone into `parts`, and return the other words."""
    for index, word in enumerate(words):
        if word.kind not in ("clock", "number", "named_time", "unit", "fraction"):
            continue
        if found := _relative_clock(words, index) or _clock(words, index):
            parts.clock, end = found
            rest = words[end:]
            if not index and not parts.clock.second and _ends_range(word_at(rest, 0)):
                rest = rest[1:]
            return words[:index] + _take_qualifiers(rest, parts)
    return words


def clock_from_digits(digits: str) -> Clock | None:
    """7, 7.30, 730, 0730, 07:30 or 07:30:15.250."""
    match = re.fullmatch(r"(\d\d??)(?:[:.h]?(\d\d)(?::?(\d\d(?:[.,]\d+)?))?)?", digits)
    if match is None:
        return None
    hour, minute, second = match.groups("")
    settled = (
        hour[0] == "0" or int(hour) > 12 or bool(second) or (digits.isdigit() and len(digits) == 4)
    )
    return Clock(int(hour), int(minute or 0), second.replace(",", "."), settled)


def _clock(words: list[Word], index: int) -> tuple[Clock, int] | None:
    word, after = words[index], word_at(words, index + 1)
    if word.kind == "named_time":
        return Clock(int(word.meaning)), index + 1
    if word.kind not in ("clock", "number") or not (clock := clock_from_digits(word.meaning)):
        return None
    if word.kind == "clock":
        return clock, index + 1
    if after.kind == "named_time" and word.amount == 12:
        return Clock(int(after.meaning)), index + 2
    spoken = not (word.text[:1].isdigit() or after.text[:1].isdigit())
    if spoken and after.kind == "number" and len(after.meaning) == 2 and clock.hour <= 12:
        return clock._replace(minute=int(after.meaning)), index + 2
    if after.means("unit", "hour"):
        military = (
            len(word.text) == 4
            and word.text.isdigit()
            and (word.text[0] == "0" or word.amount % 100)
        )
        return (clock, index + 2) if military and clock.hour < 24 and clock.minute < 60 else None
    return (clock, index + 1) if _is_hour(words, index) else None


def _is_hour(words: list[Word], index: int) -> bool:
    """Is this bare number a time of day?"""
    before, after = word_at(words, index - 1), word_at(words, index + 1)
    if after.kind in ("meridiem", "zone"):
        return True
    if after.kind in ("unit", "month", "era") or before.kind == "month":
        return False
    is_military = len(words[index].text) == 4 and (
        words[index].text[0] == "0" or after.means("link", "on")
    )
    if before.means("link", "at") or (is_military and len(words) > 1):
        return True
    following = next(
        (w for w in words[index + 1 :] if w.kind not in ("link", "article", "pointer")), after
    )
    if following.kind == "day_name" or (following.kind == "day_part" and following is not after):
        return words[index].amount < 13
    # "Friday night, 2359"
    return before.kind == "day_part" and len(words[index].text) == 4 and words[index].amount > 2100


def _relative_clock(words: list[Word], index: int) -> tuple[Clock, int] | None:
    """Read "half past six", "a quarter to noon" or "ten minutes after 3"."""
    word = words[index]
    if word.means("unit", "quarter", "half"):
        minutes = 15 if word.meaning == "quarter" else 30
    elif word.kind == "number" and word.meaning.isdigit() and word.amount < 60:
        minutes = int(word.meaning)
    else:
        return None
    counted = word_at(words, index + 1).means("unit", "minute")
    link, hour = (word_at(words, index + counted + step) for step in (1, 2))
    if link.means("link", "to") or link.means("direction", "before"):
        # "5 to 6 pm" is a range.
        if word.text.isdigit() and not counted:
            return None
        minutes = -minutes
    elif not (link.means("pointer", "past") or link.means("direction", "after")):
        return None
    end = index + counted + 3
    if hour.kind not in ("number", "named_time") or word_at(words, end).kind in ("unit", "month"):
        return None
    if hour.kind == "named_time":
        return Clock(int(hour.meaning) % 24 if minutes > 0 else int(hour.meaning), minutes), end
    return (Clock(int(hour.amount), minutes, settled=False), end) if hour.amount <= 12 else None


def _ends_range(word: Word) -> bool:
    """The "-11:00" of "10:00-11:00" is no offset."""
    return word.kind == "offset" and word.text[0] == "-" and ":" in word.text


def _take_qualifiers(words: list[Word], parts: Parts) -> list[Word]:
    rest = []
    for index, word in enumerate(words):
        if word.kind == "meridiem":
            parts.meridiem = word.meaning or parts.meridiem
        elif word.kind == "offset":
            digits = word.meaning[1:].replace(":", "")
            hours, minutes = (digits[:-2], digits[-2:]) if len(digits) > 2 else (digits, "00")
            offset = f"{word.meaning[0]}{hours:0>2}:{minutes}"
            parts.zone = ("Z" if offset[1:] == "00:00" else offset, word.text)
        elif word.kind == "zone":
            parts.zone = parts.zone or (word.meaning, word.text.upper())
        elif not (index == 0 and word.means("unit", "hour")):
            rest.append(word)
    return rest


def write_clock(parts: Parts, clock: Clock, assumptions: list[str]) -> tuple[str, int] | None:
    """The time as a value writes it, and the days to add: "1 am tonight" falls tomorrow."""
    hour = clock.hour
    if hour > 24 or clock.minute > 59 or clock.second[:2] > "60":
        return None
    if parts.meridiem and hour <= 12:
        hour = hour % 12 + (12 if parts.meridiem == "pm" else 0)
    elif not clock.settled and parts.day_part:
        early = parts.day_part == "MO" or (
            parts.day_part == "NI" and hour % 12 < FIRST_MORNING_HOUR
        )
        hour = hour % 12 + (0 if early else 12)
    elif not clock.settled:
        hour += 12 if hour <= _LAST_GUESSED_PM else 0
        assumptions.append(f"the hour is {'before' if hour < 12 else 'after'} noon")
    days = int(parts.day_part == "NI" and hour < FIRST_MORNING_HOUR)
    minutes = hour * 60 + clock.minute
    if minutes > 24 * 60:
        return None
    hour, minute = divmod(minutes if minutes >= 0 else minutes + 24 * 60, 60)
    return f"T{hour:02}:{minute:02}" + (f":{clock.second}" if clock.second else ""), days


def write_offset(zone: tuple[str, str], value: str, local: tzinfo | None) -> str | None:
    """The zone's offset at the time of a value; None if that is not known."""
    meaning, name = zone
    if meaning != AMBIGUOUS_ZONE and "/" not in meaning:
        return meaning
    if (found := period(value)) is None:
        return None
    # Of a name's several meanings, the request's own zone may be one.
    moment: datetime = found.begin.replace(tzinfo=ZoneInfo(meaning) if "/" in meaning else local)
    if meaning == AMBIGUOUS_ZONE and moment.tzname() != name:
        return None
    offset = moment.strftime("%z")
    return "Z" if offset == "+0000" else f"{offset[:3]}:{offset[3:5]}"
