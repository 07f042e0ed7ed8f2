"""The plain time-line loss as a linear programme.

Its variables are end points: entity i starts at point 2i and ends at point 2i + 1.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, Self

import numpy as np
from highspy import Highs, HighsModelStatus, HighsStatus
from numpy.typing import ArrayLike, NDArray

from timeloom_core import deadline
from timeloom_core.algebra import INEQUALITIES
from timeloom_timeline.solver.links import MARGIN, MIN_DURATION, RELATIONS, Floats, Indexes, Links

# A programme's answer lies at a corner, and at a gap of exactly the margin "<" and "=" are both
# free. So order must clear the margin, and equality gets no tolerance.
ORDER_GAP = MARGIN + 0.001

_OPTIONS: dict[str, bool | int | str] = {
    "output_flag": False,
    "threads": 1,
    "presolve": "off",
    # HiGHS pauses this often for a look at the deadline, and goes on from where it was.
    "simplex_iteration_limit": 2000,
}
# "Unknown" is an optimum whose flows, under very unequal weights, miss their balance by rounding.
# The prices depend on the gaps alone, and are sound.
_SOLVED = (HighsModelStatus.kOptimal, HighsModelStatus.kModelEmpty, HighsModelStatus.kUnknown)
_INFEASIBLE = (HighsModelStatus.kUnbounded, HighsModelStatus.kUnboundedOrInfeasible)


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
    # A term that names one point twice is a constant.
    left, right, gap, weight = Rows(left, right, gap, weight).where(left != right)
    highs = Highs()  # type: ignore[no-untyped-call]
    for option, value in _OPTIONS.items():
        _check(highs.setOptionValue(option, value))
    # Point 0 has no equation, so its price is 0.
    slack = np.where(np.arange(size) == 0, np.inf, 0.0)
    nothing = np.empty(0, np.int32)
    _check(highs.addRows(size, -slack, slack, 0, nothing, nothing, np.empty(0)))
    arcs = len(left)
    firsts = np.arange(0, 2 * arcs, 2, dtype=np.int32)
    ends = np.column_stack([left, right]).astype(np.int32).ravel()
    signs = np.tile([1.0, -1.0], arcs)
    _check(highs.addCols(arcs, -gap, np.zeros(arcs), weight, 2 * arcs, firsts, ends, signs))

    status = HighsModelStatus.kIterationLimit
    with _own_scheduler():
        while status == HighsModelStatus.kIterationLimit:
            deadline.check()
            _check(highs.run())
            status = highs.getModelStatus()
    if status in _INFEASIBLE:
        raise ValueError(f"The rows of infinite weight cannot all hold ({status.name}).")
    if status not in _SOLVED:
        raise RuntimeError(f"HiGHS stopped without a solution ({status.name}).")
    return np.array(highs.getSolution().row_dual)


@contextmanager
def _own_scheduler() -> Iterator[None]:
    """HiGHS keeps the number of threads that a thread first ran it with, and refuses any other.

    So the caller's own use of highspy, before or after, needs a fresh start on both sides.
    """
    Highs.resetGlobalScheduler(True)
    try:
        yield
    finally:
        Highs.resetGlobalScheduler(True)


def _check(status: HighsStatus) -> None:
    if status == HighsStatus.kError:
        raise RuntimeError("HiGHS refused the time-line's linear programme.")
