"""Eq. 2 to 7 on values worked out on paper.

X = (0, 2) and Y = (1, 4), with a margin of 0.1, give L_r = 1.1 for BEFORE, 4.1 for AFTER,
2.1 for INCLUDES, 1.1 for IS_INCLUDED and 2.8 for SIMULTANEOUS.
"""

from math import exp, log

import pytest
import torch

from timeloom_timeline.paper.training.losses import TimelineLoss
from timeloom_timeline.paper.training.network import to_intervals
from timeloom_timeline.solver.links import Links

INTERVALS = torch.tensor([[0.0, 2.0], [1.0, 4.0]])
PARTITION = 2 * exp(-1.1) + exp(-4.1) + exp(-2.1) + exp(-2.8)


def loss_of(relation, loss, weight=1.0):
    links = Links.of([0], [1], [relation], weight)
    return TimelineLoss(links, loss, margin=0.1, ranking_margin=0.5)(INTERVALS).item()


@pytest.mark.parametrize(
    ("relation", "loss", "expected"),
    [
        ("BEFORE", "plain", 1.1),
        ("AFTER", "plain", 4.1),
        ("SIMULTANEOUS", "plain", 0.9 + 1.9),
        ("IBEFORE", "plain", 0.9),
        ("ENDS", "plain", 1.9 + 1.1),
        ("BEFORE", "cross-entropy", 1.1 + log(PARTITION)),
        ("INCLUDES", "cross-entropy", 2.1 + log(PARTITION)),
        ("IDENTITY", "cross-entropy", 2.8 + log(PARTITION)),
        ("IBEFORE", "cross-entropy", 0.9 + log(PARTITION + exp(-0.9))),
        ("BEFORE", "ranking", 0.5),
        ("INCLUDES", "ranking", 1.5 + 1.5),
        ("AFTER", "ranking", 3.5 + 2.5 + 3.5 + 1.8),
        ("INCLUDES", "combined", 2.1 + (2.1 + log(PARTITION)) + 3.0),
        ("VAGUE", "combined", 0),
    ],
)
def test_loss(relation, loss, expected):
    assert loss_of(relation, loss) == pytest.approx(expected, abs=1e-5)


def test_a_weight_multiplies_the_loss():
    assert loss_of("BEFORE", "plain", weight=3) == pytest.approx(3.3)


@pytest.mark.parametrize(
    ("softplus", "ends"), [(False, [1.1, 4]), (True, [1.1, 2.1 + log(1 + exp(2))])]
)
def test_a_duration_is_never_below_the_minimum(softplus, ends):
    intervals = to_intervals(torch.tensor([1.0, 2.0]), torch.tensor([-50.0, 2.0]), 0.1, softplus)
    assert intervals[:, 1].tolist() == pytest.approx(ends)
