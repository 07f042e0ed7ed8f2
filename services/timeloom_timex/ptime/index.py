"""A type table compiled for look-up: text without spaces to words, and words to their rules."""

from collections.abc import Callable
from functools import lru_cache
from operator import attrgetter

from timeloom_core import deadline
from timeloom_core.english.tokeniser import PIECE
from timeloom_core.memo import Memo
from timeloom_timex.ptime import lookalikes
from timeloom_timex.ptime.table import Rule, TypeTable

# Whether a token's surroundings allow a rule, given the text, its lower case and the token's span.
Condition = Callable[[str, str, int, int], bool]
# Whether an ambiguous token tells a time, given the text, its span and its type's leaning.
Judge = Callable[[str, int, int, float], bool]
_Matcher = Callable[[str, int], object]

_LONG_CHUNK = 4096  # characters


class Typing:
    """A rule for one word, or for a phrase whose further words are `rest`."""

    def __init__(self, rule: Rule, order: int, holds: Condition | None, rest: list[str]) -> None:
        self.type = rule.type
        self.tags = tuple(rule.tags)
        self.joins = frozenset(rule.joins)
        self.order = order
        self.holds = holds
        self.rest = rest


# Start, end, text and readings. A plain tuple, because one is made for each word.
Piece = tuple[int, int, str, tuple[Typing, ...]]


class RuleIndex:
    def __init__(self, table: TypeTable, is_time: Judge = lookalikes.is_time) -> None:
        self.table = table
        self.single_readings: list[Typing] = []
        self.phrases: list[tuple[list[str], Typing]] = []
        self._find_words = table.compile("|".join([*table.whole, PIECE])).finditer
        self._by_word: dict[str, tuple[Typing, ...]] = {}
        by_shape: dict[str, list[Typing]] = {}
        for order, rule in enumerate(table.rule):
            single = Typing(rule, order, _condition(rule, table, is_time), [])
            self.single_readings.append(single)
            self._add_words(rule, single)
            if rule.shape:
                by_shape.setdefault(rule.shape, []).append(single)
        # One call tries every shape, and sets the empty group behind each that fits.
        trials = (rf"(?:(?=(?:{shape})\Z)(?P<_{n}>)|)" for n, shape in enumerate(by_shape))
        shapes = table.compile("".join(trials))
        self._try_shapes = shapes.match
        self._by_group = {
            shapes.groupindex[f"_{n}"] - 1: readings for n, readings in enumerate(by_shape.values())
        }
        self._merged = lru_cache(1024)(self._in_order)
        self._shaped = Memo(self._with_shapes)
        self.words = Memo(self._split)

    def compile_conditions(self) -> None:
        """Ask each once, so that no text has to wait for it or for the classifier."""
        for reading in self.single_readings:
            if reading.holds:
                reading.holds("", "", 0, 0)

    def _split(self, chunk: str) -> list[Piece]:
        if chunk.isalpha():
            return [(0, len(chunk), chunk, self.readings(chunk))]
        words: list[Piece] = []
        for found in self._find_words(chunk):
            start, end = found.span()
            if end > _LONG_CHUNK:
                deadline.check()
            text = found[0].replace("\xad", "")
            words.append((start, end, text, self.readings(text)))
        return words

    def readings(self, word: str) -> tuple[Typing, ...]:
        return self._by_word.get(word, ()) if word.isalpha() else self._shaped[word]

    def _with_shapes(self, word: str) -> tuple[Typing, ...]:
        fits = self._try_shapes(word)
        assert fits  # every shape is optional
        return self._merged(self._by_word.get(word, ()), fits.groups())

    def _in_order(
        self, listed: tuple[Typing, ...], groups: tuple[str | None, ...]
    ) -> tuple[Typing, ...]:
        shaped = (one for n, some in self._by_group.items() if groups[n] == "" for one in some)
        return tuple(sorted((*listed, *shaped), key=attrgetter("order")))

    def _add_words(self, rule: Rule, single: Typing) -> None:
        for entry in sorted(self.table.words(rule.words), key=len, reverse=True):
            words = [entry] if entry.isalpha() else [word[0] for word in self._find_words(entry)]
            first, *rest = words
            reading = Typing(rule, single.order, single.holds, rest) if rest else single
            self._by_word[first] = (*self._by_word.get(first, ()), reading)
            if rest:
                self.phrases.append((words, reading))


def _condition(rule: Rule, table: TypeTable, is_time: Judge) -> Condition | None:
    """It is compiled when first asked: a text needs few rules, and all would double start-up."""
    ambiguous, leaning = rule.ambiguous, table.leaning.get(rule.type or "", 0)
    if not (rule.expressions or ambiguous):
        return None
    matchers = None

    def holds(text: str, lower: str, start: int, end: int) -> bool:
        nonlocal matchers
        early, at_end, late, as_written = matchers or (matchers := _matchers(rule, table))
        return not (
            (early and not early(lower, start))
            or (at_end and not at_end(lower, end))
            or (late and not late(lower, start))
            or (as_written and not as_written(text, start))
            or (ambiguous and not is_time(text, start, end, leaning))
        )

    return holds


def _matchers(rule: Rule, table: TypeTable) -> tuple[_Matcher | None, ...]:
    def matcher(*parts: tuple[str, str | None]) -> _Matcher | None:
        source = "".join(form.format(part) for form, part in parts if part)
        return table.compile(source).match if source else None

    at_end = matcher(("(?={})", rule.before), ("(?!{})", rule.not_before))
    at_start = matcher(("(?<={})", rule.after), ("(?<!{})", rule.not_after))
    # What must be present rules out more tokens than what must be absent, so it is tried first.
    early, late = (None, at_start) if rule.before else (at_start, None)
    return early, at_end, late, matcher(("{}", rule.written))
