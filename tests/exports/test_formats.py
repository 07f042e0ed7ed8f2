import csv
import io
import json
from typing import get_args

import pytest
from lxml import etree, html

from tests.exports.timelines import during, limited, timeline_of
from tests.timeml.validity import assert_valid
from timeloom_core.errors import InvalidInput
from timeloom_core.timeml.reader import read_timeml
from timeloom_timeline.exports import ExportFormat, export
from timeloom_timeline.exports.drawing import draw
from timeloom_timeline.exports.entries import Report

FORMATS = get_args(ExportFormat)
TEXT = "Caesar died in 44 BC, poets wept, Rome burned in 64, it fell and it shone in 1962."
STORY = timeline_of(
    TEXT,
    [
        ("died", {"when": during("BC0044-03-15")}),
        ("wept", {}),
        ("burned", {"when": during("0064", evidence=["t2"])}),
        ("fell", {"when": limited(ends_before="1962-01-01T00:00:00", evidence=["t3"])}),
        ("shone", {"when": during("1962", evidence=["t3"])}),
    ],
    [("44 BC", {"value": "BC0044-03-15"}), ("64", {"value": "0064"}), ("1962", {"value": "1962"})],
    reference="2024-03-13",
    tlinks=[{"source": "e1", "target": "e2", "relation": "BEFORE", "origin": "predicted"}],
)
MARKUP = "<img src=x onerror=alert(1)></text>]]>\"'&amp;{{7*7}}\0\x1b"


def content(timeline, text, format, unit=None):
    return export(timeline, text, format, unit).content


def csv_rows(timeline, text):
    return list(csv.DictReader(io.StringIO(content(timeline, text, "csv").removeprefix("\ufeff"))))


def test_timeml_is_valid_and_reads_back():
    xml = content(STORY, TEXT, "timeml")
    assert_valid(xml)
    document = read_timeml(xml)
    assert (document.text, document.reference_time) == (TEXT, "2024-03-13")
    assert [(e.id, e.start, e.end) for e in document.events] == [
        (e.id, e.start, e.end) for e in STORY.events
    ]
    assert (document.tlinks[0].source, document.tlinks[0].target) == ("e1", "e2")


def test_csv_has_a_row_an_event_in_time_order():
    assert [(row["text"], row["date"], row["evidence"]) for row in csv_rows(STORY, TEXT)] == [
        ("died", "15 Mar 44 BC", "“44 BC”"),
        ("wept", "", ""),
        ("burned", "AD 64", "“64”"),
        ("fell", "before 1962", "“1962”"),
        ("shone", "1962", "“1962”"),
    ]


def test_timelinejs_counts_bc_as_historians_do_and_says_what_it_left_out():
    slides = json.loads(content(STORY, TEXT, "timelinejs"))
    assert [slide["start_date"]["year"] for slide in slides["events"]] == [-44, 64, 1962]
    assert slides["events"][2]["end_date"] == {"year": 1962, "month": 12, "day": 31}
    assert "Not shown, for want of a date: 2 events" in slides["title"]["text"]["text"]


def test_the_drawing_keeps_calendar_order_and_says_what_it_could_not_date():
    drawing = draw(Report(STORY, TEXT))
    died, wept, burned, fell, shone = drawing.bars
    assert 0 == died.left < wept.x < burned.left < burned.right < shone.left < drawing.written_at
    assert (fell.left, fell.right) == (0, shone.left)
    assert {"15 Mar 44 BC", "AD 64", "1962"} <= {tick.label for tick in drawing.ticks}
    assert "1 undated event" in content(STORY, TEXT, "svg")


@pytest.mark.parametrize("format", ["csv", "svg", "html", "timelinejs"])
@pytest.mark.parametrize("factuality", ["negated", "planned", "possible", "questioned"])
def test_what_is_not_a_fact_is_labelled(format, factuality):
    event = {"when": during("1962"), "factuality": factuality}
    timeline = timeline_of("It opened.", [("opened", event)])
    label = f'"{factuality}","It opened."' if format == "csv" else f"[{factuality}] It opened."
    assert label in content(timeline, "It opened.", format)


