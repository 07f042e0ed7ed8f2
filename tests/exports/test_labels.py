"""Labels for dates."""

import pytest

from tests.exports.timelines import during, limited, timeline_of
from tests.stretches import bounds
from timeloom_core.wire.timeline import When
from timeloom_timeline.exports.entries import Clause, entries
from timeloom_timeline.exports.names import name_value

BEFORE_1990 = limited(ends_before="1990-01-01T00:00:00")
AFTER_1990 = limited(begins_at="1991-01-01T00:00:00")


def date_of(when, **timex):
    timexes = [("then", {"value": "1990"} | timex), ("later", {"value": "1995"})]
    timeline = timeline_of("It ran then and later.", [("ran", {"when": when})], timexes)
    return next(entries(timeline)).date


@pytest.mark.parametrize(
    ("value", "name"),
    [
        ("2024-03-08", "8 Mar 2024"),
        ("2024-03", "Mar 2024"),
        ("2024-03-08T09:30", "8 Mar 2024, 09:30"),
        ("2024-03-08T09:30-05:00", "8 Mar 2024, 09:30 UTC-05:00"),
        ("2024-03-08TEV", "8 Mar 2024, evening"),
        ("2024-W10", "week of 4 Mar 2024"),
        ("2024-WI", "winter 2024"),
        ("2024-Q3", "Q3 2024"),
        ("199", "1990s"),
        ("18", "1800 to 1899"),
        ("0014", "AD 14"),
        ("BC0001", "1 BC"),
        ("BC0044-03-15", "15 Mar 44 BC"),
        ("BC04", "499 BC to 400 BC"),
        ("9999-12-31", "31 Dec 9999"),
        ("XXXX-03-08", "8 Mar, year unknown"),
        ("XXXX-03", "Mar, year unknown"),
        ("XXXX-WXX-5T09:30", "Friday, 09:30, date unknown"),
        ("PAST_REF", "PAST_REF"),
    ],
)
def test_values_in_words(value, name):
    assert name_value(value) == name


@pytest.mark.parametrize(
    ("when", "label", "precision"),
    [
        (None, "undated", "undated"),
        (during("1990"), "1990", "dated"),
        (during("1990", "1995", ["t1", "t2"]), "1990 – 1995", "dated"),
        (during("1990").model_copy(update={"end": AFTER_1990.end}), "from 1990", "dated"),
        (BEFORE_1990, "before 1990", "bounded"),
        (AFTER_1990, "after 1990", "bounded"),
        (limited(ends_before="1991-01-01T00:00:00+01:00"), "by 1990", "bounded"),
        (limited(begins_at="1990-01-01T00:00:00"), "not before 1990", "bounded"),
        (
            limited("1991-01-01T00:00:00", "1993-05-02T00:00:00"),
            "after 1990, before 2 May 1993",
            "bounded",
        ),
        (BEFORE_1990.model_copy(update={"end": bounds("1990")}), "until 1990", "bounded"),
        (BEFORE_1990.model_copy(update={"end": AFTER_1990.end}), "as of 1990", "approximate"),
        (limited(ends_before="2024-03-13T00:00:00", evidence=["t0"]), "past, undated", "undated"),
        (limited(begins_at="2024-03-14T00:00:00", evidence=["t0"]), "future, undated", "undated"),
        (When(**vars(limited()) | {"value": "XXXX-03"}), "Mar, year unknown", "undated"),
    ],
)
def test_a_label_says_no_more_than_is_known(when, label, precision):
    assert date_of(when)[:2] == (label, precision)


@pytest.mark.parametrize(
    ("offset", "label"),
    [
        ("-P3D", "3 days before admission"),
        ("P1M", "1 month after admission"),
        ("P1YT30M", "1 year 30 minutes after admission"),
        ("-PXW", "some weeks before admission"),
        ("P0D", "same day as admission"),
    ],
)
def test_an_undated_event_is_labelled_by_its_place_from_another(offset, label):
    relative = {"relative": {"event": "e1", "offset": offset}}
    events = [
        ("admission", {"tense": "NONE"}),
        ("fell", relative),
        ("rose", relative | {"when": during("1990")}),
    ]
    timeline = timeline_of("Near admission she fell and rose.", events)
    assert [entry.date.label for entry in entries(timeline)] == ["undated", label, "1990"]


def test_a_hedge_in_the_text_stays_in_the_label():
    assert date_of(during("1990"), mod="APPROX")[:2] == ("about 1990", "approximate")


@pytest.mark.parametrize("length", range(8, 60))
def test_a_shortened_clause_fits_and_keeps_its_event(length):
    short = Clause(
        "After a long and bitter winter they ", "left", " the valley for good"
    ).shortened(length)
    assert short.word == "left"
    assert len(str(short)) <= length


def test_a_hedge_on_a_day_reads_as_one():
    assert (
        date_of(during("2024-03-08"), value="2024-03-08", mod="END").label == "late on 8 Mar 2024"
    )
