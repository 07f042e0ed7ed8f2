"""Dated headings, log lines, list items and table rows."""

import pytest

from tests.segments.finding import recognize, segments, values, words
from timeloom_core.documents.types import Segment

INTRODUCTION = (
    "# Checkout outage\n\nOn 5 March 2024 the checkout failed for an hour.\n\n## Timeline\n\n"
)
TIMES = [("14:29", "2:29"), ("14:41", "2:41"), ("15:05", "3:05")]
STYLES = [
    "{0} - The pager rang.\n",
    "{0} UTC - The pager rang.\n",
    "{0} UTC: the pager rang\n\n",
    "{0} the pager rang\n",
    "{0}\tThe pager rang\n",
    "**{0}**: The pager rang.\n\n",
    "**{0} UTC** The pager rang.\n\n",
    "_{0}_ The pager rang.\n\n",
    "`{0}` The pager rang.\n\n",
    "[{0}] The pager rang.\n",
    "({0}) The pager rang.\n",
    "- {0} The pager rang.\n",
    "* **{0}** – The pager rang.\n",
    "• {0}—The pager rang.\n",
    "1. {0}: The pager rang.\n",
    "> {0} ann silences the pager\n\n",
    "| {0} | The pager rang |\n",
    "| **{0} UTC** | The pager rang |\n",
    "| 2024-03-05 | {0} | The pager rang |\n",
    "5 March 2024\t{0}\tThe pager rang\n",
    "| The pager rang | {0} | Ann |\n",
    "Alert\t{0}\tThe pager rang\n",
    "{1} PM - The pager rang.\n",
    "{1}pm PST: The pager rang.\n",
    "{1} p.m. The pager rang.\n",
    "At {0}, the pager rang.\n\n",
    "- At {0} UTC the pager rang.\n",
    "At approximately {1} PM, the pager rang.\n\n",
    "{0}-15:30 The pager rang.\n",
    "{0} – 15:30 UTC: The pager rang.\n",
    "{1} to 3:30 pm: The pager rang.\n",
    "~{0} The pager rang.\n",
    "- ~ {0}: The pager rang.\n",
    "{0} (approx.) - The pager rang.\n",
    "{0} (UTC) The pager rang.\n",
    "2024-03-05T{0}:07Z ERROR the pager rang\n",
    "[2024-03-05 {0}:07,123] The pager rang\n",
    "Mar  5 {0}:07 host pager: rang\n",
    "March 5, {0} UTC - The pager rang.\n",
    "03/05 {0} The pager rang.\n",
    "03-05 {0} The pager rang.\n",
    "{0} on 5 March: The pager rang.\n",
    "Tue {0} - The pager rang.\n",
    "{0} The pager rang, and the engineer who had been on call since\nthe morning answered it\n",
    "{0}\nThe pager rang.\n",
    "{0} UTC\n\nThe pager rang.\n\n",
    "### {0} - First report\n\nThe pager rang.\n\n",
    "### First report ({0} UTC)\n\nThe pager rang.\n\n",
    "Update - {0} UTC\nThe pager rang.\n\n",
]


def dates(text, **options):
    return [entry.date for entry in segments(text, "entry", **options)]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("style", STYLES)
def test_house_styles(style, line_end):
    text = INTRODUCTION + "".join(style.format(*time) for time in TIMES) + "\n## Lessons\n\nTest."
    text = text.replace("\n", line_end)
    assert [date[:16] for date in dates(text)] == [f"2024-03-05T{time}" for time, _ in TIMES]
    assert all("pager" in entry and "Lessons" not in entry for entry in words(text, "entry"))


