"""Phrases whose meaning turns on the words around them."""

import re

from timeloom_core.english.folding import plain
from timeloom_core.english.lexicon import typed_words
from timeloom_core.english.lists import listed, word_set
from timeloom_core.english.signals import (
    FOLLOWERS,
    LASTING,
    SIGNALS,
)
from timeloom_timex.normalise.anchors import Anchor
from timeloom_timex.normalise.context.expression import Expression
from timeloom_timex.normalise.context.lengths import length_in_context, next_word
from timeloom_timex.normalise.context.surroundings import NEAR, precedes_noun, remembered_day
from timeloom_timex.normalise.parsing.figures import clock_from_digits
from timeloom_timex.normalise.parsing.parser import words_of
from timeloom_timex.normalise.parts import (
    Amount,
    Count,
    Date,
    Fault,
    Parts,
    Period,
    Pointer,
    Time,
    Year,
)

_IN_HOURS = re.compile(r"\d\d?[hH]\d\d")
_PADDED = re.compile(r"[^\W\d]{3}\.?(?:\s*|-)(0\d)")
_TRADED = range(-1, 3)  # years from now
_ON_A_DAY = word_set("signals.cue.before_a_day")
_NATIONAL = listed("signals.cue.national_ending")
_CHRISTMAS = "12-25"  # which most nations keep on the same day


def reading_in_context(expression: Expression, reference: Anchor | None) -> Parts:
    parts = expression.parts
    if parts.count.direction:
        return _offset(expression)
    if parts.is_duration:
        return length_in_context(expression, reference)
    if parts.time.clock and not parts.names_date and (length := _hours_and_minutes(expression)):
        return length
    if parts.count.origin is None and parts.date.weekday and _has_undated_origin(expression):
        return parts | Period(Pointer(1, from_story=True)) | Count(origin=Parts())
    if parts.date.day and parts.year.number is None and (year := _remembered_year(expression)):
        return parts & Year(year)
    if reference and (year := _year_after_month(expression, reference)):
        expression.assumptions.append("the figures after the month are its year")
        return Parts(Year(year), Date(month=parts.date.month))
    if parts.date.holiday and _is_foreign(expression):
        reason = f'no value, since the calendar of "{expression.before[-1]}" is not known'
        return Parts(fault=Fault(reason, "DATE", names_date=True))
    if parts.number and not (parts.year.era or parts.mod or parts.date.is_yearly):
        return _number(expression, parts.number)
    if parts.period.unit and parts.period.definite and not parts.mod and _is_stretch(expression):
        return Parts(count=Count((Amount(1, parts.period.unit),)))
    return parts


def _hours_and_minutes(expression: Expression) -> Parts | None:
    """Tell "for 1h30" from "at 1h30"."""
    clock = expression.parts.time.clock
    if not (clock and expression.before and expression.before[-1] in LASTING):
        return None
    length = (Amount(clock.hour, "hour"), Amount(clock.minute, "minute"))
    return Parts(count=Count(length)) if _IN_HOURS.fullmatch(expression.phrase) else None


def _has_undated_origin(expression: Expression) -> bool:
    """As in "the Friday before the vote"."""
    period, after = expression.parts.period, expression.after
    if not period.definite or period.pointer or expression.parts.date.day or len(after) < 2:
        return False
    return SIGNALS.get(after[0]) in ("before", "after") and FOLLOWERS.get(after[1]) == "object"


def _is_foreign(expression: Expression) -> bool:
    """As "Mexican Independence Day" is, whose day the lexicon does not hold."""
    if not (expression.before and expression.before[-1].endswith(_NATIONAL)):
        return False
    start = expression.mention.start
    written = expression.text[max(start - NEAR, 0) : start].split()[-1]
    is_whole = words_of(f"{written} {expression.phrase}")[0].kind == "holiday"
    return written.istitle() and not is_whole and expression.parts.date.holiday != _CHRISTMAS


def _offset(expression: Expression) -> Parts:
    """In "the day before the crash" and "a year later than planned" there is only a length."""
    parts, after = expression.parts, expression.after
    follower = FOLLOWERS.get(after[0]) if after else None
    if follower == "comparison" or (
        follower == "object" and _ends_in_preposition(expression) and not expression.opens_sentence
    ):
        return Parts(count=Count(parts.count.length))
    return parts


def _ends_in_preposition(expression: Expression) -> bool:
    return any(word.takes_object for word in typed_words(plain(expression.phrase).split()[-1]))


def _number(expression: Expression, digits: str) -> Parts:
    """Tell the times "at 5", "at 1015" and "0830" from the year in "at 2014 prices"."""
    parts, clock = expression.parts, clock_from_digits(digits)
    if clock is None or clock.hour > 24 or clock.minute > 59 or parts.year.fiscal:
        return parts
    if any(word.meaning == "counted" for word in words_of(expression.phrase)):
        return parts  # "at age 17"
    is_far_year = digits >= "2100" and expression.preposition in ("in", "limit")
    is_no_year = len(digits) == 4 and not ("1000" <= digits < "2100" or is_far_year)
    is_year = len(digits) == 4 and "1900" <= digits < "2100" and precedes_noun(expression.after)
    is_clock = (is_no_year and expression.phrase == digits) or (
        expression.preposition == "at" and not is_year
    )
    is_dotted = "." in digits and expression.preposition != "other"
    return parts._replace(time=Time(clock=clock), year=Year()) if is_clock or is_dotted else parts


def _is_stretch(expression: Expression) -> bool:
    """As in "over the next week" and "the year ended 31 March"."""
    parts = expression.parts
    if parts.date != Date():
        return False
    if parts.period.pointer is None:
        return parts.period.unit == "year" and next_word(expression) == "ending"
    return (
        expression.preposition == "throughout"
        and parts.period.pointer.step > 0
        and parts.period.unit != "day"
    )


def _year_after_month(expression: Expression, reference: Anchor) -> int | None:
    """Outside a log or a full date, hardly anyone writes the first of June as "Jun 01"."""
    found = _PADDED.fullmatch(expression.phrase)
    if not (found and reference.year) or any(w[0].isdigit() for w in expression.after[:1]):
        return None
    year = reference.year // 100 * 100 + int(found[1])
    is_a_day = not _ON_A_DAY.isdisjoint(expression.before[-1:])
    return year if year - reference.year in _TRADED and not is_a_day else None


def _remembered_year(expression: Expression) -> int | None:
    date, day = expression.parts.date, remembered_day(expression.after)
    return int(day[:4]) if day.endswith(f"-{date.month or 0:02}-{date.day:02}") else None
