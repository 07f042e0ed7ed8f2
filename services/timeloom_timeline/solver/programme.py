"""The plain time-line loss as a linear programme.

Its variables are end points: entity i starts at point 2i and ends at point 2i + 1.
"""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.optimize import linprog
from scipy.sparse import csc_array

from timeloom_core import deadline
from timeloom_core.algebra import INEQUALITIES
from timeloom_timeline.solver.links import MARGIN, MIN_DURATION, RELATIONS, Floats, Indexes, Links

# A programme's answer lies at a corner, and at a gap of exactly the margin "<" and "=" are both
# free. So order must clear the margin, and equality gets no tolerance.
ORDER_GAP = MARGIN + 0.001


class Rows(NamedTuple):
    """Terms `weight * max(0, x[left] - x[right] + gap)`. An infinite weight makes one a rule."""

    left: Indexes
    right: Indexes
    gap: Floats
    weight: Floats

    @classmethod
    def of(cls, left: ArrayLike, right: ArrayLike, gap: ArrayLike, weight: ArrayLike) -> Self:
        """Rows from arrays or single values, which are repeated."""
        lefts, rights, gaps, weights = np.broadcast_arrays(left, right, gap, weight)
        return cls(
            lefts.astype(np.intp).ravel(),
            rights.astype(np.intp).ravel(),
            gaps.astype(np.float64).ravel(),
            weights.astype(np.float64).ravel(),
        )

    @classmethod
    def joined(cls, *parts: "Rows") -> Self:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def where(self, chosen: Indexes | NDArray[np.bool_]) -> "Rows":
        return Rows(self.left[chosen], self.right[chosen], self.gap[chosen], self.weight[chosen])


_HINGES = [(code, *hinge) for code, name in enumerate(RELATIONS) for hinge in INEQUALITIES[name]]
_CODE, _LEFT, _RIGHT, _STRICT = np.array(_HINGES).T


def link_rows(links: Links, order_gap: float = ORDER_GAP) -> Rows:
    """The terms that Table 1 gives these links."""
    x, y = 2 * links.sources, 2 * links.targets
    points = np.stack([x, x + 1, y, y + 1])
    link, hinge = np.nonzero(links.codes[:, None] == _CODE)
    return Rows(
        points[_LEFT[hinge], link],
        points[_RIGHT[hinge], link],
        order_gap * _STRICT[hinge],
        links.weights[link],
    )


def duration_rows(entities: int, minimum: float = MIN_DURATION) -> Rows:
    """Eq. 1: every entity lasts at least the minimum."""
    starts = 2 * np.arange(entities)
    return Rows.of(starts, starts + 1, minimum, np.inf)


def minimise(size: int, left: Indexes, right: Indexes, gap: Floats, weight: Floats) -> Floats:
    """The points x, with x[0] = 0, that minimise the sum of these `Rows`.

    HiGHS is given the dual, a circulation of least cost with an arc for each term. It has one
    equation a point rather than one a term, and the equations' prices are the points.
    """
    deadline.check()
    if size == 1 or len(left) == 0:
        return np.zeros(size)
    arcs = np.arange(len(left))
    incidence = csc_array(
        (np.repeat([1.0, -1.0], len(arcs)), (np.concatenate([left, right]), np.tile(arcs, 2))),
        shape=(size, len(arcs)),
    )
    result = linprog(
        -gap,
        A_eq=incidence[1:],
        b_eq=np.zeros(size - 1),
        bounds=np.column_stack([np.zeros(len(arcs)), weight]),
        method="highs-ds",
        options={"time_limit": max(deadline.remaining(), 0.0), "presolve": False},
    )
    if not result.success:
        deadline.check()
        raise ValueError(f"The rows of infinite weight cannot all hold: {result.message}")
    return np.concatenate([[0.0], result.eqlin.marginals])
