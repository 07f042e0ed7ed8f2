import os
from pathlib import Path

import pytest

from timeloom_core.algebra import CONVERSES
from timeloom_core.scoring.awareness import score_awareness
from timeloom_core.scoring.counts import Score
from timeloom_core.timeml.corpus import read_split
from timeloom_core.timeml.types import TLink


def links(written):
    triples = (link.split() for link in written.split(",") if link)
    return [TLink(source=x, relation=relation, target=y) for x, relation, y in triples]


@pytest.mark.parametrize(
    ("gold", "system", "expected"),
    [
        ("a BEFORE b", "b AFTER a", Score(1, 1, 1, 1)),
        ("a BEFORE b", "a IBEFORE b", Score(0, 1, 0, 1)),
        ("a DURING b", "b IDENTITY a", Score(1, 1, 1, 1)),
        ("a BEFORE b, b INCLUDES c", "a BEFORE c", Score(1, 1, 0, 2)),
        ("a BEFORE b, b IS_INCLUDED c", "a BEFORE c", Score(0, 1, 0, 2)),
        ("a IBEFORE b, b BEGINS c", "a IBEFORE c", Score(1, 1, 0, 2)),
        # A link that follows from earlier ones is not counted.
        ("a BEFORE b, b BEFORE c, a BEFORE c", "a BEFORE b, b AFTER a", Score(1, 1, 1, 2)),
        # One that contradicts them is counted, and matches only word for word.
        ("a BEFORE b, b BEFORE c, c BEFORE a", "c BEFORE a, c BEFORE b", Score(1, 2, 1, 3)),
        ("a BEFORE b, a VAGUE c, b OVERLAP c", "", Score(0, 0, 0, 1)),
    ],
)
def test_counts(gold, system, expected):
    assert score_awareness([(links(gold), links(system))]) == expected


def with_relation(link, relation):
    return link.model_copy(update={"relation": relation})


@pytest.mark.skipif("TIMELOOM_CORPORA" not in os.environ, reason="needs the corpora")
@pytest.mark.parametrize(
    ("change", "f1"),
    [
        (lambda number, link: link, 100),
        (lambda number, link: with_relation(link, "BEFORE"), 35.15),
        (lambda number, link: link if number % 2 else with_relation(link, "VAGUE"), 68.60),
        (lambda n, link: link if n % 3 else with_relation(link, CONVERSES[link.relation]), 71.13),
    ],
    ids=["unchanged", "all before", "every second dropped", "every third reversed"],
)
def test_reference_values_on_platinum(change, f1):
    gold = read_split(Path(os.environ["TIMELOOM_CORPORA"]), "te3-test")
    pairs = [(d.tlinks, [change(*each) for each in enumerate(d.tlinks, 1)]) for d in gold]
    assert round(score_awareness(pairs).f1, 2) == f1
