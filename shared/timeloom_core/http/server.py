"""Runs a service under uvicorn, in this process or in several workers."""

import gc
import multiprocessing
import os
import socket
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any

import uvicorn
from uvicorn.supervisors import Multiprocess

from timeloom_core.collector import collect_seldom
from timeloom_core.http.service import Service

Factory = Callable[[], Service]


def run(create: Factory, listener: socket.socket, workers: int, loaded: Callable[[], None]) -> None:
    """Serve until SIGTERM or SIGINT, then finish the requests in flight.

    The models are loaded before uvicorn starts, so a bad one raises here, once.
    """
    if workers == 1:
        service = _start_worker(create)
        loaded()
        uvicorn.Server(_config(service)).run([listener])
        return

    # A process of its own, so that the supervisor does not keep a copy of the models.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as trial:
        trial.submit(_try_loading, create).result()
    loaded()
    with tempfile.TemporaryDirectory(prefix="timeloom-metrics-") as folder:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        config = _config(partial(_start_worker, create), factory=True, workers=workers)
        Multiprocess(config, [listener]).run()


def _try_loading(create: Factory) -> None:
    create()


def _start_worker(create: Factory) -> Service:
    service = create()
    # A collection stops every thread. Keep the models out of it.
    gc.freeze()
    collect_seldom()
    service.log_libraries()
    # The event loop needs the interpreter's lock several times a request, and waits this long
    # for it each time that a lane is busy.
    sys.setswitchinterval(0.001)
    return service


def _config(app: Callable[..., Any], **options: Any) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        interface="asgi3",
        ws="none",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        # Longer than load balancers keep an idle connection, so that they close it first.
        timeout_keep_alive=75,
        timeout_worker_healthcheck=60,
        **options,
    )
