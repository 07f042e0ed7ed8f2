"""Periods that are picked out: "last year", "the third Thursday of May", "week 19"."""

from timeloom_core.english.lexicon import Word
from timeloom_timex.normalise.parsing.rules.rule import Rules
from timeloom_timex.normalise.parts import (
    CLOCK_UNITS,
    Amount,
    Count,
    Date,
    Parts,
    Period,
    Pointer,
    Time,
)

RULES, LAST_RESORTS = Rules(), Rules()

POINTERS = {
    "last": Pointer(-1), "past": Pointer(-1), "latest": Pointer(-1), "this": Pointer(0),
    "next": Pointer(1), "coming": Pointer(1), "previous": Pointer(-1, from_story=True),
    "that": Pointer(0, from_story=True), "following": Pointer(1, from_story=True),
}  # fmt: skip
NAMED = "month|weekday|year_part|day_part|holiday"
# What a word means when it is all there is: "the past", "current", "earlier".
ALONE = {-1: "PAST_REF", 0: "PRESENT_REF", 1: "FUTURE_REF"}

_IN_A_YEAR = {"half": 2, "quarter": 4, "month": 12, "week": 52}
_A_DAY = "month|small|date|pair|weekday|holiday|day_name"
_A_FRAME = "month|unit|year|holiday|date|pair|numbered_part|year_part|ordinal|short_year"
_OF_A_FRAME = f":of :the? pointer|each? {_A_FRAME}"


def named(parts: Parts, word: Word) -> Parts:
    """State a month, weekday, season, part of the day or holiday."""
    match word.kind:
        case "month":
            return parts & Date(month=int(word.meaning))
        case "weekday" if parts.recurrence.recurs and parts.date.weekday:
            return parts | Date(weekday=f"{parts.date.weekday},{word.meaning}")
        case "weekday":
            return parts & Date(weekday=word.meaning)
        case "year_part":
            return parts & Date(year_part=word.meaning)
        case "holiday":
            return parts & Date(holiday=word.meaning)
    # Of "the early hours of the morning" and "dusk last night", the first is the finer.
    return parts if parts.time.day_part else parts & Time(day_part=word.meaning)


def pointer_of(the: Word | None, pointer: Word | None, head: Word) -> Pointer | None:
    if pointer is None:
        return None
    # "Next day" and "the next year" go on from the story, but "next year" from today.
    goes_on = pointer.meaning == "next" and (the or head.meaning in ("day", "MO"))
    return POINTERS["following" if goes_on else pointer.meaning]


@RULES.reads(
    (f":the? (unit|{NAMED}) (:after) :next !unit|units|count|{NAMED}", "the Monday after next"),
    (f":the? (unit|{NAMED}) (:before) :last !unit|units|count|{NAMED}", "the year before last"),
)
def _next_but_one(parts: Parts, head: Word, way: Word) -> Parts:
    pointer = Pointer(2 if way.meaning == "after" else -2)
    if head.kind == "unit":
        return parts & Period(pointer, head.meaning)
    return named(parts, head) & Period(pointer)


@RULES.reads(
    (
        ":the? (ordinal|:last) (:quarter|:half|:quarters) / :of|year|short_year",
        "the last half of 2020",
    ),
    (":the? (ordinal) (:quarter|:half|:quarters)", "the third quarter"),
)
def _nth_part(parts: Parts, place: Word, unit: Word) -> Parts | None:
    count = _IN_A_YEAR[unit.meaning]
    number = _place(place) % (count + 1)
    if not number or abs(_place(place)) > count or parts.recurrence.freq:
        return None
    return parts & Date(f"{unit.meaning[0].upper()}{number}")


@RULES.reads(("<!pointer|count :quarter (hour) !units", "quarter 3 2020"))
def _numbered_quarter(parts: Parts, number: Word) -> Parts:
    return parts & Date(f"Q{number.meaning}")


@RULES.reads(
    (f":the? (ordinal|:last) (weekday) / day_part? {_OF_A_FRAME}", "the last Friday in May"),
    (f":the? (ordinal|:last) (:day|:week|:month) / {_OF_A_FRAME}", "the first week of May"),
    (":the? (ordinal) (:day|:week) / pointer :year|:month", "the third week next year"),
    (
        "<!each :the? (ordinal) (weekday) / direction|pointer|month",
        "the third Tuesday after Easter",
    ),
)
def _nth(parts: Parts, place: Word, head: Word) -> Parts | None:
    if parts.date.month or not _place(place):
        return None  # "May 3rd Friday"
    if head.kind == "weekday":
        return named(parts, head) & Date(nth=(_place(place), "weekday"))
    return parts & Date(nth=(_place(place), head.meaning))


@RULES.reads((":the :last :of / month|:the|pointer", "the last of May"))
def _last_day(parts: Parts) -> Parts:
    return parts & Date(nth=(-1, "day"))


@RULES.reads(
    ("<!count|pointer|each :week (small) / :of|year|short_year|pointer", "week 33 of last year"),
    ("<year :week (small) !month", "2021 week 7"),
    ("numbered_week (small)", "CW 19"),
)
def _numbered_week(parts: Parts, number: Word) -> Parts | None:
    return parts & Date(f"W{number.meaning:0>2}") if number.kind == "number" else None


