import pytest

from timeloom_core.wire.timeline import TimelineRequest
from timeloom_timeline.assembly.builder import TimelineBuilder
from timeloom_timex.recognizer import Recognizer


@pytest.fixture(scope="session")
def build():
    builder = TimelineBuilder(Recognizer())
    return lambda text, **options: builder.build(TimelineRequest(text=text, **options))
