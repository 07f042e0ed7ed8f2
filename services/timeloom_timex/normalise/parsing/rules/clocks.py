"""Clock times and their zones."""

from functools import cache
from zoneinfo import available_timezones

from timeloom_core.english.lexicon import Word
from timeloom_timex.normalise.parsing.figures import clock_from_digits
from timeloom_timex.normalise.parsing.rules.rule import Rules
from timeloom_timex.normalise.parts import Clock, Parts, Time, Unreadable

RULES = Rules()

# After a number, these show that it is no hour.
_COUNTED = "unit|units|month|era|times|day_parts|weekdays|year_parts"
_NAMED_MINUTES = {"quarter": 15, "half": 30}
_ROUND_MINUTES = (5, 10, 20, 25)


@RULES.reads(
    (
        ":a? (small|:quarter|:half) (:minute|:minutes)? (:past|:after|:to|:before|:of) "
        f"(hour|named_time|clock) (minute)? !{_COUNTED}",
        "a quarter past 4 pm",
    )
)
def _minutes_from_hour(
    parts: Parts, count: Word, unit: Word | None, link: Word, hour: Word, more: Word | None
) -> Parts | None:
    minutes = _NAMED_MINUTES.get(count.meaning) or int(count.meaning)
    is_past = link.meaning in ("past", "after")
    is_plain = unit or count.kind == "unit"
    if not (is_plain or is_past or link.meaning == "before"):
        # "Ten to six" is a time, but "nine to five" and "5 to 6 pm" are ranges.
        is_round = minutes in _ROUND_MINUTES and count.is_spelled
        if not (is_round or (minutes > 12 and hour.amount <= 12)):
            return None
    clock = _clock(hour)
    if more:
        clock = clock._replace(minute=int(more.amount))
    if minutes > 59 or count.kind == "ordinal" or parts.count.length:
        return None
    if link.meaning == "of" and (count.meaning == "half" or clock.hour > 12):
        return None
    if is_past:
        return parts & Time(
            clock=clock._replace(hour=clock.hour % 24, minute=clock.minute + minutes)
        )
    return parts & Time(clock=clock._replace(minute=clock.minute - minutes))


@RULES.reads(("count :quarters :past (hour)", "three quarters past nine"))
def _three_quarters_past(parts: Parts, hour: Word) -> Parts:
    return parts & Time(clock=_clock(hour)._replace(minute=45))


@RULES.reads((f"<!ordinal|:the|pointer :half (hour) !{_COUNTED}", "half three"))
def _half_past(parts: Parts, hour: Word) -> Parts:
    return parts & Time(clock=_clock(hour)._replace(minute=30))


@RULES.reads(("(hour|clock) (named_time)", "12 noon"))
def _twelve(parts: Parts, hour: Word, name: Word) -> Parts:
    clock, is_noon = _clock(hour), name.meaning == "12"
    if clock.hour != 12 and (is_noon or clock.hour % 24):
        raise Unreadable(f"{hour.meaning} is not {name.text}")
    named = 12 if is_noon else 0 if clock.minute or not clock.hour else 24
    return parts & Time(clock=clock._replace(hour=named, settled=True))


@RULES.reads(
    ("(hour) :hours|:hour? (minute) :minutes? / meridiem", "7 30 pm"),
    ("(hour) (spelled) / meridiem", "eleven five pm"),
    (f"(spelled) (spelled) !{_COUNTED}", "seven thirty"),
    ("<^ (hour) (minute) $", "7 30"),
    (f":at (hour) (minute) !{_COUNTED}", "at 7 30"),
)
def _hour_and_minute(parts: Parts, hour: Word, minute: Word) -> Parts | None:
    if (
        not minute.meaning.isdigit()
        or len(minute.meaning) > 2
        or (clock := clock_from_digits(hour.meaning)) is None
    ):
        return None
    return parts & Time(clock=clock._replace(minute=int(minute.meaning)))


@RULES.reads(("(four_digits) :hours|:hour", "0600 hours"))
def _military(parts: Parts, digits: Word) -> Parts | None:
    is_time = digits.meaning[0] == "0" or digits.meaning[2:] != "00" or parts.names_date
    return _military_on_a_day(parts, digits) if is_time else None  # not "1000 hours"


