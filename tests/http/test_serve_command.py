"""`timeloom serve`: starting, refusing to start, several workers, and stopping."""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.http.support import ARTICLE, FRIDAY, client, eventually, metric, ok
from timeloom.servers import LOOPBACK, free_port, launched
from timeloom_core.http.addresses import listen

SERVE = [sys.executable, "-m", "timeloom", "serve", "--timex-port=0", "--timeline-port=0"]


def last_words(*arguments, **settings):
    """The one line with which a start fails."""
    ended = subprocess.run(
        [*SERVE, *arguments], env=os.environ | settings, capture_output=True, text=True, timeout=180
    )
    assert (ended.returncode, ended.stdout) == (1, "")
    [line] = ended.stderr.splitlines()
    return line


def test_sigterm_finishes_the_request_in_flight_and_stops_both():
    with (
        subprocess.Popen(SERVE, stdout=subprocess.PIPE, text=True) as process,
        ThreadPoolExecutor() as pool,
    ):
        try:
            urls = [re.search(r"http://\S+", process.stdout.readline())[0] for _ in range(2)]
            with client(urls[1]) as timeline:
                in_flight = pool.submit(timeline.post, "/timeline", json={"text": ARTICLE * 50})
                eventually(lambda: metric(timeline, "timeloom_characters_total"))
                process.terminate()
                assert ok(in_flight.result())["events"]
        finally:
            process.terminate()
    assert process.returncode == 0
    for url in urls:
        assert url.startswith("http://127.0.0.1:")
        with pytest.raises(httpx.ConnectError), client(url) as stopped:
            stopped.get("/health")


def test_metrics_add_up_over_workers_and_a_service_ends_with_its_parent():
    with launched("timex", free_port(), {"TIMELOOM_WORKERS": "2"}) as server:
        server.wait_until_loaded()
        with client(server.url, headers={"Connection": "close"}) as timex:

            def counted():
                return metric(timex, "timeloom_requests_total", route="/recognize")

            with ThreadPoolExecutor(8) as pool:
                list(pool.map(lambda _: ok(timex.post("/recognize", json=FRIDAY)), range(40)))
            eventually(lambda: counted() == 40)
            assert {counted() for _ in range(8)} == {40}
        server.process.stdin.close()
        assert server.process.wait(120) == 0


def test_a_busy_port_stops_the_start():
    with listen(LOOPBACK, 0) as taken:
        port = taken.getsockname()[1]
        assert f"{port}: Address already in use" in last_words(f"--timeline-port={port}")


@pytest.mark.parametrize(
    ("variable", "value", "named"),
    [
        ("TIMELOOM_MAX_DOCUMENTS", "many", "TIMELOOM_MAX_DOCUMENTS"),
        ("TIMELOOM_API_KEY", "", "TIMELOOM_API_KEY"),
        ("TIMELOOM_APIKEY", "secret", "Did you mean TIMELOOM_API_KEY?"),
    ],
)
def test_a_bad_setting_stops_the_start(variable, value, named):
    assert named in last_words(**{variable: value})


@pytest.mark.parametrize(
    ("arguments", "kind", "format", "cause"),
    [
        (["timex"], "ptime", 99, "Upgrade Timeloom"),
        (["timex", "--workers=2"], "ptime", 1, "mine"),
        (["timeline"], "c-tlm", 1, "mine"),
    ],
    ids=["too new", "missing, with workers", "missing"],
)
def test_a_bad_model_stops_the_start(tmp_path, arguments, kind, format, cause):
    manifest = {"name": "mine", "kind": kind, "format": format}
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "manifest.json").write_text(
        json.dumps(manifest | {"data": [], "settings": {}, "scores": {}})
    )
    folder = "TIMELOOM_PATTERNS_DIR" if kind == "ptime" else "TIMELOOM_MODELS_DIR"
    assert cause in last_words(*arguments, **{folder: str(tmp_path)})
