"""The messages of a thread."""

import pytest

from tests.segments.finding import recognize, segments, values, words

OWN = "From: Bob Roe <bob@example.com>\nTo: Cy Poe <cy@example.com>, di@example.com\nDate: Fri, 8 Mar 2024 09:00:00 +0100\nSubject: Re: Parts\n\n"  # noqa: E501
HEADERS = [
    "-----Original Message-----\nFrom: Ann Doe [mailto:ann@example.com]\n"
    "Sent: Tuesday, March 05, 2024 2:29 PM\nTo: Roe, Bob\nSubject: Parts\n",
    "________________\n**From:** Ann Doe <ann@example.com>\n**Sent:** 05 March 2024 14:29\n"
    "**To:** Bob Roe\n**Subject:** Parts\n",
    "-----Original Message----- From: Ann Doe Sent: Tue 3/5/2024 2:29 PM To: Bob Subject: Parts\n",
    "On Tue, Mar 5, 2024 at 2:29\u202fPM Ann Doe <ann@example.com> wrote:",
    "On Tue, 5 Mar 2024 at 14:29, Ann Doe <\nann@example.com> wrote:",
    "On Mar 5, 2024, at 2:29 PM, Ann Doe <ann@example.com>\nwrote:",
    "On 3/5/24 2:29 PM, Ann Doe wrote:",
    "2024-03-05 14:29 GMT+01:00 Ann Doe <ann@example.com>:",
    "Begin forwarded message:\n\nFrom: Ann Doe <ann@example.com>\nSubject: Parts\n"
    "Date: 5 March 2024 at 14:29:00 CET\nTo: Bob Roe <bob@example.com>\n",
    "---------- Forwarded message ---------\nFrom: Ann Doe <ann@example.com>\n"
    "Date: Tue, Mar 5, 2024 at 2:29 PM\nSubject: Parts\nTo: <bob@example.com>\n",
    "----- Forwarded by Bob Roe/NA/Acme on 03/07/2024 11:08\nPM -----\n\n\tAnn Doe@ACME\n"
    "\tSent by: Di Loe\n\t03/05/2024 02:29 PM\n\n\t\t To: Bob Roe/NA/Acme@Acme\n\t\t cc:\n"
    "\t\t Subject: Parts\n",
    '"Ann Doe" <ann@example.com> on 03/05/2024\n02:29:00 PM\nTo: Bob Roe\ncc:\nSubject: Parts\n',
    "From:  Ann Doe @ ACME        03/05/2024 02:29 PM\n\n\nTo: Bob Roe\ncc:\nSubject: Parts\n",
    "      Ann Doe\n      <ann@example.       To:   Bob Roe\n      com>                cc:\n"
    "                          Subject:  Parts\n      03/05/24\n      02:29 PM\n",
    ">>> Ann Doe 03/05/24 02:29PM >>>",
    "__________Reply Separator__________\nSubject:    Parts\n"
    'Author: "Ann Doe" <SMTP:ann@example.com>\nDate:       03/05/2024 2:29 PM\n',
]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("marks", ["", "> "])
@pytest.mark.parametrize("header", HEADERS)
def test_quoted_messages(header, marks, line_end):
    quoted = f"{header}\nThe parts came yesterday.".replace("\n", f"\n{marks}")
    text = f"{OWN}I paid yesterday.\n\n{marks}{quoted}".replace("\n", line_end)
    own, other = segments(text, "message")
    assert (own.author, own.recipients) == ("Bob Roe", ["Cy Poe", "di@example.com"])
    assert (other.author, other.date[:16]) == ("Ann Doe", "2024-03-05T14:29")
    assert values(text, "yesterday") == ["2024-03-07", "2024-03-04"]
    assert not any("yesterday" in header for header in words(text, "header"))


