"""Sentences for the faults that users report of other taggers, from raw text to values."""

import json
from pathlib import Path

import pytest

from timeloom_core.wire.recognize import RecognizeRequest
from timeloom_timex.recognizer import Recognizer

FILES = [Path(__file__).parents[1] / "cases" / f"{name}.jsonl" for name in ("timexes", "phrases")]
CASES = [json.loads(line) for file in FILES for line in file.read_text("utf-8").splitlines()]


@pytest.fixture(scope="module")
def recognizer():
    return Recognizer()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(recognizer, case):
    text = case["text"]
    request = RecognizeRequest(text=text, reference_time=case["reference_time"], **case["options"])

    timexes = recognizer.recognize(request).timexes

    assert len(timexes) == len(case["expect"]), [timex.text for timex in timexes]
    position = 0
    for timex, expected in zip(timexes, case["expect"], strict=True):
        start = text.index(expected["core"], position)
        position = start + len(expected["core"])
        values = expected["value"]
        assert timex.start < position and start < timex.end
        assert timex.type == expected["type"]
        assert timex.value in (values if isinstance(values, list) else [values])
