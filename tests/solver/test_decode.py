import numpy as np
import pytest

from timeloom_core.algebra import DISTINCT
from timeloom_timeline.solver.decode import holds, read_relations, relation_losses
from timeloom_timeline.solver.links import Links


def test_losses_of_two_overlapping_intervals():
    intervals = np.array([[0.0, 2.0], [1.0, 4.0]])
    # BEFORE 2 - 1 + m; AFTER 4 - 0 + m; INCLUDES 4 - 2 + m; IS_INCLUDED 1 - 0 + m;
    # SIMULTANEOUS (1 - m) + (2 - m).
    assert relation_losses(intervals, [0], [1], margin=0.1)[0] == pytest.approx(
        [1.1, 4.1, 2.1, 1.1, 2.8]
    )


@pytest.mark.parametrize(
    ("x", "relation", "common"),
    [
        ((0, 1), "BEFORE", "BEFORE"),
        ((0, 2), "IBEFORE", "BEFORE"),
        ((2, 3), "BEGINS", "IS_INCLUDED"),
        ((3, 4), "IS_INCLUDED", "IS_INCLUDED"),
        ((4, 5), "ENDS", "IS_INCLUDED"),
        ((2.01, 4.99), "SIMULTANEOUS", "SIMULTANEOUS"),
        ((2, 6), "BEGUN_BY", "INCLUDES"),
        ((1, 5), "ENDED_BY", "INCLUDES"),
        ((1, 6), "INCLUDES", "INCLUDES"),
        ((5, 6), "IAFTER", "AFTER"),
        ((6, 7), "AFTER", "AFTER"),
    ],
)
def test_each_relation_to_the_interval_from_2_to_5(x, relation, common):
    intervals = np.array([x, (2, 5)], float)
    assert read_relations(intervals, [0], [1], among=DISTINCT) == [relation]
    assert read_relations(intervals, [0], [1]) == [common]


@pytest.mark.parametrize("origin", [0, 0.1, 0.7, -12.3])
def test_a_tie_goes_to_the_first_relation_wherever_it_lies(origin):
    shifted = origin + np.array([[0, 1], [0.2, 1.2]])
    assert read_relations(shifted, [0, 1], [1, 0]) == ["INCLUDES", "INCLUDES"]


def test_contradictory_links_cannot_both_hold_at_a_gap_of_the_margin():
    intervals = np.array([[0, 1], [1.25, 2]])
    links = Links.of([0, 0, 0], [1, 1, 1], ["BEFORE", "IBEFORE", "VAGUE"])
    assert holds(intervals, links, margin=0.25).tolist() == [True, False, True]


def test_the_least_bad_relation_does_not_hold():
    intervals = np.array([[0, 1.1], [1, 2]])
    assert read_relations(intervals, [0], [1]) == ["BEFORE"]
    assert not holds(intervals, Links.of([0], [1], ["BEFORE"])).any()
