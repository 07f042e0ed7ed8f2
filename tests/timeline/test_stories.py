import json
from pathlib import Path

import pytest

from tests.timeline.support import by_word

CASES = Path(__file__).parents[1] / "cases/stories.jsonl"


@pytest.fixture(scope="module")
def stories(build):
    cases = map(json.loads, CASES.read_text("utf-8").splitlines())
    return [(c, by_word(build(c["text"], reference_time=c["reference_time"]))) for c in cases]


def test_nine_pairs_in_ten_are_in_order(stories):
    outcomes = [
        a in events and b in events and events[a].interval.start < events[b].interval.start
        for story, events in stories
        for a, b in story["before"]
    ]
    assert sum(outcomes) >= 0.9 * len(outcomes)


def test_most_dates_are_right(stories):
    outcomes = [
        bool(word in events and (when := events[word].when) and (when.value or "").startswith(date))
        for story, events in stories
        for word, date in story["dates"].items()
    ]
    assert sum(outcomes) >= 0.85 * len(outcomes)
