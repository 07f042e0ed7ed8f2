"""Prometheus metrics. Labels come from the code, never from a request, so they are few."""

import os
from collections.abc import Mapping
from functools import lru_cache

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

_BUCKETS = (0.0005, 0.001, 0.0025, 0.01, 0.025, 0.1, 0.25, 1, 2.5, 10, 30, 120)

_REQUESTS = Counter("timeloom_requests", "Requests answered.", ["route", "status"])
_REQUEST_SECONDS = Histogram(
    "timeloom_request_seconds", "Time to answer a request.", ["route"], buckets=_BUCKETS
)
_STAGE_SECONDS = Histogram(
    "timeloom_stage_seconds", "Time that a request spent in a stage.", ["stage"], buckets=_BUCKETS
)
CHARACTERS = Counter("timeloom_characters", "Characters of work accepted.")

# Finding a label's series costs more than updating it.
_requests = lru_cache(1024)(_REQUESTS.labels)
_request_seconds = lru_cache(1024)(_REQUEST_SECONDS.labels)
_stage_seconds = lru_cache(1024)(_STAGE_SECONDS.labels)


def record(route: str, status: int, seconds: float, stages: Mapping[str, float]) -> None:
    _requests(route, status).inc()
    _request_seconds(route).observe(seconds)
    for stage, spent in stages.items():
        _stage_seconds(stage).observe(spent)


def exposition() -> bytes:
    """With several workers, the sum over the files that each keeps in a shared folder."""
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