@RULES.reads(
    (f"<!count|pointer :the? (:week|:WE) :of / :the? pointer? {_A_DAY}", "the week of 3 May"),
    (":the? (week_of)", "the week commencing 15 April"),
    ("<holiday (:week|:WE)", "Easter weekend"),
)
def _around(parts: Parts, word: Word) -> Parts:
    days = int(word.meaning) if word.kind == "week_of" else 0
    return parts & Date(around=("weekend" if word.meaning == "WE" else "week", days))


RULES.passes(
    ("<!count|pointer|each :the? :month :of / month|holiday", "the month of May"),
    ("<!count|pointer|each :the? :year :of? / likely_year|short_year|pair", "the year 2000"),
    ("<likely_year|pair|short_year :year", "the 2020 fiscal year"),
    ("<!count|pointer|each|ordinal :day / :of? weekday|day_name|month|date", "end of day Thursday"),
    ("<holiday :day", "Hogmanay day"),
    ("pointer other / vague", "this crucial moment"),
    (":the? :that? :quarter|:month|:week / :a :year :ago|:earlier", "the quarter a year ago"),
    (":the :year|:month|:week|:day / :last|:this|:next unit", "of the year last week"),
    (":this / ordinal", "this 5th day of June"),
)


@RULES.reads(
    (":the? (:that|:this) (unit) :of? (pointer) (unit)", "the same quarter last year"),
)
def _same_in_another(
    parts: Parts, same: Word, part: Word, which: Word, whole: Word
) -> Parts | None:
    step, from_story = POINTERS[which.meaning].step, same.meaning == "that"
    if whole.meaning == "year" and part.meaning in _IN_A_YEAR:
        return parts & Period(Pointer(step * _IN_A_YEAR[part.meaning], from_story), part.meaning)
    if part.meaning != "day" or not step:
        return None
    today = Parts(period=Period(Pointer(0), "day"))
    return parts & Count((Amount(1, whole.meaning),), Pointer(step), today)


@RULES.reads(("(pointer) :year :quarter", "last year's quarter"))
def _quarter_of_another(parts: Parts, which: Word) -> Parts:
    return parts & Period(Pointer(4 * POINTERS[which.meaning].step, from_story=True), "quarter")


@RULES.reads(
    (":the? nearest (weekday) :to", "the closest Monday to 5 October"),
    (":the? (weekday) nearest :to?", "the Monday nearest 5 October"),
)
def _nearest(parts: Parts, weekday: Word) -> Parts:
    return named(parts, weekday) & Count(direction=Pointer(0))


@LAST_RESORTS.reads(("(day_name)", "tomorrow"))
def _day_name(parts: Parts, word: Word) -> Parts:
    return parts & Period(Pointer(int(word.meaning)), "day")


@LAST_RESORTS.reads(("(:the)? (pointer)? (unit)", "last week"))
def _period(parts: Parts, the: Word | None, pointer: Word | None, head: Word) -> Parts:
    """Tell "last week" and "the week" from the lengths "the past week" and "week"."""
    unit, which = head.meaning, pointer and pointer.meaning
    if parts.date.year_part and unit == "quarter":
        return parts  # "the Q3 quarter"
    is_named = parts.year.fiscal or unit == "quarter"
    is_part = parts.mod in ("START", "MID", "END") or bool(parts.date.nth or parts.date.day)
    is_length = (
        unit in CLOCK_UNITS
        or (unit == "fortnight" or which == "past")
        or not (pointer or the or is_named or is_part)
        or (which == "last" and the and not (is_named or is_part) and unit != "century")
        or (which in ("next", "coming") and the and unit == "decade")
    )
    if is_length or (parts.recurrence.recurs and not parts.count.length):
        return parts & Count((Amount(1, unit),)) & Period(definite=bool(the or pointer))
    return parts & Period(pointer_of(the, pointer, head), unit, bool(the) or not pointer)


@LAST_RESORTS.reads((f"(:the)? (pointer)? ({NAMED})", "last Friday"))
def _pointed(parts: Parts, the: Word | None, pointer: Word | None, head: Word) -> Parts:
    is_definite = bool(the) and not parts.period.unit
    return named(parts, head) & Period(pointer_of(the, pointer, head), definite=is_definite)


@LAST_RESORTS.reads((":the? (pointer) / $|:at|clock|day_part", "Friday last"))
def _trailing_pointer(parts: Parts, word: Word) -> Parts | None:
    if parts.names_date:
        return None if parts.period.unit else parts & Period(POINTERS[word.meaning])
    if parts.count.length or parts.names_time:
        return None
    return parts._replace(vague=parts.vague or ALONE[POINTERS[word.meaning].step])


@LAST_RESORTS.reads(("(vague)", "now"))
def _vague(parts: Parts, word: Word) -> Parts:
    return parts._replace(vague=word.meaning)


def _place(word: Word) -> int:
    return -1 if word.kind == "pointer" else int(word.meaning)
