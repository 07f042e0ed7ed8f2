"""Phrases whose meaning turns on the words around them."""

from timeloom_core.english.folding import plain
from timeloom_core.english.lexicon import typed_words
from timeloom_core.english.sentences import ends_sentence, paragraph_before
from timeloom_core.english.signals import CALENDAR_WEEK, FOLLOWERS, JOINTS, RECORDS
from timeloom_core.english.tokeniser import PUNCTUATION
from timeloom_timex.normalise.anchors import CLOCK, Anchor
from timeloom_timex.normalise.context.expression import Expression
from timeloom_timex.normalise.context.surroundings import precedes_noun
from timeloom_timex.normalise.parsing.figures import clock_from_digits
from timeloom_timex.normalise.parts import (
    CLOCK_UNITS,
    Amount,
    Count,
    Date,
    Parts,
    Pointer,
    Time,
    Year,
)

_RECORD_REACH = 8  # words


def reading_in_context(expression: Expression, reference: Anchor | None) -> Parts:
    parts = expression.parts
    if parts.count.direction:
        return _offset(expression)
    if parts.is_duration:
        return _length(expression, reference)
    if parts.number and not (parts.year.era or parts.mod or parts.date.is_yearly):
        return _number(expression, parts.number)
    if parts.period.unit and parts.period.definite and not parts.mod and _is_stretch(expression):
        return Parts(count=Count((Amount(1, parts.period.unit),)))
    return parts


def _offset(expression: Expression) -> Parts:
    """In "the day before the crash" and "a year later than planned" there is only a length."""
    parts, after = expression.parts, expression.after
    follower = FOLLOWERS.get(after[0]) if after else None
    if follower == "comparison" or (
        follower == "object"
        and _ends_in_preposition(expression)
        and not _opens_sentence(expression)
    ):
        return Parts(count=Count(parts.count.length))
    return parts


def _ends_in_preposition(expression: Expression) -> bool:
    return any(word.takes_object for word in typed_words(plain(expression.phrase).split()[-1]))


def _opens_sentence(expression: Expression) -> bool:
    return not expression.before or ends_sentence(expression.before[-1])


def _number(expression: Expression, digits: str) -> Parts:
    """Tell the times "at 5", "at 1015" and "0830" from the year in "at 2014 prices"."""
    parts, clock = expression.parts, clock_from_digits(digits)
    if clock is None or clock.hour > 24 or clock.minute > 59 or parts.year.fiscal:
        return parts
    is_no_year = (
        len(digits) == 4 and not "1000" <= digits < "2100" and expression.preposition != "in"
    )
    is_year = len(digits) == 4 and "1900" <= digits < "2100" and precedes_noun(expression.after)
    is_clock = (is_no_year and expression.phrase == digits) or (
        expression.preposition == "at" and not is_year
    )
    return parts._replace(time=Time(clock=clock), year=Year()) if is_clock else parts


def _length(expression: Expression, reference: Anchor | None) -> Parts:
    parts = expression.parts
    number, unit = parts.count.length[-1]
    if parts.count.place and parts.count.place > 0 and _next_word(expression) == "after":
        # "the third day after surgery"
        return parts._replace(
            count=parts.count._replace(length=(Amount(parts.count.place, unit),), place=None)
        )
    if parts.count.place and unit == "week" and _is_calendar_week(expression):
        expression.assumptions.append("the week is numbered as in ISO 8601")
        return Parts(date=Date(f"W{parts.count.place:02}"))
    if (
        expression.preposition != "in"
        or number is None
        or parts.period.definite
        or parts.count.place
    ):
        return parts
    if reference is None or (unit in CLOCK_UNITS and reference.fineness < CLOCK):
        return parts
    # Tell "it opens in two weeks" from "it was built in two weeks".
    last_word = plain(expression.phrase).split()[-1]
    is_explicit = "time" in (FOLLOWERS.get(last_word), _next_word(expression))
    if is_explicit or (expression.tense in ("future", "present") and not _sets_record(expression)):
        expression.assumptions.append("the length counts on from the reference time")
        return parts & Count(direction=Pointer(1))
    return parts


def _is_calendar_week(expression: Expression) -> bool:
    """Tell "in week 52" from "in week 4 of treatment" and "at week 12"."""
    if expression.before and expression.before[-1] in CALENDAR_WEEK:
        return True
    is_of = bool(expression.after) and JOINTS.get(expression.after[0]) == "part"
    return expression.preposition == "in" and expression.phrase[-1].isdigit() and not is_of


def _sets_record(expression: Expression) -> bool:
    words = paragraph_before(expression.text, expression.mention.start)
    return any(word in RECORDS for word in words[-_RECORD_REACH:])


def _is_stretch(expression: Expression) -> bool:
    """As in "over the next week" and "the year ended 31 March"."""
    parts = expression.parts
    if parts.date != Date():
        return False
    if parts.period.pointer is None:
        return parts.period.unit == "year" and _next_word(expression) == "ending"
    return (
        expression.preposition == "throughout"
        and parts.period.pointer.step > 0
        and parts.period.unit != "day"
    )


def _next_word(expression: Expression) -> str | None:
    words = (word.strip(PUNCTUATION) for word in expression.after[:2] if word[0] != "'")
    return FOLLOWERS.get(next(words, ""))
