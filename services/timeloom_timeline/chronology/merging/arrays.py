"""The few operations on whole columns that merging is made of."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array
from scipy.sparse.csgraph import connected_components

from timeloom_core import deadline
from timeloom_timeline.events.spans import Ints

Flags: TypeAlias = NDArray[np.bool_]
Reals: TypeAlias = NDArray[np.floating[Any]]
Bags: TypeAlias = Any  # a sparse matrix: a row for each bag, and a column for each term

_MIXER = 0x2545F4914F6CDD1D
_BYTE = 127


def parts_of(count: int, size: int = 8192) -> Iterator[slice]:
    """At least one. What is worked out a part at a time needs little memory."""
    for first in range(0, count or 1, size):
        deadline.check()
        yield slice(first, first + size)


def once_each(keys: Ints) -> Ints:
    """Sorted."""
    keys = np.sort(keys)
    return np.asarray(keys[np.append(True, keys[1:] != keys[:-1])[: len(keys)]])


def numbered(keys: NDArray[Any]) -> Ints:
    """Equal keys get equal numbers, counted from 0."""
    return np.unique(keys, return_inverse=True)[1]


def mixed(*columns: NDArray[Any]) -> Ints:
    """One hash for each row of some columns of integers."""
    key = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        key = (key + column + 1) * _MIXER
        key ^= key >> 29
    return key


def pair_keys(hashes: Ints) -> Ints:
    return mixed(hashes.min(axis=0), hashes.max(axis=0))


def some_pairs(pairs: Ints, chosen: Ints) -> Ints:
    """`pairs[:, chosen]` lies pair by pair in memory, which slows all that compares two sides."""
    return pairs.take(chosen, axis=1)


def lesser_first(sides: NDArray[Any]) -> NDArray[Any]:
    return np.stack([np.minimum(*sides), np.maximum(*sides)])


def runs(firsts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """Every index of every range, each with the number of its range."""
    lengths = (ends - firsts).clip(0)
    owners = np.repeat(np.arange(len(firsts)), lengths)
    return owners, np.arange(len(owners)) + (firsts - lengths.cumsum() + lengths)[owners]


def ranks(groups: Ints, scores: NDArray[Any]) -> Ints:
    """Each row's place in its group, counted from 0 for the highest score."""
    order = np.lexsort((-scores, groups))
    found, places = np.empty(len(order), np.int64), np.arange(len(order))
    opens = np.diff(groups[order], prepend=groups[order[:1]]) != 0
    found[order] = places - np.maximum.accumulate(places * opens)
    return found


def neighbours(keys: Ints, items: Ints, reach: int) -> Ints:
    """An inverted index: each item with the next few, as given, of those that share its key."""
    order = keys.argsort(kind="stable")
    keys, items = keys[order], items[order]
    steps = ((n, np.flatnonzero(keys[n:] == keys[:-n])) for n in range(1, reach + 1))
    return np.hstack([np.stack([items[at], items[at + n]]) for n, at in steps])


def distinct(batches: Iterable[Ints]) -> Ints:
    """Each pair of different items once, the lower first. A pair is a column."""
    packed = ((each.min(axis=0) << 32 | each.max(axis=0))[np.not_equal(*each)] for each in batches)
    keys = once_each(np.concatenate(list(packed)))
    return np.stack([keys >> 32, keys & 0xFFFFFFFF])


def components(count: int, pairs: Ints) -> Ints:
    graph = coo_array((np.ones(pairs.shape[1], bool), tuple(pairs)), (count, count))
    return np.asarray(connected_components(graph, directed=False)[1], np.int64)


def bags(rows: Ints, terms: Ints, weights: NDArray[Any], shape: tuple[int, int]) -> Bags:
    """Weights that fall on one cell add up."""
    return csr_array((weights.astype(np.float32), (np.int32(rows), np.int32(terms))), shape)


def sizes(matrix: Bags, rows: Ints) -> Ints:
    """How many terms each of some bags has."""
    return np.asarray(matrix.indptr[rows + 1] - matrix.indptr[rows])


def squares(matrix: Bags) -> Reals:
    """The sum of them in each row."""
    running: Reals = np.append(0, np.cumsum(matrix.data**2, dtype=np.float64))
    return np.asarray(np.diff(running[matrix.indptr]))


def unit(matrix: Bags) -> Bags:
    lengths = np.sqrt(squares(matrix)).clip(1e-9)
    scaled = matrix.copy()
    scaled.data /= np.repeat(lengths, np.diff(matrix.indptr))
    return scaled


def dots(one: Bags, rows: Ints, other: Bags, others: Ints) -> Reals:
    products = (
        one[rows[part]].multiply(other[others[part]]) for part in parts_of(len(rows), 16_384)
    )
    return np.concatenate([each.sum(axis=1) for each in products], dtype=np.float32)


def directions(vectors: NDArray[Any]) -> NDArray[np.int8]:
    """At unit length, or zero, in signed bytes."""
    reals = vectors.astype(np.float32)
    reals *= _BYTE / np.linalg.norm(reals, axis=-1, keepdims=True).clip(1e-6)
    return reals.round().astype(np.int8)


def widened(packed: NDArray[np.int8]) -> Reals:
    return packed / np.float32(_BYTE)


def cosines(packed: NDArray[np.int8], pairs: Ints) -> Reals:
    parts = (packed.take(pairs[:, part], axis=0) for part in parts_of(pairs.shape[1], 2048))
    return np.hstack([np.vecdot(*sides.astype(np.float32)) / _BYTE**2 for sides in parts])


def are_among(keys: Ints, asked: Ints) -> Flags:
    """Of sorted keys."""
    return np.asarray(keys.searchsorted(asked) != keys.searchsorted(asked, "right"))


def looked_up(keys: Ints, values: NDArray[Any], asked: Ints) -> NDArray[Any]:
    """From sorted keys. What is not there gets 0."""
    if not len(keys):
        return np.zeros((len(asked), *values.shape[1:]), values.dtype)
    wanted, own = np.unique(asked, return_inverse=True)  # a search in order is far quicker
    places = keys.searchsorted(wanted).clip(max=len(keys) - 1)[own]
    return np.asarray((values[places].T * (keys[places] == asked)).T)
