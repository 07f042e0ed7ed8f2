"""What the `general` set finds, and what it leaves alone."""

import re

import pytest

from tests.ptime.marking import GENERAL, mark, plain
from timeloom_timex.ptime.library import Library

FOUND = [
    "The vote on {Sep. 5, 2020} was repeated on {the twenty first of March 2021}.",
    "It ran {1914}–{1918}, {1939}-{45} and from {1990} to {95}.",
    "Closed {5}–{7 May} and {June 5}-{7, 2020}.",
    "Doses fall on {3}, {10} and {17 June}, or {July 1}, {8} and {15}.",
    "Open {9}-{5pm}, or between {2} and {4 pm}.",
    "Healing takes {four} to {six weeks}, with checks {every 2-3 days}.",
    "Polls shut at {18:30 JST on 2 May 2021}.",
    "Dial in on {March 3, 2024 at 9:00 AM PST}.",
    "{2020-01-02T03:04:05.678+01:00} then {Thu Jan  2 03:04:05 PST 2020}",
    "Date: {Wed, 19 May 1993 12:17:09 +0900}",
    "10.0.0.1 - - [{02/Jan/2020:03:04:05 +0000}] 200 1999",
    "Built in {753 BC}, burnt in {AD 64}, restored in {the early 1800s}.",
    "Sales fell in {Q4 FY23}, {2H 2020} and {fiscal 2021}.",
    "Shut on {Easter Sunday 2021} and {St. Patrick's Day}.",
    "It meets {every other Thursday}, {twice a month} or on {Fridays}.",
    "Pay within {forty-five (45) days} or {3 business days}.",
    "cu {tmrw at 6}, need it by {EOD}",
    "On {postoperative day 2} give 1 g {q8h} x {5 days}, then {t.i.d.} with food.",
    "She had a {3-week} history of cough and was well {two months later}.",
    "It took {4 hours and 10 minutes}, not {2 hours} or {3 days}.",
    "It began {earlier this year} and ends on {the 100th day}.",
    "He was arrested in {May last year} and tried in {march}.",
    "It fell at {around 3 pm on Friday, 9 June last year}.",
    "Idle for {years}, it ran {daily} through {the year} and gets a {weekly} check {soon}.",
    "The form says {31/04/2020} and {February 31st}.",
]
NOT_FOUND = [
    "Up to 10 may attend, and type 1 may indicate a fault that may or may not recur.",
    "Protesters march on parliament and will march 20 miles.",
    "Mrs May spoke with June about Summer Jones.",
    "He had second thoughts about the minute hand.",
    "The sun is hot and he sat 3 exams.",
    "Upgrade to 10.11.12 with firmware 2021.3.1 on localhost:2020.",
    "It costs €2015, USD 2020 or 1999 euros, and is priced at 1899.",
    "Call +44 20 7946 1958, 1-800-555-1999 or ext. 2021.",
    "They lost 2-1 with a murmur of 2/6 and a 1:20 dilution.",
    "Flight BA 2016, Form 1040, CVE-2021-44228, Romans 8:28.",
    "We sold 1950 tickets at 1600 Pennsylvania Avenue.",
    "Prices fall in line when the spring is rusty.",
    "The over-60s ran it in under 50s, and rested for 30s.",
    "A 45-year-old man and a child aged 3 years.",
    "Write to june.2020@example.org or see https://example.org/2020/05/06/today.",
]
RECORDS = [
    "{2023-02-06}\n{2023-02-10}\n",
    "{5 Jan}\n{12 Feb}\n",
    "{Jan 2020} 12\n{Feb 2020} 15\n",
    "{Oct 19 13:55:36} exit 12\n{Oct 19 13:55:37} exit 0\n",
    "{2023-02-10 10:15:00} due at {11:00}\n{2023-02-11 10:16:00} done\n",
    "Boiler    12\n{March}     bills\n",
    "{Friday}\t{3 pm}",
    "Founded\r\n{1998}\r\n\r\nStaff\r\n45",
    "Chapter 12\n\n{March 2020} was wet.",
]
DISGUISES = {
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "thin spaces": lambda text: text.replace(" ", "\u2009"),
    "dashes and quotes": lambda text: text.replace("-", "‑").replace("'", "’"),
    "hard wraps": lambda text: re.sub(r"(\S+ \S+ \S+) (?=\S)", "\\1\r\n", text),
    "quoted mail": lambda text: re.sub(r"(\S+ \S+) (?=\S)", "\\1\n> ", text),
    "marks and emoji": lambda text: f"\ufeffİ 🎉 {text}",
    "upper case": str.upper,
    "lower case": str.lower,
}


@pytest.mark.parametrize("marked", FOUND + NOT_FOUND + RECORDS)
def test_spans(marked):
    assert mark(plain(marked)) == marked


@pytest.mark.parametrize("name", DISGUISES)
def test_typography_changes_no_span(name):
    disguised = [DISGUISES[name](marked) for marked in FOUND]
    assert [mark(plain(marked)) for marked in disguised] == disguised


def test_every_span_says_where_it_came_from():
    selected = {choice.candidate.pattern for choice in GENERAL.selected()}
    mentions = [m for marked in FOUND for m in GENERAL.extractor().extract(plain(marked))]
    assert {mention.found_by for mention in mentions} == {"pattern", "merge", "range"}
    assert all(tuple(m.pattern) in selected for m in mentions if m.found_by == "pattern")


@pytest.mark.parametrize(
    ("name", "marked"),
    [
        ("general", "Good morning, all. It starts in {3/4 of an hour}."),
        ("social", "Good {morning}, all. May we walk past the gate by {the end of the day}?"),
        ("narrative", "The {Thirty Years} War outlasted {the thirty years} of his reign."),
    ],
)
def test_a_set_keeps_the_conventions_of_its_genre(name, marked):
    assert mark(plain(marked), Library(None, None).get(name).extractor()) == marked


def test_a_long_run_of_dates_stays_apart():
    assert len(GENERAL.extractor().extract("5 May 2020 " * 3000)) == 3000


def test_a_megabyte_without_a_space_hides_nothing_after_it():
    assert mark("x" * 1_000_000 + " on Friday").endswith("x on {Friday}")
