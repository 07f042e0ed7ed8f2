import csv
import io
import json
import re
from datetime import UTC, date, datetime, timedelta
from zipfile import ZipFile

import docx
import lxml.html
import pytest
from icalendar import Calendar
from lxml import etree

import timeloom
from tests.handover.chronologies import chronology_of, cited, fact
from timeloom_core.errors import InvalidInput
from timeloom_core.wire.chronology import Conflict, Filters, Source
from timeloom_timeline.handover import FORMATS, hand_over
from timeloom_timeline.handover.signatures import is_export
from timeloom_timeline.handover.stored import read_chronology

FOR_PEOPLE = [format for format in FORMATS if format != "json"]
AWKWARD = [
    '=HYPERLINK("x", "y")',
    "<script>alert(1)</script> & </w:t>",
    "<r><t>rich</t></r>",
    "{{ 7 * 7 }} 😀 a,b;c",
    "007",
]


def sheet(content, number=1):
    """Its XML, and its rows: text as it is, and a number with its format."""
    with ZipFile(io.BytesIO(content)) as book:
        strings, styles, cells = (
            etree.fromstring(book.read(f"xl/{name}.xml"))
            for name in ("sharedStrings", "styles", f"worksheets/sheet{number}")
        )
    patterns = {f.get("numFmtId"): f.get("formatCode") for f in styles.iter("{*}numFmt")}

    def value(cell):
        if (stored := cell.findtext("{*}v")) is None:
            return None
        if cell.get("t") == "s":
            return "".join(strings[int(stored)].itertext())
        style = styles.find("{*}cellXfs")[int(cell.get("s"))]
        return float(stored), patterns.get(style.get("numFmtId"))

    return cells, [[value(cell) for cell in row] for row in cells.iter("{*}row")]


def words_of(chronology, format):
    """What a reader of the file sees."""
    content = hand_over(chronology, format)
    match format:
        case "xlsx":
            return " ".join(str(c) for n in (1, 2, 3) for r in sheet(content, n)[1] for c in r)
        case "docx":
            body = docx.Document(io.BytesIO(content)).element.body
            return "".join(text.text or "" for text in body.iter("{*}t"))
        case "html":
            return lxml.html.fromstring(content).body.text_content()
        case "csv":
            return " ".join(cell for row in csv.reader(io.StringIO(content)) for cell in row)
        case "ics":
            return " ".join(
                part.get("description", "") for part in Calendar.from_ical(content).walk()
            )
    show = json.loads(content)
    slides = [show["title"], *show["events"]]
    return " ".join(lxml.html.fromstring(f"<p>{s['text']['text']}").text for s in slides)


@pytest.mark.parametrize("format", FOR_PEOPLE)
def test_every_format_tells_all_that_a_reader_must_know(format):
    sides = [cited(page=7, value="2024-03-06"), cited(document="b.eml", value="2024-03-09")]
    dispute = Conflict(kind="date", detail="They differ by three days.", citations=[0, 1])
    chronology = chronology_of(
        fact("2024-03-06", kind="deadline", citations=sides, conflicts=[dispute]),
        fact("2024-03-07", kind="deadline", factuality="negated"),
        fact("2024-03-08", kind="deadline", factuality="possible"),
        fact("2024-03-09", kind="deadline", corrected=["date", "note"], note="Ask Ann"),
        fact("2024-03-10", factuality="planned"),
        hidden=[fact("2024", "A private matter.")],
        filters=Filters(person="Ann", since="2024"),
        warnings=["A correction no longer fits."],
        documents=[Source(id="a.pdf", warnings=["Page 2 is a scan."]), Source(id="b.eml")],
    )
    words = words_of(chronology, format)
    for expected in (
        "a.pdf, p. 7 (gives 6 Mar 2024)", "b.eml (gives 9 Mar 2024)", dispute.detail, "conflict",
        "denied", "alleged", "corrected", "date set", "Ask Ann", "deadline", "person Ann",
        "since 2024", "no longer fits", "a.pdf: Page 2 is a scan.",
    ):  # fmt: skip
        assert expected in words
    assert format == "ics" or ("planned" in words and "1 more hidden" in words)
    assert "private matter" not in words


@pytest.mark.parametrize("format", FOR_PEOPLE)
@pytest.mark.parametrize("text", AWKWARD)
def test_text_stays_text(format, text):
    odd = fact("2024-03-06", text, "deadline", who=[text], note="a\x00b\r\nEND:VEVENT")
    assert words_of(chronology_of(odd), format).count(text) >= 2


@pytest.mark.parametrize("format", FOR_PEOPLE)
@pytest.mark.parametrize("facts", [[], [fact(None)], [fact("BC0044-03-15", kind="deadline")]])
def test_any_export_opens_and_is_known_as_ours(format, facts):
    chronology = chronology_of(*facts, filters=Filters(tag="x"))
    content = hand_over(chronology, format)
    assert "Filtered" in words_of(chronology, format)
    assert is_export(content if isinstance(content, bytes) else content.encode())


def test_a_word_file_that_was_saved_again_is_no_longer_ours():
    saved = io.BytesIO()
    docx.Document(io.BytesIO(hand_over(chronology_of(), "docx"))).save(saved)
    assert not is_export(saved.getvalue())


