"""Rows that need the model's heads for worth and names."""

import pytest

from tests.chronology.test_rows import WEDNESDAY, facts


@pytest.mark.parametrize(
    "text",
    [
        "Britain declared war on Germany.",
        "Orwell wrote Animal Farm.",
        "Acme Corp. fired its auditor.",
    ],
)
def test_an_important_event_needs_no_date(text):
    assert [fact.text for fact in facts(text)] == [text]


@pytest.mark.parametrize(
    "text",
    [
        "I believe this is a good idea and I agree with Bob.",
        "Sorry for the delay. I look forward to hearing from you.",
        "He said nothing much. I guess we will see.",
        "Good morning! How are you today?",
    ],
)
def test_opinions_and_courtesies_are_left_out(text):
    assert facts(text, WEDNESDAY) == []


def test_who_names_people_and_organisations_but_no_places():
    [fact] = facts("On 3 May 2021 Ida Kroll left Siemens and moved to New York.")
    assert fact.who == ["Ida Kroll", "Siemens"]


def test_a_short_name_in_brackets_stands_for_the_full_one():
    text = 'Northern Mills Ltd ("Northern") was founded in 1950. In 1960 Northern hired Ida Kroll.'
    assert [fact.who for fact in facts(text)] == [
        ["Northern Mills Ltd"],
        ["Northern Mills Ltd", "Ida Kroll"],
    ]


def test_she_stays_the_subject_of_a_life_when_others_are_only_mentioned():
    text = (
        "Ida Kroll (born 4 May 1951) is an actress. Her first film was directed by Arne Holm. "
        "It was followed by a play with Rut Berg. In 1990 she retired."
    )
    assert facts(text)[-1].who == ["Ida Kroll"]