@pytest.mark.parametrize(
    ("head", "options"),
    [
        (
            "# 2024-03-05, checkout outage\n\nIt followed the release of 1 March 2024.\n\nTimeline",
            {},
        ),
        ("Outage\nLast updated: 9 March 2024\nIncident date: 5 March 2024\n\nTimeline", {}),
        ("Outage\nDate: 2024-03-05\n\nIt followed the release of 1 March 2024.\n\nTimeline", {}),
        ("Outage\nDate: 2024-03-09\n\nIt began at 14:29 on 5 March.\n\nTimeline", {}),
        ("It followed the release of 1 March 2024.\n\n## Timeline (5 March)", {}),
        ("It followed the release of 1 March 2024.\n\nHere is what happened on March 5:", {}),
        ("---\ntitle: Outage\ndate: 2024-03-05\n---\n\n## Timeline", {}),
        ("Timeline", {"title": "Outage of 5 March 2024"}),
        ("Timeline", {"reference_time": "2024-03-05"}),
        ("The checkout failed yesterday.\n\nTimeline", {"reference_time": "2024-03-06"}),
    ],
)
def test_where_the_day_comes_from(head, options):
    text = f"{head}\n\n14:29 - It failed.\n14:41 - It recovered."
    assert dates(text, **options)[-2:] == ["2024-03-05T14:29", "2024-03-05T14:41"]


