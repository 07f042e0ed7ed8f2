"""Finding the words that a correction is tied to, even in a text that has since been edited."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile
from operator import eq

import numpy as np
from numpy.typing import NDArray

from timeloom_core import deadline
from timeloom_core.errors import InvalidInput
from timeloom_core.offsets import Offsets, OffsetUnit
from timeloom_core.wire.chronology import CONTEXT, Place

# Of the words and their context together, this much must still agree. Shorter runs recur by chance.
_ENOUGH = 24
# Wrapping lines afresh, or quoting them in a reply, changes no words.
_LAYOUT = re.compile(r"[\s>]+")


class Finder:
    """Spans are in code points, and places in the caller's unit."""

    def __init__(self, text: str, offset_unit: OffsetUnit | None) -> None:
        self._text = text
        self._offsets = Offsets(text, offset_unit)

    def find(self, place: Place) -> tuple[int, int] | None:
        """None if the words are gone, or could be in either of two places."""
        try:
            stated = self._offsets.inward("a correction", place.start, place.end)
        except InvalidInput:
            stated = None
        if place.quote is None:
            return stated
        whole = len(_bare(f"{place.before or ''}{place.after or ''}"))
        is_there = stated is not None and self._text[slice(*stated)] == place.quote
        if stated and is_there and self._agreement(place, *stated) == whole:
            return stated
        words = _bare(place.quote)
        scores = {span: self._agreement(place, *span) for span in self._occurrences(words)}
        best = max(scores.values(), default=0)
        spans = [span for span, score in scores.items() if score == best]
        is_enough = best == whole or best + len(words) >= _ENOUGH
        # Words that have not moved need no witness, if they stand nowhere else.
        is_unmoved = is_there and len(scores) == 1
        return spans[0] if len(spans) == 1 and (is_enough or is_unmoved) else None

    def place(self, document: str, start: int, end: int) -> Place:
        """With all that is needed to find it again."""
        return Place(
            document=document,
            start=self._offsets.outward(start),
            end=self._offsets.outward(end),
            quote=self._text[start:end],
            before=self._text[max(start - CONTEXT, 0) : start],
            after=self._text[end : end + CONTEXT],
        )

    def _occurrences(self, words: str) -> Iterator[tuple[int, int]]:
        bare, offsets = self._without_layout
        found = bare.find(words) if words else -1
        while found >= 0:
            deadline.check()
            yield int(offsets[found]), int(offsets[found + len(words) - 1]) + 1
            found = bare.find(words, found + len(words))

    @cached_property
    def _without_layout(self) -> tuple[str, NDArray[np.intp]]:
        is_kept = np.ones(len(self._text), bool)
        for gap in _LAYOUT.finditer(self._text):
            is_kept[gap.start() : gap.end()] = False
        return _bare(self._text), np.flatnonzero(is_kept)

    def _agreement(self, place: Place, start: int, end: int) -> int:
        """How many characters around a span are as they were."""
        before = self._text[max(start - 2 * CONTEXT, 0) : start]
        after = self._text[end : end + 2 * CONTEXT]
        sides = (((place.before or "")[::-1], before[::-1]), (place.after or "", after))
        return sum(sum(takewhile(bool, map(eq, _bare(then), _bare(now)))) for then, now in sides)


def _bare(text: str) -> str:
    return _LAYOUT.sub("", text)