@pytest.mark.parametrize("format", ["svg", "html", "timeml", "timelinejs"])
def test_warnings_show(format):
    warnings = ["Pages 2 and 3 have no text.", "An attachment was not read."]
    file = content(STORY.model_copy(update={"warnings": warnings}), TEXT, format)
    assert all(warning in file for warning in warnings)
    assert "Warning:" not in content(STORY, TEXT, format)


@pytest.mark.parametrize("format", ["csv", "svg", "html", "timelinejs"])
def test_a_guess_shows(format):
    when = during("2021-04-07").model_copy(update={"assumptions": ["read month-first"]})
    file = content(timeline_of("It opened.", [("opened", {"when": when})]), "It opened.", format)
    assert "read month-first" in file
    assert format != "svg" or "7 Apr 2021*" in file


@pytest.fixture
def marked_up():
    text = f"{MARKUP} opened {MARKUP} then"
    timex = {"id": f"t{MARKUP}", "value": MARKUP, "pattern": [MARKUP], "assumptions": [MARKUP]}
    when = during("1962", evidence=[timex["id"]]).model_copy(update={"value": MARKUP})
    events = [(f"opened {MARKUP}", {"id": MARKUP, "when": when})]
    return timeline_of(
        text, events, [(f"{MARKUP} then", timex)], id=MARKUP, warnings=[f"{MARKUP}--><img/>-"]
    ), text


@pytest.mark.parametrize("format", ["svg", "timeml", "html"])
def test_text_never_becomes_markup(marked_up, format):
    root = (html if format == "html" else etree).fromstring(content(*marked_up, format).encode())
    assert not root.xpath("//*[local-name()='img' or local-name()='script' or @onerror]")
    assert "<img src=x onerror=alert(1)></text>]]>\"'&amp;{{7*7}}" in "".join(root.itertext())


def test_timelinejs_fields_hold_no_markup(marked_up):
    slides = content(*marked_up, "timelinejs")
    assert "&lt;img" in slides
    assert "<" not in slides


@pytest.mark.parametrize("formula", ["=1+1", "+1", "-1+1", "@SUM(A1)", "\t=1", " =1"])
def test_csv_cells_are_never_formulas(formula):
    text = f"{formula} opened"
    (row,) = csv_rows(timeline_of(text, [(formula, {"id": formula})]), text)
    assert row["id"] == row["text"] == f"'{formula}"
    assert row["context"].startswith("'")


def test_the_html_shows_the_whole_text_once_though_entities_overlap(marked_up):
    page = html.fromstring(content(*marked_up, "html"))
    (passage,) = page.xpath("//section[contains(@class, 'passage')]//p")
    assert passage.text_content() == marked_up[1].replace("\0\x1b", "\ufffd\ufffd")
    assert {link[1:] for link in page.xpath("//@href")} <= set(page.xpath("//@id"))


@pytest.mark.parametrize("format", ["svg", "html", "timeml", "timelinejs"])
def test_utf16_offsets_give_the_same_file(format):
    text = "🗓🗓 It opened."
    event = {"when": during("1962")}
    wide = event | {"start": 8, "end": 14, "context": {"start": 0, "end": 15, "text": text}}
    expected = content(timeline_of(text, [("opened", event)]), text, format)
    assert content(timeline_of(text, [("opened", wide)]), text, format, "utf16") == expected


@pytest.mark.parametrize(
    ("format", "says"),
    [("svg", "No events"), ("html", "No events"), ("csv", "order,date"), ("timeml", "<TEXT>"),
     ("timelinejs", "0 events")],
)  # fmt: skip
def test_an_empty_timeline_is_exported(format, says):
    assert says in content(timeline_of("", []), "", format)


def test_an_unknown_format_is_refused_with_the_choices():
    with pytest.raises(InvalidInput, match=", ".join(FORMATS)):
        export(STORY, TEXT, "pdf")
