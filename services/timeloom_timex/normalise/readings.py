"""Phrases whose meaning turns on the words around them."""

from dataclasses import replace

from timeloom_timex.normalise.anchors import CLOCK, Anchor
from timeloom_timex.normalise.clocks import clock_from_digits
from timeloom_timex.normalise.expression import Expression
from timeloom_timex.normalise.lexicon import CONTEXT, plain
from timeloom_timex.normalise.parts import CLOCK_UNITS, Amount, Parts, Pointer
from timeloom_timex.normalise.surroundings import PUNCTUATION


def reading_in_context(expression: Expression, reference: Anchor | None) -> Parts:
    parts = expression.parts
    if parts.length and not (parts.direction or parts.recurs):
        return _length(expression, reference)
    if parts.number and expression.phrase == parts.number:
        return _number(expression, parts.number)
    if parts.unit and parts.definite and not parts.mod and _is_stretch(expression):
        return Parts(length=(Amount(1, parts.unit),))
    return parts


def _number(expression: Expression, digits: str) -> Parts:
    """Tell the times "at 5", "at 1015" and "0830" from a year."""
    parts, clock = expression.parts, clock_from_digits(digits)
    is_no_year = len(digits) == 4 and not "1000" <= digits < "2100"
    if (
        clock
        and clock.hour <= 24
        and clock.minute < 60
        and not parts.era
        and (is_no_year or expression.preposition == "at")
    ):
        return replace(parts, clock=clock, year=None)
    return parts


def _length(expression: Expression, reference: Anchor | None) -> Parts:
    parts = expression.parts
    number, unit = parts.length[-1]
    if parts.place and parts.place > 0 and _next_word(expression) == "after":
        return replace(parts, length=(Amount(parts.place, unit),))  # "the third day after surgery"
    if expression.preposition != "in" or number is None or parts.definite or parts.place:
        return parts
    if reference is None or (unit in CLOCK_UNITS and reference.fineness < CLOCK):
        return parts
    # Tell "it opens in two weeks" from "it was built in two weeks".
    last_word = plain(expression.phrase).split()[-1]
    is_explicit = "time" in (CONTEXT["follower"].get(last_word), _next_word(expression))
    if is_explicit or expression.tense in ("future", "present"):
        expression.assumptions.append("the length counts on from the reference time")
        return replace(parts, direction=Pointer(1))
    return parts


def _is_stretch(expression: Expression) -> bool:
    """As in "over the next week" and "the year ended 31 March"."""
    parts = expression.parts
    if parts.pointer is None:
        return parts.unit == "year" and _next_word(expression) == "ending"
    return expression.preposition == "throughout" and parts.pointer.step > 0 and parts.unit != "day"


def _next_word(expression: Expression) -> str | None:
    words = (word.strip(PUNCTUATION) for word in expression.after[:2] if word[0] != "'")
    return CONTEXT["follower"].get(next(words, ""))
