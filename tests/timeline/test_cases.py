"""The dating cases: each stands for a kind of fault."""

import json
from datetime import datetime, timedelta
from pathlib import Path

import pytest

LINES = (Path(__file__).parents[1] / "cases/dating.jsonl").read_text("utf-8").splitlines()
CASES = [case for case in map(json.loads, LINES) if "facts" not in case]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(build, case):
    text = case["text"]
    timeline = build(text, reference_time=case["reference_time"], **case["options"])
    by_start = {event.start: event for event in timeline.events}

    def event(word):
        return by_start[text.index(word)]

    for word, value in case.get("dates", {}).items():
        assert event(word).when.value.startswith(value)
    for word, day in case.get("by", {}).items():
        end = datetime.fromisoformat(event(word).when.begin.ends_before)
        assert (end - timedelta(seconds=1)).date().isoformat() == day
    for word in case.get("undated", []):
        found = by_start.get(text.index(word))
        assert not (found and found.when and found.when.value)
    for first, second in case.get("before", []):
        assert event(first).interval.start < event(second).interval.start
