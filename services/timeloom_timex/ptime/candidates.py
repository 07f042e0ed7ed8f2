"""Candidate patterns, from annotated text, with what each would cost."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise
from typing import Self

from timeloom_core.timeml.types import AnnotatedText
from timeloom_timex.ptime.matching import Matcher
from timeloom_timex.ptime.selection import Candidate
from timeloom_timex.ptime.table import TypeTable
from timeloom_timex.ptime.text import Text
from timeloom_timex.ptime.tokens import BREAK, Pattern, Typed, Typer


class Role(Enum):
    MAIN = auto()
    # Fills gaps: it proposes and charges patterns, but earns them no gain against the main data.
    EXTRA = auto()
    # Marked by other conventions, so it shows what is an expression but not where one ends.
    # It proposes no pattern, and charges none that overlaps an expression.
    LOOSE = auto()


@dataclass(frozen=True, slots=True)
class Example:
    """A typed training document. `spans` gives the first token and the end of each expression."""

    document: AnnotatedText
    text: Text
    typed: Typed
    spans: list[tuple[int, int]]
    role: Role

    @classmethod
    def of(cls, document: AnnotatedText, typer: Typer, role: Role = Role.MAIN) -> Self:
        text = Text.of(document.text)
        typed = typer.type(text)
        spans = [
            (bisect_right(typed.ends, timex.start), bisect_left(typed.starts, timex.end))
            for timex in document.timexes
        ]
        usable = [(i, j) for i, j in spans if i < j and BREAK not in typed.types[i:j]]
        return cls(document, text, typed, usable, role)

    def wording(self, first: int, end: int) -> str:
        return " ".join(
            self.text.plain[self.typed.starts[first] : self.typed.ends[end - 1]].split()
        )


def expressions(examples: Sequence[Example], found: Sequence[Candidate]) -> Counter[Pattern]:
    """The poster's E, as a count of each sequence of types that is a candidate."""
    known = {candidate.pattern for candidate in found}
    counted = (each for each in examples if each.role is not Role.EXTRA)
    patterns = (tuple(each.typed.types[i:j]) for each in counted for i, j in each.spans)
    return Counter(pattern for pattern in patterns if pattern in known)


def generate(examples: Sequence[Example], table: TypeTable) -> list[Candidate]:
    """The pattern of every expression, and those generalisations that the table allows.

    Any two types side by side in a generalisation have been seen so in some expression.
    """
    wordings: dict[Pattern, str] = {}
    for example in examples:
        for first, end in () if example.role is Role.LOOSE else example.spans:
            wordings.setdefault(tuple(example.typed.types[first:end]), example.wording(first, end))
    neighbours = {pair for pattern in wordings for pair in pairwise(pattern)}
    for generalise in (_pieces, _variants):
        for pattern, wording in list(wordings.items()):
            for general in generalise(pattern, table):
                if len(general) > 1 and neighbours.issuperset(pairwise(general)):
                    wordings.setdefault(general, f"like {wording.removeprefix('like ')}")
    return _costed(wordings, examples)


def _pieces(pattern: Pattern, table: TypeTable) -> Iterator[Pattern]:
    """Cut at core types, "the last day of MONTH YEAR" also teaches "the last day" and others.

    Overlapping matches are merged, so the pieces also combine in ways that were never seen.
    """
    cores = [index for index, type_ in enumerate(pattern) if type_ in table.core]
    for first in {0, *cores}:
        for last in {*cores, len(pattern) - 1}:
            if any(first <= index <= last for index in cores):
                yield pattern[first : last + 1]


def _variants(pattern: Pattern, table: TypeTable) -> Iterator[Pattern]:
    """The pattern with one type exchanged for one that is `alike`."""
    for family in table.alike:
        for index, type_ in enumerate(pattern):
            for other in family if type_ in family else ():
                yield (*pattern[:index], other, *pattern[index + 1 :])


def _costed(wordings: dict[Pattern, str], examples: Sequence[Example]) -> list[Candidate]:
    """A match is free inside an expression, and a mistake if any of it lies outside."""
    matcher = Matcher(wordings)
    costs: Counter[Pattern] = Counter()
    seen: dict[Pattern, str] = {}
    for example in examples:
        types = example.typed.types
        expression_end = {index: end for first, end in example.spans for index in range(first, end)}
        for first, end in matcher.matches(types):
            pattern = tuple(types[first:end])
            if end <= expression_end.get(first, 0):
                if pattern not in seen:
                    seen[pattern] = example.wording(first, end)
            elif example.role is not Role.LOOSE or expression_end.keys().isdisjoint(
                range(first, end)
            ):
                costs[pattern] += 1
    return [
        Candidate(pattern, costs[pattern], seen.get(pattern, wordings[pattern]))
        for pattern in sorted(wordings)
        if pattern in seen or not costs[pattern]  # else it could never be selected
    ]
