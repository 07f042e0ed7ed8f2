"""TL2RTL under the plain loss, solved exactly (section 3.2).

Take the end points as a graph, with an arc for each inequality. Only arcs on a cycle can be forced
to cost anything, so each strongly connected block is solved alone, and needs a linear programme
only if it holds a "<". Laying the blocks out in any topological order then adds no loss.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from timeloom_core import deadline
from timeloom_timeline.solver.decode import holds
from timeloom_timeline.solver.links import MIN_DURATION, Floats, Indexes, Links
from timeloom_timeline.solver.programme import Rows, duration_rows, link_rows, minimise

# The space between blocks, wide enough for any arc that joins them.
STEP = MIN_DURATION
# Small blocks share a programme of about this many rows, since each call has a fixed cost.
ROWS_PER_PROGRAMME = 2000
# Earlier links weigh up to this share more. Otherwise a cycle of equals could break them all.
SENIORITY = 1e-4
# Weights further apart than this are beyond HiGHS's precision, and count as this far apart.
WEIGHT_RANGE = 1e9


class Solution(NamedTuple):
    intervals: Floats
    broken: NDArray[np.bool_]  # for each link


def solve(entities: int, links: Links) -> Solution:
    """A time-line of least weighted loss. Row 0 is the reference time, and starts at 0.

    What the links leave open follows the order of the rows, and precedes the reference time.
    """
    size = 2 * entities
    rows = Rows.joined(link_rows(links), duration_rows(entities))
    count, blocks = connected_components(_graph(rows.left, rows.right, size), connection="strong")
    blocks = _renumbered(blocks)
    inside = blocks[rows.left] == blocks[rows.right]
    offsets = _offsets(rows.where(inside), blocks)

    lowest, highest = np.full(count, np.inf), np.full(count, -np.inf)
    np.minimum.at(lowest, blocks, offsets)
    np.maximum.at(highest, blocks, offsets)
    order = _order(rows.where(~inside), blocks, count)
    ends = np.empty(count)
    ends[order] = np.cumsum((highest - lowest + STEP)[order])

    points = (ends - highest)[blocks] + offsets
    intervals = (points - points[0]).reshape(entities, 2)
    return Solution(intervals, ~holds(intervals, links))


def _graph(tails: Indexes, heads: Indexes, size: int) -> csr_array:
    return csr_array((np.ones(len(tails)), (tails, heads)), shape=(size, size))


def _renumbered(blocks: Indexes) -> Indexes:
    """Number the blocks in the order in which they should lie, with the reference time last."""
    _, first_points = np.unique(np.roll(blocks, -2), return_index=True)
    return first_points.argsort().argsort()[blocks]


def _offsets(rows: Rows, blocks: Indexes) -> Floats:
    """Each point's place within its block. A block without a "<" is a single instant."""
    offsets = np.zeros(len(blocks))
    contradictory = np.isin(blocks[rows.left], blocks[rows.left[rows.gap > 0]])
    rows = rows.where(contradictory)
    if len(rows.left) == 0:
        return offsets
    rows = rows.where(blocks[rows.left].argsort(kind="stable"))
    _, firsts, sizes = np.unique(blocks[rows.left], return_index=True, return_counts=True)
    rows = rows._replace(weight=_tie_free(rows.weight, firsts, sizes))

    _, leaders = np.unique(firsts // ROWS_PER_PROGRAMME, return_index=True)
    for first, last in pairwise([*firsts[leaders], len(rows.left)]):
        left, right, gap, weight = rows.where(np.arange(first, last))
        points, renumbered = np.unique([left, right], return_inverse=True)
        offsets[points] = minimise(len(points), renumbered[0], renumbered[1], gap, weight)
    return offsets


def _tie_free(weights: Floats, firsts: Indexes, sizes: Indexes) -> Floats:
    """Each block's weights with seniority, scaled so that HiGHS can tell all of them apart."""
    lightest = np.repeat(np.minimum.reduceat(weights, firsts), sizes)
    size = np.repeat(sizes, sizes)
    rank = np.arange(len(weights)) - np.repeat(firsts, sizes)
    scaled = np.minimum(weights, lightest * WEIGHT_RANGE) / lightest
    return np.where(np.isinf(weights), np.inf, scaled * (size - SENIORITY * rank))


def _order(rows: Rows, blocks: Indexes, count: int) -> list[int]:
    """A topological order in which each block comes as soon as it can, lowest number first.

    An interval that has begun is ended next, so that it does not take in strangers.
    """
    earlier = _neighbours(blocks[rows.right], blocks[rows.left], count)
    closing = _neighbours(blocks[0::2], blocks[1::2], count)
    order: list[int] = []
    seen = [False] * count
    goals = list(reversed(range(count)))
    while goals:
        deadline.check()
        if seen[goal := goals.pop()]:
            continue
        seen[goal] = True
        path = [(goal, iter(earlier[goal]))]
        while path:
            block, waiting_for = path[-1]
            for other in waiting_for:
                if not seen[other]:
                    seen[other] = True
                    path.append((other, iter(earlier[other])))
                    break
            else:
                path.pop()
                order.append(block)
                goals.extend(closing[block])
    return order


def _neighbours(tails: Indexes, heads: Indexes, count: int) -> list[list[int]]:
    order = np.lexsort((heads, tails))
    bounds = np.searchsorted(tails[order], np.arange(count + 1)).tolist()
    sorted_heads = heads[order].tolist()
    return [sorted_heads[first:last] for first, last in pairwise(bounds)]
