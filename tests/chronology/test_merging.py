"""Which statements become one fact, and what is flagged, with the shipped models."""

from random import Random

import numpy as np
import pytest

import timeloom
from timeloom.matter import account
from timeloom_core.wire.timeline import TimelineRequest
from timeloom_timeline.chronology.merging import merge, settle
from timeloom_timeline.chronology.merging.linkage import clusters

LEASE = "Ann Doe signed the warehouse lease with Harbour Estates"
MESSAGE = """From: Ann Doe <ann@example.com>
Sent: Tuesday, March 5, 2024 {hour}:14 AM
To: Bob Roe <bob@example.com>
Subject: Survey

The surveyor inspected the roof of the warehouse on 1 March 2024.
"""


def facts(*texts, **options):
    """Each text may come with its day of writing."""
    pairs = (text if isinstance(text, tuple) else (text, None) for text in texts)
    documents = [
        {"id": f"d{n:02}", "text": text, "reference_time": written}
        for n, (text, written) in enumerate(pairs)
    ]
    return timeloom.chronology(documents, **options).facts


def about(word, found):
    return [fact for fact in found if word in fact.text and fact.kind != "document"]


def flags(found):
    return [conflict.kind for fact in found for conflict in fact.conflicts]


@pytest.mark.parametrize(
    ("other", "value"),
    [
        (f"{LEASE} on 4 March 2024.", "2024-03-04"),
        (f"{LEASE} in March 2024.", "2024-03-04"),
        ("The warehouse lease with Harbour Estates was signed by Ann Doe in 2024.", "2024-03-04"),
        ("On March 4, 2024, Ms Doe signed Harbour Estates' lease for the warehouse.", "2024-03-04"),
    ],
)
def test_mentions_of_one_event_are_one_fact_with_the_most_exact_date(other, value):
    (fact,) = facts(other, f"{LEASE} on 4 March 2024.")
    assert (fact.when.value, fact.conflicts) == (value, [])
    assert {cited.document for cited in fact.citations} == {"d00", "d01"}


@pytest.mark.parametrize(
    "texts",
    [
        ["Ann Doe resigned on 4 March 2024.", "Bob Roe resigned on 4 March 2024."],
        ["Ann Doe resigned on 4 March 2024.", "Ann Poe resigned on 6 March 2024."],
        ["Acme paid invoice 1041 on 4 March 2024.", "Acme paid invoice 1042 on 4 March 2024."],
        ["Acme paid the rent on 1 March 2024.", "Acme paid the rent on 1 April 2024."],
        ["The audit committee met on 4 March 2024.", "The audit committee met on 9 May 2024."],
        [f"{LEASE} on 4 March 2023.", f"{LEASE} again on 4 March 2024."],
        ["The boiler leaked on 4 March 2024.", "The tank leaked on 4 March 2024."],
        ["Ann Doe sold the barn on 4 March 2024.", "Ann Doe sold the mill on 6 March 2024."],
        ["Acme sued Brill on 4 March 2024.", "Brill sued Acme on 4 March 2024."],
        ["The first tanker sank on 4 March 2024.", "The second tanker sank on 4 March 2024."],
        ["Acme ordered the pump on 4 March 2024.", "Acme sold the pump on 4 March 2024."],
        ["Ann Doe was born in Cork in 1950.", "Ann Doe died in Cork in 1999."],
        [f"{LEASE} on 4 March 2024.", f"{LEASE} on 6 May 2024.".replace("signed", "terminated")],
        ["Ann Doe called Bob Roe on 4 March 2024.", "Ann Doe called Bob Roe on 6 March 2024."],
        ["Ann Doe received insulin on 4 May 2024.", "Ann Doe received insulin on 5 May 2024."],
        [
            "Acme installed the cold room on 4 March 2024.",
            "We inspected the cold room on 9 March 2024.",
        ],
        ["The boiler failed on 4 March 2021.", "The boiler failed on 9 October 2024."],
        [f"Harbour Estates flooded the warehouse basement on {n} May 2024." for n in (2, 11, 23)],
        [("Acme restarted the Leeds furnace yesterday.", f"2024-03-{n}") for n in (12, 20)],
    ],
)
def test_like_events_stay_apart(texts):
    found = facts(*texts)
    assert (len(found), flags(found)) == (len(texts), [])


@pytest.mark.parametrize(
    "texts",
    [
        [
            "Our engineer inspected the boiler on 4 March 2024.",
            "Bob Roe inspected the boiler on 4 March 2024.",
        ],
        ["Ann Doe (4 March 1950 - 9 May 1999) was a painter.\n\nDoe was born on 4 March 1950."],
    ],
)
def test_a_row_told_twice_is_one(texts):
    assert sum(fact.when.value.endswith("03-04") for fact in facts(*texts) if fact.when) == 1


