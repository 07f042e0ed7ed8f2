"""What an operator sees of services with default settings: probes, metrics, logs and docs."""

import re

import httpx
import pytest

from tests.http.support import ARTICLE, FRIDAY, eventually, log_entries, metric, ok


def test_probes_and_info(endpoint):
    service, route = endpoint
    assert ok(service.get("/health")) == {"status": "ok"}
    assert ok(service.get("/ready")) == {"status": "ready"}
    info = ok(service.get("/info"))
    assert info["limits"]["max_characters"] == (5_000_000 if route == "/recognize" else 1_000_000)
    assert {"general", "hybrid"} & {model["name"] for model in info["models"]}


def test_metrics_count_requests_and_time_stages(timeline):
    series = [
        ("timeloom_requests_total", {"route": "/timeline", "status": "200"}),
        ("timeloom_stage_seconds_count", {"stage": "queue"}),
        ("timeloom_stage_seconds_count", {"stage": "timex_service"}),
        ("timeloom_stage_seconds_count", {"stage": "serialise"}),
    ]
    before = [metric(timeline, name, **labels) for name, labels in series]
    ok(timeline.post("/timeline", json=FRIDAY))
    assert [metric(timeline, name, **labels) - 1 for name, labels in series] == before


def test_the_request_id_follows_the_call_and_the_text_is_never_logged(timeline, service_log):
    request = {"text": "Marzipan resigned on Friday.", "id": "Marzipan"}
    timeline.get("/Marzipan", params={"q": "Marzipan"})
    timeline.post("/timeline", json=request | {"model": "Marzipan"})
    response = timeline.post("/timeline", json=request, headers={"X-Request-ID": "trace-17"})
    assert response.headers["x-request-id"] == "trace-17"

    eventually(lambda: len(log_entries(service_log, "trace-17")) == 2)
    routes = {entry["service"]: entry["route"] for entry in log_entries(service_log, "trace-17")}
    assert routes == {"timex": "/recognize/batch", "timeline": "/timeline"}
    assert "Marzipan" not in service_log.read_text() + timeline.get("/metrics").text


def test_an_unsafe_request_id_is_replaced(timex):
    response = timex.get("/health", headers={"X-Request-ID": '"}, {"forged": true'})
    assert re.fullmatch("[0-9a-f]{16}", response.headers["x-request-id"])


def test_a_caller_that_hangs_up_is_let_go(timeline, service_log):
    with pytest.raises(httpx.ReadTimeout):
        timeline.post(
            "/timeline",
            json={"text": ARTICLE * 1000},
            headers={"X-Request-ID": "impatient"},
            timeout=httpx.Timeout(60, read=0.1),
        )
    [entry] = eventually(
        lambda: [e for e in log_entries(service_log, "impatient") if e["service"] == "timeline"]
    )
    assert entry["status"] == 499


def test_cors_is_off(timex):
    response = timex.post("/recognize", json=FRIDAY, headers={"Origin": "https://example.org"})
    assert "access-control-allow-origin" not in response.headers


def test_docs_need_no_internet(endpoint):
    service, _ = endpoint
    page = service.get("/docs").text
    assets = re.findall(r'(?:src|href)="([^"]+)"', page)
    assert "://" not in page
    assert [service.get(f"/{asset}").status_code for asset in assets] == [200] * 3
