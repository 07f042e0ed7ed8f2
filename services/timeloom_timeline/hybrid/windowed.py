"""One long programme solved as many short ones, since the simplex method is not linear."""

from itertools import pairwise

import numpy as np

from timeloom_timeline.solver.links import Floats, Indexes
from timeloom_timeline.solver.programme import Rows, minimise


def minimise_in_windows(rows: Rows, fixed: Floats, cuts: Indexes) -> Floats:
    """Solve for the points that are NaN in `fixed`, one window after another.

    `cuts` are the points at which a new window begins. A row belongs to the window of its last
    free point, and sees the earlier windows' points as constants.
    """
    points = fixed.copy()
    free = np.isnan(fixed)
    last_free = np.maximum(*(np.where(free[ends], ends, -1) for ends in (rows.left, rows.right)))
    order = last_free.argsort(kind="stable")
    edges = np.concatenate(([0], cuts, [len(points)]))
    row_edges = last_free[order].searchsorted(edges)
    variables = np.zeros(len(points), np.intp)
    for (first, end), (first_row, end_row) in zip(
        pairwise(edges), pairwise(row_edges), strict=True
    ):
        left, right, gap, weight = rows.where(order[first_row:end_row])
        unknown = first + np.flatnonzero(free[first:end])
        # Variable 0 is the origin, and stands in for every constant.
        variables[unknown] = np.arange(1, len(unknown) + 1)
        gap = gap + np.nan_to_num(points[left]) - np.nan_to_num(points[right])
        solved = minimise(len(unknown) + 1, variables[left], variables[right], gap, weight)
        points[unknown] = solved[1:]
        variables[unknown] = 0
    return points
