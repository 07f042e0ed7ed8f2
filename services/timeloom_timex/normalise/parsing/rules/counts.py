"""Lengths, the offsets that they make, and how often something recurs."""

from timeloom_core.english.lexicon import Word
from timeloom_timex.normalise.parsing.figures import clock_from_digits, iso_length
from timeloom_timex.normalise.parsing.rules.periods import ALONE, POINTERS, named
from timeloom_timex.normalise.parsing.rules.rule import Rules
from timeloom_timex.normalise.parts import (
    UNITS,
    Amount,
    Count,
    Date,
    Parts,
    Period,
    Pointer,
    Recurrence,
    Time,
    Unreadable,
)

RULES = Rules()

_DIRECTIONS = {
    "ago": Pointer(-1), "hence": Pointer(1),
    **dict.fromkeys(("earlier", "before", "previous"), Pointer(-1, from_story=True)),
    **dict.fromkeys(("later", "after", "from", "following"), Pointer(1, from_story=True)),
}  # fmt: skip
# The unit in which "three nights" or "two summers" measure.
_CYCLES = {"day_part": "day", "weekday": "week", "year_part": "year"}
_PLURALS = "units|day_parts|weekdays|year_parts"
_A_UNIT = "unit|units"


@RULES.reads(("(each)", "every week"))
def _each(parts: Parts, word: Word) -> Parts:
    return parts | Recurrence(True, word.meaning)


@RULES.reads(
    ("count :to|:or? (count) (times)", "4 to 5 times a day"),
    ("(count)? (times)", "twice a year"),
)
def _times(parts: Parts, count: Word | None, word: Word) -> Parts | None:
    times = word.meaning if word.meaning != "X" else count and count.meaning
    if times is None:
        return parts if word.text == "x" else None  # "x 3 days"
    return parts & Recurrence(True, freq=f"{times}X" if times.isdigit() else "XX")


@RULES.reads(("<each (ordinal|number) (weekday|unit) !:of", "every other Friday"))
def _every_nth(parts: Parts, place: Word, head: Word) -> Parts:
    if head.kind == "unit":
        return parts & Count((Amount(abs(place.amount), head.meaning),))
    if place.kind == "ordinal":
        return named(parts, head) & Date(nth=(int(place.meaning), "weekday"))
    return named(parts, head) & Count((Amount(place.amount, "week"),))


@RULES.reads(
    (f"<{_A_UNIT} :a|each unit", "eight hours a day"),
    ("<units :or|:and units", "weeks or months"),
    ("<:days :and? count day_parts", "7 days and 6 nights"),
)
def _gloss(parts: Parts) -> Parts | None:
    return parts if parts.is_duration else None


@RULES.reads((f"<{_A_UNIT} :and? (count) ({_A_UNIT})", "2 hours and 15 minutes"))
def _further(parts: Parts, count: Word, unit: Word) -> Parts | None:
    length = parts.count.length
    if not length or any(amount.unit == unit.meaning for amount in length):
        return None
    amounts = sorted((*length, _amount(count, unit)), key=lambda amount: UNITS.index(amount.unit))
    return parts | Count(tuple(amounts))


@RULES.reads((f"<{_A_UNIT} :and (fraction)", "an hour and a half"))
def _and_a_fraction(parts: Parts, fraction: Word) -> Parts | None:
    if not parts.count.length:
        return None
    *others, (number, unit) = parts.count.length
    return parts | Count((*others, Amount((number or 1) + fraction.amount, unit)))


@RULES.reads(("<:hour|:hours (minute) / $|direction", "an hour 30"))
def _and_minutes(parts: Parts, minutes: Word) -> Parts | None:
    length = parts.count.length
    return parts | Count((*length, Amount(minutes.amount, "minute"))) if length else None


@RULES.reads(
    (f"<{_A_UNIT} :or|:to (number) ({_A_UNIT})?", "a day or two"),
)
def _upper_end(parts: Parts, count: Word | None, unit: Word | None) -> Parts | None:
    lower = parts.count.length[0].unit if parts.count.length else parts.period.unit
    if lower is None:
        return None
    upper = _amount(count, unit or Word("unit", lower))
    return parts._replace(period=Period(definite=parts.period.definite), mod="EQUAL_OR_LESS") | (
        Count((upper,))
    )


@RULES.reads(("(number) (weekdays|holidays) / direction", "two Fridays ago"))
def _weekdays_away(parts: Parts, count: Word, weekday: Word) -> Parts:
    return named(parts, weekday) & Date(nth=(round(count.amount), "weekday"))


@RULES.reads(
    (f"(:the)? (pointer|ordinal)? (count) :to|:or|:and? (number) ({_A_UNIT})", "two to three weeks")
)
def _between(
    parts: Parts, the: Word | None, which: Word | None, lower: Word, upper: Word, unit: Word
) -> Parts | None:
    is_alike = lower.kind == "number" and lower.is_spelled == upper.is_spelled
    if not is_alike or lower.amount >= upper.amount or upper.is_year:
        return None
    return _length(parts._replace(mod=parts.mod or "EQUAL_OR_LESS"), the, which, upper, unit)


