import os
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.timeml.validity import assert_valid
from timeloom_core.errors import InvalidInput
from timeloom_core.timeml.corpus import read_corpus
from timeloom_core.timeml.reader import read_timeml
from timeloom_core.timeml.types import AnnotatedText, Event, Factuality, Timex, TLink
from timeloom_core.timeml.writer import write_timeml

TEXT = 'She <left> & "won"\r\non 🗓 Friday]]>, didn\'t she?\r'
IDS = ["e1", "e2", "ei1", "ei2", "t1", "t2", "l1", "order 17", "<a>", "x=1%20?>", "\0", "e٣"]


def span(start, end):
    return {"start": start, "end": end, "text": TEXT[start:end]}


def round_trip(document):
    xml = write_timeml(document)
    assert_valid(xml)
    return read_timeml(xml.encode())


@st.composite
def documents(draw):
    """Any ids, on spans that may nest, cross or coincide."""
    ids = draw(st.lists(st.sampled_from(IDS), unique=True))
    timexes, events = [], []
    for name in ids:
        start = draw(st.sampled_from([0, 4, 6, 18, 25]))
        where = span(start, start + draw(st.sampled_from([2, 8, 20])))
        if draw(st.booleans()):
            value = draw(st.sampled_from([None, "2024-03-08"]))
            anchor = draw(st.sampled_from([None, "t0", "gone", *(t.id for t in timexes)]))
            timexes.append(Timex(id=name, type="DATE", value=value, anchor=anchor, **where))
        else:
            attributes = {
                "event_class": draw(st.sampled_from([None, "OCCURRENCE", "STATE"])),
                "tense": draw(st.sampled_from([None, "NONE", "PAST"])),
                "polarity": draw(st.sampled_from([None, "POS", "NEG"])),
                "factuality": draw(st.sampled_from([None, *get_args(Factuality)])),
            }
            events.append(Event(id=name, **where, **attributes))
    ends = st.sampled_from(["t0", *ids])
    relations = st.sampled_from(["BEFORE", "VAGUE", "OVERLAP"])
    return AnnotatedText(
        id=draw(st.sampled_from([None, " padded ", *IDS])),
        text=TEXT,
        reference_time=draw(st.sampled_from([None, "2024-03-13", "2024-03-13T09:30:00.25+05:30"])),
        timexes=timexes,
        events=events,
        tlinks=draw(st.lists(st.builds(TLink, source=ends, target=ends, relation=relations))),
    )


@settings(derandomize=True, deadline=None, database=None)
@given(documents())
def test_any_document_is_valid_timeml_and_reads_back(document):
    read = round_trip(document)
    assert (read.text, read.reference_time) == (document.text, document.reference_time)
    assert read.id == document.id
    assert set(read.timexes) == set(document.timexes)
    assert set(read.events) == set(document.events)
    assert read.tlinks == document.tlinks


@pytest.mark.parametrize(
    ("value", "written"),
    [
        ("2024-03-08T23:30-05:00", "2024-03-08T23:30"),
        ("2024-03-08T09:30+00:00", "2024-03-08T09:30Z"),
        ("2024-03-08T09:30:01.25Z", "2024-03-08T09:30:01Z"),
        ("2024-W10-WETNI", "2024-W10-WE"),
        ("P2W", "P2W"),
        ("P2W3D", "P17D"),
        ("P1Y2WT3H", "P1Y14DT3H"),
        ("PXW3D", "XXXX-XX-XX"),
        ("BC0044-03-15", "BC0044-03-15"),
        ("BC0044-03-15T11:00", "BC0044-03-15"),
        ("BC0480-SU", "BC0480"),
        ("soon", "XXXX-XX-XX"),
    ],
)
def test_a_value_that_the_schema_lacks_is_written_as_the_nearest(value, written):
    document = AnnotatedText(
        text=TEXT, timexes=[Timex(id="t1", type="DATE", value=value, **span(4, 6))]
    )
    assert assert_valid(write_timeml(document)).xpath("//TEXT/TIMEX3/@value") == [written]
    assert round_trip(document) == document


PIECES = ["P", "T", "BC", "2024", "03", "1", "X", "XX", "W", "D", "M", "H", "Q", "SU", "NI", "WE",
          "-", ":", ".", "+", "Z", "٣", "\n", "\0"]  # fmt: skip
VALUES = st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join)


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(VALUES, VALUES, VALUES)
def test_any_value_is_valid_and_reads_back(value, quant, freq):
    timex = Timex(id="t1", type="SET", value=value, quant=quant, freq=freq, **span(4, 6))
    assert round_trip(AnnotatedText(text=TEXT, timexes=[timex])).timexes == [timex]


def test_a_second_instance_shares_its_event():
    events = [Event(id=name, event_class="OCCURRENCE", **span(5, 9)) for name in ("e1", "ei9")]
    root = assert_valid(write_timeml(AnnotatedText(text=TEXT, events=events)))
    assert root.xpath("//EVENT/text()") == ["left"]
    assert root.xpath("//MAKEINSTANCE/@eiid") == ["ei1", "ei9"]


@pytest.mark.parametrize(
    ("factuality", "polarity", "modality"),
    [("asserted", "POS", None), ("negated", "NEG", None), ("planned", "POS", "planned")],
)
def test_other_tools_see_what_is_not_a_fact(factuality, polarity, modality):
    event = Event(id="e1", factuality=factuality, **span(5, 9))
    instance = assert_valid(write_timeml(AnnotatedText(text=TEXT, events=[event]))).find(
        "MAKEINSTANCE"
    )
    assert (instance.get("polarity"), instance.get("modality")) == (polarity, modality)


def test_characters_that_xml_forbids_are_replaced_in_place():
    event = Event(id="e1", start=4, end=8, text="left")
    document = AnnotatedText(text="\0\x1b\f\uffffleft", events=[event])
    read = round_trip(document)
    assert (read.text, read.events) == ("\ufffd\ufffd \ufffdleft", [event])
    assert "were replaced" in write_timeml(document)


def test_a_link_to_nothing_is_refused():
    link = TLink(source="e7", target="t0", relation="BEFORE")
    with pytest.raises(InvalidInput, match="'e7'"):
        write_timeml(AnnotatedText(text=TEXT, tlinks=[link]))


@pytest.mark.skipif("TIMELOOM_CORPORA" not in os.environ, reason="TIMELOOM_CORPORA is not set")
@pytest.mark.parametrize(
    "corpus",
    ["timebank", "aquaint", "te3-platinum", "te3-merged", "timebank-dense", "ning2017",
     "wikiwars/timeml", "tweets", "tweets-m", "krauts"],
)  # fmt: skip
def test_corpora_read_back(corpus):
    for document in read_corpus(Path(os.environ["TIMELOOM_CORPORA"], corpus)):
        assert round_trip(document) == document
