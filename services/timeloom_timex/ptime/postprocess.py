"""Post-processing: merge touching matches, and add the bare ends of ranges."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from timeloom_timex.mention import Mention
from timeloom_timex.ptime.table import Regex, TypeTable
from timeloom_timex.ptime.tokens import Pattern, Typed

# In tokens. It keeps merging linear on text such as "days days days".
_LONGEST = 20


class Merger:
    """Joins matches that overlap or touch, unless the result would not be one expression.

    It would not if it stated a field twice, as two rows of dates do, or if no pattern has the
    two touching types side by side. A table without `fields` joins them all, as the poster does.
    """

    def __init__(self, table: TypeTable, patterns: Iterable[Pattern]) -> None:
        self._fields: dict[str, set[str]] = {}
        for name, types in table.fields.items():
            for type_ in types:
                self._fields.setdefault(type_, set()).add(name)
        self._neighbours = {pair for pattern in patterns for pair in pairwise(pattern)}

    def merge(self, typed: Typed, matches: Iterable[tuple[int, int]]) -> list[Mention]:
        types = typed.types
        spans: list[tuple[int, int, str]] = []
        reached = -1
        for first, end in dict(matches).items():  # the longest from each token
            if end <= reached:
                continue
            if first <= reached and self._continues(types, spans[-1][0], first, reached, end):
                spans[-1] = (spans[-1][0], end, "merge")
            elif first >= reached:
                spans.append((first, end, "pattern"))
            reached = spans[-1][1]
        return [
            Mention(typed.starts[first], typed.ends[end - 1], types[first:end], found_by)
            for first, end, found_by in spans
        ]

    def _continues(self, types: list[str], start: int, first: int, reached: int, end: int) -> bool:
        if not self._fields:
            return True
        if first == reached and (types[first - 1], types[first]) not in self._neighbours:
            return False
        return reached - start < _LONGEST and self._stated(types[start:reached]).isdisjoint(
            self._stated(types[reached:end])
        )

    def _stated(self, types: Sequence[str]) -> set[str]:
        return {name for type_ in types for name in self._fields.get(type_, ())}


class Ranges:
    """Finds the "58" of "1957 and 58" and the "14" of "14-17 June"."""

    def __init__(self, table: TypeTable) -> None:
        self._rules: dict[tuple[str, str], list[Regex]] = {}
        for rule in table.range:
            link, number = f"(?:{rule.link})", f"(?P<number>{rule.number})"
            finder = table.compile(
                link + number if rule.side == "after" else f"(?<={number}{link})"
            )
            for type_ in rule.edge:
                self._rules.setdefault((rule.side, type_), []).append(finder)

    def complete(self, lower: str, mentions: list[Mention]) -> list[Mention]:
        completed: list[Mention] = []
        for index, mention in enumerate(mentions, 1):
            if rules := self._rules.get(("before", mention.pattern[0])):
                free_from = completed[-1].end if completed else 0
                completed += reversed(list(_before(lower, rules, mention.start, free_from)))
            completed.append(mention)
            if rules := self._rules.get(("after", mention.pattern[-1])):
                free_to = mentions[index].start if index < len(mentions) else len(lower)
                completed += _after(lower, rules, mention.end, free_to)
        return completed


def _before(lower: str, rules: list[Regex], edge: int, free_from: int) -> Iterator[Mention]:
    for rule in rules:
        while (found := rule.match(lower, edge)) and found.start("number") >= free_from:
            edge, end = found.span("number")
            yield Mention(edge, end, ["NUMBER"], "range")


def _after(lower: str, rules: list[Regex], edge: int, free_to: int) -> Iterator[Mention]:
    for rule in rules:
        while (found := rule.match(lower, edge)) and found.end() <= free_to:
            start, edge = found.span("number")
            yield Mention(start, edge, ["NUMBER"], "range")
