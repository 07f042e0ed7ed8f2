"""Skipping text is only a saving: it must change no result."""

import os
import random
from pathlib import Path

import pytest

from tests.ptime.marking import GENERAL
from timeloom_core.timeml.corpus import read_split
from timeloom_timex.ptime.annotations import read_annotations
from timeloom_timex.ptime.library import Library
from timeloom_timex.ptime.text import Text

SENTENCES = [each.text for each in read_annotations(Path(__file__).parents[2] / "data" / "timexes")]


def differing(patterns, texts, rho=None):
    extractor = patterns.extractor(rho)
    return [
        text
        for text in texts
        for prepared in [Text.of(text)]
        if extractor.extract(text) != extractor.match(prepared, patterns.typer.type(prepared))
    ]


@pytest.mark.parametrize(("name", "rho"), [("general", None), ("general", 1), ("narrative", 0.5)])
def test_the_scan_changes_nothing_in_sentences(name, rho):
    assert differing(Library(None, None).get(name), SENTENCES, rho) == []


def test_the_scan_changes_nothing_in_shuffled_words():
    rng = random.Random(0)
    words = " ".join(SENTENCES).split()
    gaps = [" "] * 12 + ["", "-", "  ", "\n", "\n\n", "\t", ", "]
    texts = ["".join(w + rng.choice(gaps) for w in rng.choices(words, k=30)) for _ in range(500)]
    assert differing(GENERAL, texts) == []


@pytest.mark.skipif("TIMELOOM_CORPORA" not in os.environ, reason="needs TIMELOOM_CORPORA")
def test_the_scan_changes_nothing_in_timebank():
    documents = read_split(Path(os.environ["TIMELOOM_CORPORA"]), "te3-timex-train")
    assert differing(GENERAL, [document.text for document in documents]) == []


def test_common_words_are_skipped_though_some_times_hold_them():
    extractor = GENERAL.extractor()
    assert (
        extractor._scan.regions(Text.of("She went to the door in the dark, and left a key.")) == []
    )
    assert [found.pattern for found in extractor.extract("Come at ten to noon.")] == [["CLOCK"]]


def test_a_mark_after_a_plain_word_starts_no_region():
    scan = GENERAL.extractor()._scan
    assert scan.regions(Text.of("He spoke, yesterday")) == [(10, ["yesterday"])]
