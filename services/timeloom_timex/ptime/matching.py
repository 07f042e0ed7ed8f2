"""Finds patterns in a sequence of token types: one pass, one walk down a trie from each token."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress

from timeloom_timex.ptime.tokens import Pattern


class _Node(dict[str, "_Node"]):
    __slots__ = ("ends_pattern",)

    def __init__(self) -> None:
        self.ends_pattern = False


class Matcher:
    def __init__(self, patterns: Iterable[Pattern]) -> None:
        self._root = _Node()
        for pattern in patterns:
            node = self._root
            for type_ in pattern:
                node = node.setdefault(type_, _Node())
            node.ends_pattern = True

    def matches(self, types: Sequence[str]) -> Iterator[tuple[int, int]]:
        """The first token and the end of every match, ordered by both."""
        count, root = len(types), self._root
        for first in compress(range(count), map(root.__contains__, types)):
            node: _Node | None = root[types[first]]
            end = first + 1
            while node is not None:
                if node.ends_pattern:
                    yield first, end
                node = node.get(types[end]) if end < count else None
                end += 1
