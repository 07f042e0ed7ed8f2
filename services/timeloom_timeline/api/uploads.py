"""Files in requests: as the body itself, or as the parts of a form."""

from collections.abc import Collection, Mapping
from email import message_from_bytes
from email.message import Message
from typing import Any, NamedTuple, cast

from starlette.requests import Request

from timeloom_core.documents.files import first_of, request_fields, written_at
from timeloom_core.documents.readers import read_file
from timeloom_core.documents.readers.formats import BINARY, format_of
from timeloom_core.documents.types import Document
from timeloom_core.errors import InvalidInput, OverLimit, TimeloomError
from timeloom_core.http.bodies import Reader, charset_of, is_json, media_type_of
from timeloom_core.http.openapi import FILE, Schema
from timeloom_core.http.work import WorkQueue
from timeloom_core.stages import stage
from timeloom_core.wire.batch import attempt, succeeded
from timeloom_core.wire.faults import explained
from timeloom_core.wire.problem import UnsupportedType
from timeloom_core.wire.timeline import TimelineRequest
from timeloom_timeline.api.settings import TimelineSettings
from timeloom_timeline.handover.signatures import is_chronology_file

FORM = "multipart/form-data"
SUFFIX_OF_TYPE = {
    "application/mbox": ".mbox",
    "application/msword": ".docx",
    "application/pdf": ".pdf",
    "application/rtf": ".rtf",
    "application/vnd.ms-outlook": ".msg",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": ".docx",
    "message/rfc822": ".eml",
    "text/html": ".html",
    "text/markdown": ".md",
    "text/rtf": ".rtf",
}


class Upload(NamedTuple):
    data: bytes
    name: str | None
    suffix: str = ""
    charset: str | None = None


class Uploads:
    """Reads files in the work queue, under its deadline. JSON and plain text do not wait."""

    def __init__(
        self, reader: Reader[TimelineRequest], queue: WorkQueue, settings: TimelineSettings
    ) -> None:
        self._reader = reader
        self._queue = queue
        self._settings = settings

    async def document(
        self, request: Request, route_options: Collection[str] = ()
    ) -> TimelineRequest:
        body = await self._reader.body(request)
        route_options = {*route_options, "filename"}
        if not _holds_file(request, body):
            return self._reader.parsed(request, body, route_options)
        options = self._reader.options(request, route_options)
        documents = all_read(await self.documents(request, body, options.get("reference_time")))
        first = first_of(documents, "/timeline/batch answers for them all.")
        return self._request(first, options)

    async def batch(self, request: Request) -> list[TimelineRequest | TimeloomError]:
        body = await self._reader.body(request)
        if not _holds_file(request, body):
            return self._reader.parsed_batch(request, body)
        options = self._reader.options(request, {"filename"})
        options.pop("id", None)
        documents = await self.documents(request, body, options.get("reference_time"))
        return self._reader.held_together([attempt(self._request, d, options) for d in documents])

    async def documents(
        self, request: Request, body: bytes, reference_time: str | None = None
    ) -> list[Document | TimeloomError]:
        """A file that cannot be read leaves its error in its place."""
        if not body:
            raise InvalidInput("The body is empty. Send a file, as with curl's --data-binary.")

        def read() -> list[Document | TimeloomError]:
            outcomes: list[Document | TimeloomError] = []
            with stage("parse"):
                for upload in _uploads(request, body):
                    found = attempt(self._read, upload, reference_time)
                    outcomes += found if isinstance(found, list) else [found]
            return outcomes

        # Most of a large file is pictures and fonts, which take no time to pass over.
        size = min(len(body), self._settings.max_queued_characters // 8)
        async with self._queue.admit(request, size) as lane:
            return await lane.run(read)

    def _read(self, upload: Upload, reference_time: str | None) -> list[Document]:
        data, name, suffix, charset = upload
        try:
            if is_chronology_file(data):
                raise InvalidInput("This is a chronology file. Send it in JSON, as `chronology`.")
            read = read_file(data, name, suffix=suffix, encoding=charset, limits=self._settings)
        except (InvalidInput, OverLimit) as error:
            raise type(error)(f"{name}: {error}" if name else str(error)) from None
        return written_at(read, reference_time)

    def _request(self, document: Document, options: Mapping[str, Any]) -> TimelineRequest:
        given = {name: value for name, value in options.items() if name != "reference_time"}
        with explained():
            own = request_fields(document, options.get("offset_unit"))
            asked = TimelineRequest.model_validate(own | given)
        return self._reader.within_limits(asked)


def all_read(outcomes: list[Document | TimeloomError]) -> list[Document]:
    if failed := next((error for error in outcomes if isinstance(error, TimeloomError)), None):
        raise failed
    return succeeded(outcomes)


def or_files(operation: Schema) -> Schema:
    """The same operation in the OpenAPI document, taking a file as well."""
    body = operation["requestBody"]
    name = {"name": "filename", "in": "query", "schema": {"type": "string"}}
    name["description"] = "Of a file that is the body. It gives the id, and hints at the format."
    return {
        "parameters": [*operation.get("parameters", []), name],
        "requestBody": body | {"content": body["content"] | {"application/octet-stream": FILE}},
    }


def _holds_file(request: Request, body: bytes) -> bool:
    media_type = media_type_of(request)
    if media_type == "application/json":
        return False
    if media_type == FORM or media_type in SUFFIX_OF_TYPE or "filename" in request.query_params:
        return True
    if media_type not in (None, "text/plain"):
        raise UnsupportedType("Content-Type: expected JSON, text/plain, a document or a form.")
    if is_json(request, body):
        return False
    format = format_of(body, None)
    return format in BINARY if media_type else format != "text"


def _uploads(request: Request, body: bytes) -> list[Upload]:
    media_type = media_type_of(request) or ""
    if media_type != FORM:
        name = request.query_params.get("filename") or None
        return [Upload(body, name, SUFFIX_OF_TYPE.get(media_type, ""), charset_of(request))]
    head = f"Content-Type: {request.headers['content-type']}\r\n\r\n".encode("latin-1")
    form = message_from_bytes(head + body, _class=_Part)
    parts = cast(list[Message], form.get_payload()) if form.is_multipart() else []
    if form.defects or not parts or not all(part.get_filename() for part in parts):
        raise InvalidInput("Expected a whole form of named files. Put options in the query.")
    return [
        Upload(cast(bytes, part.get_payload(decode=True)), part.get_filename()) for part in parts
    ]


class _Part(Message):
    """Keeps a file's bytes whole, where the parser would take a mail apart."""

    def get_content_type(self) -> str:
        return "application/octet-stream" if self.get_filename() else super().get_content_type()
