"""A type table compiled for look-up: text without spaces to words, and words to their rules."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import TypeVar

from timeloom_core import deadline
from timeloom_timex.ptime.table import Rule, TypeTable

Result = TypeVar("Result")

_ANY_WORD = r"\d{1,3}(?:,\d{3})+(?!\d)|\d+(?:\.\d+)?|\p{L}[\p{L}\p{M}\xad]*|\S"
_CACHED_CHUNKS = 1 << 15
LONGEST_CACHED = 64


class Reading:
    """A rule for one word, or for a phrase whose further words are `rest`."""

    def __init__(self, context: "Context", rest: list[str]) -> None:
        rule = context.rule
        self.type = rule.type
        self.rest = rest
        self.tags = tuple(rule.tags)
        self.joins = frozenset(rule.joins)
        conditions = (rule.before, rule.not_before, rule.after, rule.not_after, rule.written)
        self.context = context if any(conditions) else None


class Context:
    """A rule's conditions on the text around a token. Compiled on first use, to start quickly."""

    def __init__(self, rule: Rule, table: TypeTable) -> None:
        self.rule = rule
        self._table = table

    @cached_property
    def holds(self) -> Callable[[str, str, int, int], bool]:
        rule, compile_ = self.rule, self._table.compile
        right = _all_of(("(?={})", rule.before), ("(?!{})", rule.not_before))
        left = _all_of(("(?<={})", rule.after), ("(?<!{})", rule.not_after))
        at_end = compile_(right).match if right else None
        at_start = compile_(left).match if left else None
        as_written = compile_(rule.written).match if rule.written else None

        def holds(text: str, lower: str, start: int, end: int) -> bool:
            return not (
                (as_written and not as_written(text, start))
                or (at_end and not at_end(lower, end))
                or (at_start and not at_start(lower, start))
            )

        return holds


# Start, end, text and readings. A plain tuple, because one is made for each word.
Word = tuple[int, int, str, tuple[Reading, ...]]


class Lexicon:
    def __init__(self, table: TypeTable) -> None:
        self.table = table
        self._find_words = table.compile("|".join([*table.whole, _ANY_WORD])).finditer
        self._by_word: dict[str, list[tuple[int, Reading]]] = {}
        self._by_shape: dict[str, list[tuple[int, Reading]]] = {}
        self.single_readings: list[Reading] = []
        self.phrases: list[tuple[list[str], Reading]] = []
        for order, rule in enumerate(table.rule):
            context = Context(rule, table)
            single = (order, Reading(context, []))
            self.single_readings.append(single[1])
            for entry in sorted(table.words(rule.words), key=len, reverse=True):
                first, *rest = [entry] if entry.isalpha() else self._texts(entry)
                reading = (order, Reading(context, rest)) if rest else single
                self._by_word.setdefault(first, []).append(reading)
                if rest:
                    self.phrases.append(([first, *rest], reading[1]))
            if rule.shape:
                self._by_shape.setdefault(rule.shape, []).append(single)
        self._shapes = [(table.compile(s).fullmatch, found) for s, found in self._by_shape.items()]
        self.readings = _cached_if_short(self._readings)
        self.words = _cached_if_short(self.split)

    def _texts(self, phrase: str) -> list[str]:
        return [word[0] for word in self._find_words(phrase)]

    def split(self, chunk: str) -> list[Word]:
        """The words of text without spaces. `words` does the same, and remembers."""
        if chunk.isalpha():
            return [(0, len(chunk), chunk, self._readings(chunk))]
        words = []
        for found in self._find_words(chunk):
            deadline.check()
            text = found[0].replace("\xad", "")
            words.append((found.start(), found.end(), text, self.readings(text)))
        return words

    def _readings(self, word: str) -> tuple[Reading, ...]:
        found = self._by_word.get(word, [])
        if not word.isalpha():
            shaped = [each for matches, rules in self._shapes if matches(word) for each in rules]
            found = sorted(found + shaped, key=itemgetter(0))
        return tuple(map(itemgetter(1), found)) if found else ()


def _cached_if_short(function: Callable[[str], Result]) -> Callable[[str], Result]:
    """Remember results for short strings only, so that the cache is bounded in bytes too."""
    cached = lru_cache(_CACHED_CHUNKS)(function)
    return lambda text: cached(text) if len(text) <= LONGEST_CACHED else function(text)


def _all_of(*conditions: tuple[str, str | None]) -> str:
    return "".join(form.format(source) for form, source in conditions if source)
