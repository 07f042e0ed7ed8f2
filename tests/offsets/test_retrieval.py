import doctest
from pathlib import Path

import pytest

import timeloom

GUIDE = Path(__file__).parents[2] / "docs" / "guides" / "retrieval.md"


@pytest.mark.parametrize(
    ("query", "first", "past", "words"),
    [
        ("revenue Q3 2023", "2023-07-01", "2023-10-01", "revenue"),
        ("Who owned it from 1811 to 1827?", "1811-01-01", "1828-01-01", "Who owned it?"),
        ("sales between 1990 and 1995 in Ohio", "1990-01-01", "1996-01-01", "sales in Ohio"),
        ("mail since May 2020 about gas", "2020-05-01", None, "mail about gas"),
        ("filings after 2010 but before 2015", "2011-01-01", "2015-01-01", "filings"),
        ("logs older than 30 days", None, "2024-02-12", "logs"),
        ("payments within 30 days after 1 March 2024", "2024-03-01", "2024-04-01", "payments"),
        ("a 3 hour film in March 2021", "2021-03-01", "2021-04-01", "a 3 hour film"),
    ],
)
def test_a_query_is_parted_into_a_window_and_words(query, first, past, words):
    window = timeloom.window(query, reference_time="2024-03-13")
    ends = (window.bounds.begins_at, window.bounds.ends_before)
    assert [end and end[:10] for end in ends] == [first, past]
    assert window.words == words


@pytest.mark.parametrize("query", ["best laptops", "outages last week", ""])
def test_a_query_with_no_date_keeps_its_words(query):
    window = timeloom.window(query)
    assert (window.bounds, window.words) == (None, query)
    assert window.overlap(timeloom.recognize("It fell in 1990.").about) == 0


def test_the_date_of_a_header_is_not_what_a_text_is_about():
    mail = (
        "From: Ann Doe\nSent: 2 August 2001 15:32\nTo: Bob Roe\nSubject: Mill\n\nIt shut in 1990."
    )
    about = timeloom.recognize(mail).about
    assert (about.begins_at[:4], about.ends_before[:4]) == ("1990", "1991")


def test_the_guide_runs_as_written():
    result = doctest.testfile(str(GUIDE), module_relative=False)
    assert result.attempted and not result.failed
