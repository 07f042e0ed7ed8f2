"""Finding the words that a correction is tied to, even in a text that has since been edited."""

import re
from itertools import takewhile
from operator import eq
from typing import TypeVar

from timeloom_core import deadline
from timeloom_core.errors import InvalidInput
from timeloom_core.offsets import Offsets
from timeloom_core.wire.chronology import Place

Placed = TypeVar("Placed", bound=Place)

_CONTEXT = 48  # characters on each side
# Of the words and their context together, this much must still agree. Shorter runs recur by chance.
_ENOUGH = 24
_SPACE = re.compile(r"[\s>]+")


def located(place: Place, text: str, offsets: Offsets) -> tuple[int, int] | None:
    """In code points. None if the words are gone, or could be in either of two places."""
    try:
        stated = offsets.inward("a correction", place.start, place.end)
    except InvalidInput:
        stated = None
    if place.quote is None:
        return stated
    whole = len(_bare(f"{place.before or ''}{place.after or ''}"))
    if stated and text[slice(*stated)] == place.quote and _agreement(place, text, *stated) == whole:
        return stated
    if not (words := _bare(place.quote)):
        return None
    pattern = _SPACE.pattern.join(map(re.escape, filter(None, _SPACE.split(place.quote))))
    scored = []
    for match in re.finditer(pattern, text):
        deadline.check()
        scored.append((_agreement(place, text, *match.span()), match.span()))
    best = max((score for score, _ in scored), default=0)
    spans = [span for score, span in scored if score == best]
    is_enough = best == whole or best + len(words) >= _ENOUGH
    return spans[0] if len(spans) == 1 and is_enough else None


def pinned(place: Placed, span: tuple[int, int], text: str, offsets: Offsets) -> Placed:
    """The same place as it now stands, with all that is needed to find it again."""
    start, end = span
    return place.model_copy(
        update={
            "start": offsets.outward(start),
            "end": offsets.outward(end),
            "quote": text[start:end],
            "before": text[max(start - _CONTEXT, 0) : start],
            "after": text[end : end + _CONTEXT],
        }
    )


def _agreement(place: Place, text: str, start: int, end: int) -> int:
    """How many characters around a span are as they were, however the lines are now wrapped."""
    before, after = text[max(start - 2 * _CONTEXT, 0) : start], text[end : end + 2 * _CONTEXT]
    sides = (((place.before or "")[::-1], before[::-1]), (place.after or "", after))
    return sum(sum(takewhile(bool, map(eq, _bare(then), _bare(now)))) for then, now in sides)


def _bare(text: str) -> str:
    return _SPACE.sub("", text)
