import random

import numpy as np
import pytest

from tests.timeline.support import MODELS, link, pairs, spans
from timeloom_core.algebra import DISTINCT
from timeloom_timeline.solver.decode import holds, read_relations
from timeloom_timeline.solver.links import Links

STORY = (
    "The council approved the dam in 1998, after engineers surveyed the valley. Villagers "
    "protested while the crews dug. The reservoir filled in 2004 and will be drained next year."
)


@pytest.mark.parametrize("model", MODELS)
def test_every_returned_link_holds_on_the_time_line(build, model):
    options = {"model": model, "reference_time": "2024-03-13"}
    timeline = build(STORY, **options)
    links = [each.model_dump() for each in timeline.tlinks]
    read = build(STORY, pairs=pairs(links), **options).relations
    assert [each.relation for each in read] == [each["relation"] for each in links]
    assert 0 < len(links) < 4 * (len(timeline.events) + len(timeline.timexes))


@pytest.mark.parametrize("model", ["hybrid", "tl2rtl"])
def test_the_callers_links_outrank_predictions(build, model):
    text = "He left after he ate."
    given = link("left", "BEFORE", "ate")
    timeline = build(text, model=model, events=spans(text, "left", "ate"), tlinks=[given])
    assert [event.text for event in timeline.events] == ["left", "ate"]
    assert timeline.tlinks[0].model_dump() == given | {"origin": "given"}


@pytest.mark.parametrize("model", ["hybrid", "tl2rtl"])
def test_the_lightest_link_of_a_cycle_breaks(build, model):
    text = "She came, saw and won."
    links = [
        link("came", "BEFORE", "saw", weight=2),
        link("saw", "BEFORE", "won", weight=0.5),
        link("won", "BEFORE", "came"),
    ]
    timeline = build(text, model=model, events=spans(text, "came", "saw", "won"), tlinks=links)
    assert [(broken.source, broken.target) for broken in timeline.unsatisfied] == [("saw", "won")]


@pytest.mark.parametrize(("seed", "size"), [(0, 6), (1, 20), (2, 20), (3, 600)])
def test_the_hybrid_model_keeps_any_consistent_links(build, seed, size):
    generator = random.Random(seed)
    intervals = np.array([sorted(generator.sample(range(12), 2)) for _ in range(size)], float)
    ends = np.array([generator.sample(range(size), 2) for _ in range(size)]).T
    relations = read_relations(intervals, *ends, among=DISTINCT)
    true = holds(intervals, Links.of(*ends, relations))
    links = [
        link(f"e{source}", relation, f"e{target}")
        for source, target, relation, is_true in zip(*ends, relations, true, strict=True)
        if is_true
    ]
    events = [{"id": f"e{n}", "start": 9 * n + 3, "end": 9 * n + 7} for n in range(size)]
    timeline = build("He left. " * size, events=events, tlinks=links, pairs=pairs(links))
    assert timeline.unsatisfied == []
    assert [relation.model_dump() for relation in timeline.relations] == links


@pytest.mark.parametrize(
    "given", [("t0", "BEFORE", "t1"), ("t0", "IS_INCLUDED", "t2"), ("e2", "AFTER", "t0")]
)
def test_the_caller_may_place_an_unknown_reference_time(build, given):
    assert build("It opened in 1990 and closed in 1995.", tlinks=[link(*given)]).unsatisfied == []


def test_a_day_has_room_for_any_chain_of_events(build):
    events = [{"id": f"e{n}", "start": 9 * n + 3, "end": 9 * n + 7} for n in range(300)]
    links = [link(f"e{n}", "BEFORE", f"e{n + 1}") for n in range(299)]
    links += [link(end, "IS_INCLUDED", "t0") for end in ("e0", "e299")]
    timeline = build("He left. " * 300, events=events, tlinks=links, reference_time="2024-03-13")
    assert timeline.unsatisfied == []


def test_the_heavier_link_wins_however_far_apart_the_weights(build):
    links = [
        link("e1", "BEFORE", "e2", weight=1e4),
        link("e2", "BEFORE", "e1", weight=1e6),
        link("e1", "BEFORE", "t0", weight=1e-300),
    ]
    (broken,) = build("She came and won.", tlinks=links).unsatisfied
    assert (broken.source, broken.target) == ("e1", "e2")
