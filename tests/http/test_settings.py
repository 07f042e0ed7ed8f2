"""Services with an API key, CORS and small limits, on a machine that has an HTTP proxy."""

import pytest

from tests.http.support import FRIDAY, client, impostor, ok, refused
from timeloom.servers import running_services

KEY = {"Authorization": "Bearer open-sesame"}
SETTINGS = {
    "TIMELOOM_API_KEY": "open-sesame",
    "TIMELOOM_CORS_ORIGINS": "https://app.example.org, http://localhost:3000",
    "TIMELOOM_MAX_BODY_BYTES": "5000",
    "TIMELOOM_MAX_CHARACTERS": "100",
    "TIMELOOM_MAX_DOCUMENTS": "3",
    "TIMELOOM_MAX_ENTITIES": "2",
}


@pytest.fixture(scope="module")
def proxy():
    with impostor(502) as server:
        yield server


@pytest.fixture(scope="module")
def guarded(proxy):
    proxied = {"http_proxy": proxy.url, "all_proxy": proxy.url, "no_proxy": ""}
    with running_services(SETTINGS | proxied) as running:
        yield running


@pytest.fixture(params=[("timex", "/recognize"), ("timeline", "/timeline")], ids=lambda p: p[0])
def endpoint(request, guarded):
    name, route = request.param
    with client(getattr(guarded, name).url, headers=KEY) as connected:
        yield connected, route


def test_the_key_opens_both_services_and_the_proxy_sees_nothing(endpoint, proxy):
    service, route = endpoint
    assert ok(service.post(route, json=FRIDAY))["timexes"][0]["value"] == "2024-03-08"
    assert proxy.asked == []


@pytest.mark.parametrize("authorization", ["", "Bearer wrong", "Basic open-sesame"])
def test_work_and_figures_need_the_key(endpoint, authorization):
    service, route = endpoint
    headers = {"Authorization": authorization}
    for method, path in [("POST", route), ("GET", "/info"), ("GET", "/metrics")]:
        response = service.request(method, path, headers=headers)
        assert "Bearer" in refused(response, 401)
        assert response.headers["www-authenticate"] == "Bearer"


def test_probes_docs_and_the_page_need_no_key(guarded):
    paths = ["/health", "/ready", "/docs", "/openapi.json", "/", "/static/index.html"]
    with client(guarded.timeline_url) as stranger:
        assert {stranger.get(path).status_code for path in paths} == {200}


def test_only_listed_origins_are_let_in(endpoint):
    service, route = endpoint

    def allowed(origin):
        asking = {"Access-Control-Request-Method": "POST", "Origin": origin, "Authorization": ""}
        return service.options(route, headers=asking).headers.get("access-control-allow-origin")

    assert allowed("http://localhost:3000") == "http://localhost:3000"
    assert allowed("https://other.example.org") is None


def test_each_limit_is_shown_and_named_when_passed(endpoint):
    service, route = endpoint

    def batch(*documents):
        return service.post(f"{route}/batch", json={"documents": documents})

    assert ok(service.get("/info"))["limits"]["max_characters"] == 100
    assert ok(service.post(route, json={"text": "x" * 100}))
    assert "the limit is 100" in refused(service.post(route, json={"text": "x" * 101}), 413)
    assert "max_characters" in refused(batch({"text": "x" * 60}, {"text": "x" * 60}), 413)
    assert "max_documents" in refused(batch(*[FRIDAY] * 4), 413)
    chunked = iter([b"x" * 3000] * 2)
    assert "max_body_bytes" in refused(service.post(route, content=chunked), 413)

    spans = [{"id": f"t{n}", "start": n, "end": n + 1} for n in (1, 2, 3)]
    too_many = [FRIDAY | {"timexes": spans}, {"text": "In May 1990, in May 1995 and in May 2001."}]
    for document in too_many:
        assert refused(service.post(route, json=document), 413)
    results = ok(batch(FRIDAY, *too_many))["results"]
    assert [outcome["error"] and outcome["error"]["status"] for outcome in results] == [
        None,
        413,
        413,
    ]
