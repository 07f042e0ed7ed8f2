"""Table 1 and Eq. 2 as matrices, which score many pairs under many relations at once."""

from functools import cache

import numpy as np

from timeloom_core.algebra import INEQUALITIES, Point
from timeloom_timeline.solver.links import Floats


@cache
def hinge_matrices(relations: tuple[str, ...]) -> tuple[Floats, Floats, Floats]:
    """Eq. 3 is `relu(points @ differences + margin * signs) @ members`, a column a relation.

    x < y costs max(x - y + m, 0). x = y costs max(|x - y| - m, 0), which is the sum of
    max(x - y - m, 0) for x <= y and the same for y <= x.
    """
    hinges = sorted({hinge for relation in relations for hinge in INEQUALITIES[relation]})
    point = np.eye(len(Point))
    differences = np.stack([point[hinge.left] - point[hinge.right] for hinge in hinges], axis=1)
    signs = np.array([1.0 if hinge.strict else -1.0 for hinge in hinges])
    members = [[hinge in INEQUALITIES[relation] for relation in relations] for hinge in hinges]
    return differences, signs, np.array(members, np.float64)
