"""The chronology's routes."""

import codecs
import zlib
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from fastapi import FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool

from timeloom_core.documents.files import request_fields
from timeloom_core.errors import InvalidInput, TimeloomError
from timeloom_core.http.bodies import Reader, characters, hold, is_json
from timeloom_core.http.openapi import Schema, problems, returns_file, takes, takes_batch
from timeloom_core.http.replies import attachment, reply
from timeloom_core.http.work import WorkQueue
from timeloom_core.stages import stage
from timeloom_core.wire.chronology import Chronology, Filters
from timeloom_core.wire.faults import explained
from timeloom_core.wire.recognize import Recognition
from timeloom_core.wire.timeline import TimelineRequest
from timeloom_timeline.api.merges import RecentMerges
from timeloom_timeline.api.settings import TimelineSettings
from timeloom_timeline.api.timex_client import TimexClient
from timeloom_timeline.api.uploads import Uploads, all_read, or_files
from timeloom_timeline.assembly.assembler import Assembler
from timeloom_timeline.assembly.requests import timex_request
from timeloom_timeline.chronology.accounts import Account, Accounts
from timeloom_timeline.chronology.compiler import compile_chronology
from timeloom_timeline.chronology.filters import filtered
from timeloom_timeline.chronology.reading import account_of
from timeloom_timeline.chronology.requests import ChronologyRequest, Options, naming
from timeloom_timeline.handover import FORMATS, HandoverFormat, hand_over
from timeloom_timeline.hybrid.recall import recalling

REFUSALS = problems(401, 413, 415, 422, 429, 502, 503, 504)

_EXAMPLE = {
    "id": "letter",
    "text": "The surveyor visited yesterday.",
    "reference_time": "2024-02-02",
}
# In the queue, a statement that is only to be merged counts for this many characters.
_CHARACTERS_PER_STATEMENT = 5
_GZIP = 16 + zlib.MAX_WBITS
# The page packs its accounts once, and adds a member for what changes.
_GZIP_MEMBERS = 2


