"""Text as plain words that know their place, and lists of phrases to find among them."""

import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import accumulate
from operator import itemgetter
from typing import NamedTuple

import regex

from timeloom_core.english.folding import fold, spelling
from timeloom_core.english.lists import roles
from timeloom_core.english.tokeniser import PIECE

BREAK = "¶"  # a blank line, a bullet or a dash
_BREAKS = r"\n[^\S\n]*+(?:\n|[-*•] )|--"
_WORD = regex.compile(rf"({_BREAKS}|(?![-*_>\[\]])(?:{PIECE}))")
_ASCII_WORD = re.compile(_WORD.pattern.replace(r"\p{L}", "[A-Za-z]"))  # the same, but quicker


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
    cut = (_ASCII_WORD if is_plain else _WORD).split(window)  # gaps and words in turn
    words, edges = cut[1::2], list(accumulate(map(len, cut), initial=start))
    lower = [
        BREAK if word[0] == "\n" or word == "--" else (word if is_plain else spelling(word)).lower()
        for word in words
    ]
    is_capitalised = map(str.isupper, map(itemgetter(0), words))
    return list(map(_piece, zip(lower, edges[1::2], edges[2::2], is_capitalised, strict=False)))


# Most of the time of `Piece(...)` goes on passing its arguments.
_piece: Callable[[tuple[str, int, int, bool]], Piece] = partial(tuple.__new__, Piece)


class Found(NamedTuple):
    key: str  # of the list that holds the phrase
    length: int  # in pieces


class Phrases:
    """The phrases under a name of `lists`. The longest that fits is the one found."""

    def __init__(self, name: str) -> None:
        self._keys = {tuple(phrase.split()): key for phrase, key in roles(name).items()}
        self._by_first: dict[str, list[tuple[list[str], Found]]] = {}
        self._by_last: dict[str, list[tuple[list[str], Found]]] = {}
        for phrase in sorted(self._keys, key=len, reverse=True):
            entry = list(phrase), Found(self._keys[phrase], len(phrase))
            self._by_first.setdefault(phrase[0], []).append(entry)
            self._by_last.setdefault(phrase[-1], []).append(entry)

    @property
    def pattern(self) -> str:
        """A regular expression for any of them in bare text."""
        return "|".join(r"\s+".join(map(regex.escape, phrase)) for phrase in self._keys)

    def at(self, words: Sequence[Piece], first: int) -> Found | None:
        if 0 <= first < len(words):
            for phrase, found in self._by_first.get(words[first].text, ()):
                if found.length == 1 or _texts(words[first : first + found.length]) == phrase:
                    return found
        return None

    def before(self, words: Sequence[Piece], end: int) -> Found | None:
        if 0 < end <= len(words):
            for phrase, found in self._by_last.get(words[end - 1].text, ()):
                if found.length == 1 or _texts(words[max(end - found.length, 0) : end]) == phrase:
                    return found
        return None

    def among(self, words: Sequence[Piece]) -> bool:
        return any(self.at(words, n) for n, word in enumerate(words) if word.text in self._by_first)

    def skip(self, words: Sequence[Piece], first: int) -> int:
        """The index past as many of these phrases as follow one another from `first`."""
        while found := self.at(words, first):
            first += found.length
        return first

    def skip_back(self, words: Sequence[Piece], end: int) -> int:
        while found := self.before(words, end):
            end -= found.length
        return end


def _texts(words: Sequence[Piece]) -> list[str]:
    return [word.text for word in words]


phrases = cache(Phrases)
