"""Remembering results, within a bound."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Result = TypeVar("Result")

_LONGEST = 64  # characters


class Memo(dict[str, Result]):
    """What depends only on a word, as `memo[word]`. Safe to share between threads.

    Unlike `lru_cache` it keeps no long key, so it is bounded in bytes too, and a hit costs no
    more than one look-up.
    """

    def __init__(self, function: Callable[[str], Result], size: int = 1 << 15) -> None:
        self._function, self._size = function, size

    def __missing__(self, word: str) -> Result:
        result = self._function(word)
        if len(word) <= _LONGEST:
            if len(self) >= self._size:
                self.clear()
            self[word] = result
        return result


class Recent(Generic[Result]):
    """The few large results last asked for, by any key. Safe to share between threads."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._results: dict[Hashable, Result] = {}  # the least lately used first

    def get(self, key: Hashable, work_out: Callable[[], Result]) -> Result:
        if (result := self._results.pop(key, None)) is None:
            result = work_out()
        self._results[key] = result
        for stale in list(self._results)[: -self._size]:
            self._results.pop(stale, None)
        return result
