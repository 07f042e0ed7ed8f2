"""Remembering what depends only on a word."""

from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")

_LONGEST = 64  # characters


class Memo(dict[str, Result]):
    """A function's results, as `memo[word]`. Safe to share between threads.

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
