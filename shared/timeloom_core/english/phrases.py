"""Text as plain words that know their place, and lists of phrases to find among them."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import regex

from timeloom_core.english.folding import fold, spelling
from timeloom_core.english.lists import roles
from timeloom_core.english.tokeniser import PIECE

BREAK = "¶"  # a blank line, a bullet or a dash
_WORD = regex.compile(rf"(\n[^\S\n]*+(?:\n|[-*•] )|--)|(?![-*_>\[\]])(?:{PIECE})")


class Piece(NamedTuple):
    text: str  # in lower case
    start: int
    end: int
    is_capitalised: bool = False


def pieces(text: str, start: int = 0, end: int | None = None) -> list[Piece]:
    """Runs of letters or digits, and marks. Hyphens and the marks of emphasis are left out."""
    start = max(start, 0)
    window = fold(text[start:end].replace("—", BREAK))
    is_plain = window.isascii()
    found = []
    for match in _WORD.finditer(window):
        word, (first, past) = match[0], match.span()
        lower = BREAK if match.lastindex else (word if is_plain else spelling(word)).lower()
        found.append(Piece(lower, start + first, start + past, word[0].isupper()))
    return found


class Found(NamedTuple):
    key: str  # of the list that holds the phrase
    length: int  # in pieces


class Phrases:
    """The phrases under a name of `lists`. The longest that fits is the one found."""

    def __init__(self, name: str) -> None:
        self._keys = {tuple(phrase.split()): key for phrase, key in roles(name).items()}
        self._longest = max(map(len, self._keys))
        self._firsts = {phrase[0] for phrase in self._keys}
        self._lasts = {phrase[-1] for phrase in self._keys}

    @property
    def pattern(self) -> str:
        """A regular expression for any of them in bare text."""
        return "|".join(r"\s+".join(map(regex.escape, phrase)) for phrase in self._keys)

    def at(self, words: Sequence[Piece], first: int) -> Found | None:
        if not 0 <= first < len(words) or words[first].text not in self._firsts:
            return None
        run = tuple(word.text for word in words[first : first + self._longest])
        return self._first_of([run[:length] for length in range(len(run), 0, -1)])

    def before(self, words: Sequence[Piece], end: int) -> Found | None:
        if not 0 < end <= len(words) or words[end - 1].text not in self._lasts:
            return None
        run = tuple(word.text for word in words[max(end - self._longest, 0) : end])
        return self._first_of([run[skipped:] for skipped in range(len(run))])

    def among(self, words: Sequence[Piece]) -> bool:
        return any(self.at(words, index) for index in range(len(words)))

    def skip(self, words: Sequence[Piece], first: int) -> int:
        """The index past as many of these phrases as follow one another from `first`."""
        while found := self.at(words, first):
            first += found.length
        return first

    def skip_back(self, words: Sequence[Piece], end: int) -> int:
        while found := self.before(words, end):
            end -= found.length
        return end

    def _first_of(self, runs: list[tuple[str, ...]]) -> Found | None:
        return next((Found(self._keys[run], len(run)) for run in runs if run in self._keys), None)


phrases = cache(Phrases)
