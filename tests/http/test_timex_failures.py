"""A real timeline service while its timex service is late, killed, stalled or talking nonsense."""

import json
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from tests.http.support import FRIDAY, client, eventually, impostor, ok, refused
from timeloom.servers import LOOPBACK, free_port, launched
from timeloom_core.http.addresses import url_of


@pytest.fixture(scope="module")
def timex_port():
    return free_port()


@pytest.fixture(scope="module")
def timeline(timex_port):
    settings = {
        "TIMELOOM_TIMEX_URL": url_of(LOOPBACK, timex_port),
        "TIMELOOM_TIMEX_TIMEOUT_SECONDS": "2",
        "TIMELOOM_MAX_QUEUED_CHARACTERS": "2000",
    }
    with launched("timeline", free_port(), settings) as server, client(server.url) as connected:
        server.wait_until_loaded()
        yield connected


@contextmanager
def real_timex(port, timeline):
    with launched("timex", port, {}) as server:
        server.wait_until_loaded()
        eventually(lambda: timeline.get("/ready").status_code == 200)
        yield server.process


def is_dated(response):
    return [timex["value"] for timex in ok(response)["timexes"]] == ["2024-03-08"]


def answer(**changes):
    timex = {"id": "t1", "start": 16, "end": 22, "text": "Friday", "type": "DATE"} | changes
    return json.dumps({"results": [{"result": {"timexes": [timex]}, "error": None}]}).encode()


def test_started_late_then_killed_under_load(timeline, timex_port):
    response = timeline.post("/timeline", json=FRIDAY)
    assert "TIMELOOM_TIMEX_URL" in refused(response, 503)
    assert response.headers["retry-after"]
    assert ok(timeline.get("/health"))
    assert ok(timeline.post("/timeline", json=FRIDAY | {"timexes": []}))["events"]

    under_load = threading.Event()

    def post_until_refused(_):
        while (response := timeline.post("/timeline", json=FRIDAY)).status_code == 200:
            assert is_dated(response)
            under_load.set()
        return response.status_code

    with real_timex(timex_port, timeline) as process, ThreadPoolExecutor() as pool:
        statuses = pool.map(post_until_refused, range(3))
        was_serving = under_load.wait(60)
        process.kill()
        assert was_serving
        assert set(statuses) == {503}
    assert "timex" in refused(timeline.get("/ready"), 503)


def test_stalled_then_recovered(timeline, timex_port):
    with real_timex(timex_port, timeline) as process, ThreadPoolExecutor(7) as pool:
        process.send_signal(signal.SIGSTOP)
        try:
            ready = pool.submit(timeline.get, "/ready")
            replies = list(pool.map(lambda _: timeline.post("/timeline", json=FRIDAY), range(6)))
            assert "did not answer" in refused(ready.result(), 503)
        finally:
            process.send_signal(signal.SIGCONT)
        # The queue holds four short requests, and sheds the others.
        assert {reply.status_code for reply in replies} == {429, 504}
        eventually(lambda: timeline.get("/ready").status_code == 200)
        assert is_dated(timeline.post("/timeline", json=FRIDAY))


@pytest.mark.parametrize(
    ("status", "body"),
    [
        (200, b"<html>Welcome</html>"),
        (200, b'{"results": []}'),
        (200, b'{"results": [{"result": null, "error": null}]}'),
        (200, answer(end=2000)),
        (200, answer(text="Monday")),
        (200, answer(id="t0")),
        (200, answer(value="2024", bounds={"begins_at": "soon", "ends_before": "later"})),
        (302, b""),
        (404, b"Not found"),
        (500, b"Traceback"),
    ],
    ids=lambda value: str(value)[-40:],
)
def test_nonsense_never_becomes_a_timeline(timeline, timex_port, status, body):
    with impostor(status, body, timex_port):
        assert refused(timeline.post("/timeline", json=FRIDAY), 502)
        assert refused(timeline.post("/timeline/batch", json={"documents": [FRIDAY]}), 502)
        assert refused(timeline.get("/ready"), 503)


def test_fields_that_a_newer_timex_service_adds_are_ignored(timeline, timex_port):
    with impostor(200, answer(value="2024-03-08", confidence=0.9), timex_port):
        assert is_dated(timeline.post("/timeline", json=FRIDAY))


@pytest.mark.parametrize("status", [429, 503])
def test_retries_are_bounded(timeline, timex_port, status):
    with impostor(status, b"Busy", timex_port) as busy:
        assert refused(timeline.post("/timeline", json=FRIDAY), status)
    assert len(busy.asked) == 3
