"""What every request passes through: an id, the API key, error replies, metrics and a log line."""

import hmac
import logging
import re
import secrets
import time

from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from timeloom_core import stages
from timeloom_core.errors import TimeloomError
from timeloom_core.http import logs, metrics
from timeloom_core.http.replies import refusal
from timeloom_core.wire.problem import Problem, Unauthorized

REQUEST_ID_HEADER = "X-Request-ID"

_SAFE_ID = re.compile(rb"[\w.:=-]{1,128}")
_OPEN_PATH = re.compile(r"/(health|ready|openapi\.json|docs|(docs|static)/.+)?")
_POLLED_ROUTES = {"/health", "/ready", "/metrics"}
_HUNG_UP = 499  # nginx's status for a caller that left; logged, never sent


class Gate:
    def __init__(self, app: ASGIApp, api_key: str | None, log: logs.Log) -> None:
        self._app = app
        self._api_key = api_key and api_key.encode()
        self._log = log

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        started = time.perf_counter()
        headers = dict(scope["headers"])
        request_id = _request_id(headers.get(b"x-request-id", b""))
        logs.request_id.set(request_id.decode())
        status = _HUNG_UP
        failure: dict[str, object] = {}

        async def send_stamped(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                stamps = [(b"x-request-id", request_id), (b"x-content-type-options", b"nosniff")]
                message["headers"] = [*message["headers"], *stamps]
            await send(message)

        with stages.recorded() as stage_seconds:
            try:
                self._check_key(scope["path"], headers.get(b"authorization", b""))
                await self._app(scope, receive, send_stamped)
            except ClientDisconnect:
                pass
            except TimeloomError as error:
                failure = {"error": type(error).__name__}
                await refusal(Problem.of(error))(scope, receive, send_stamped)
            except Exception as error:
                failure = logs.describe(error)
                detail = f"The service failed. Its log has more, under {request_id.decode()}."
                await refusal(Problem.with_status(500, detail))(scope, receive, send_stamped)

        seconds = time.perf_counter() - started
        # The route's template, since the path itself is the caller's text.
        route = scope["route"].path if "route" in scope else "other"
        # Abandoned work may still be adding stages from its thread.
        metrics.record(route, status, seconds, stage_seconds.copy())
        if status != 200 or route not in _POLLED_ROUTES:
            level = logging.ERROR if status >= 500 else logging.INFO
            milliseconds = round(1000 * seconds, 2)
            self._log.write(
                level, "request", route=route, status=status, ms=milliseconds, **failure
            )

    def _check_key(self, path: str, authorization: bytes) -> None:
        if not self._api_key or _OPEN_PATH.fullmatch(path):
            return
        scheme, _, key = authorization.partition(b" ")
        if scheme.lower() != b"bearer" or not hmac.compare_digest(key, self._api_key):
            raise Unauthorized(
                "The API key is missing or wrong. Send it as `Authorization: Bearer KEY`."
            )


def _request_id(offered: bytes) -> bytes:
    return offered if _SAFE_ID.fullmatch(offered) else secrets.token_hex(8).encode()
