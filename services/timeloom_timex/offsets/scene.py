"""A time expression among the words that stand round it."""

from bisect import bisect_left
from typing import NamedTuple

from timeloom_core.english.phrases import Piece, pieces

_BEFORE, _AFTER = 200, 240  # characters


class Scene(NamedTuple):
    words: list[Piece]
    inside: range  # the expression's own

    @classmethod
    def of(cls, text: str, start: int, end: int, before: int = _BEFORE) -> "Scene":
        words = pieces(text, start - before, min(end, start + _AFTER) + _AFTER)
        first, stop = (bisect_left(words, at, key=lambda word: word.start) for at in (start, end))
        return cls(words, range(first, stop))
