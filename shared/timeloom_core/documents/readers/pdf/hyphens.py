"""Words that are broken at the end of a line."""

import re
from collections import Counter
from collections.abc import Iterable

from timeloom_core.english.lists import word_set

_COMPOUND_HEADS = word_set("hyphens.hyphen.compound_heads")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")


class Spelling:
    """How one document writes its words where no line ends in them."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._words = Counter(word for line in lines for word in _WORD.findall(line.lower()))

    def is_one_word(self, head: str, tail: str) -> bool:
        """Whether the hyphen between the two is the typesetter's, and not the word's own."""
        before, after = _WORD.findall(head), _WORD.match(tail)
        if not (before and after and head[-1].isalpha()):
            return False
        first, second = before[-1].lower(), after[0].lower()
        if first + second in self._words or f"{first}-{second}" in self._words:
            return first + second in self._words
        # Each half has been counted once here. A syllable seldom turns up again as a word.
        if all(len(half) > 2 and self._words[half] > 1 for half in (first, second)):
            return False
        return tail[0].islower() == head[-1].islower() and first not in _COMPOUND_HEADS
