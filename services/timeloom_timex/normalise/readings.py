"""Phrases whose meaning turns on the words around them."""

from dataclasses import replace

from timeloom_timex.normalise.anchors import CLOCK
from timeloom_timex.normalise.clocks import clock_from_digits
from timeloom_timex.normalise.discourse import Discourse
from timeloom_timex.normalise.expression import Expression
from timeloom_timex.normalise.lexicon import CONTEXT
from timeloom_timex.normalise.parts import Amount, Parts, Pointer
from timeloom_timex.normalise.surroundings import PUNCTUATION

_CLOCK_UNITS = ("hour", "minute", "second")


def reading_in_context(expression: Expression, discourse: Discourse) -> Parts:
    parts, preposition = expression.parts, expression.preposition
    digits = expression.text[expression.mention.start : expression.mention.end]
    if parts.number and (len(parts.number) <= 2 or digits == parts.number):
        # "at 5", "at 1015", "0830"
        clock = clock_from_digits(parts.number)
        is_no_year = len(digits) == 4 and not "1000" <= digits < "2100"
        is_clock = clock and clock.hour <= 24 and clock.minute < 60 and not (parts.era or parts.names_year_field)
        if is_clock and (preposition == "at" or is_no_year):
            return replace(parts, clock=clock, year=None)
    elif parts.length and not (parts.direction or parts.recurs):
        if preposition == "in" and _is_time_to_come(expression, discourse):
            return replace(parts, direction=Pointer(1))
    elif parts.unit and parts.definite and not parts.mod:
        # "over the next week", "the year ended 31 March"
        is_stretch = preposition == "throughout" and parts.pointer and parts.pointer.step > 0 and parts.unit != "day"
        if is_stretch or (parts.unit == "year" and _next_word(expression) == "ending"):
            return Parts(length=(Amount(1, parts.unit),))
    return parts


def _is_time_to_come(expression: Expression, discourse: Discourse) -> bool:
    """Tell "it will open in two weeks" from "it was built in two weeks"."""
    number, unit = expression.parts.length[-1]
    reference = discourse.reference
    if number is None or reference is None or (unit in _CLOCK_UNITS and reference.fineness < CLOCK):
        return False
    if expression.parts.pointer or expression.parts.definite:
        return False
    return expression.tense == "future" or _next_word(expression) == "time"


def _next_word(expression: Expression) -> str | None:
    words = filter(
        None,
        (
            word.strip(PUNCTUATION).removeprefix("s") if word[0] == "'" else word.strip(PUNCTUATION)
            for word in expression.after[:2]
        ),
    )
    return CONTEXT["follower"].get(next(words, ""))