@RULES.reads(
    (f"(:the)? (pointer|ordinal)? (count) pointer? ({_PLURALS})", "the next three days"),
    ("(:the)? (pointer|ordinal)? !likely_year (count) (unit)", "a week"),
    ("(:the)? (pointer|ordinal)? (count)? (units) !whole", "the coming weeks"),
)
def _length(
    parts: Parts, the: Word | None, which: Word | None, count: Word | None, unit: Word
) -> Parts | None:
    is_epoch = which and which.kind == "ordinal" and unit.meaning in ("century", "millennium")
    is_year = parts.year.fiscal and count and len(count.text) == 2 and count.text.isdigit()
    if (is_epoch and not count) or (is_year and not unit.plural):
        return None
    if unit.kind != "unit":
        is_in_cycle = unit.kind != "weekday" or parts.recurrence.recurs
        parts = named(parts, unit) if is_in_cycle else parts  # "two summers ago" is a summer
        unit = Word("unit", _CYCLES[unit.kind])
    is_definite = bool(the or (which and which.kind == "pointer"))
    return parts & Count((_amount(count, unit),)) & Period(definite=is_definite)


@RULES.reads(("(iso_length)", "PT1H30M"))
def _iso_length(parts: Parts, word: Word) -> Parts:
    return parts & Count(iso_length(word.meaning))


@RULES.reads(
    ("(:the)? (ordinal) (unit) !month", "the third day"),
    ("(:the)? (:last) (:day) !:or", "the last day"),
)
def _nth_unit(parts: Parts, the: Word | None, place: Word, unit: Word) -> Parts | None:
    if unit.meaning in ("century", "millennium", "decade") and place.amount > 0:
        return None
    number = -1 if place.kind == "pointer" else int(place.meaning)
    return parts & Count((Amount(1, unit.meaning),), place=number) & Period(definite=bool(the))


@RULES.reads(("<!count|pointer (unit|units) !likely_year (whole) $", "day 3"))
def _unit_and_place(parts: Parts, unit: Word, place: Word) -> Parts | None:
    if parts.year.fiscal or parts.names_date:
        return None
    return parts & Count((Amount(1, unit.meaning),), place=int(place.meaning))


@RULES.reads((":the? (ordinal|count) (day_part)", "one night"))
def _some_night(parts: Parts, count: Word, part: Word) -> Parts | None:
    if parts.names_date or not (count.kind in ("ordinal", "article") or count.meaning == "1"):
        return None
    # It is in the story, if anywhere.
    return parts & Time(part.meaning) & Period(POINTERS["that"] if count.meaning != "a" else None)


@RULES.reads((":the? pointer? (day_parts|weekdays|year_parts)", "Fridays"))
def _plural(parts: Parts, word: Word) -> Parts:
    return named(parts | Recurrence(True), word)


@RULES.reads(("(weekday|day_name) (:week|:fortnight) $", "Monday week"))
def _week_from(parts: Parts, day: Word, unit: Word) -> Parts:
    if day.kind == "weekday":
        origin = Parts(date=Date(weekday=day.meaning))
    else:
        origin = Parts(period=Period(Pointer(int(day.meaning)), "day"))
    return parts & Count((Amount(1, unit.meaning),), Pointer(1), origin)


@RULES.reads(("(:the)? :that? (unit) / direction|:previous|:following", "the week before"))
def _one_unit(parts: Parts, the: Word | None, unit: Word) -> Parts | None:
    if parts.date.nth or parts.count.length or parts.mod in ("START", "MID", "END"):
        return None
    return parts & Count((Amount(1, unit.meaning),)) & Period(definite=bool(the))


@RULES.reads(
    ("<:week|:weeks|:fortnight :on / weekday", "a week on Friday"),
)
def _on(parts: Parts) -> Parts | None:
    return parts & Count(direction=Pointer(1)) if parts.is_duration else None


@RULES.reads(("<:week|:weeks|:fortnight|:month|:year (day_name) $", "a week today"))
def _from_day(parts: Parts, day: Word) -> Parts | None:
    origin = Parts(period=Period(Pointer(int(day.meaning)), "day"))
    return parts & Count(direction=Pointer(1), origin=origin) if parts.is_duration else None


@RULES.reads(
    ("(:before|:after|:from) / clock|named_time|day_part", "tomorrow after 5:30"),
    ("(:before|:after|:from) / dial meridiem|zone|spelled", "tomorrow from 5 pm"),
    ("(:before|:after|:from) (dial) / $|:at|:on|:this|day_name", "tonight from 8"),
)
def _limit(parts: Parts, way: Word, hour: Word | None = None) -> Parts | None:
    if parts.count.length or (hour and hour.is_year):
        return None
    if way.meaning != "from":
        parts = parts._replace(mod="AFTER" if way.meaning == "after" else "BEFORE")
    return parts & Time(clock=clock_from_digits(hour.meaning)) if hour else parts


@RULES.reads(
    ("(direction)", "two days later"),
    (f"<{_A_UNIT}|weekday (:previous|:following) :to?", "two days prior"),
)
def _direction(parts: Parts, word: Word) -> Parts | None:
    way, count = _DIRECTIONS[word.meaning], parts.count
    if count.place and count.place > 0:  # "the third day after"
        length = (Amount(count.place, count.length[0].unit),)
        return parts._replace(count=count._replace(length=length, place=None, direction=way))
    if count.length:
        return parts & Count(direction=way)
    is_turn = word.meaning not in ("earlier", "later") and not parts.period.pointer
    if is_turn and parts.names_date and parts.date.day is None and parts.year.number is None:
        return parts & Count(direction=way)  # "the Friday before"
    if word.kind == "pointer":
        return None
    if is_turn and parts.time.day_part and not parts.names_date:
        return parts & Count((Amount(1, "day"),), way)  # "the night before"
    if word.takes_object and (parts.names_date or parts.names_time):
        raise Unreadable(f'nothing says how long "{word.text}"')
    return parts._replace(vague=ALONE[way.step])  # "earlier", unless more follows


def _amount(count: Word | None, unit: Word) -> Amount:
    if count is None or count.kind == "several":
        return Amount(None, unit.meaning)
    return Amount(1 if count.kind == "article" else count.amount, unit.meaning)