@dataclass(frozen=True)
class ChronologyRoutes:
    assembler: Assembler
    timexes: TimexClient
    reader: Reader[TimelineRequest]
    uploads: Uploads
    queue: WorkQueue
    settings: TimelineSettings
    merges: RecentMerges = field(default_factory=RecentMerges)

    def add_to(self, app: FastAPI) -> None:
        @app.post(
            "/chronology", response_model=Chronology, responses=REFUSALS, openapi_extra=operation()
        )
        async def chronology(request: Request) -> Response:
            """One table of cited facts from many documents, files or accounts."""
            return await self.answer(request, lambda *both: reply(self._chronology(*both)))

        @app.post(
            "/chronology/accounts",
            response_model=Accounts,
            responses=REFUSALS,
            openapi_extra=operation(),
        )
        async def chronology_accounts(request: Request) -> Response:
            """What each document says, for `/chronology` to take without reading it again."""
            return await self.answer(request, lambda found, _: reply(Accounts(accounts=found)))

        @app.post(
            "/chronology/export",
            response_class=Response,
            responses=returns_file(format.media_type for format in FORMATS.values()) | REFUSALS,
            openapi_extra=operation(),
        )
        async def export_chronology(request: Request, format: HandoverFormat) -> Response:
            """The chronology as a file. Takes what `/chronology` takes."""

            def as_file(accounts: list[Account], asked: ChronologyRequest) -> Response:
                compiled = self._chronology(accounts, asked)
                with stage("export"):
                    content = hand_over(compiled, format, {a.source.id: a.text for a in accounts})
                _, media_type, suffix = FORMATS[format]
                return attachment(content, f"chronology{suffix}", media_type)

            return await self.answer(request, as_file, route_options={"format"})

    async def answer(
        self,
        request: Request,
        render: Callable[[list[Account], ChronologyRequest], Response],
        route_options: Collection[str] = (),
    ) -> Response:
        """`render` runs in the queue, once every document has its account."""
        asked = await self._read(request, route_options)
        documents = asked.filled_in()
        self._hold_to_limits(asked, documents)
        questions = []
        for document in documents:
            with naming(document.id):
                questions.append(timex_request(self.reader.within_limits(document)))
        size = characters(*documents) + _CHARACTERS_PER_STATEMENT * _statements(asked.accounts)
        async with self.queue.admit(request, size) as lane:
            found = await self.timexes.recognize_many(questions)
            return await lane.run(lambda: render(self._accounts(asked, documents, found), asked))

    async def _read(self, request: Request, route_options: Collection[str]) -> ChronologyRequest:
        body = await self.reader.body(request)
        if request.headers.get("content-encoding") == "gzip":
            body = await run_in_threadpool(self._unpacked, body)
        query = {k: v for k, v in request.query_params.items() if k not in route_options}
        filters = {name: query.pop(name) for name in Filters.model_fields if name in query}
        is_file = query.pop("filename", None) is not None or not is_json(request, body)
        with explained():
            options = Options.model_validate(query | {"filters": filters or None})
        if is_file:
            read = all_read(await self.uploads.documents(request, body))
            fields = [request_fields(document, options.offset_unit) for document in read]
            with explained():
                return ChronologyRequest.model_validate(dict(options) | {"documents": fields})
        with stage("parse"), explained():
            json = body.removeprefix(codecs.BOM_UTF8)
            asked = ChronologyRequest.model_validate_json(json, strict=True)
        return asked.model_copy(update={n: v for n, v in options if getattr(asked, n) is None})

    def _unpacked(self, body: bytes) -> bytes:
        """The accounts of some thousand facts are more than a body may hold as they are."""
        unpacked = b""
        with suppress(zlib.error):
            for _ in range(_GZIP_MEMBERS):
                member = zlib.decompressobj(wbits=_GZIP)
                room = self.settings.max_unpacked_bytes - len(unpacked)
                unpacked += member.decompress(body, room + 1)
                self.settings.hold(len(unpacked), "bytes or more unpacked", "max_unpacked_bytes")
                if member.eof and not member.unused_data:
                    return unpacked
                body = member.unused_data
        raise InvalidInput("The body is not whole gzip of one or two members, as it must be.")

    def _hold_to_limits(self, asked: ChronologyRequest, documents: list[TimelineRequest]) -> None:
        count = len(documents) + len(asked.accounts)
        hold(count, "documents", self.settings, "max_documents", "Use `timeloom chronology`.")
        length = sum(len(document.text) for document in documents)
        remedy = "Send fewer at a time to /chronology/accounts, then their accounts here."
        hold(length, "characters of text", self.settings, "max_characters", remedy)
        hold(len(asked.corrections or ()), "corrections", self.settings, "max_facts", "Send fewer.")
        self._hold_facts(_statements(asked.accounts))

    @recalling()
    def _accounts(
        self,
        asked: ChronologyRequest,
        documents: Sequence[TimelineRequest],
        recognitions: Sequence[Recognition | TimeloomError],
    ) -> list[Account]:
        accounts, count = list(asked.accounts), _statements(asked.accounts)
        for document, recognition in zip(documents, recognitions, strict=True):
            with naming(document.id):
                if isinstance(recognition, TimeloomError):
                    raise recognition
                accounts.append(
                    account_of(document, self.assembler.work_out(document, recognition))
                )
            count += len(accounts[-1].statements)
            self._hold_facts(count)
        return accounts

    def _chronology(self, accounts: Sequence[Account], asked: ChronologyRequest) -> Chronology:
        if asked.chronology:
            return filtered(asked.chronology, asked.filters)
        if asked.documents:
            return compile_chronology(accounts, asked)
        return compile_chronology(accounts, asked, merge=self.merges.merge)

    def _hold_facts(self, count: int) -> None:
        hold(count, "mentions of facts", self.settings, "max_facts", "Use `timeloom chronology`.")


def operation() -> Schema:
    """For the OpenAPI document, what a route takes that passes its request to `answer`."""
    content = takes_batch(ChronologyRequest, _EXAMPLE)["requestBody"]["content"]
    taken = takes(content, Options)
    taken["parameters"] += takes(content, Filters)["parameters"]
    return or_files(taken)


def _statements(accounts: Sequence[Account]) -> int:
    return sum(len(account.statements) for account in accounts)
