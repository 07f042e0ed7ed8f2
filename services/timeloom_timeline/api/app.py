"""The timeline service's routes."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from fastapi import Query, Request, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel

from timeloom_core.documents.types import Document
from timeloom_core.errors import InvalidInput
from timeloom_core.http.bodies import Reader, characters
from timeloom_core.http.openapi import (
    FILE,
    problems,
    returns_file,
    takes,
    takes_batch,
    takes_document,
)
from timeloom_core.http.replies import attachment, reply
from timeloom_core.http.service import Service
from timeloom_core.http.work import WorkQueue
from timeloom_core.offsets import Offsets, OffsetUnit
from timeloom_core.stages import stage
from timeloom_core.time.values import stretch_of
from timeloom_core.timeml.reader import read_timeml
from timeloom_core.wire.batch import (
    TimelineBatch,
    TimelineOutcome,
    Timelines,
    attempt,
    in_place_of,
    succeeded,
)
from timeloom_core.wire.faults import explained
from timeloom_core.wire.recognize import relocated
from timeloom_core.wire.timeline import Timeline, TimelineRequest
from timeloom_timeline.api.chronology import ChronologyRoutes
from timeloom_timeline.api.settings import TimelineSettings
from timeloom_timeline.api.timex_client import TimexClient
from timeloom_timeline.api.uploads import Uploads, all_read, or_files
from timeloom_timeline.assembly.assembler import Assembler
from timeloom_timeline.assembly.requests import request_from, timex_request
from timeloom_timeline.chronology.requests import ChronologyRequest
from timeloom_timeline.exports import FORMATS, ExportFormat, export
from timeloom_timeline.exports.thinning import Hideable, thinned

_WEB = Path(__file__).parent.parent / "web"
_PAGE_POLICY = "default-src 'self'; img-src 'self' data:"
_EXAMPLE = {
    "text": "She resigned on Friday, after the board rejected her plan.",
    "reference_time": "2024-03-13",
}
_TIMEML_BODY = {"application/xml": FILE, "application/octet-stream": FILE}
_EXPORT_REPLY = returns_file(format.media_type for format in FORMATS.values())
_REFUSALS = (401, 413, 422, 429, 502, 503, 504)


class Documents(BaseModel, frozen=True):
    documents: list[Document]


def create_app() -> Service:
    settings = TimelineSettings.from_environment()
    assembler = Assembler(settings.models_dir, settings.max_entities, settings.threads)
    manifests = assembler.load()
    timexes = TimexClient(str(settings.timex_url), settings.api_key, settings.timex_timeout_seconds)
    reader = Reader(TimelineRequest, settings)
    queue = WorkQueue(settings)
    uploads = Uploads(reader, queue, settings)
    app = Service(
        "timeline",
        "Puts a text's events in order, with their dates.",
        settings,
        [TimelineBatch, ChronologyRequest],
    )

    async def answer(
        request: Request, document: TimelineRequest, render: Callable[[Timeline], Response]
    ) -> Response:
        async with queue.admit(request, characters(document)) as lane:
            recognition = await timexes.recognize(timex_request(document))
            return await lane.run(lambda: render(assembler.assemble(document, recognition)))

    @app.post(
        "/timeline",
        response_model=Timeline,
        responses=problems(415, *_REFUSALS),
        openapi_extra=or_files(takes_document(TimelineRequest, _EXAMPLE)),
    )
    async def timeline(request: Request) -> Response:
        """Order and date a text's events. Options in the query fill in what the body leaves out."""
        return await answer(request, await uploads.document(request), reply)

    @app.post(
        "/timeline/batch",
        response_model=Timelines,
        responses=problems(415, *_REFUSALS),
        openapi_extra=or_files(takes_batch(TimelineBatch, _EXAMPLE)),
    )
    async def timeline_batch(request: Request) -> Response:
        """Do the same for many texts, or a file's documents. A bad one fails no other."""
        documents = await uploads.batch(request)
        asked = [attempt(timex_request, document) for document in documents]
        async with queue.admit(request, characters(*succeeded(documents))) as lane:
            found = in_place_of(asked, await timexes.recognize_many(succeeded(asked)))

            def work() -> Response:
                built = (
                    attempt(assembler.assemble, *both)
                    for both in zip(documents, found, strict=True)
                )
                return reply(Timelines(results=[TimelineOutcome.of(outcome) for outcome in built]))

            return await lane.run(work)

    @app.post(
        "/timeline/timeml",
        response_model=Timeline,
        responses=problems(*_REFUSALS),
        openapi_extra=takes(_TIMEML_BODY, options=TimelineRequest),
    )
    async def timeline_from_timeml(
        request: Request,
        use_links: Annotated[bool, Query(description="Keep to the document's TLINKs.")] = False,
    ) -> Response:
        """Order and date the events of an annotated TimeML document."""
        options = reader.options(request, route_options={"use_links"})
        xml = await reader.body(request)

        def read() -> TimelineRequest:
            with stage("parse"), explained():
                annotated = request_from(read_timeml(xml), use_links=use_links, **options)
                return _counted_in(options.get("offset_unit"), annotated)

        async with queue.admit(request, len(xml)) as lane:
            document = reader.within_limits(await lane.run(read))
        return await answer(request, document, reply)

    @app.post(
        "/timeline/export",
        response_class=Response,
        responses=_EXPORT_REPLY | problems(415, *_REFUSALS),
        openapi_extra=or_files(takes_document(TimelineRequest, _EXAMPLE)),
    )
    async def export_timeline(
        request: Request,
        format: ExportFormat,
        hide: Annotated[list[Hideable] | None, Query(description="Events to leave out.")] = None,
        during: Annotated[
            str | None,
            Query(pattern=r"^\d{2,4}$", description="Keep only 1956, or 195, or 19: a period."),
        ] = None,
    ) -> Response:
        """The timeline as a file. Takes what `/timeline` takes."""
        document = await uploads.document(request, route_options={"format", "hide", "during"})

        def as_file(timeline: Timeline) -> Response:
            with stage("export"):
                kept = thinned(timeline, document.offset_unit, hide or (), stretch_of(during))
                file = export(kept, document.text, format, document.offset_unit)
            return attachment(file.content, f"timeline{file.suffix}", file.media_type)

        return await answer(request, document, as_file)

    @app.post(
        "/read",
        response_model=Documents,
        responses=problems(401, 413, 415, 422, 429, 504),
        openapi_extra=or_files({"requestBody": {"required": True, "content": {}}}),
    )
    async def read(request: Request) -> Response:
        """The documents in some files: the texts that offsets refer to. Each is a valid request."""
        if set(request.query_params) - {"filename"}:
            raise InvalidInput("The only option of /read is filename.")
        found = await uploads.documents(request, await reader.body(request))
        return reply(Documents(documents=all_read(found)))

    ChronologyRoutes(assembler, timexes, reader, uploads, queue, settings).add_to(app)

    @app.get("/", include_in_schema=False)
    async def get_page(words: str | None = None) -> Response:
        name = "index.html" if words is None else "words.html"
        return FileResponse(_WEB / name, headers={"Content-Security-Policy": _PAGE_POLICY})

    app.mount("/static", StaticFiles(directory=_WEB))
    app.add_operations(manifests, timexes.check_ready)
    return app


def _counted_in(unit: OffsetUnit | None, document: TimelineRequest) -> TimelineRequest:
    """The same request with its spans in the unit in which the caller wants the reply."""
    outward = Offsets(document.text, unit).outward_span
    spans = {
        kind: [relocated(e, outward) for e in own]
        for kind, own in (("events", document.events), ("timexes", document.timexes))
        if own
    }
    return document.model_copy(update={**spans, "offset_unit": unit})