@pytest.mark.parametrize(
    ("one", "shown"),
    [
        (fact("2024-03-06"), (datetime(2024, 3, 6), "d mmm yyyy")),
        (fact("1900-03-01"), (datetime(1900, 3, 1), "d mmm yyyy")),
        (fact("2024-03-06", kind="deadline"), (datetime(2024, 3, 6), '"by "d mmm yyyy')),
        (fact("2024-03-06T18:00Z"), (datetime(2024, 3, 6, 18), 'd mmm yyyy, hh:mm" UTC"')),
        (fact("2024-03-06", label="about 6 Mar 2024"), "about 6 Mar 2024"),
        (fact("2024-03"), "Mar 2024"),
        (fact("2024"), "2024"),
        (fact("1900-02-28"), "28 Feb 1900"),
        (fact("BC0044-03-15"), "15 Mar 44 BC"),
        (fact(None, label="3 days before admission"), "3 days before admission"),
    ],
)
def test_a_cell_is_a_date_only_if_the_fact_has_one(one, shown):
    cell = sheet(hand_over(chronology_of(one), "xlsx"))[1][1][1]
    if isinstance(cell, tuple):
        cell = datetime(1899, 12, 30) + timedelta(cell[0]), cell[1]
    assert cell == shown


def test_a_sheet_can_be_filtered_by_days_and_runs_nothing():
    facts = fact("2024-02", "=1+1"), fact("1850", "😀" * 40_000)
    xml, (header, month, old) = sheet(hand_over(chronology_of(*facts), "xlsx"))
    first = header.index("First day")
    assert month[first + 1][0] - month[first][0] == 28
    assert old[first : first + 2] == ["1 Jan 1850", "31 Dec 1850"]
    assert len(old[2].encode("utf-16-le")) <= 2 * 32_767 and old[2].endswith("…")
    assert xml.find(".//{*}pane").get("state") == "frozen"
    assert xml.find("{*}autoFilter").get("ref") == "A1:J3"
    assert xml.find(".//{*}f") is None


def test_csv_has_a_row_a_fact_and_no_formula():
    content = hand_over(chronology_of(fact("2024-02", "=1+1"), fact(None)), "csv")
    month, undated = csv.DictReader(io.StringIO(content))
    assert (month["text"], month["last_day"], undated["date"]) == ("'=1+1", "2024-02-29", "")


def test_the_calendar_has_deadlines_on_their_last_day_or_at_their_time():
    values = ["2024-02", "2024-03-06", "2024-03-06T17:00", "2024-03-06T17:00-05:00", None]
    deadlines = [fact(value, kind="deadline", id=f"f{n}") for n, value in enumerate(values)]
    events = Calendar.from_ical(hand_over(chronology_of(fact("2024"), *deadlines), "ics")).events
    assert [event.start for event in events] == [
        date(2024, 2, 29),
        date(2024, 3, 6),
        datetime(2024, 3, 6, 17),
        datetime(2024, 3, 6, 22, tzinfo=UTC),
    ]
    assert "for want of a date: 1 deadline" in events[0]["description"]


def opened_by_links(html):
    page = lxml.html.fromstring(html)
    return [page.get_element_by_id(a.get("href")[1:]).text_content() for a in page.iter("a")]


def test_citations_open_their_words_however_they_overlap():
    text = "😀 Ann <b>left</b>, and Bob came. It rained."
    spans = [(3, 33), (3, 18), (24, 33), (28, 44), (3, 33)]
    facts = [fact(None, citations=[cited(start=start, end=end)]) for start, end in spans]
    sources = [Source(id="a.pdf", text=text, offset_unit="utf16"), Source(id="b", text="Uncited")]
    html = hand_over(chronology_of(*facts, documents=sources), "html")
    whole = "Ann <b>left</b>, and Bob came."
    assert opened_by_links(html) == [whole, "Ann <b>left</b>", "Bob came.", "came.", whole]
    assert lxml.html.fromstring(html).find(".//article/p").text_content() == text
    assert not re.search("Uncited|<script|https?:", html)


def test_without_its_sources_a_page_shows_the_cited_passages():
    assert opened_by_links(hand_over(chronology_of(fact(None, "A < B.")), "html")) == ["A < B."]


def test_the_file_reads_back_and_a_damaged_one_is_refused():
    chronology = chronology_of(fact("2024-03-06"), hidden=[fact("1990")])
    content = hand_over(chronology, "json")
    assert read_chronology(content.encode()) == chronology
    with pytest.raises(InvalidInput, match="damaged"):
        read_chronology(content.replace("2024-03-07T", "soon").encode())


def test_python_has_rows_exports_and_a_table_for_notebooks():
    text = "A flood damaged the <mill> in November 2019. Regards to all."
    chronology = timeloom.chronology({"id": "note", "text": text})
    assert chronology.rows()[0]["date"] == "Nov 2019"
    assert "Regards to all." in chronology.export("html")
    assert "Regards" not in chronology.export("json")
    assert "&lt;mill&gt;" in chronology._repr_html_()
    with pytest.raises(InvalidInput, match="Choose from xlsx"):
        chronology.export("pdf")
