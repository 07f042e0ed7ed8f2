"""Reading relations off a time-line (section 4.1)."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from timeloom_core.algebra import COMMON, CONSTRAINTS, DISTINCT
from timeloom_core.timeml.types import Relation
from timeloom_timeline.solver.hinges import hinge_matrices
from timeloom_timeline.solver.links import CODES, MARGIN, RELATIONS, Floats, Indexes, Links

# Losses that differ by rounding alone are ties, which the order of the relations must settle.
_DECIMALS = 9
_DISTINCT_CODES = np.array([CODES[relation] for relation in DISTINCT])
# Whether a link of each code is what each of `DISTINCT` says. VAGUE agrees with them all.
_AGREES = np.array(
    [[CONSTRAINTS[given] in ((), CONSTRAINTS[read]) for read in DISTINCT] for given in RELATIONS]
)


def relation_losses(
    intervals: Floats,
    sources: ArrayLike,
    targets: ArrayLike,
    margin: float = MARGIN,
    among: tuple[str, ...] = COMMON,
) -> Floats:
    """L_r of Eq. 3, with a row for each pair and a column for each relation."""
    differences, signs, members = hinge_matrices(among)
    points = intervals.take(np.array([sources, targets], np.intp).T, axis=0).reshape(-1, 4)
    losses: Floats = np.maximum(points @ differences + margin * signs, 0) @ members
    return losses.round(_DECIMALS)


def read_codes(
    intervals: Floats,
    sources: ArrayLike,
    targets: ArrayLike,
    margin: float = MARGIN,
    among: tuple[Relation, ...] = COMMON,
) -> Indexes:
    """Each pair's relation of least loss, as an index into `among`. The first wins a tie."""
    codes: Indexes = relation_losses(intervals, sources, targets, margin, among).argmin(axis=1)
    return codes


def read_relations(
    intervals: Floats,
    sources: ArrayLike,
    targets: ArrayLike,
    margin: float = MARGIN,
    among: tuple[Relation, ...] = COMMON,
) -> list[Relation]:
    return [among[code] for code in read_codes(intervals, sources, targets, margin, among).tolist()]


def link_losses(intervals: Floats, links: Links, margin: float = MARGIN) -> Floats:
    """Each link's unweighted loss. Their sum is Lτ, Eq. 4."""
    losses = relation_losses(intervals, links.sources, links.targets, margin, RELATIONS)
    return losses[np.arange(len(links)), links.codes]


def holds(intervals: Floats, links: Links, margin: float = MARGIN) -> NDArray[np.bool_]:
    """Which links cost nothing and decode back to themselves.

    Cost alone is not enough: at a gap of exactly the margin, "<" and "=" are both free.
    """
    if not len(links):
        return np.zeros(0, bool)
    losses = relation_losses(intervals, links.sources, links.targets, margin, RELATIONS)
    read = losses[:, _DISTINCT_CODES].argmin(axis=1)
    held: NDArray[np.bool_] = _AGREES[links.codes, read] & (
        losses[np.arange(len(links)), links.codes] == 0
    )
    return held
