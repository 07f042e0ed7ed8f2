"""Requests into documents: JSON, plain text or a batch, with options from the query.

Parsing stays on the event loop. The parsers hold the interpreter's lock, so a thread would free
nothing, and a bad request is refused at once instead of waiting its turn.
"""

import asyncio
import codecs
import json
import re
from collections.abc import Collection, Iterable, Mapping, Sized
from typing import Any, Generic, TypeVar

from pydantic import BaseModel
from starlette.requests import Request

from timeloom_core.documents.readers.formats import refuse_all_but_text
from timeloom_core.errors import DeadlineExceeded, InvalidInput, OverLimit, TimeloomError
from timeloom_core.plain_text import decoded, is_charset
from timeloom_core.stages import stage
from timeloom_core.wire.batch import attempt, succeeded
from timeloom_core.wire.faults import explained
from timeloom_core.wire.problem import UnsupportedType
from timeloom_core.wire.recognize import RecognizeRequest
from timeloom_core.wire.service import Limits

Asked = TypeVar("Asked", bound=RecognizeRequest)

LISTS = ("timexes", "events", "tlinks", "pairs", "segments", "warnings", "anchors")

# What curl and other clients send when the user has named no type.
_UNDECLARED = {"", "application/x-www-form-urlencoded", "application/octet-stream"}
_JSON_OBJECT = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*["}]')
_CHARSET = re.compile(r'charset="?([^";\s]*)')
_CHARACTERS_PER_ITEM = 20
_FILES = "Send a file to the timeline service's /read or /timeline, or save it as plain text."


class _Envelope(BaseModel, extra="forbid"):
    documents: list[Any]


class Reader(Generic[Asked]):
    """Reads one kind of document from requests, and holds it to the limits."""

    def __init__(self, schema: type[Asked], limits: Limits) -> None:
        self._schema = schema
        self._limits = limits

    async def document(self, request: Request, route_options: Collection[str] = ()) -> Asked:
        return self.parsed(request, await self.body(request), route_options)

    async def batch(self, request: Request) -> list[Asked | TimeloomError]:
        return self.parsed_batch(request, await self.body(request))

    def parsed(self, request: Request, body: bytes, route_options: Collection[str]) -> Asked:
        with stage("parse"):
            options = self.options(request, route_options)
            if is_json(request, body):
                document = self._from_json(body, options)
            else:
                document = self._schema(text=_text(request, body), **options)
            return self.within_limits(document)

    def parsed_batch(self, request: Request, body: bytes) -> list[Asked | TimeloomError]:
        with stage("parse"):
            options = self.options(request)
            items = _batch_items(body)
            self._hold_count(items)
            documents = [attempt(self._from_json, json.dumps(x).encode(), options) for x in items]
            return self.held_together(documents)

    def held_together(self, documents: list[Asked | TimeloomError]) -> list[Asked | TimeloomError]:
        self._hold_count(documents)
        self._hold_text(succeeded(documents))
        return [attempt(self.within_limits, document) for document in documents]

    async def body(self, request: Request) -> bytes:
        declared = int(request.headers.get("content-length", 0))
        chunks: list[bytes] = []
        received = 0
        self._hold_body(declared)
        try:
            async with asyncio.timeout(self._limits.timeout_seconds):
                async for chunk in request.stream():
                    received += len(chunk)
                    self._hold_body(received)
                    chunks.append(chunk)
        except TimeoutError:
            raise DeadlineExceeded(
                f"The body did not arrive within {self._limits.timeout_seconds:g} s."
            ) from None
        return b"".join(chunks)

    def options(self, request: Request, route_options: Collection[str] = ()) -> dict[str, Any]:
        """The document's options in the query; `route_options` are the route's own business."""
        if not request.scope["query_string"]:
            return {}
        given = {k: v for k, v in request.query_params.items() if k not in route_options}
        if "text" in given:
            raise InvalidInput("text: send it in the body, not in the query.")
        with explained():
            options = self._schema.model_validate(given | {"text": ""})
        return {name: getattr(options, name) for name in given}

    def within_limits(self, document: Asked) -> Asked:
        self._hold_text([document])
        for name, count in _list_lengths(document).items():
            hold(count, name, self._limits, "max_entities", "Split the document.")
        return document

    def _from_json(self, body: bytes, options: Mapping[str, Any]) -> Asked:
        with explained():
            document = self._schema.model_validate_json(
                body.removeprefix(codecs.BOM_UTF8), strict=True
            )
        missing = {k: v for k, v in options.items() if getattr(document, k) is None}
        return document.model_copy(update=missing) if missing else document

    def _hold_count(self, documents: Sized) -> None:
        hold(len(documents), "documents", self._limits, "max_documents", "Split the batch.")

    def _hold_body(self, size: int) -> None:
        hold(size, "bytes of body", self._limits, "max_body_bytes", "Send less at a time.")

    def _hold_text(self, documents: Iterable[Asked]) -> None:
        total = sum(len(document.text) for document in documents)
        hold(total, "characters of text", self._limits, "max_characters", "Send less at a time.")


def characters(*documents: RecognizeRequest) -> int:
    """The size of some work, for the queue. A given entity or link counts as a few words."""
    return sum(
        len(document.text) + _CHARACTERS_PER_ITEM * sum(_list_lengths(document).values())
        for document in documents
    )


def _list_lengths(document: RecognizeRequest) -> dict[str, int]:
    fields = vars(document)
    return {name: len(fields[name]) for name in LISTS if fields.get(name)}


def hold(count: int, things: str, limits: Limits, setting: str, remedy: str) -> None:
    if count > (limit := getattr(limits, setting)):
        raise OverLimit(f"Got {count:,} {things}; the limit is {limit:,} ({setting}). {remedy}")


def media_type_of(request: Request) -> str | None:
    media_type = request.headers.get("content-type", "").lower().partition(";")[0].strip()
    return None if media_type in _UNDECLARED else media_type


def charset_of(request: Request) -> str | None:
    declared = _CHARSET.search(request.headers.get("content-type", "").lower())
    if declared and not is_charset(declared[1]):
        raise UnsupportedType("Content-Type: this charset is not read. Send UTF-8.")
    return declared[1] if declared else None


def is_json(request: Request, body: bytes) -> bool:
    media_type = media_type_of(request)
    return media_type == "application/json" if media_type else bool(_JSON_OBJECT.match(body))


def _text(request: Request, body: bytes) -> str:
    if media_type_of(request) not in (None, "text/plain"):
        raise UnsupportedType(f"Content-Type: expected application/json or text/plain. {_FILES}")
    charset = charset_of(request)
    refuse_all_but_text(body, _FILES)
    return decoded(body, charset)


def _batch_items(body: bytes) -> list[Any]:
    # Unlike pydantic's parser, this one lets a lone surrogate through to fail its own document.
    try:
        parsed = json.loads(body)
    except json.JSONDecodeError as error:
        raise InvalidInput(f"Invalid JSON: {error}.") from None
    except (ValueError, RecursionError):
        raise InvalidInput("Invalid JSON: not UTF-8, too deep, or a number too long.") from None
    if not isinstance(parsed, dict):
        raise InvalidInput('Expected a JSON object, {"documents": [...]}.')
    with explained():
        return _Envelope.model_validate(parsed).documents
