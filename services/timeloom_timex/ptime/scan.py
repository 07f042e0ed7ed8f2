"""Finds the stretches of a text where a set's patterns could match, so that the rest is skipped."""

from collections.abc import Iterable, Mapping

from timeloom_core.memo import Memo
from timeloom_timex.ptime.index import RuleIndex, Typing
from timeloom_timex.ptime.text import Text
from timeloom_timex.ptime.tokens import Pattern, Region

# What a chunk can be: no part of any match, a part of one, or the rarest part of one.
_INERT, _PART, _TRIGGER = range(3)
_CACHED_CHUNKS = 1 << 16


class Scan:
    """Every match holds its pattern's rarest type, so only words of those types are looked for."""

    def __init__(
        self, rule_index: RuleIndex, patterns: Iterable[Pattern], frequencies: Mapping[str, int]
    ) -> None:
        self._rule_index = rule_index
        self._parts = {word for words, _ in rule_index.phrases for word in words}
        self._triggers: set[str] = set()
        for pattern in sorted(patterns, key=len):
            self._parts.update(pattern)
            if self._triggers.isdisjoint(pattern):
                self._look_for(min(pattern, key=lambda type_: frequencies.get(type_, 0)))
        self._trigger_readings = set(filter(self._gives_trigger, rule_index.single_readings))
        # A phrase needs one word that is looked for: "moment", not the "at" of "at the moment".
        for words, reading in rule_index.phrases:
            if self._gives_trigger(reading) and _TRIGGER not in map(self._role, words):
                self._triggers.add(max(reversed(words), key=len))
        # One look-up a word is all the time that most words may take.
        self._roles = Memo(self._role, _CACHED_CHUNKS)

    def regions(self, text: Text) -> list[Region]:
        chunks = text.chunks
        roles = bytes(map(self._roles.__getitem__, chunks)) + bytes([_INERT])
        regions = []
        done = offset = 0
        while (trigger := roles.find(_TRIGGER, done)) >= 0:
            first, end = roles.rfind(_INERT, 0, trigger) + 1, roles.find(_INERT, trigger)
            offset += len("".join(chunks[done:first])) + first - done
            regions.append((offset, chunks[first:end]))
            offset += len("".join(chunks[first:end])) + end - first
            done = end
        return regions

    def _look_for(self, type_: str) -> None:
        """A word that joins a token, as "to" does in "ten to six", is found through that token."""
        if type_ not in self._triggers:
            self._triggers.add(type_)
            for reading in self._rule_index.single_readings:
                for joined in reading.joins if reading.type == type_ else ():
                    self._look_for(joined)

    def _gives_trigger(self, reading: Typing) -> bool:
        return reading.type in self._triggers and not reading.joins

    def _role(self, chunk: str) -> int:
        if chunk.isalpha():
            return self._role_of_word(chunk, self._rule_index.readings(chunk))
        role = _INERT if chunk else _PART
        for _, _, word, readings in self._rule_index.words[chunk]:
            role = max(role, self._role_of_word(word, readings))
        return role

    def _role_of_word(self, word: str, readings: tuple[Typing, ...]) -> int:
        if word in self._triggers or not self._trigger_readings.isdisjoint(readings):
            return _TRIGGER
        return _PART if readings or word in self._parts else _INERT
