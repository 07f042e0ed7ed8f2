"""Reading a clock time and its zone from words."""

import re
from functools import cache
from zoneinfo import available_timezones

from timeloom_core.english.lexicon import Word, word_at
from timeloom_timex.normalise.parts import Clock, Parts

_DIGITS = re.compile(r"(\d\d??)(?:[:.h]?(\d\d)(?::?(\d\d(?:[.,]\d+)?))?)?")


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
    match = _DIGITS.fullmatch(digits)
    if match is None:
        return None
    hour, minute, second = match.groups("")
    settled = hour[0] == "0" or int(hour) > 12 or bool(second) or _has_four_digits(digits)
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
        # "0600 hours" and "1430 hours", but not "1000 hours"
        is_time = _has_four_digits(word.text) and (word.text[0] == "0" or clock.minute)
        return (clock, index + 2) if is_time and clock.hour < 24 and clock.minute < 60 else None
    return (clock, index + 1) if _is_hour(words, index) else None


def _is_hour(words: list[Word], index: int) -> bool:
    """Is this bare number a time of day?"""
    before, word, after = (word_at(words, index + step) for step in (-1, 0, 1))
    if after.kind in ("meridiem", "zone"):
        return True
    if after.kind in ("unit", "month", "era") or before.kind == "month" or len(words) == 1:
        return False
    if before.means("link", "at"):
        return True
    if _has_four_digits(word.text):  # "0340 on 2 June", "Friday night, 2359"
        is_late = before.kind == "day_part" and not word.is_year
        return word.text[0] == "0" or after.means("link", "on") or is_late
    # "9 tomorrow" and "six in the morning", but not "three nights"
    rest = (word for word in words[index + 1 :] if word.kind not in ("link", "article", "pointer"))
    day = next(rest, after)
    return word.amount < 13 and (
        day.kind == "day_name" or (day.kind == "day_part" and day is not after)
    )


def _has_four_digits(text: str) -> bool:
    return len(text) == 4 and text.isdigit()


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


@cache
def _zone_names() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}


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
        elif word.kind == "iana":
            parts.zone = (_zone_names().get(word.text, "?"), word.text)
        elif word.kind == "zone":
            parts.zone = parts.zone or (word.meaning, word.text.upper())
        elif not (index == 0 and word.means("unit", "hour")):
            rest.append(word)
    return rest
