"""Days of the month, and whole dates in figures."""

from timeloom_core.english.lexicon import Word
from timeloom_timex.normalise.parsing import figures
from timeloom_timex.normalise.parsing.rules.rule import Rules
from timeloom_timex.normalise.parts import Date, Parts, Period

RULES = Rules()

_LAST_DAY = 39  # past this, a number beside a month is a year and not a slip of the pen
_WEEKS_IN_MONTH = 5
_NO_DAY = "unit|units|meridiem|era|times|named_time"
_FIGURES = {
    "date": figures.numeric_date,
    "pair": figures.numeric_date,
    "iso_week": figures.iso_week,
    "iso_ordinal": figures.iso_ordinal,
}


@RULES.reads(("(date|pair|iso_week|iso_ordinal)", "04/07/21"))
def _in_figures(parts: Parts, word: Word) -> Parts:
    if word.kind == "pair" and parts.year.fiscal:
        return figures.fiscal_year(parts, word.meaning)
    year, date = _FIGURES[word.kind](word.meaning)
    return parts & year & date


@RULES.reads(
    ("<!month (small) (small) (year)", "27 09 2018"),
    ("(four_digits) (small) (small) !month", "2018 09 27"),
    ("<^ (small) (small) (two_digits) $", "27 09 18"),
)
def _spaced(parts: Parts, *numbers: Word) -> Parts | None:
    if any(number.is_spelled or number.kind == "ordinal" for number in numbers):
        return None
    return _in_figures(parts, Word("date", " ".join(number.meaning for number in numbers)))


@RULES.reads((":the? (small) :of? (month)", "5th of June"))
def _day_and_month(parts: Parts, day: Word, month: Word) -> Parts | None:
    if day.amount > _LAST_DAY and day.kind == "number":
        return None
    return parts & Date(month=int(month.meaning), day=int(day.meaning))


@RULES.reads(
    (f"<month :the? (small) !{_NO_DAY}", "May the third"),
    (f"<weekday :the? (small) !{_NO_DAY}", "Monday 25"),
    (":on (small) / :at|clock", "on 15 at 8:00"),
    ("(small) / :of? :the? pointer|each? :month", "4 of this month"),
)
def _day(parts: Parts, day: Word) -> Parts | None:
    is_year = (
        day.kind == "number" and (day.amount > 31 or day.text == "00") and parts.year.number is None
    )
    return None if is_year or parts.date.day is not None else parts & Date(day=int(day.meaning))


@RULES.reads(("(:the)? (ordinal) !other|unit|units|weekday", "the 14th"))
def _lone_day(parts: Parts, the: Word | None, day: Word) -> Parts | None:
    if not 0 < day.amount <= _LAST_DAY:
        return None
    return parts & Date(day=int(day.meaning)) & Period(definite=bool(the))


@RULES.reads((":the? (ordinal) / weekday", "the 15th, Friday"))
def _day_before_weekday(parts: Parts, day: Word) -> Parts | None:
    return _lone_day(parts, None, day) if day.amount > _WEEKS_IN_MONTH else None


@RULES.reads(("(numbered_part)", "Q3"))
def _numbered_part(parts: Parts, word: Word) -> Parts:
    return parts & Date("".join(sorted(word.meaning.upper(), reverse=True)))  # 3Q is Q3