def test_an_undated_mention_does_not_tie_a_series_together():
    met = "The Harbour Estates audit committee met in Leeds"
    found = facts(f"{met} on 4 March 2024.", f"{met}.", f"{met} on 8 April 2024.")
    assert [fact.when.value for fact in found if fact.when] == ["2024-03-04", "2024-04-08"]


def test_like_items_of_one_message_are_each_a_row():
    second = "The surveyor inspected the drains of the warehouse on 1 March 2024.\n"
    assert len(about("inspected", facts(MESSAGE.format(hour=9) + second))) == 2


def test_notices_that_differ_only_at_the_end_are_each_a_row():
    hours = " and ".join(f"the {place} office is shut" for place in ("Leeds", "Cork", "Hull") * 3)
    notices = (f"On 9 March 2024 {hours} to repair the {part}.\n\n" for part in ("lift", "boiler"))
    found = facts(MESSAGE.format(hour=9) + "\n" + "".join(notices))
    assert sum(fact.when.value == "2024-03-09" for fact in found if fact.when) == 2


def test_a_quoted_message_is_one_source():
    replies = [
        f"Noted, number {n}.\n\n-----Original Message-----\n{MESSAGE.format(hour=9 + n % 2)}"
        for n in range(20)
    ]
    found = facts(*replies)
    assert [len(fact.citations) for fact in found] == [20, 20]
    assert sorted(fact.kind for fact in found) == ["document", "event"]


def test_copies_do_not_outvote_two_other_sources():
    texts = [f"{LEASE} on 4 March 2024."] * 20
    texts += [f"{LEASE} on 6 March 2024.", "On 6 March 2024 Ann Doe signed the lease."]
    statements = [account(TimelineRequest(id="a", text=text)).statements[0] for text in texts]
    assert statements[settle(statements).dated_by].citation.value == "2024-03-06"


def test_an_hourly_alert_is_a_message_each_time():
    alert = "From: ops@example.com\nDate: 5 Mar 2024 {}:00 +0100\nSubject: Disk\n\nIt failed."
    found = facts(*map(alert.format, (10, 11, 11)))
    assert [len(fact.citations) for fact in found if fact.kind == "document"] == [1, 2]


def test_messages_of_two_days_are_two():
    first = MESSAGE.format(hour=9)
    found = facts(first, first.replace("Tuesday, March 5", "Tuesday, March 12"))
    assert sum(fact.kind == "document" for fact in found) == 2


@pytest.mark.parametrize(
    "other",
    [
        f"{LEASE} on 6 March 2024.",
        f"{LEASE} in April 2024.",
        "The warehouse lease with Harbour Estates was signed by Ann Doe on March 11, 2024.",
    ],
)
def test_dates_that_cannot_both_hold_are_kept_and_flagged(other):
    (fact,) = facts(f"{LEASE} on 4 March 2024.", other)
    (conflict,) = fact.conflicts
    assert (conflict.kind, conflict.citations) == ("date", [0, 1])
    assert "4 Mar 2024" in conflict.detail
    assert len({cited.value for cited in fact.citations}) == 2


@pytest.mark.parametrize(
    "texts",
    [
        ["The compressor failed on 6 March 2024.", "The compressor failed on 9 March 2024."],
        ["The steel was delivered on 3 May 2022.", "We delivered the steel on 5 May 2022."],
        ["Mr Roe was dismissed on 2 May 2023.", "The bank fired Bob Roe on 9 May 2023."],
        ["Acme paid invoice 1041 on 4 March 2024.", "Invoice 1041 was paid on 11 March 2024."],
    ],
)
def test_a_conflict_needs_only_the_same_act_and_party(texts):
    assert flags(facts(*texts)) == ["date"]


@pytest.mark.parametrize(
    "texts",
    [
        [
            "In 2017 Acme began negotiations with Brill to replace its auditor.",
            "Talks between Brill and Acme about replacing the auditor opened in 2016.",
        ],
        [
            "Ann Doe was appointed head of the Leeds foundry on 4 March 2024.",
            "The Leeds foundry got Ann Doe as its chief on 11 March 2024.",
        ],
        [
            "Please forward your remarks on the foundry's budget to Ida Kroll by 4 March 2024.",
            "Ida Kroll needs your remarks on the foundry's budget by 8 March 2024.",
        ],
    ],
)
def test_a_conflict_may_be_in_other_words(texts):
    assert flags(facts(*texts)) == ["date"]


