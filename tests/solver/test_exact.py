import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog

from timeloom_core.algebra import CONSTRAINTS, DISTINCT
from timeloom_core.deadline import Deadline
from timeloom_core.errors import DeadlineExceeded
from timeloom_timeline.solver.decode import read_relations
from timeloom_timeline.solver.exact import solve
from timeloom_timeline.solver.links import MIN_DURATION, RELATIONS, Links
from timeloom_timeline.solver.programme import Rows, duration_rows, link_rows, minimise

quick = settings(max_examples=100, derandomize=True, deadline=None)
ENTITIES = 7
entity = st.integers(0, ENTITIES - 1)
interval = st.lists(st.integers(0, 6), min_size=2, max_size=2, unique=True).map(sorted)


def links_of(*rows):
    return Links.of(*zip(*rows, strict=True))


def true_relations(x, y):
    points = (*x, *y)
    return [
        relation
        for relation, constraints in CONSTRAINTS.items()
        if all(
            points[a] < points[b] if sign == "<" else points[a] == points[b]
            for a, sign, b in constraints
        )
    ]


@quick
@given(
    st.lists(interval, min_size=ENTITIES, max_size=ENTITIES),
    st.lists(st.tuples(entity, entity), min_size=1, max_size=25),
    st.data(),
)
def test_every_link_of_a_consistent_set_decodes_back_to_itself(truth, pairs, data):
    rows = [
        (x, y, data.draw(st.sampled_from(true_relations(truth[x], truth[y])))) for x, y in pairs
    ]
    links = links_of(*rows)

    intervals, broken = solve(ENTITIES, links)

    assert not broken.any()
    assert intervals[0, 0] == 0
    read = read_relations(intervals, links.sources, links.targets, among=DISTINCT)
    for (_, _, stated), relation in zip(rows, read, strict=True):
        assert stated == "VAGUE" or CONSTRAINTS[relation] == CONSTRAINTS[stated]


def least_loss(size, rows):
    """The programme as one would first write it, with a slack variable for each row."""
    count, soft = len(rows.left), np.isfinite(rows.weight)
    terms = np.hstack([np.eye(size)[rows.left] - np.eye(size)[rows.right], -np.eye(count)[:, soft]])
    costs = np.concatenate([np.zeros(size), rows.weight[soft]])
    return linprog(
        costs, terms, -rows.gap, bounds=[(None, None)] * size + [(0, None)] * soft.sum()
    ).fun


@quick
@given(
    st.lists(
        st.tuples(entity, entity, st.sampled_from(RELATIONS), st.sampled_from([0.5, 1, 3])),
        min_size=1,
        max_size=20,
    )
)
def test_the_violation_of_any_set_is_least(rows):
    links = links_of(*rows)
    terms = link_rows(links)

    intervals = solve(ENTITIES, links).intervals

    points = intervals.ravel()
    loss = terms.weight @ np.maximum(points[terms.left] - points[terms.right] + terms.gap, 0)
    least = least_loss(2 * ENTITIES, Rows.joined(terms, duration_rows(ENTITIES)))
    assert loss == pytest.approx(least, abs=1e-6)
    assert np.diff(intervals).min() > MIN_DURATION - 1e-9


@pytest.mark.parametrize(
    ("weights", "loser"),
    [((1, 1, 1), 2), ((0.5, 1, 1), 0), ((1e6, 1e-9, 1), 1), ((2e-12, 1e-12, 3e-12), 1)],
)
def test_a_cycle_breaks_its_lightest_link_or_else_its_last(weights, loser):
    links = Links.of([1, 2, 3], [2, 3, 1], ["BEFORE"] * 3, weights)
    assert solve(4, links).broken.nonzero()[0].tolist() == [loser]


def test_a_long_cycle_breaks_once():
    rows = np.arange(1, 1500)
    assert solve(1500, Links.of(rows, np.roll(rows, 1), ["AFTER"] * len(rows))).broken.sum() == 1


def test_a_chain_of_equalities_cannot_hide_a_contradiction():
    equal = [(row, row + 1, "SIMULTANEOUS") for row in range(1, 12)]
    assert solve(13, links_of(*equal, (1, 12, "BEFORE"))).broken.tolist() == [False] * 11 + [True]


def test_many_separate_contradictions_each_lose_their_lighter_link():
    rows = np.arange(1, 4001)
    links = Links.of(rows, ((rows - 1) ^ 1) + 1, ["BEFORE"] * 4000, 1 + rows % 2)
    assert solve(4001, links).broken.tolist() == [False, True] * 2000


def test_unlinked_entities_follow_the_text_and_precede_the_reference_time():
    intervals = solve(5, Links.of([], [], [])).intervals
    assert read_relations(intervals, [1, 2, 3, 4], [2, 3, 4, 0]) == ["BEFORE"] * 4


def test_an_interval_takes_in_no_strangers():
    intervals = solve(5, links_of((1, 4, "IS_INCLUDED"))).intervals
    assert read_relations(intervals, [4, 2], [2, 3]) == ["BEFORE", "BEFORE"]


def test_solving_stops_at_the_deadline():
    with Deadline(0).applied(), pytest.raises(DeadlineExceeded):
        solve(3, links_of((1, 2, "BEFORE"), (2, 1, "BEFORE")))


def test_a_rule_outranks_any_weight():
    wish = Rows.of(0, 1, 5, 1e6)  # x[1] >= 5
    rule = Rows.of(1, 0, -2, np.inf)  # x[1] <= 2
    assert minimise(2, *Rows.joined(wish, rule)) == pytest.approx([0, 2])


def test_contradictory_rules_are_refused():
    with pytest.raises(ValueError, match="cannot all hold"):
        minimise(2, *Rows.of([0, 1], [1, 0], 1, np.inf))
