"""What the tests of the services share."""

import json
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx
from prometheus_client.parser import text_string_to_metric_families

from timeloom.servers import LOOPBACK
from timeloom_core.http.addresses import url_of

ARTICLE = (Path(__file__).parent / "article.txt").read_text(encoding="utf-8")
FRIDAY = {"text": "She resigned on Friday.", "reference_time": "2024-03-13"}
OPENAPI = Path(__file__).parents[2] / "docs" / "openapi"


def client(url, **options):
    return httpx.Client(base_url=url, timeout=180, trust_env=False, **options)


def ok(response):
    assert response.status_code == 200, response.text
    return response.json()


def refused(response, status):
    """The detail of a reply that must be a problem with this status."""
    assert response.status_code == status, response.text
    assert response.headers["content-type"] == "application/problem+json"
    assert response.json()["status"] == status
    return response.json()["detail"]


def metric(service, name, **labels):
    families = text_string_to_metric_families(service.get("/metrics").text)
    return sum(
        sample.value
        for family in families
        for sample in family.samples
        if sample.name == name and labels.items() <= sample.labels.items()
    )


def eventually(condition):
    """The first true value of `condition`. The wait is long only so that a failure ends."""
    for _ in range(3000):
        if value := condition():
            return value
        time.sleep(0.02)
    raise AssertionError("The condition never held.")


def log_entries(path, request_id):
    lines = path.read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines if request_id in line]


@contextmanager
def impostor(status=200, body=b"", port=0):
    """A server that gives one answer to everything, and keeps the paths that it was asked for."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            server.asked.append(self.path)
            self.send_response(status)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        do_GET = do_POST

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer((LOOPBACK, port), Handler) as server:
        server.asked = []
        server.url = url_of(LOOPBACK, server.server_port)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.shutdown()
