"""Segments and warnings in requests and replies."""

import random

import pytest

from tests.segments.finding import recognize
from tests.segments.test_entries import INTRODUCTION, STYLES
from tests.segments.test_letters import HEADS
from tests.segments.test_messages import HEADERS, OWN
from timeloom_core.documents.outline import Outline
from timeloom_core.documents.types import Segment
from timeloom_core.errors import InvalidInput

THREAD = (
    f"{OWN}🙂 I paid today.\n\n{HEADERS[0]}\nIt came yesterday.\n\n9:00 - Unpacked.\n9:30 - Fitted."
)
PIECES = [
    *HEADERS, *HEADS, OWN, INTRODUCTION, *(style.format("14:29", "2:29") for style in STYLES),
    "It came yesterday 🙂", "Regards,\nAnn", "```", "> ", "\n", "\r", "\t",
]  # fmt: skip


@pytest.mark.parametrize("seed", range(60))
def test_sending_a_reply_back_changes_nothing(seed):
    chance = random.Random(seed)
    text = "\n".join(chance.choices(PIECES, k=8))
    options = {
        "reference_time": chance.choice([None, "2024-06-01"]),
        "offset_unit": chance.choice(["codepoint", "utf16"]),
    }
    reply = recognize(text, **options)
    assert recognize(text, segments=reply.segments, warnings=reply.warnings, **options) == reply
    ids = {None, "t0", *(timex.id for timex in reply.timexes)}
    assert {s.dated_by for s in reply.segments} | {t.anchor for t in reply.timexes} <= ids


def test_segments_are_dated_when_the_expressions_are_given():
    start = THREAD.index("yesterday")
    reply = recognize(THREAD, timexes=[{"id": "x", "start": start, "end": start + 9}])
    assert [timex.value for timex in reply.timexes] == ["2024-03-04"]
    assert [s.date for s in reply.segments] == [s.date for s in recognize(THREAD).segments]
    assert not any(segment.dated_by for segment in reply.segments)


def test_a_callers_segment_dates_its_text():
    letter = Segment(kind="letter", start=15, end=30, date="2020-05-03")
    reply = recognize(
        "It came today. It broke today.", segments=[letter], reference_time="2024-01-01"
    )
    assert [timex.value for timex in reply.timexes] == ["2024-01-01", "2020-05-03"]
    assert reply.segments == [letter]


def test_offsets_follow_the_unit():
    plain, wide = (recognize(THREAD, offset_unit=unit).segments for unit in ("codepoint", "utf16"))
    assert [s.start + (s.start > len(OWN)) for s in plain] == [s.start for s in wide]


@pytest.mark.parametrize(
    "fields",
    [{"start": 0, "end": 99}, {"start": 3, "end": 1}, {"start": 0, "end": 4, "date": "May"}],
)
def test_a_faulty_segment_is_named(fields):
    with pytest.raises(InvalidInput, match=r"segment 1 \(letter\)"):
        recognize("It came today.", segments=[{"kind": "letter", **fields}])


def test_a_margin_dates_nothing():
    text = "It failed.\n\n5 March 2024\n\nIt was mended yesterday."
    margin = Segment(kind="margin", start=12, end=24)
    assert recognize(text, segments=[margin]).segments == [margin]


@pytest.mark.parametrize(
    "text",
    [
        "Die Heizung ist am Montag ausgefallen, und wir haben den Vermieter nicht erreicht. Eine "
        "Antwort auf das Schreiben kam erst im März, mit der Bitte um Geduld für die Reparatur.",
        "La chaudière est tombée dans la nuit, et nous avons appelé le plombier, qui n'est "
        "pas venu. Les locataires sont restés sans chauffage pour une semaine.",
        "Котёл сломался в понедельник, и мы вызвали мастера, который так и не пришёл.",
    ],
)
def test_another_language_is_warned_of_after_the_requests_warnings(text):
    first, second = recognize(text, warnings=["Page 2 has no text."]).warnings
    assert first == "Page 2 has no text."
    assert "English" in second


@pytest.mark.parametrize(
    "text",
    [
        "Paid.",
        "Meet Juan de la Cruz in Los Angeles",
        "id\tsum\tcity\n" + "17\t4.50\tRio de Janeiro\n" * 30,
        "2024-03-05 14:29:01 GET /en/index 200 os=linux\n" * 30,
    ],
)
def test_short_english_tables_and_logs_are_not(text):
    assert recognize(text).warnings == []


def test_the_outline_gives_the_innermost_segment_of_each_sort():
    outer, inner, next_one, page = (
        Segment(kind=kind, start=start, end=end)
        for kind, start, end in [
            ("message", 2, 20),
            ("letter", 2, 8),
            ("message", 8, 12),
            ("page", 0, 5),
        ]
    )
    outline = Outline([next_one, page, inner, outer])
    voices = [outline.voice(offset) for offset in (0, 2, 7, 8, 12, 19, 20)]
    assert voices == [None, inner, inner, next_one, outer, outer, None]
    assert (outline.page(4), outline.page(5), outline.entry(4), outline.aside(4)) == (
        page,
        None,
        None,
        None,
    )


def test_the_outline_of_segments_that_cross():
    first, second = Segment(kind="entry", start=0, end=6), Segment(kind="entry", start=4, end=9)
    outline = Outline([first, second])
    assert [outline.entry(offset) for offset in (3, 4, 8, 9)] == [first, second, second, None]
