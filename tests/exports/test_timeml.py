"""Dates and second mentions as links, and whole documents against the schema."""

import os
from pathlib import Path

import pytest

import timeloom
from tests.exports.timelines import during, limited, timeline_of
from tests.stretches import bounds
from tests.timeml.validity import assert_valid
from timeloom_core.timeml.corpus import read_split
from timeloom_core.timeml.reader import read_timeml
from timeloom_core.timeml.types import Event, Timex
from timeloom_core.wire.timeline import When
from timeloom_timeline.exports import export

TEXT = "It ran then and later, and the run ended."
BEFORE_1990 = limited(ends_before="1990-01-01T00:00:00")
AFTER_1990 = limited(begins_at="1991-01-01T00:00:00")
EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*.txt"))
AT_WRITING = When.model_validate(
    vars(during("2024-03-13", evidence=["t0"]))
    | {
        "value": None,
        "begin": {"ends_before": "2024-03-14T00:00:00"},
        "end": {"begins_at": "2024-03-13T00:00:00"},
    }
)


def dates_linked(xml):
    """For each instance, its relations to times, with those times' values."""
    root = assert_valid(xml)
    values = {timex.get("tid"): timex.get("value") for timex in root.iter("TIMEX3")}
    linked = {instance.get("eiid"): [] for instance in root.iter("MAKEINSTANCE")}
    for link in root.iter("TLINK"):
        event = link.get("eventInstanceID") or link.get("relatedToEventInstance")
        if event and (time := link.get("relatedToTime") or link.get("timeID")):
            linked[event].append((link.get("relType"), values[time]))
    return linked


@pytest.mark.parametrize(
    ("when", "links"),
    [
        (during("1990"), [("IS_INCLUDED", "1990")]),
        (during("2024-03-13", evidence=["t0"]), [("IS_INCLUDED", "2024-03-13")]),
        (during("1990", "1995", ["t1", "t2"]), [("BEGUN_BY", "1990"), ("ENDED_BY", "1995")]),
        (during("1993"), [("AFTER", "1990"), ("IS_INCLUDED", "1993")]),
        (during("1990-05", evidence=["t1"]), [("IS_INCLUDED", "1990"), ("IS_INCLUDED", "1990-05")]),
        (BEFORE_1990, [("BEFORE", "1990")]),
        (AFTER_1990, [("AFTER", "1990")]),
        (BEFORE_1990.model_copy(update={"end": bounds("1990")}), [("ENDED_BY", "1990")]),
        (BEFORE_1990.model_copy(update={"end": AFTER_1990.end}), [("INCLUDES", "1990")]),
        (AT_WRITING, [("INCLUDES", "2024-03-13")]),
        (limited(ends_before="1991-01-01T00:00:00"), [("BEFORE", "1991")]),
        (
            limited("1990-01-01T00:00:00", "1996-01-01T00:00:00", ["t1", "t2"]),
            [("AFTER", "1989"), ("BEFORE", "1996")],
        ),
    ],
)
def test_a_date_gets_the_links_that_it_proves(when, links):
    timexes = [("then", {"value": "1990"}), ("later", {"value": "1995"})]
    timeline = timeline_of(TEXT, [("ran", {"when": when})], timexes, reference="2024-03-13")
    xml = export(timeline, TEXT, "timeml").content
    assert dates_linked(xml) == {"ei1": links}
    assert [timex.id for timex in read_timeml(xml).timexes] == ["t1", "t2"]


def test_a_second_mention_is_an_identity():
    apart = {"source": "e1", "target": "e2", "relation": "BEFORE", "origin": "predicted"}
    timeline = timeline_of(TEXT, [("ran", {}), ("run", {"same_as": "e1"})], tlinks=[apart])
    (link,) = read_timeml(export(timeline, TEXT, "timeml").content).tlinks
    assert (link.source, link.relation, link.target) == ("e2", "IDENTITY", "e1")


def assert_exports_whole(text, reference_time):
    timeline = timeloom.timeline(text, reference_time=reference_time)
    xml = export(timeline, text, "timeml").content
    linked, read = dates_linked(xml), read_timeml(xml)
    assert [e.id for e in timeline.events if e.when and not linked[f"ei{e.id[1:]}"]] == []
    assert (read.text, read.reference_time) == (text, timeline.reference.value)
    assert set(read.timexes) == {Timex.model_validate(vars(timex)) for timex in timeline.timexes}
    assert set(read.events) == {Event.model_validate(vars(event)) for event in timeline.events}


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_the_examples_are_valid_linked_and_read_back(path):
    assert_exports_whole(path.read_text(encoding="utf-8"), "2024-03-13T09:30:00.5-08:00")


@pytest.mark.skipif("TIMELOOM_CORPORA" not in os.environ, reason="TIMELOOM_CORPORA is not set")
@pytest.mark.parametrize("split", ["timebank-dense-dev", "wikiwars-train"])
def test_real_documents_are_valid_linked_and_read_back(split):
    for document in read_split(Path(os.environ["TIMELOOM_CORPORA"]), split):
        assert_exports_whole(document.text[:3000], document.reference_time)
