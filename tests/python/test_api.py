import doctest
import pickle
from datetime import date, datetime
from zoneinfo import ZoneInfo

import httpx
import pandas as pd
import pytest

import timeloom
from timeloom.api import RecognizeOptions, TimelineOptions
from timeloom_core.wire.recognize import RecognizeRequest
from timeloom_core.wire.timeline import Timeline, TimelineRequest

TEXT = "Engineers closed the bridge on Friday. It opened in 1962."


@pytest.fixture(scope="module")
def timeline():
    return timeloom.timeline(TEXT, reference_time=date(2024, 3, 13))


def test_the_example_in_the_docstring_holds():
    assert doctest.testmod(timeloom) == (0, 2)


@pytest.mark.parametrize(
    ("options", "request_type"),
    [(RecognizeOptions, RecognizeRequest), (TimelineOptions, TimelineRequest)],
)
def test_every_field_of_a_request_is_a_typed_keyword(options, request_type):
    assert {"text", *options.__annotations__} == set(request_type.model_fields)


def test_a_timeline_is_the_services_reply(timeline, services):
    request = {"text": TEXT, "reference_time": "2024-03-13"}
    reply = httpx.post(f"{services.timeline_url}/timeline", json=request, timeout=60)
    assert isinstance(timeline, Timeline)
    assert timeline.model_dump(mode="json") == reply.json()


def test_pandas_takes_the_rows(timeline):
    frame = pd.DataFrame(timeline.rows()).set_index("text")
    assert frame.loc[["opened", "closed"], "value"].tolist() == ["1962", "2024-03-08"]


def test_a_timeline_draws_itself_even_after_pickling(timeline):
    assert "8 Mar 2024" in pickle.loads(pickle.dumps(timeline))._repr_html_()
    assert "Engineers" in timeline.export("timeml")


def test_a_replys_entities_are_valid_input(timeline):
    first, last = timeline.events[0].id, timeline.events[-1].id
    pairs = [{"source": first, "target": last}]
    again = timeloom.timeline(TEXT, events=timeline.events, timexes=timeline.timexes, pairs=pairs)
    assert again.relations[0].relation == "BEFORE"


def test_a_wrong_option_is_named():
    with pytest.raises(timeloom.InvalidInput, match="refrence_time"):
        timeloom.recognize(TEXT, refrence_time="2024-03-13")


def test_half_a_character_is_bad_input():
    with pytest.raises(timeloom.InvalidInput, match="lone surrogate"):
        timeloom.timeline("She \ud83d left.")


def test_a_reference_time_brings_its_zone_and_not_only_that_days_offset():
    winter = datetime(2024, 1, 5, tzinfo=ZoneInfo("Europe/London"))
    [timex] = timeloom.recognize("It opens on 1 July 2024.", reference_time=winter).timexes
    assert timex.bounds.begins_at == "2024-07-01T00:00:00+01:00"
