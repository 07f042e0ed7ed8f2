"""Labels for the relation head: a document's links, and what follows from them."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from scipy.sparse.csgraph import shortest_path

from timeloom.training.hybrid.examples import Labeller
from timeloom_core.algebra import COMMON, CONSTRAINTS, CONVERSES, FOLDED
from timeloom_core.timeml.types import TLink

_OVERLAPPING = ("INCLUDES", "IS_INCLUDED", "SIMULTANEOUS")


def label_links(labeller: Labeller, links: Iterable[TLink], weight: float) -> None:
    """A pair that is linked several times allows each of its relations."""
    allowed: dict[tuple[int, int], set[int]] = defaultdict(set)
    for link in links:
        source, target = labeller.rows.get(link.source), labeller.rows.get(link.target)
        if source is None or target is None or source == target:
            continue
        names = _OVERLAPPING if link.relation == "OVERLAP" else [FOLDED.get(link.relation)]
        for name in filter(None, names):
            if source < target:
                allowed[source, target].add(COMMON.index(name))
            else:
                allowed[target, source].add(COMMON.index(CONVERSES[name]))
    for rows, codes in allowed.items():
        labeller.pair("relation", rows, codes, weight)


def label_consequences(labeller: Labeller, links: Iterable[TLink], weight: float) -> None:
    """Label the candidate pairs whose order follows from the links and the calendar."""
    points = 2 * len(labeller.ids)
    no_later = np.zeros((points, points), dtype=bool)
    no_later[np.arange(0, points, 2), np.arange(1, points, 2)] = True
    calendar = labeller.layout.extents.ravel()
    no_later |= calendar[:, None] < calendar
    no_later[1::2, 0::2] |= calendar[1::2, None] == calendar[0::2]
    for link in links:
        if link.source in labeller.rows and link.target in labeller.rows:
            ends = _points(labeller.rows[link.source], labeller.rows[link.target])
            for left, operator, right in CONSTRAINTS.get(FOLDED.get(link.relation, ""), ()):
                no_later[ends[left], ends[right]] = True
                no_later[ends[right], ends[left]] |= operator == "="
    reached = np.isfinite(shortest_path(no_later, method="D", unweighted=True))
    # Points on a cycle are equal or contradictory; either way they show no order.
    earlier = reached & ~reached.T
    for rows in labeller.candidates:
        ends = _points(*rows)
        for code, name in enumerate(COMMON):
            if all(op == "<" and earlier[ends[a], ends[b]] for a, op, b in CONSTRAINTS[name]):
                labeller.pair("relation", rows, [code], weight)


def _points(source: int, target: int) -> tuple[int, int, int, int]:
    return 2 * source, 2 * source + 1, 2 * target, 2 * target + 1
