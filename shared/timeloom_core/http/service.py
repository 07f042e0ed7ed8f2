"""A FastAPI application with the routes, error replies and documentation of both services."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi.openapi.docs import get_swagger_ui_html
from fastapi.responses import PlainTextResponse
from fastapi.staticfiles import StaticFiles
from prometheus_client import CONTENT_TYPE_LATEST
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from timeloom_core import __version__
from timeloom_core.documents.readers.limits import FileLimits
from timeloom_core.http import metrics, openapi
from timeloom_core.http.gate import REQUEST_ID_HEADER, Gate
from timeloom_core.http.logs import Log
from timeloom_core.http.replies import refusal, reply
from timeloom_core.http.settings import Settings
from timeloom_core.manifest import Manifest
from timeloom_core.wire.faults import explain
from timeloom_core.wire.problem import Problem
from timeloom_core.wire.service import Info, Limits, Status


class Service(FastAPI):
    """A route's operation id is the name of its function, so those names are part of the API."""

    def __init__(
        self, name: str, summary: str, settings: Settings, bodies: Sequence[type[BaseModel]]
    ) -> None:
        super().__init__(
            title=f"Timeloom {name}",
            summary=summary,
            version=__version__,
            docs_url=None,
            redoc_url=None,
            # curl follows no redirect, so a stray slash would get an empty answer.
            redirect_slashes=False,
            generate_unique_id_function=lambda route: route.name,
            separate_input_output_schemas=False,
            exception_handlers={HTTPException: _no_route, RequestValidationError: _bad_parameter},
        )
        self._name = name
        self._settings = settings
        self._bodies = bodies
        self.log = Log(name, settings.log_level)
        self.add_middleware(Gate, api_key=settings.api_key, log=self.log)
        if settings.cors_origins:
            self.add_middleware(
                CORSMiddleware,
                allow_origins=settings.cors_origins,
                allow_methods=["GET", "POST"],
                allow_headers=["Authorization", REQUEST_ID_HEADER],
                expose_headers=["Retry-After", "Content-Disposition", REQUEST_ID_HEADER],
            )

    def openapi(self) -> dict[str, Any]:
        document = super().openapi()
        if "securitySchemes" not in document["components"]:
            openapi.complete(document, self._bodies)
        return document

    def add_operations(
        self, models: list[Manifest], check_ready: Callable[[], Awaitable[None]] | None = None
    ) -> None:
        """Call this last: routes are tried in order, and the service's own are the busy ones."""
        limits = Limits.model_validate(self._settings.model_dump())
        reads_files = isinstance(self._settings, FileLimits)
        files = FileLimits.model_validate(self._settings.model_dump()) if reads_files else None
        info = Info(
            service=self._name, version=__version__, limits=limits, file_limits=files, models=models
        )
        not_ready = openapi.problems(503) if check_ready else {}

        @self.get("/health", response_model=Status)
        async def get_health() -> Response:
            """The process is alive."""
            return reply(Status(status="ok"))

        @self.get("/ready", response_model=Status, responses=not_ready)
        async def get_ready() -> Response:
            """The service can do its job."""
            if check_ready:
                await check_ready()
            return reply(Status(status="ready"))

        @self.get("/info", response_model=Info, responses=openapi.problems(401))
        async def get_info() -> Response:
            """The version, the limits, and the manifest of each model."""
            return reply(info)

        @self.get("/metrics", response_class=PlainTextResponse, responses=openapi.problems(401))
        async def get_metrics() -> Response:
            """Prometheus metrics, summed over the workers."""
            return Response(metrics.exposition(), media_type=CONTENT_TYPE_LATEST)

        @self.get("/docs", include_in_schema=False)
        async def get_docs() -> Response:
            return get_swagger_ui_html(
                title=self.title,
                openapi_url="openapi.json",
                swagger_js_url="docs/assets/swagger-ui-bundle.js",
                swagger_css_url="docs/assets/swagger-ui.css",
                swagger_favicon_url="docs/assets/favicon-32x32.png",
                swagger_ui_parameters={"validatorUrl": None},
            )

        self.mount("/docs/assets", StaticFiles(packages=[("fastapi_swagger", "resources")]))

    def log_libraries(self) -> None:
        """Send the warnings of this process's libraries to the same JSON log."""
        logging.basicConfig(level=logging.WARNING, handlers=[self.log], force=True)
        logging.captureWarnings(True)


async def _no_route(_: Request, error: HTTPException) -> Response:
    detail = "No route has this method and path. /docs lists them."
    return refusal(Problem.with_status(error.status_code, detail), error.headers)


async def _bad_parameter(_: Request, error: RequestValidationError) -> Response:
    return refusal(Problem.with_status(422, explain(error.errors())))
