"""A word is written once, and is then both found and valued."""

from pathlib import Path

import pytest

import timeloom
from timeloom_core.english import lists
from timeloom_core.english.lexicon import entries, typed_words
from timeloom_core.english.lists import keys, listed
from timeloom_core.errors import InvalidInput
from timeloom_timex.ptime.table import TypeTable

ENGLISH = TypeTable.load("english")
# Each group of the lexicon, in a sentence that should show any of its words.
FRAMES = {
    "feasts.holiday.name": "They met on {} 2024.",
    "shorthand.short_for.frequency": "It is paid {}.",
    "shorthand.short_for.dose": "Take it {}.",
    "shorthand.short_for.ambiguous_dose": "Take 5 mg {}.",
    "shorthand.short_for.deadline": "Send it by {}.",
    "shorthand.short_for.day": "See you {}.",
    "calendar.day_name": "See you {}.",
    "calendar.day_part.mark": "They left at {}.",
    "calendar.month": "It opened on 3 {} 2021.",
    "calendar.weekday.full": "It opened on {}.",
    "calendar.plural.unit": "It took three {}.",
    "zones.zone.short": "It opens at 9:30 {}.",
    "zones.zone.long": "It opens at 9:30 {}.",
}


def has_meaning(phrase):
    return all(word.meaning or word.kind != "other" for word in typed_words(phrase))


def recognize(text):
    return timeloom.recognize(text, reference_time="2024-03-13").timexes


def test_every_word_that_can_be_found_has_a_meaning():
    words = {word for rule in ENGLISH.rule if rule.type for word in ENGLISH.words(rule.words)}
    # A zone's name is also found a word at a time, and means something only as a whole.
    of_zones = {word for name in listed("zones.zone.long") for word in name.split()}
    unknown = [word for word in words if not (has_meaning(word) or set(word.split()) <= of_zones)]
    assert unknown == []


@pytest.mark.parametrize("group", FRAMES)
def test_every_word_of_a_group_is_found_and_valued(group):
    def is_read(word):
        timexes = recognize(FRAMES[group].format(word))
        is_undatable = typed_words(word)[0].means("holiday", "?")
        return any(word in timex.text and (timex.value or is_undatable) for timex in timexes)

    assert [word for word in listed(group) if not is_read(word)] == []


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("Take 5 mg qod.", "P2D"),
        ("See you 2morrow.", "2024-03-14"),
        ("Send it by EOM.", "2024-03"),
        ("It took five workdays.", "P5D"),
        ("They met on Whit Monday 2021.", "2021-05-24"),
        ("They met on Victoria Day 2021.", "2021-05-24"),
    ],
)
def test_values(text, value):
    assert [timex.value for timex in recognize(text)] == [value]


def test_a_spelling_has_one_meaning():
    first = {}
    assert [word for word in entries() if first.setdefault(word.text, word) != word] == []


def test_a_shorthand_stands_for_known_words():
    phrases = {word.meaning for word in entries() if word.kind == "short_for"}
    assert [phrase for phrase in phrases if not has_meaning(phrase)] == []


def test_every_included_list_exists():
    for path in (Path(lists.__file__).parent / "data").glob("*.toml"):
        for table in keys(path.stem):
            assert not any(word.endswith(">") for word in listed(f"{path.stem}.{table}"))


def test_a_type_file_takes_a_copy_of_a_group(tmp_path):
    path = tmp_path / "types.toml"
    path.write_text('[[rule]]\ntype = "REST"\nwords = "sabbath <calendar.weekday.full.7>"')
    assert TypeTable.load(path).rule[0].words == ["sabbath", "sunday"]
    path.write_text('[[rule]]\ntype = "REST"\nwords = "<calendar.sabbath>"')
    with pytest.raises(InvalidInput, match=r"named <calendar\.sabbath>"):
        TypeTable.load(path)
