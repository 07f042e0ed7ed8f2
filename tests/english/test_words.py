"""The small tests of words that both services share."""

import pytest

from timeloom_core.english.folding import plain
from timeloom_core.english.names import name_before_year
from timeloom_core.english.sentences import ends_sentence
from timeloom_core.english.verbs import is_past_form


@pytest.mark.parametrize(
    ("before", "tags", "back"),
    [
        ("the securities act of", "", 2),
        ("copyright (c)", "", 2),
        ("the Companies Act", "DT NNP NNP", 1),
        ("at Expo", "IN NNP", 1),
        ("it became law in", "", None),
        ("the spring of", "DT NN IN", None),
        ("of", "IN", None),
    ],
)
def test_a_year_in_a_name(before, tags, back):
    assert name_before_year(before.split(), tags.split()) == back


def test_past_forms():
    assert all(map(is_past_form, ["went", "withdrawn", "opened", "agreed"]))
    assert not any(map(is_past_form, ["go", "cut", "saw", "proceed", "hundred"]))


def test_an_abbreviation_ends_no_sentence():
    assert not any(map(ends_sentence, ["dept.", "sept.", "u.s.", "dr."]))
    assert all(map(ends_sentence, ["sun.", "etc.", "1990."]))


def test_plain_text():
    assert plain("\u200e1½ Hours—Ｍay’s") == "1 1/2 hours-may's"
