"""Letters, memos, notes, dispatches and court papers."""

import pytest

from tests.segments.finding import recognize, segments, values

HEADS = [
    "12 Mill Lane\nLS1 4AB\n\n10th January 2024\n\nMr B. Roe\n3 High St.\nYork\n\nDear Mr Roe,",
    "Doe & Poe LLP\n1 Main Street, Suite 200\n\nJanuary 10, 2024\n\nVIA CERTIFIED MAIL\n\n"
    "Re: Lease of 3 May 2020 for the premises at the mill\n\nDear Ms. Roe:",
    "Our ref: AD/123\t10 January 2024\nYour ref: letter of 2 January 2024\n\nDear Sirs",
    "Our ref: AD/123\nDate: 10 January 2024\n\nDear Dr Roe\n\nRe: Ann Doe, DOB 3 May 1970",
    "Ann Doe\nDate of birth:\n3 May 1970\n\nWednesday, 10 January 2024\n\nTo whom it may concern:",
    "Leeds, 10 January 2024\n\nMy dear Bob,",
    "10 January 2024\n\nMr Roe,",
    "January 10, 2024\nHi Bob,",
    "Dear Bob,\n\n10 January 2024",
    "MEMORANDUM\n\nTO: All staff\nFROM: Ann Doe\nDATE: January 10, 2024\nRE: The boiler",
    "MEMO\n\nDate:\t10 January 2024\n\nTo:\tAll staff\n\nFrom:\tAnn Doe\n\nSubject:\tThe boiler",
    "Site report\n**Date:** 2024-01-10\n**Author:** Ann Doe",
    "Patient: Ann Doe   DOB: 05/03/1970   Date of service: 01/10/2024",
    "PROGRESS NOTE\nDOB: 05/03/1970\nAdmission date: 01/02/2024\nDate: 01/10/2024",
    "Progress Note - 01/10/2024\nDOB: 05/03/1970",
    "Boiler fails in a cold snap\n\nPublished January 10, 2024",
    "LEEDS, Jan. 10, 2024 (Agency) - Tenants are cold.",
    "UNITED STATES DISTRICT COURT\n\nDOE v. ROE\n\nArgued May 3, 2023\nDecided January 10, 2024",
    "Case 1:23-cv-1 Document 9 Filed 01/10/24 Page 1 of 3\n\nUNITED STATES DISTRICT COURT",
]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("head", HEADS)
def test_a_text_counts_from_its_own_date(head, line_end):
    text = f"{head}\n\nThe boiler failed yesterday. We called last Friday.".replace("\n", line_end)
    reply = recognize(text)
    letter = reply.segments[0]
    assert (letter.kind, letter.start, letter.end, letter.date) == (
        "letter",
        0,
        len(text),
        "2024-01-10",
    )
    assert [(timex.value, timex.anchor) for timex in reply.timexes[-2:]] == [
        ("2024-01-09", letter.dated_by),
        ("2024-01-05", letter.dated_by),
    ]


@pytest.mark.parametrize(
    "form",
    [
        "12 Mill Lane\n{}\n\nDear Sir,\n\nIt failed yesterday.\n\nYours faithfully,\nAnn Doe\n\n",
        "{}\nDear Sir,\nIt failed yesterday.\nSincerely,\nAnn Doe\n",
        "Date: {}\nDOB: 3 May 1970\nProvider: Ann Doe\n\nShe fell yesterday.\n\n",
        "Progress note, {}\nAuthor: Ann Doe\nShe fell yesterday.\n",
        "MEMO\nTo: Staff\nFrom: Ann Doe\nDate: {}\nRe: Boiler\n\nIt failed yesterday.\n\n",
    ],
)
def test_the_reference_time_dates_only_the_first_of_several(form):
    text = "".join(map(form.format, ["2 February 2024", "9 April 2024", "1 May 2024"]))
    assert values(text, "yesterday") == ["2024-02-01", "2024-04-08", "2024-04-30"]
    assert [letter.author for letter in segments(text, "letter")] == ["Ann Doe"] * 3
    dated = values(text, "yesterday", reference_time="2024-02-03")
    assert dated == ["2024-02-02", "2024-04-08", "2024-04-30"]
    (warning,) = recognize(text, reference_time="2024-02-03").warnings
    assert "2024-02-02" in warning


def test_an_undated_letter_does_not_take_the_date_of_the_one_before():
    letter = "Dear Sir,\n\nIt failed yesterday.\n\nYours,\nAnn\n\n"
    assert values(f"2 May 2024\n\n{letter}{letter}", "yesterday") == ["2024-05-01", "XXXX-XX-XX"]


@pytest.mark.parametrize(
    "text",
    [
        "Ann Doe\nDOB: 3 May 1970\n\nShe fell yesterday.",
        "Ann Doe\nDate of birth\n3 May 1970\n\nShe fell yesterday.",
        "Invoice\nDue date: 3 May 2024\n\nPlease pay on time.",
        "The parties agree to the terms above.\n\n" * 15 + "By: Ann\nDate: 3 May 2024\n\nBy: Bob",
        "The court heard that the claim was filed 3 May 2020.\n\nIt was dismissed.",
    ],
)
def test_what_is_no_letter(text):
    assert segments(text, "letter", "entry") == []


def test_a_docket_stamp_needs_no_label():
    text = "Case: 21-100, 03/05/2021, ID: 77, Page 1 of 9\n\nCounsel moved for a stay yesterday."
    assert values(text, "yesterday") == ["2021-03-04"]


def test_a_witness_statement_is_of_the_day_below_it():
    text = "WITNESS STATEMENT OF ANN DOE\n\nI left yesterday.\n\nDated: 12 March 2024\n"
    assert values(text, "yesterday") == ["2024-03-11"]
