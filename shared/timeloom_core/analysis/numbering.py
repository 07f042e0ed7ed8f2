"""Looking up many words at once in a large vocabulary."""

from collections.abc import Collection, Iterable

import numpy as np
from numpy.typing import NDArray


class Numbering:
    """Gives the place of each word in a vocabulary, or -1.

    Words are known by their 64-bit hashes. Those fit in the processor's cache, as a dictionary
    with its strings does not. Another process has other hashes, so it must make its own.
    """

    def __init__(self, vocabulary: Collection[str]) -> None:
        hashes = _hashes(vocabulary)
        order = hashes.argsort()
        # What sorts past the end finds one more entry, which is no word.
        self._hashes, self._places = np.append(hashes[order], 2**63 - 1), np.append(order, -1)

    def __call__(self, words: Iterable[str]) -> NDArray[np.int64]:
        hashes = _hashes(words)
        nearest = self._hashes.searchsorted(hashes)
        return np.where(self._hashes.take(nearest) == hashes, self._places.take(nearest), -1)


def _hashes(words: Iterable[str]) -> NDArray[np.int64]:
    return np.fromiter(map(hash, words), np.int64)
