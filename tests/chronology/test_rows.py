"""What makes a row, with the shipped model."""

import json
from pathlib import Path

import pytest

import timeloom

CASES = Path(__file__).parents[1] / "cases/dating.jsonl"
FACT_CASES = [c for c in map(json.loads, CASES.read_text("utf-8").splitlines()) if "facts" in c]
WEDNESDAY = "2024-03-13"


def facts(text, reference_time=None, **options):
    document = {"id": "text", "text": text, "reference_time": reference_time}
    return timeloom.chronology([document], **options).facts


def values(found):
    return [fact.when.value for fact in found if fact.when and fact.when.value]


@pytest.mark.parametrize("case", FACT_CASES, ids=lambda case: case["id"])
def test_cases(case):
    assert values(facts(case["text"], case["reference_time"], **case["options"])) == case["facts"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The dispute turns on the 3 June 2021 letter.", ["2021-06-03"]),
        ("Under our agreement of 9 May 2019, the fee is fixed.", ["2019-05-09"]),
        ("See you at the February 12 hearing.", ["2024-02-12"]),
        ("He won the title in 1971, 1974 and 1980.", ["1971", "1974", "1980"]),
        ("Inspections took place on 4 January 2022 and 6 June 2022.", ["2022-01-04", "2022-06-06"]),
        ("Ida Kroll (1901–1977) was a Danish weaver.", ["1901", "1977"]),
        ("Ida Kroll (born 4 May 1951) is a Danish weaver.", ["1951-05-04"]),
        ("Ida Kroll (née Holm; May 4, 1901 – June 2, 1977) wove.", ["1901-05-04", "1977-06-02"]),
        ("Her novels include Low Tide (1962) and The Ferry (1968).", ["1962", "1968"]),
        ("She taught at Leeds from 1994 to 2003.", ["1994"]),
        ("An explosion destroyed the shed and injured two men on 8 May 2020.", ["2020-05-08"]),
        ("The mill was sold last year.", ["2023"]),
        ("The inspector called yesterday.", ["2024-03-12"]),
        ("According to Kroll, Holm forged the lease on 3 May 2021.", ["2021-05-03"]),
        ("See the minutes of 3 May 2021 for details.", ["2021-05-03"]),
        ("The meeting is on Friday.", ["2024-03-15"]),
        ("Review is de novo. Ames v. Bolt, 512 F.3d 101, 104 (8th Cir. 2008).", []),
        ("That rule is settled, as Ames v. Bolt, 410 U.S. 113 (1973), shows.", []),
        ("The court in Ames v. Bolt (1999) thought otherwise.", []),
        ("A. Holm, The Law of Mills 101 (1935).", []),
        ("But see I. Kroll, Looms, Weaving Weekly, pp. 4-5 (Apr. 15, 1997).", []),
        ("Brief for Appellees in Ames v. Bolt, O. T. 1952, No. 8, p. 7.", []),
        ("In Ames v. Bolt, supra, the suit was filed on May 3, 1999, and lost.", ["1999-05-03"]),
        ("The test is one of fairness: R v Ames [2019] UKSC 41.", []),
        ("Such errors are common (Holm et al., 2011; Kroll, 2014).", []),
        ("The offer is subject to the Securities Act of 1933.", []),
        ("References\n\nHolm, A. (2011). Looms. Weaving 4, 1-9.\nKroll, I. (2014). Wool.", []),
        ("Copyright (c) 2017, The Mill Trust", []),
        ("It feels like a Monday.", []),
        ("Thanks, and have a good weekend.", []),
    ],
)
def test_the_dates_that_make_rows(text, expected):
    assert values(facts(text, WEDNESDAY)) == expected