@RULES.reads(("(four_digits) :hours|:hour / :on", "1000 hours on 3 May"))
def _military_on_a_day(parts: Parts, digits: Word) -> Parts | None:
    clock = _clock(digits)
    return parts & Time(clock=clock) if clock.hour < 24 and clock.minute < 60 else None


@RULES.reads(("(clock|dial) (:a) / $|:on|day_name|weekday|zone", "7:45a"))
def _terse_morning(parts: Parts, time: Word, article: Word) -> Parts | None:
    return parts & Time(clock=_clock(time), meridiem="am") if article.text == "a" else None


@RULES.reads(
    ("(clock) :hours|:hour?", "14:30 hrs"),
    ("(named_time)", "noon"),
    ("(dial) / :of? :the? meridiem", "3 pm"),
    (":at (dial) :hours|:hour / !direction", "tomorrow at 15h"),
    (f":at (dial) !{_COUNTED}|:past|:to|:after|:before|named_time|spelled", "tomorrow at 9"),
)
def _time(parts: Parts, time: Word) -> Parts:
    return parts & Time(clock=_clock(time))


@RULES.reads(
    ("<!month (dial) / zone", "1500 GMT"),
    ("<!month|weekday (dial) / :of|:at :the? day_part", "six in the morning"),
    ("<!month (dial) / :of|:at :the? day_part", "Monday 6 in the morning"),
    ("<!month (dial) / pointer day_part|weekday", "11 last night"),
    ("<!month|weekday (dial) / day_name", "9 tomorrow"),
    (
        "<!month|weekday (dial) / :on :the? pointer? weekday|small|month|date|pair|holiday",
        "5 on Monday",
    ),
    ("<^ (dial) / weekday day_part", "9 Monday morning"),
    (f"<day_name|day_part (dial) !{_COUNTED}|:of|:past|:to|named_time", "tonight 9"),
)
def _bare_time(parts: Parts, time: Word) -> Parts | None:
    could_be_year = time.is_year and parts.date.is_yearly and parts.year.number is None
    return None if could_be_year or parts.time.clock else parts & Time(clock=_clock(time))


@RULES.reads((f"(four_digits) !{_COUNTED}", "2 June 1944 0340"))
def _figures_that_are_no_year(parts: Parts, time: Word) -> Parts | None:
    is_weekday = parts.date.weekday and not (parts.date.day or parts.date.is_yearly)
    is_spare = (parts.year.number or 0) > 999 or is_weekday
    is_time = (time.meaning[0] == "0" or is_spare) and parts.names_date and not parts.time.clock
    has_day = parts.date.day is not None or parts.date.weekday or parts.period.unit == "day"
    return parts & Time(clock=_clock(time)) if is_time and has_day else None


@RULES.reads(("(meridiem)", "3 pm"))
def _meridiem(parts: Parts, word: Word) -> Parts:
    return parts & Time(meridiem=word.meaning or None)


@RULES.reads(("(zone|iana)", "3 pm EST"))
def _zone(parts: Parts, word: Word) -> Parts:
    if parts.time.zone:
        return parts  # "-0800 (PST)" says it twice
    if word.kind == "iana":
        return parts & Time(zone=(_zone_names().get(word.text, "?"), word.text))
    return parts & Time(zone=(word.meaning, word.text.upper()))


@RULES.reads(("(offset)", "10:00 UTC+2"))
def _offset(parts: Parts, word: Word) -> Parts:
    clock = parts.time.clock
    if clock is None and parts.date.day:
        return parts  # XML Schema's "2024-03-13+02:00"
    sign, digits = word.meaning[0], word.meaning[1:].replace(":", "")
    hours, minutes = (digits[:-2], digits[-2:]) if len(digits) > 2 else (digits, "00")
    is_range = sign == "-" and ":" in word.text and not (parts.names_date or parts.time.zone)
    if clock is None or (is_range and not clock.second) or int(hours) > 14:
        raise Unreadable("it names two times" if clock else "its offset belongs to no time")
    offset = f"{sign}{hours:0>2}:{minutes}"
    return parts | Time(zone=("Z" if offset[1:] == "00:00" else offset, word.text))


def _clock(word: Word) -> Clock:
    if word.kind == "named_time":
        return Clock(int(word.meaning))
    if (clock := clock_from_digits(word.meaning)) is None:
        raise Unreadable(f"{word.meaning} is no time")
    return clock


@cache
def _zone_names() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}
