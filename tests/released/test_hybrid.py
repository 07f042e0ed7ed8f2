"""The hybrid model that 0.1.0 shipped, which is too large to keep twice, taken from git."""

import io
import subprocess
import tarfile
from pathlib import Path

import pytest

from timeloom_core.wire.timeline import TimelineRequest
from timeloom_timeline.assembly.assembler import Assembler
from timeloom_timeline.assembly.builder import TimelineBuilder
from timeloom_timex.recognizer import Recognizer

RELEASED = "4865118:services/timeloom_timeline/models/hybrid"


def test_a_hybrid_of_format_1_gives_dated_timelines(tmp_path):
    packed = subprocess.run(
        ["git", "archive", RELEASED], cwd=Path(__file__).parents[2], capture_output=True
    )
    if packed.returncode:
        pytest.skip("needs the repository's history")
    with tarfile.open(fileobj=io.BytesIO(packed.stdout)) as files:
        files.extractall(tmp_path / "old", filter="data")
    text = "She resigned on Friday, after the board rejected her plan."
    request = TimelineRequest(text=text, reference_time="2024-03-13", model="old")
    rejected, resigned = TimelineBuilder(Recognizer(), Assembler(tmp_path)).build(request).events
    assert (resigned.text, resigned.when.value) == ("resigned", "2024-03-08")
    assert (rejected.when.value, rejected.when.end.ends_before) == (None, "2024-03-09T00:00:00")
