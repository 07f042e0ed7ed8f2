"""Remembering results, within a bound."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import compress, count
from operator import not_
from typing import Any, Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)
Result = TypeVar("Result")

_LONGEST = 64  # characters
_BATCH = 2048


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


class BatchMemo(Generic[Key, Result]):
    """For a function that is quicker on many keys at once. Safe to share between threads."""

    def __init__(
        self, function: Callable[[list[Key]], Iterable[Result]], size: int = 1 << 15
    ) -> None:
        """No result may be false, or depend on the other keys."""
        self._function, self._size = function, size
        self._known: dict[Key, Result] = {}

    def __call__(self, keys: Sequence[Key]) -> list[Result]:
        results: list[Result] = []
        for first in range(0, len(keys), _BATCH):
            results += self._batch(keys[first : first + _BATCH])
        return results

    def _batch(self, keys: Sequence[Key]) -> list[Result]:
        results: list[Any] = list(map(self._known.get, keys))
        if places := list(compress(count(), map(not_, results))):
            new = list({keys[place]: None for place in places})
            learnt = dict(zip(new, self._function(new), strict=True))
            for place in places:
                results[place] = learnt[keys[place]]
            if len(self._known) >= self._size:
                self._known.clear()
            self._known |= learnt
        return results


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
