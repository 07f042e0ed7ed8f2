"""Finds the stretches of a text where a set's patterns could match, so that the rest is skipped."""

from collections.abc import Mapping, Sequence
from itertools import chain

from timeloom_core.memo import Memo
from timeloom_timex.ptime.index import RuleIndex
from timeloom_timex.ptime.text import Text
from timeloom_timex.ptime.tokens import Pattern, Region

# What a chunk can be: no part of any match, a part of one, or the rarest part of one.
_INERT, _PART, _TRIGGER = range(3)


class Scan:
    """Every match holds its pattern's rarest type, so only words of those types are looked for."""

    def __init__(
        self, rule_index: RuleIndex, patterns: Sequence[Pattern], frequencies: Mapping[str, int]
    ) -> None:
        self._rule_index = rule_index
        phrases = [
            (phrase, typing)
            for typing in reversed(rule_index.typings)
            for phrase in chain(*typing.phrases.values())
        ]
        self._parts = set(chain(*patterns, *(phrase for phrase, _ in phrases)))
        self._triggers: set[str] = set()
        for pattern in sorted(patterns, key=len):
            if self._triggers.isdisjoint(pattern):
                self._look_for(min(pattern, key=lambda type_: frequencies.get(type_, 0)))
        self._triggering = rule_index.standalone & rule_index.such(
            lambda typing: typing.type in self._triggers
        )
        # A phrase needs one word that is looked for: "moment", not the "at" of "at the moment".
        for phrase, typing in phrases:
            if typing.bit & self._triggering and _TRIGGER not in map(self._role, phrase):
                self._triggers.add(max(reversed(phrase), key=len))
        # Plain words are most of a text, and all but these few are inert: none need be remembered.
        known = {*rule_index.by_word, *self._parts, *self._triggers}
        self._word_roles = {word: self._role(word) for word in known if word.isalpha()}
        self._other_roles = Memo(self._role)
        self._closers = "".join(
            mark for mark in rule_index.closers if self._is_idle(mark, patterns)
        )

    def regions(self, text: Text) -> list[Region]:
        chunks = text.chunks
        of_word, of_other, closers = self._word_roles.get, self._other_roles, self._closers
        roles = bytes(
            [
                of_word(word, _INERT)
                if (word := chunk.rstrip(closers)).isalpha()
                else of_other[chunk]
                for chunk in chunks
            ]
        ) + bytes([_INERT])
        regions = []
        done = end = offset = 0
        while (trigger := roles.find(_TRIGGER, end)) >= 0:
            first, end = roles.rfind(_INERT, 0, trigger) + 1, roles.find(_INERT, trigger)
            offset += len("".join(chunks[done:first])) + first - done
            regions.append((offset, chunks[first:end]))
            done = first
        return regions

    def _look_for(self, type_: str) -> None:
        """A word that joins a token, as "to" does in "ten to six", is found through that token."""
        if type_ not in self._triggers:
            self._triggers.add(type_)
            for typing in self._rule_index.typings:
                for joined in typing.joins if typing.type == type_ else ():
                    self._look_for(joined)

    def _is_idle(self, mark: str, patterns: Sequence[Pattern]) -> bool:
        """Is a mark of no account after a word that is of none, since nothing begins with it?"""
        index = self._rule_index
        rules = index.rules_for(mark) & index.standalone
        types = {mark, *(typing.type for typing in index.typings if typing.bit & rules)}
        openers = {*index.by_opening, *index.following, *(pattern[0] for pattern in patterns)}
        return types.isdisjoint(openers) and self._role(mark) != _TRIGGER

    def _role(self, chunk: str) -> int:
        role = _INERT if chunk else _PART
        for _, _, word, rules in self._rule_index.words[chunk]:
            if rules & self._triggering or word in self._triggers:
                return _TRIGGER
            if rules or word in self._parts:
                role = _PART
        return role
