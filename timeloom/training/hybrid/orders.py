"""Labels for which of two events starts first: those given, and all that follows from them."""

import random
from collections.abc import Iterable, Mapping

import numpy as np
from scipy.sparse.csgraph import shortest_path

from timeloom.training.hybrid.examples import Labeller
from timeloom_core.algebra import COMMON
from timeloom_timeline.hybrid.labels import Start

Pairs = Iterable[tuple[int, int]]

_RELATIONS = {
    Start.EARLIER: ("BEFORE", "INCLUDES"),
    Start.LATER: ("AFTER", "IS_INCLUDED"),
    Start.TOGETHER: ("SIMULTANEOUS", "INCLUDES", "IS_INCLUDED"),
}
_FAR_PAIRS = 2  # for each event, beyond those that the layout pairs
# A pair that only follows from others weighs this share, since there are many of them.
_INFERRED = 0.15


def label_order(
    labeller: Labeller,
    before: Pairs,
    together: Pairs,
    limits: Mapping[int, tuple[float, float]],
    weight: float,
) -> None:
    """`limits` are the calendar seconds between which some rows start."""
    size = len(labeller.ids)
    strict, no_later = np.zeros((2, size, size), dtype=bool)
    for first, second in before:
        strict[first, second] = True
        _label(labeller, first, second, Start.EARLIER if first < second else Start.LATER, weight)
    for first, second in together:
        no_later[first, second] = no_later[second, first] = True
        _label(labeller, first, second, Start.TOGETHER, weight / 3)
    ends = np.full((size, 2), np.nan)
    ends[list(limits)] = np.array(list(limits.values())).reshape(-1, 2)
    no_later |= strict | (ends[:, 1:] <= ends[:, 0])
    reached = np.isfinite(shortest_path(no_later, method="D", unweighted=True))
    # Events on a cycle are together or contradictory; either way they show no order.
    earlier = reached & ~reached.T
    known = np.argwhere(np.triu(earlier | earlier.T)).tolist()
    far = random.Random(size).sample(known, min(len(known), _FAR_PAIRS * size))
    for first, second in (*labeller.candidates, *far):
        if earlier[first, second] or earlier[second, first]:
            start = Start.EARLIER if earlier[first, second] else Start.LATER
            _label(labeller, first, second, start, _INFERRED * weight)


def _label(labeller: Labeller, first: int, second: int, start: Start, weight: float) -> None:
    if first != second:
        labeller.pair("start", (first, second), [start], weight)
        labeller.pair("relation", (first, second), map(COMMON.index, _RELATIONS[start]), weight / 4)