def test_a_thread_on_one_line():
    text = (
        "Thanks. -----Original Message----- From: Ann Doe Sent: Tuesday, March 05, 2024 2:29 PM "
        "To: Bob Roe Subject: Parts The parts came yesterday, and we have already fitted them."
    )
    assert values(text, "yesterday", reference_time="2024-03-08") == ["2024-03-04"]
    assert not any("came" in header for header in words(text, "header"))


def test_voices_take_turns():
    text = (
        f"{OWN}On 5 Mar 2024, Ann wrote:\n> It came today.\n\nI paid today.\n\n"
        "> It broke today.\n\nI wept today."
    )
    assert values(text, "today") == ["2024-03-05", "2024-03-08"] * 2


@pytest.mark.parametrize(
    "header", ["Ann Doe wrote:\n>", "From: Ann Doe\nSent: mardi, hier\nTo: Bob\nSubject: Parts\n\n"]
)
def test_a_message_with_no_date_borrows_none(header):
    text = f"{OWN}See below.\n\n{header} It came yesterday."
    assert segments(text, "message")[1].date is None
    assert values(text, "yesterday", reference_time="2024-03-08") == ["XXXX-XX-XX"]


@pytest.mark.parametrize(
    ("reference_time", "warns"),
    [("2024-03-08", False), ("2024-03-07T23:00-09:00", False), ("2024-04-01", True)],
)
def test_the_reference_time_outranks_the_outermost_header(reference_time, warns):
    reply = recognize(OWN + "I paid today.", reference_time=reference_time)
    assert (reply.segments[0].date, reply.segments[0].dated_by) == (reference_time, "t0")
    assert (reply.timexes[-1].value, reply.timexes[-1].anchor) == (reference_time[:10], "t0")
    assert reply.timexes[0].value == "2024-03-08T09:00:00+01:00"
    assert bool(reply.warnings) == warns


@pytest.mark.parametrize(
    "text",
    [
        "On 5 May 1915, Churchill wrote:\n\nThe fleet is ready.",
        "From: 1 May 2024\nTo: 5 May 2024\nSubject: Leave",
        "From: London\nTo: Paris\nDate: 5 May 2024\nSeat: 14A",
        "Author: Ann Doe <ann@example.com>\nDate: 5 May 2024 14:29\n\nThe pump was tested.",
        "She said:\n\n> It rained yesterday.\n> It always does.",
    ],
)
def test_what_is_no_message(text):
    assert segments(text, "message") == []


def test_a_delegate_may_stand_between_the_time_and_the_recipients():
    quoted = "Bob Roe\n03/04/2024 12:28 PM\nSent by: Ida Kroll\nTo: Ann Doe\ncc:\nSubject: Mill\n\n"
    assert values(f"{OWN}See below.\n\n\n{quoted}I paid today.", "today") == ["2024-03-04"]


def test_each_pasted_article_has_its_own_day_and_a_list_of_headlines_none():
    contents = "Mill sold\nValley Times, 03/01/24\n\nWeir mended\nValley Times, 03/04/24\n\n"
    articles = "".join(
        f"03/0{day}/2024\nValley Times\n\nThe county board met yesterday in the old hall.\n\n"
        for day in (2, 5)
    )
    assert values(OWN + contents + articles, "yesterday") == ["2024-03-01", "2024-03-04"]
    assert len(segments(OWN + contents + articles, "letter")) == 2


def test_an_undated_quotation_has_its_year_but_not_its_day_from_the_quoting_message():
    text = f"{OWN}See below.\n\nBob Roe wrote:\n> We opened on March 2. I left yesterday.\n"
    assert values(text, "march 2") + values(text, "yesterday") == ["2024-03-02", "XXXX-XX-XX"]


def test_a_copy_line_with_no_capital_names_recipients():
    header = "Ann Doe\n03/05/2024 02:29 PM\nTo: Bob Roe/NA/Acme@Acme\ncc: Cy Poe/NA/Acme@Acme\n"
    _, quoted = segments(f"{OWN}See below.\n\n{header}Subject: Parts\n\nThey came.", "message")
    assert quoted.recipients == ["Bob Roe", "Cy Poe"]