@pytest.mark.parametrize(
    "denial",
    [
        "Ann Doe never signed the warehouse lease with Harbour Estates.",
        "Ann Doe did not sign the warehouse lease on 4 March 2024.",
        "The warehouse lease was never signed.",
        "Nobody signed the warehouse lease with Harbour Estates.",
    ],
)
def test_a_denial_is_flagged(denial):
    (fact,) = facts(f"{LEASE} on 4 March 2024.", denial)
    assert [(c.kind, c.citations) for c in fact.conflicts] == [("denial", [0, 1])]


@pytest.mark.parametrize(
    "denial",
    [
        "Bob Roe never signed the warehouse lease with Harbour Estates.",
        "Ann Doe never signed the guarantee.",
        "Ann Doe never terminated the warehouse lease with Harbour Estates.",
    ],
)
def test_a_denial_of_something_else_is_its_own_fact(denial):
    found = facts(f"{LEASE} on 4 March 2024.", denial, detail="all")
    assert not flags(found)
    assert any(fact.text == denial for fact in found)


def test_what_was_not_yet_done_denies_nothing():
    denial = "Ann Doe has not signed the warehouse lease with Harbour Estates."
    assert not flags(facts((denial, "2024-02-20"), (f"{LEASE} on 4 March 2024.", "2024-03-06")))


@pytest.mark.parametrize(
    ("date", "expected"),
    [
        ("Monday, March 5, 2024", ["weekday"]),
        ("Monday, March 5", ["weekday"]),
        ("Monday, March 6", ["weekday"]),  # as it was a year before
        ("Tuesday, March 5, 2024", []),
        ("Tuesday, March 5", []),
        ("Monday", []),
    ],
)
def test_a_weekday_must_fit_its_date(date, expected):
    assert flags(facts((f"{LEASE} on {date}.", "2024-03-20"))) == expected


def test_the_order_of_the_documents_changes_nothing_and_no_event_is_lost():
    texts = [f"{LEASE} on {n} March 2024. She then left Leeds." for n in (4, 4, 6)]
    texts += [MESSAGE.format(hour=9), MESSAGE.format(hour=10), "", "…", f"{LEASE}."]
    documents = [{"id": str(n), "text": text} for n, text in enumerate(texts)]
    first, second = (
        timeloom.chronology(Random(seed).sample(documents, len(documents)), detail="all").facts
        for seed in (0, 1)
    )
    assert first == second
    cited = [(c.document, c.event.start) for fact in first for c in fact.citations if c.event]
    events = [(d["id"], e.start) for d in documents for e in timeloom.timeline(d["text"]).events]
    assert sorted(cited) == sorted(events)


@pytest.mark.parametrize("words", [b"", b"\xff" * 37, Random(0).randbytes(4000)])
def test_an_account_with_damaged_words_loses_no_statement(words):
    whole = account(TimelineRequest(id="a", text=f"{LEASE} on 4 March 2024. She then left."))
    groups = merge([whole, whole.model_copy(update={"words": words})])
    every = [(n, index) for n in (0, 1) for index in range(len(whole.statements))]
    assert sorted(mention for group in groups for mention in group) == every


def test_one_strong_pair_does_not_join_two_clusters():
    pairs = np.array([[0, 2, 1, 0, 0, 1], [1, 3, 2, 2, 3, 3]])
    homes = clusters(4, pairs, np.array([0.9, 0.9, 0.8, 0, 0, 0]), least=0.3, doubt=0.1)
    assert homes[0] == homes[1] != homes[2] == homes[3]


def test_a_life_keeps_its_like_acts_apart():
    life = (
        "Ida Kroll was born in 1990. In 2016 she won her first title. "
        "In February, she participated in the Odense Open. She finished sixth. "
        "In 2018 she moved to Aarhus. In February, she participated in the Odense Open. "
        "She finished first. Later she participated in a strike."
    )
    found = about("Odense Open", facts(life))
    assert [(fact.label, len(fact.citations)) for fact in found] == [
        ("Feb 2016", 1),
        ("Feb 2018", 1),
    ]


def test_a_matter_with_no_full_word_is_still_merged():
    texts = ["# 5 March 2024\n\n14:29 ) for", "# 5 March 2024\n\n14:29 11-Mar to"]
    documents = [{"id": str(number), "text": text} for number, text in enumerate(texts)]
    assert [each.id for each in timeloom.chronology(documents).documents] == ["0", "1"]