@pytest.mark.parametrize(
    ("text", "last_day"),
    [
        ("Please send the figures by Friday.", "2024-03-15"),
        ("The reply is due on 2 April.", "2024-04-02"),
        ("The deadline for bids is March 28.", "2024-03-28"),
        ("Comments are due in three weeks.", "2024-04-03"),
        ("The bids are due a week from now.", "2024-03-20"),
        ("Payment is due in two months.", "2024-05-13"),
        ("The loan is due in one year.", "2025-03-13"),
        ("Please send the figures within the next 2 weeks.", "2024-03-27"),
        ("The tenant has 30 days from 1 March 2024 to appeal.", "2024-03-31"),
        ("The survey is due next month.", "2024-04-30"),
        ("The offer expires on 31 July.", "2024-07-31"),
        ("Payment due: 30 April 2024", "2024-04-30"),
        ("Bids must arrive no later than 5 pm on March 28.", "2024-03-28"),
        ("Bids must not be submitted later than March 28.", "2024-03-28"),
        ("Bids will not be accepted after March 28.", "2024-03-28"),
        ("You must reply before 1 May 2024.", "2024-04-30"),
        ("You have until 20 March to object.", "2024-03-20"),
        ("The works shall be finished by June 2024.", "2024-06-30"),
        ("The tenant shall pay within 30 days after 1 March 2024.", "2024-03-31"),
    ],
)
def test_a_deadline_is_a_plan_with_its_last_day(text, last_day):
    [fact] = facts(text, WEDNESDAY)
    assert (fact.kind, fact.factuality, fact.when.value) == ("deadline", "planned", last_day)
    assert fact.label.startswith("by ")


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("The hearing was moved from 1 March to 15 April.", "event"),
        ("The trial is continued from March 1, 2024 to April 15, 2024.", "event"),
        ("The deadline for all the bids has been extended from 1 March to 15 April.", "deadline"),
    ],
)
def test_a_date_that_was_moved_is_a_plan_and_no_range(text, kind):
    old, new = facts(text, WEDNESDAY)
    assert (old.kind, old.factuality, old.label) == ("event", "planned", "1 Mar 2024")
    assert (new.kind, new.factuality, new.when.value) == (kind, "planned", "2024-04-15")


@pytest.mark.parametrize(
    "text",
    [
        "The flight was cancelled due to snow on Monday.",
        "By 1990 he had left the firm.",
        "The ship is due to sail on Friday.",
        "She missed the deadline on Monday.",
    ],
)
def test_other_dates_are_no_deadlines(text):
    assert {fact.kind for fact in facts(text, WEDNESDAY)} == {"event"}


def test_a_deadline_without_a_date_shows_its_relative_time():
    [fact] = facts("The Buyer shall pay within 30 days after the Closing Date.")
    assert (fact.kind, fact.when) == ("deadline", None)
    assert fact.label == "within 30 days after the Closing Date"
    [fact] = facts(fact.text, anchors={"Closing Date": "2024-03-01"})
    assert fact.when.value == "2024-03-31"


@pytest.mark.parametrize(
    ("text", "factuality"),
    [
        ("Holm signed the lease on 3 May 2021.", "asserted"),
        ("Holm did not sign the lease on 3 May 2021.", "negated"),
        ("Holm denies that he signed the lease on 3 May 2021.", "negated"),
        ("Kroll alleges that Holm forged the lease on 3 May 2021.", "possible"),
        ("Holm will sign the lease on 3 May 2025.", "planned"),
        ("On 3 May 2021 Holm denied taking the money.", "asserted"),
    ],
)
def test_plans_denials_and_allegations_are_marked(text, factuality):
    assert [fact.factuality for fact in facts(text, WEDNESDAY)] == [factuality]


THREAD = """\
From: Ann Doe <ann.doe@example.org>
To: Bob Roe <bob@example.org>
Date: Fri, 2 Feb 2024 09:30:00 +0000
Subject: Re: Survey

I signed the lease yesterday.

-----Original Message-----
From: Roe, Bob
Sent: Monday, January 29, 2024 4:00 PM
To: Doe, Ann
Subject: Survey

> The surveyor from the county office visited the old mill by the
> river on 24 January and found the roof to be sound.
"""


def test_a_thread_has_a_row_for_each_message_and_tidy_words():
    assert [(f.kind, f.when.value[:10], f.text, f.who) for f in facts(THREAD)] == [
        (
            "event",
            "2024-01-24",
            "The surveyor from the county office visited the old mill by the river on 24 January "
            "and found the roof to be sound.",
            [],
        ),
        ("document", "2024-01-29", "Bob Roe to Ann Doe: Survey", ["Bob Roe", "Ann Doe"]),
        ("event", "2024-02-01", "I signed the lease yesterday.", ["Ann Doe"]),
        ("document", "2024-02-02", "Ann Doe to Bob Roe: Re: Survey", ["Ann Doe", "Bob Roe"]),
    ]


def test_each_line_of_a_log_or_table_is_a_row_of_its_own():
    log = "Timeline\n\n2023-05-04 09:12 Disk alert\n2023-05-04 09:40 Failover to the replica\n"
    assert [fact.text[17:] for fact in facts(log)] == ["Disk alert", "Failover to the replica"]


