from typing import get_args

import pytest

from timeloom_timeline.paper.settings import Loss
from timeloom_timeline.solver import adam, exact
from timeloom_timeline.solver.decode import link_losses, read_relations
from timeloom_timeline.solver.links import Links

RELATIONS = ["BEFORE", "IS_INCLUDED", "AFTER"]
CONSISTENT = Links.of([1, 3, 0], [2, 0, 1], RELATIONS)
CYCLE = Links.of([0, 1, 2], [1, 2, 0], ["BEFORE"] * 3)


@pytest.mark.parametrize("loss", get_args(Loss))
def test_each_loss_fits_consistent_links(loss):
    (intervals,) = adam.fit([(4, CONSISTENT)], loss, steps=1500)
    assert intervals[0, 0] == 0
    assert read_relations(intervals, CONSISTENT.sources, CONSISTENT.targets) == RELATIONS


def test_documents_fit_together_as_they_do_alone():
    documents = [(2, Links.of([0], [1], ["INCLUDES"])), (3, CYCLE)]
    for together, document in zip(adam.fit(documents, steps=200), documents, strict=True):
        assert together == pytest.approx(adam.fit([document], steps=200)[0], abs=1e-5)


def test_the_exact_solver_does_no_worse():
    by_adam = link_losses(adam.fit([(3, CYCLE)], steps=1000)[0], CYCLE).sum()
    assert link_losses(exact.solve(3, CYCLE).intervals, CYCLE).sum() <= by_adam
