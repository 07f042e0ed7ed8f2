"""A time expression among the words that stand round it."""

import re
from bisect import bisect_left
from operator import attrgetter
from typing import NamedTuple

from timeloom_core.english.phrases import Piece, pieces

_START = attrgetter("start")
_BEFORE, _AFTER = 200, 240  # characters
# Up to a stop that is no abbreviation's, and in no aside that a reader would pass over.
_REST_OF_SENTENCE = re.compile(r"(?:[^.(]*+\.)+?(?<=[a-z]{4}\.)(?=\s+[A-Z])")


class Scene(NamedTuple):
    words: list[Piece]
    inside: range  # the expression's own

    @classmethod
    def of(cls, text: str, start: int, end: int, before: int = _BEFORE) -> "Scene":
        limit = min(end, start + _AFTER) + _AFTER
        rest = _REST_OF_SENTENCE.match(text, end, limit)
        words = pieces(text, start - before, rest.end() if rest else limit)
        first = bisect_left(words, start, key=_START)
        return cls(words, range(first, bisect_left(words, end, first, key=_START)))
