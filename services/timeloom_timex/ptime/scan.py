"""Finds the stretches of a text where a set's patterns could match, so that the rest is skipped."""

from collections.abc import Iterable, Mapping

from timeloom_timex.ptime.lexicon import Lexicon, Word
from timeloom_timex.ptime.text import Text
from timeloom_timex.ptime.tokens import Pattern, Region

# What a chunk can be: no part of any match, a part of one, or the rarest part of one.
_INERT, _PART, _TRIGGER = range(3)
_CACHED_CHUNKS = 1 << 16
_LONGEST_CACHED = 64


class Scan(dict[str, int]):
    """Every match holds its pattern's rarest type, so only words of those types are looked for.

    It is a dictionary of the chunks seen lately, because one look-up a word is all the time
    that most words may take.
    """

    def __init__(
        self, lexicon: Lexicon, patterns: Iterable[Pattern], frequencies: Mapping[str, int]
    ) -> None:
        self._lexicon = lexicon
        self._parts = set(lexicon.phrase_words)
        self._triggers: set[str] = set()
        for pattern in sorted(patterns, key=len):
            self._parts.update(pattern)
            if self._triggers.isdisjoint(pattern):
                self._triggers.add(min(pattern, key=lambda type_: frequencies.get(type_, 0)))

    def regions(self, text: Text) -> list[Region]:
        chunks = text.chunks
        roles = bytes(map(self.__getitem__, chunks)) + bytes([_INERT])
        regions = []
        done = offset = 0
        while (trigger := roles.find(_TRIGGER, done)) >= 0:
            first, end = roles.rfind(_INERT, 0, trigger) + 1, roles.find(_INERT, trigger)
            offset += len("".join(chunks[done:first])) + first - done
            regions.append(Region(offset, chunks[first:end]))
            offset += len("".join(chunks[first:end])) + end - first
            done = end
        return regions

    def __missing__(self, chunk: str) -> int:
        role = max(map(self._role, self._lexicon.words(chunk)), default=_PART)
        if len(chunk) <= _LONGEST_CACHED:
            if len(self) >= _CACHED_CHUNKS:
                self.clear()
            self[chunk] = role
        return role

    def _role(self, word: Word) -> int:
        if word.text in self._triggers:
            return _TRIGGER
        for reading in word.readings:
            # A word that only lengthens a trigger need not be one itself.
            lengthens = reading.joins and reading.joins <= self._triggers
            if reading.type in self._triggers and not lengthens:
                return _TRIGGER
        return _PART if word.readings or word.text in self._parts else _INERT
