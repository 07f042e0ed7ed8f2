"""One long programme solved as many short ones, since the simplex method is not linear."""

import numpy as np

from timeloom_timeline.solver.links import Floats, Indexes
from timeloom_timeline.solver.programme import Rows, minimise

WINDOW_ENTITIES = 250


def minimise_in_windows(rows: Rows, fixed: Floats, windows: Indexes) -> Floats:
    """Solve for the points that are NaN in `fixed`, in the order of their `windows`.

    A row belongs to the later window of its two points, and sees earlier ones as constants.
    """
    points = fixed.copy()
    windows = np.where(np.isnan(fixed), windows, -1)
    numbers = np.unique(windows[windows >= 0])
    row_windows = np.maximum(windows[rows.left], windows[rows.right])
    # Variable 0 is the origin, and stands in for every constant.
    variables = np.zeros(len(points), np.intp)
    for unknown, chosen in zip(
        _members(windows, numbers), _members(row_windows, numbers), strict=True
    ):
        left, right, gap, weight = rows.where(chosen)
        variables[unknown] = np.arange(1, len(unknown) + 1)
        gap = gap + np.nan_to_num(points[left]) - np.nan_to_num(points[right])
        solved = minimise(len(unknown) + 1, variables[left], variables[right], gap, weight)
        points[unknown] = solved[1:]
        variables[unknown] = 0
    return points


def _members(windows: Indexes, numbers: Indexes) -> list[Indexes]:
    order = windows.argsort(kind="stable")
    return np.split(order, windows[order].searchsorted(numbers))[1:]
