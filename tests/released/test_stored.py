"""What release 0.1.0 trained still opens, and gives the replies that 0.1.0 gave.

The folders and `replies.json` were written by that release. Never make them again with a later one.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from timeloom_core.analysis.english import EnglishAnalyser
from timeloom_core.wire.recognize import RecognizeRequest
from timeloom_timex.ptime.candidates import Role
from timeloom_timex.ptime.training import train_set
from timeloom_timex.recognizer import Recognizer

HERE = Path(__file__).parent
GAVE = json.loads((HERE / "replies.json").read_text())
TEXT = GAVE["text"]
# The models folder is read once in a process.
PLACE = """import sys, timeloom
reply = timeloom.timeline(sys.argv[1], reference_time=sys.argv[2], model="old-c-tlm")
print(reply.model_dump_json())
"""


def found(folder, name):
    request = RecognizeRequest(text=TEXT, reference_time=GAVE["reference_time"], patterns=name)
    fields = {"start", "end", "text", "type", "value", "pattern"}
    timexes = Recognizer(folder).recognize(request).timexes
    return [timex.model_dump(mode="json", include=fields) for timex in timexes]


@pytest.mark.parametrize("name", GAVE["sets"])
def test_a_stored_pattern_set_finds_what_it_found(name):
    assert found(HERE / "sets", name) == GAVE["sets"][name]


def test_the_poster_learns_what_it_learned(tmp_path):
    sources = {Role.MAIN: [HERE / "sentences.marked"]}
    train_set(sources, tmp_path / "new", "poster", EnglishAnalyser.load(), rho=1)
    assert found(tmp_path, "new") == GAVE["sets"]["old-poster"]


def test_a_stored_direct_model_places_events_where_it_did():
    command = [sys.executable, "-c", PLACE, TEXT, GAVE["reference_time"]]
    environment = os.environ | {"TIMELOOM_MODELS_DIR": str(HERE / "models")}
    reply = json.loads(subprocess.check_output(command, env=environment))
    assert {event["text"]: list(event["interval"].values()) for event in reply["events"]} == {
        word: pytest.approx(interval, abs=1e-3) for word, interval in GAVE["intervals"].items()
    }
