"""Patterns over a phrase's words, such as `:the? (ordinal) (weekday) / :of`.

| Term | Matches |
|---|---|
| `month` | a word of that kind or with that trait; a plural's kind ends in s: `units` |
| `:week` | a word with that meaning; `:weeks` is its plural |
| `a|b`, `a?`, `(a)` | either; perhaps; and hand the word to the rule |
| `!a`, `<a`, `<!a` | nothing, if the next word is not `a`, or the one before is, or is not |
| `/` | nothing; what follows must match but is left for other rules |
| `^`, `$` | what lies before the first word, and after the last |
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import takewhile
from operator import attrgetter
from typing import Generic, NamedTuple, TypeVar

from timeloom_core.english.lexicon import Word
from timeloom_timex.normalise.parsing.figures import clock_from_digits

Shape = frozenset[str]
Shapes = tuple[Shape, ...]
Label = TypeVar("Label")

_NAMED_BY_MEANING = ("unit", "link", "article", "pointer", "direction", "weekday", "mod")
_PADDING = (frozenset("$"), frozenset("$"), frozenset("^"))
_CACHED_SHAPES = 4096


@lru_cache(maxsize=8192)
def shape_of(word: Word) -> Shape:
    """Every term that matches a word."""
    ending = "s" if word.plural else ""
    traits = {word.kind + ending}
    if word.kind in _NAMED_BY_MEANING:
        traits.add(f":{word.meaning}{ending}")
    if word.kind in ("number", "fraction", "several") or word.means("article", "a"):
        traits.add("count")
    if word.kind == "ordinal" and word.meaning.isdigit() and len(word.meaning) <= 2:
        traits.add("small")
    if word.kind == "number":
        traits.update(_number_traits(word))
    return frozenset(traits)


def _number_traits(word: Word) -> list[str]:
    digits, clock = word.meaning, clock_from_digits(word.meaning)
    size = len(digits) if digits.isdigit() and "," not in word.text else 0
    holds = {
        "figure": not word.is_spelled,
        "spelled": word.is_spelled,
        "whole": digits.isdigit(),
        "small": size in (1, 2),
        "two_digits": size == 2,
        "no_day": size == 2 and not 0 < word.amount <= 31,
        "year": size in (3, 4),
        "large": digits.isdigit() and len(digits) > 2,
        "four_digits": size == 4,
        "likely_year": word.is_year,
        "hour": size in (1, 2) and word.amount <= 24,
        "minute": size == 2 and word.amount < 60,
        "dial": clock is not None and clock.hour <= 24 and clock.minute < 60,  # 7, 7.30, 0730
    }
    return [trait for trait, is_so in holds.items() if is_so]


def shapes_of(words: Sequence[Word]) -> Shapes:
    """Padded so that a pattern may look past either end."""
    return (*map(shape_of, words), *_PADDING)


class _Term(NamedTuple):
    accepts: Shape
    is_optional: bool
    is_captured: bool
    peeks_at: int | None  # it takes no word, but tests the next (0) or the one before (-1)
    is_negated: bool

    @classmethod
    def read(cls, text: str) -> "_Term":
        peeks_at = -1 if text[0] == "<" else 0 if text[0] == "!" else None
        accepts = frozenset(text.strip("<!()?").split("|"))
        return cls(accepts, text[-1] == "?", text[0] == "(", peeks_at, "!" in text)


class Fit(NamedTuple):
    end: int
    captured: list[int | None]  # the index of each word; None for an optional one left out

    def words(self, words: Sequence[Word]) -> list[Word | None]:
        return [None if index is None else words[index] for index in self.captured]


class Pattern:
    def __init__(self, text: str) -> None:
        taken, _, ahead = text.partition(" / ")
        self._terms = [_Term.read(term) for term in f"{taken} {ahead}".split()]
        self._taken = len(taken.split())
        takers = [term for term in self._terms if term.peeks_at is None]
        needed = [term.accepts for term in takers if not term.is_optional]
        opening = takewhile(attrgetter("is_optional"), takers)
        # Quick tests: what the first word must match, and what some word from there on must.
        self.first = Shape().union(*(term.accepts for term in opening), *needed[:1])
        self.needed = needed[-1] if needed else self.first

    def fit(self, shapes: Shapes, start: int) -> Fit | None:
        if (places := self._places(shapes, start, 0)) is None:
            return None
        captured = [
            here if there > here else None
            for term, here, there in zip(self._terms, places, places[1:], strict=False)
            if term.is_captured
        ]
        return Fit(min(places[self._taken], len(shapes) - len(_PADDING)), captured)

    def _places(self, shapes: Shapes, at: int, step: int) -> list[int] | None:
        """Where each term from `step` on begins, and where the last ends."""
        places = [at]
        for accepts, is_optional, _, peeks_at, is_negated in self._terms[step:]:
            step += 1
            if accepts.isdisjoint(shapes[at + (peeks_at or 0)]) == is_negated:
                past = at + (peeks_at is None)
                if not is_optional:
                    at = past
                elif rest := self._places(shapes, past, step):
                    return places + rest
            elif not is_optional:
                return None
            places.append(at)
        return places


class Patterns(Generic[Label]):
    """Labelled patterns, in order. Phrases differ far more often than their shapes do."""

    def __init__(self, labelled: Iterable[tuple[Pattern, Label]]) -> None:
        self._labelled = list(labelled)
        self._starting = cache(self._may_start)
        self.fitting = lru_cache(_CACHED_SHAPES)(self._fitting)

    def _may_start(self, shape: Shape) -> list[tuple[Pattern, Label]]:
        return [each for each in self._labelled if not each[0].first.isdisjoint(shape)]

    def _fitting(self, shapes: Shapes, start: int) -> list[tuple[Fit, Label]]:
        ahead = Shape().union(*shapes[start:])
        return [
            (fit, label)
            for pattern, label in self._starting(shapes[start])
            if not pattern.needed.isdisjoint(ahead) and (fit := pattern.fit(shapes, start))
        ]
