"""The one lexicon of time words: each has a kind and a meaning.

In its files a table is a kind of word, a key is a meaning, and a list holds the spellings that have
it. A kind may be divided into groups, as in `[month.short]`. The recogniser's token types take
groups by name, so a word added to one is both found and valued. No type takes a group named
`other`: its words are found only where a rule names them.

Write a spelling as text has it: `st._patrick's_day`. For its meaning, full stops, hyphens and a
possessive 's do not count, the longest spelling wins, and a spelling has one kind.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from timeloom_core.english.lists import keyed, keys
from timeloom_core.english.tokeniser import time_tokens

FILES = ("calendar", "numbers", "modifiers", "shorthand", "feasts", "zones")


class Word(NamedTuple):
    kind: str  # a table of the lexicon, a shape of `time_tokens`, or "other"
    meaning: str = ""
    text: str = ""
    plural: bool = False

    @property
    def amount(self) -> float:
        return float(self.meaning)

    @property
    def is_year(self) -> bool:
        """Is it a number that is far likelier to be a year than a count?"""
        return self.kind == "number" and len(self.text) == 4 and "1100" < self.text < "2200"

    @property
    def is_spelled(self) -> bool:
        return not self.text[:1].isdigit()

    @property
    def takes_object(self) -> bool:
        return self.kind == "direction" and self.meaning in ("before", "after", "from")

    def means(self, kind: str, *meanings: str) -> bool:
        return self.kind == kind and self.meaning in meanings


NOTHING = Word("nothing")


def entries() -> Iterator[Word]:
    """Every spelling, with the kind and meaning that its file gives it."""
    for file in FILES:
        for kind in keys(file):
            for written, meaning in keyed(f"{file}.{kind}"):
                yield Word(kind, meaning, " ".join(text for _, text in time_tokens(written)))


_WORDS = {
    word.text: word._replace(kind="other") if word.kind == "neutral" else word for word in entries()
}
_WORDS |= {
    spelling: _WORDS[word.meaning]._replace(plural=True)
    for spelling, word in _WORDS.items()
    if word.kind == "plural"
}
_BEGINNINGS = {
    spelling[:space] for spelling in _WORDS for space, mark in enumerate(spelling) if mark == " "
}
_PIECES = {piece for spelling in _WORDS for piece in spelling.split()}
_PAIRS = {pair for spelling in _WORDS for pair in pairwise(spelling.split())}
_BROKEN = re.compile(r"\b([a-z]+)- ([a-z]+)")


def typed_words(phrase: str) -> list[Word]:
    """The words of a `plain` phrase, with no punctuation but its commas."""
    tokens = time_tokens(_BROKEN.sub(_mended, phrase) if "- " in phrase else phrase)
    words: list[Word] = []
    index = 0
    while index < len(tokens):
        kind, text = tokens[index]
        index += 1
        if kind != "word":
            words.append(Word(kind, text.replace(",", "") if kind == "number" else text, text))
            continue
        word = _WORDS.get(text) or Word("other", "", text)
        end = index
        while text in _BEGINNINGS and end < len(tokens):
            text, end = f"{text} {tokens[end][1]}", end + 1
            if text in _WORDS:
                word, index = _WORDS[text], end
        if word.kind == "short_for":
            words += typed_words(word.meaning)
        else:
            words.append(word)
    return words


def is_ordinary(word: str) -> bool:
    """A quick test, which most `plain` words pass, that the lexicon has no part of one."""
    stem = word.rstrip(".,")
    return stem not in _PIECES and stem.isalpha() and stem.isascii()


def is_time_word(word: str) -> bool:
    """Is a `plain` word a number, or any part of a spelling in the lexicon?"""
    if word.isalpha() and word.isascii() and word.islower():
        return word in _PIECES
    tokens = time_tokens(word)
    return bool(tokens) and all(kind != "word" or text in _PIECES for kind, text in tokens)


def runs_into(left: str, right: str) -> bool:
    """Does any spelling have the end of one `plain` word, and then the start of the other?"""
    return (_edges(left)[1], _edges(right)[0]) in _PAIRS


@lru_cache(maxsize=16384)
def _edges(word: str) -> tuple[str, str]:
    tokens = time_tokens(word)
    return (tokens[0][1], tokens[-1][1]) if tokens else ("", "")


def _mended(broken: re.Match[str]) -> str:
    """A word that was hyphenated at the end of a line."""
    joined = broken[1] + broken[2]
    return joined if joined in _WORDS else broken[0]


def word_at(words: list[Word], index: int) -> Word:
    return words[index] if 0 <= index < len(words) else NOTHING