def test_pronouns_and_short_names_are_resolved_only_where_sure():
    text = "Edwin Marsh opened a shop in 1840. Marsh sold it in 1850. He died in 1880."
    assert [fact.who for fact in facts(text)] == [["Edwin Marsh"]] * 3
    text = "The feud was old. In 1840 Edwin Marsh sued Henry Platt. He died in 1880."
    assert facts(text)[-1].who == []


def test_a_very_long_sentence_is_quoted_by_the_clause():
    filler = "the parties shall each bear their own costs of and incidental to these proceedings; "
    [fact] = [f for f in facts(f"{filler * 4}Holm paid on 3 May 2021; {filler * 4}") if f.when]
    assert fact.text == "Holm paid on 3 May 2021"


@pytest.mark.parametrize("model", ["hybrid", "c-tlm"])
def test_in_full_detail_every_event_is_cited_once(model):
    text = THREAD + (Path(__file__).parents[1] / "http/article.txt").read_text("utf-8")
    cited = [
        c.event for f in facts(text, detail="all", model=model) for c in f.citations if c.event
    ]
    events = timeloom.timeline(text, model=model).events
    assert sorted((e.start, e.end) for e in cited) == sorted((e.start, e.end) for e in events)
    assert len(facts(text, model=model)) < len(events)


def test_given_events_are_cited_in_the_callers_unit_even_in_a_header():
    text = "Subject: 😀 Sale\nFrom: Ann Doe\n\nWe sold it."
    given = [{"id": "a", "start": 12, "end": 16}, {"id": "b", "start": 35, "end": 39}]
    document = {"text": text, "events": given}
    found = timeloom.chronology([document], detail="all", offset_unit="utf16").facts
    cited = [(c.event.start, c.event.end) for f in found for c in f.citations if c.event]
    assert sorted(cited) == [(12, 16), (35, 39)]


@pytest.mark.parametrize("text", ["", " \n", "😀", "2020", "due", "(2020)", "From: a@b.c\n"])
def test_next_to_nothing_gives_no_events(text):
    assert [fact for fact in facts(text) if fact.kind != "document"] == []


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("The lease runs until 2030.", "until 2030"),
        ("The lease runs for five years from 1 July 2022.", "between 1 Jul 2022 and 1 Jul 2027"),
        ("From in or about 2015 until at least 2018, Holm ran the fund.", "about 2015 – 2018"),
        ("Holm ran it from 1 May 2020 up to and including 9 June 2021.", "1 May 2020 – 9 Jun 2021"),
        (
            "The term is five years commencing on 1 May 2020 and ending on 30 April 2025.",
            "1 May 2020 – 30 Apr 2025",
        ),
        ("Holm signed the deed no earlier than 4 May 2021.", "not before 4 May 2021"),
        ("The strike extended from 1 March 2021 to 9 March 2021.", "1 Mar 2021 – 9 Mar 2021"),
        ("Our rights arise under the 2019 agreement.", "2019"),
    ],
)
def test_a_calendar_date_is_owed_a_row_whatever_its_worth(text, label):
    assert [fact.label for fact in facts(text, WEDNESDAY)] == [label]


def test_a_logs_terse_verbs_are_deeds_and_no_plans(tmp_path):
    log = tmp_path / "log.md"
    entries = ("09:12\n\nRestart the database server.", "09:40\n\nThe service recovered.")
    log.write_text("# Outage\n\n## 2023-05-04\n\n" + "".join(f"### {e}\n\n" for e in entries))
    assert [fact.factuality for fact in timeloom.chronology([log]).facts] == ["asserted"] * 2


def test_a_footnotes_number_is_not_quoted():
    text = "The court gave its reasons.2 Thus, Holm paid the fine on 3 May 2021."
    assert facts(text)[-1].text == "Thus, Holm paid the fine on 3 May 2021."


def test_a_row_that_ends_in_a_colon_goes_on_to_what_it_introduces():
    [fact] = facts("On 3 May 2021 the auditor found one fault:\n\nThe ledger has no totals.")
    assert fact.text.endswith("one fault: The ledger has no totals.")


def test_a_speech_pasted_under_its_date_lends_that_day_to_nothing_long_past():
    filler = "The valley depends on its orchards, and they depend on the river. " * 25
    text = (
        "From: Ann Doe <ann@example.com>\nTo: Bob Roe <bob@example.com>\n"
        "Date: Fri, 15 Mar 2024 09:00:00 +0000\nSubject: Two speeches\n\n"
        f"4 March 2024\n\n{filler}\n\nOur founder graduated in law and joined the water board.\n\n"
        f"11 March 2024\n\n{filler}"
    )
    assert "entry" in {segment.kind for segment in timeloom.recognize(text).segments}
    facts = timeloom.chronology([{"id": "mail", "text": text}], detail="all").facts
    assert {fact.when and fact.when.value for fact in facts if "founder" in fact.text} == {None}


