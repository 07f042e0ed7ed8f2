"""A type table compiled for look-up: text without spaces to words, and words to their rules."""

from collections.abc import Callable
from functools import lru_cache

from timeloom_core import deadline
from timeloom_core.english.tokeniser import PIECE
from timeloom_core.memo import Memo
from timeloom_timex.ptime import lookalikes
from timeloom_timex.ptime.conditions import Condition, Conditions, Judge
from timeloom_timex.ptime.cues import Side
from timeloom_timex.ptime.table import Rule, TypeTable

_LONG_CHUNK = 4096  # characters
_CLOSERS = '.,;:)"'
_PLAIN_WORD = rf"\p{{L}}++(?=[{_CLOSERS}]*$)|"  # how the English types begin their `whole`


# A set of rules, each a bit. The table's first rule is the highest, which is the quickest to find.
Rules = int
# Start, end, text and the rules for it alone. A plain tuple, because one is made for each word.
Piece = tuple[int, int, str, Rules]


class Typing:
    """A rule, ready to be tried."""

    def __init__(self, rule: Rule, bit: Rules, holds: Condition | None) -> None:
        self.type = rule.type
        self.tags = tuple(rule.tags)
        self.joins = frozenset(rule.joins)
        self.bit = bit
        self.holds = holds
        self.phrases: dict[str, list[list[str]]] = {}  # by their first word, the longest first


class RuleIndex:
    def __init__(self, table: TypeTable, is_time: Judge = lookalikes.is_time) -> None:
        self.table = table
        self.conditions = Conditions(table, is_time)
        rules = table.rule[::-1]
        self.typings = [
            Typing(rule, 1 << place, self.conditions.of(rule)) for place, rule in enumerate(rules)
        ]
        self.left = Side(table, [rule.after for rule in rules], step=-1)
        self.right = Side(table, [rule.before for rule in rules], step=1)
        self.cued = self.such(lambda typing: typing.holds)
        self.standalone = self.such(lambda typing: not typing.joins)
        # By the type of the token before, where that allows more than the standalone rules.
        self.following: dict[str, Rules] = {}
        self.by_word: dict[str, Rules] = {}
        self.by_opening: dict[str, dict[str, Rules]] = {}  # the first two words of a phrase
        # Marks that are sure to be split from the end of a word.
        self.closers = _CLOSERS if "".join(table.whole[:1]).startswith(_PLAIN_WORD) else ""
        self._find_words = table.compile("|".join([*table.whole, PIECE])).finditer
        by_shape: dict[str, Rules] = {}
        for rule, typing in zip(rules, self.typings, strict=True):
            self._add_words(rule, typing)
            for type_ in rule.joins:
                self.following[type_] = self.following.get(type_, self.standalone) | typing.bit
            if rule.shape:
                by_shape[rule.shape] = by_shape.get(rule.shape, 0) | typing.bit
        # One call tries every shape, and sets the empty group behind each that fits.
        trials = (rf"(?:(?=(?:{shape})\Z)(?P<_{n}>)|)" for n, shape in enumerate(by_shape))
        shapes = table.compile("".join(trials))
        self._try_shapes = shapes.match
        self._by_group = {
            shapes.groupindex[f"_{n}"] - 1: rules for n, rules in enumerate(by_shape.values())
        }
        self._fitting = lru_cache(1024)(self._of_groups)
        self._shaped = Memo(self._with_shapes)
        self.words = Memo(self._split)

    def such(self, test: Callable[[Typing], object]) -> Rules:
        return sum(typing.bit for typing in self.typings if test(typing))

    def _split(self, chunk: str) -> tuple[Piece, ...]:
        """A tuple, since the collector leaves off scanning those that hold only plain values."""
        if chunk.isalpha():
            return ((0, len(chunk), chunk, self.by_word.get(chunk, 0)),)
        words: list[Piece] = []
        for found in self._find_words(chunk):
            start, end = found.span()
            if end > _LONG_CHUNK:
                deadline.check()
            text = found[0].replace("\xad", "")
            words.append((start, end, text, self.rules_for(text)))
        return tuple(words)

    def rules_for(self, word: str) -> Rules:
        return self.by_word.get(word, 0) if word.isalpha() else self._shaped[word]

    def _with_shapes(self, word: str) -> Rules:
        fits = self._try_shapes(word)
        assert fits  # every shape is optional
        return self.by_word.get(word, 0) | self._fitting(fits.groups())

    def _of_groups(self, groups: tuple[str | None, ...]) -> Rules:
        return sum(rules for group, rules in self._by_group.items() if groups[group] == "")

    def _add_words(self, rule: Rule, typing: Typing) -> None:
        for entry in sorted(self.table.words(rule.words), key=len, reverse=True):
            words = [entry] if entry.isalpha() else [word[0] for word in self._find_words(entry)]
            if len(words) == 1:
                index, key = self.by_word, words[0]
            else:
                typing.phrases.setdefault(words[0], []).append(words)
                index, key = self.by_opening.setdefault(words[0], {}), words[1]
            index[key] = index.get(key, 0) | typing.bit
