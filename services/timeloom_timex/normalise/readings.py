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
    if parts.number and not parts.names_year_field:
        # "at 5", "at 1015"
        clock = clock_from_digits(parts.number)
        is_year = (
            parts.year is not None
            and (preposition != "at" or len(parts.number) < 4)
            and parts.number[0] != "0"
            and parts.year < 2100
        )
        if (
            clock
            and not is_year
            and clock.hour <= 24
            and clock.minute < 60
            and (preposition == "at" or parts.year is not None)
            and not parts.era
        ):
            return replace(parts, clock=clock, year=None)
    elif parts.length and not (parts.direction or parts.recurs):
        if preposition == "in" and _is_time_to_come(expression, discourse):
            return replace(parts, direction=Pointer(1))
    elif parts.unit and parts.definite and not parts.mod:
        # "over the next week", "the year ended 31 March"
        is_stretch = preposition == "throughout" and parts.pointer and parts.pointer.step > 0
        if is_stretch or _next_word(expression) == "ending":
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