def test_a_row_of_the_example_cites_no_words_twice_and_names_a_party_once():
    facts = timeloom.chronology([Path(__file__).parents[2] / "examples/matter"]).facts
    for fact in facts:
        places = [(cited.document, cited.start, cited.end) for cited in fact.citations]
        assert len(set(places)) == len(places)
    assert facts[0].who == ["Kestrel Refrigeration Ltd", "Marlow Bakery Ltd"]


def test_a_file_whose_lines_end_in_carriage_returns_has_the_same_rows(tmp_path):
    clean = Path(__file__).parents[2] / "examples/matter/agreement.txt"
    (saved := tmp_path / clean.name).write_bytes(clean.read_bytes().replace(b"\n", b"\r"))
    assert timeloom.chronology([saved]).facts == timeloom.chronology([clean]).facts


def test_a_term_has_a_row_for_its_start_and_one_for_its_end():
    found = facts("The term is five years commencing on 1 May 2020.", WEDNESDAY)
    assert values(found) == ["2020-05-01", "2025-05-01"]


def test_a_window_bounds_a_noun():
    [fact] = facts("She has had chest pain for the past three days.", WEDNESDAY)
    assert fact.label == "between 10 Mar 2024 and 13 Mar 2024"


def test_each_item_of_a_history_has_its_row():
    found = facts("PSH: appendectomy 2009, CABG 3/2015, knee replacement 2019.", WEDNESDAY)
    assert [(fact.label, fact.text) for fact in found] == [
        ("2009", "PSH: appendectomy 2009"),
        ("Mar 2015", "CABG 3/2015"),
        ("2019", "knee replacement 2019"),
    ]


def test_a_letter_is_not_dated_from_its_subject_nor_told_on_past_its_day():
    letter = (
        "8 March 2024\n\nDear Sirs,\n\nRe: Lease dated 1 July 2019\n\n"
        "We refer to your letter of 20 February. Holm moved in on 15 July 2019. The roof leaked "
        "in 2020, 2021 and 2022. You served notice on 23 January 2024. It did not reach us until "
        "12 January."
    )
    found = values(facts(letter, None))
    assert {"2024-02-20", "2024-01-12"} <= set(found)
    assert not {"2019-02-20", "2020-02-20", "2025-01-12"} & set(found)


def test_the_fields_of_a_note_are_rows_apart():
    note = "Meds: metformin 1000 mg twice daily, lisinopril 20 mg daily, furosemide 40 mg\n"
    [fact] = [f for f in facts(note + "Social: quit smoking in 2010", WEDNESDAY) if f.when]
    assert (fact.text, fact.factuality) == ("Social: quit smoking in 2010", "asserted")


def test_a_cancelling_is_no_denial():
    [fact] = facts("The supplier cancelled the order yesterday.", WEDNESDAY)
    assert (fact.label, fact.factuality) == ("12 Mar 2024", "asserted")


def test_a_summary_with_no_day_of_writing_keeps_to_its_year():
    summary = (
        "He underwent a Hartmann's procedure on 2/21/2024. The drain was removed on POD 4. "
        "Staples to be removed on 3/6. Hold warfarin until 3/1."
    )
    labels = [fact.label for fact in facts(summary, None)]
    assert labels == ["21 Feb 2024", "25 Feb 2024", "until 1 Mar 2024", "6 Mar 2024"]


def test_a_day_after_an_undated_operation_is_labelled_in_words():
    [fact] = facts("The drain was removed on POD 4.", None)
    assert fact.label == "4 days after surgery"


@pytest.mark.parametrize(
    "text", ["He was not in Odense on Tuesday.", "It left Monday, not Tuesday."]
)
def test_a_date_may_be_denied_with_no_event(text):
    last = facts(text, WEDNESDAY)[-1]
    assert (last.label, last.factuality) == ("12 Mar 2024", "negated")


def test_business_days_are_not_labelled_as_days():
    [fact] = facts("Holm paid on the second business day after posting.", WEDNESDAY)
    assert fact.label == "2 business days after posting"


def test_the_earlier_of_two_dates_is_not_both():
    text = "Closing shall occur on the earlier of 30 June 2024 and 10 days after approval."
    assert "2024-06-20" not in values(facts(text, WEDNESDAY))