@pytest.mark.parametrize(
    "heading",
    [
        "### 2024-03-07",
        "**March 7**",
        "Thursday",
        "### Thursday",
        "Thursday, 7 March:",
        "Day 3 (March 7)",
        "### Recovery, 7 March",
        "- 7 March 2024",
        "### 7. March",
    ],
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_heading_changes_the_day(heading, gap):
    text = (
        f"{INTRODUCTION}09:00 - It failed.\n09:30 - We saw it.{gap}{heading}{gap}11:00 - It works."
    )
    assert dates(text)[-1] == "2024-03-07T11:00"


@pytest.mark.parametrize(
    ("times", "expected"),
    [
        ("23:40 23:55 00:10 08:00", "05T23:40 05T23:55 06T00:10 06T08:00"),
        ("14:29 14:49 14:43 17:00 09:00", "05T14:29 05T14:49 05T14:43 05T17:00 06T09:00"),
        ("23:50 00:05 23:58 00:20", "05T23:50 06T00:05 05T23:58 06T00:20"),
        ("11:30 12:50 1:05", "05T11:30 05T12:50 05T13:05"),
        ("4:19 4:27 5:59", "05T04:19 05T04:27 05T05:59"),
        ("19:00 14:00 09:10 09:00", "05T19:00 05T14:00 05T09:10 05T09:00"),
    ],
)
def test_midnight_noon_and_disorder(times, expected):
    text = INTRODUCTION + "".join(f"{time} - Something happened.\n" for time in times.split())
    assert dates(text) == [f"2024-03-{value}" for value in expected.split()]


@pytest.mark.parametrize(
    ("note", "offset"),
    [
        ("All times in CEST", "+02:00"),
        ("Times are given in CET (UTC+2)", "+02:00"),
        ("All times are Pacific.", "-08:00"),
        ("Times below are in Eastern Time (ET).", "-05:00"),
        ("| Time (UTC) | Event |", "Z"),
        ("Timestamps are UTC+5:30.", "+05:30"),
    ],
)
def test_a_declared_zone_holds_for_entries_and_their_times(note, offset):
    text = f"{INTRODUCTION}{note}\n\n14:29 - Errors had peaked at 14:10.\n14:41 - It recovered."
    assert dates(text) == [f"2024-03-05T14:29{offset}", f"2024-03-05T14:41{offset}"]
    assert values(text, "14:10") == [f"2024-03-05T14:10{offset}"]


def test_an_entry_names_its_expression_and_that_its_day():
    reply = recognize("## 5 March 2024\n\n### 14:29\n\nThe fix of yesterday failed.")
    day, time, yesterday = reply.timexes
    assert [entry.dated_by for entry in reply.segments] == [day.id, time.id]
    assert (time.value, time.anchor) == ("2024-03-05T14:29", day.id)
    assert (yesterday.value, yesterday.anchor) == ("2024-03-04", time.id)


def test_a_diary_counts_from_each_day_whatever_the_reference_time():
    text = "3 May 2021\n\nIt rained yesterday.\n\n9 May 2021\n\nIt snowed yesterday."
    assert values(text, "yesterday", reference_time="2024-01-01") == ["2021-05-02", "2021-05-08"]


def test_a_new_list_does_not_cross_midnight():
    summary = "Began\t14:29\tAnn\nEnded\t23:00\tBob\n\nTimeline\n\n"
    text = f"Outage of 5 March 2024\n\n{summary}14:00 - We deployed.\n15:00 - It failed."
    assert {date[:10] for date in dates(text)} == {"2024-03-05"}


def test_a_status_page_dates_what_stands_above_each_time():
    updates = [
        "It has been resolved.\nMar 5, 15:05 UTC",
        "We are looking into it.\nMar 5, 14:29 UTC",
    ]
    assert words("Errors\n\n" + "\n\n".join(updates), "entry") == updates


def test_an_entry_ends_at_a_section_that_has_lost_its_marks():
    text = "5 March 2024\n14:29 - It failed\n14:41 - It recovered\nRoot Cause\nA flag was set."
    assert words(text, "entry")[-1] == "14:41 - It recovered"


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_prose_after_a_timeline_is_no_part_of_its_last_entry(gap):
    entries = [f"{time} UTC{gap}The pager rang." for time, _ in TIMES]
    text = "\n\n".join(["5 March 2024", *entries, "We have since bought a louder pager."])
    assert words(text, "entry")[-3:] == entries


def test_figures_are_times_only_beside_one_that_can_be_nothing_else():
    notes = "Seen on 5 March 2024.\n\n{} Awake and alert.\n1415 Ate lunch.\n1945 Asleep."
    assert dates(notes.format("0830"))[-1] == "2024-03-05T19:45"
    assert dates(notes.format("1215")) == []


def test_times_with_no_day_anywhere_have_no_date():
    assert dates("14:29 - It failed.\n14:41 - It recovered.") == [None, None]


@pytest.mark.parametrize(
    "text",
    [
        "# 2018-04-18, Culler flood\n\nThe hub was flooded.",
        "On 5 March 2024, it failed.\n\nOn 6 March 2024, it ran.\n\nOn 7 March 2024, we left.",
        "5 March 2024 was a bad day.\n\n6 March 2024 was worse.\n\n7 March 2024 was fine.",
        "At 10:00, the fleet sailed.\n\nIt was never seen again.",
        "The meeting, which had been put off, was held on\n5 March 2024.\nIt began at\n10:00.",
        "1.2.10 - Fixed a crash.\n1.2.11 - Fixed another.",
        "Name\tAnn Doe\nDate of birth\t3 May 1970\nSeen\t5 March 2024",
        "```\n2024-03-05 14:29:01 started\n2024-03-05 14:29:02 stopped\n```",
    ],
)
def test_what_is_no_entry(text):
    assert dates(text) == []


def test_the_day_of_printing_in_a_margin_dates_no_entry():
    printed = "1/2/27, 1:28 PM"
    text = (
        f"{printed}\n\n2020-07-09, Slow launches\n\nMany launches failed.\n\nTimeline\n\n"
        "07:30 - First report\n\n07:35 - Limit raised"
    )
    margin = Segment(kind="margin", start=0, end=len(printed))
    entries = segments(text, "entry", segments=[margin])
    assert [entry.date for entry in entries] == ["2020-07-09T07:30", "2020-07-09T07:35"]


@pytest.mark.parametrize(
    ("prose", "first", "expected"),
    [
        ("The roof must be mended by 1 July 2027.", "Monday, 11 March", "2024-03-11"),
        ("The mill has been shut since 1 July 2019.", "11 March", "2024-03-11"),
        ("The flood of 9 March 2019 is what this is about.", "11 March", "2019-03-11"),
    ],
)
def test_a_day_in_the_prose_lends_its_year_only_to_entries_near_it(prose, first, expected):
    text = f"Notes\n\n{prose}\n\nAgenda\n\n## {first}\nThe survey\n\n## 12 March\nThe vote\n"
    assert dates(text, reference_time="2024-03-08")[0] == expected


def test_an_entry_that_is_a_range_has_the_year_of_its_end():
    items = ["4 March 1945", "4 April-21 November 1966", "9 December - 3 January 1970"]
    text = "".join(f"- {item}: The ship sailed.\n" for item in items)
    assert dates(text) == ["1945-03-04", "1966-04-04", "1969-12-09"]
