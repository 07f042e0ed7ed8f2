"""The timex service's routes."""

from collections.abc import Callable
from typing import Annotated

from fastapi import Query, Request, Response
from pydantic import BaseModel, Field

from timeloom_core.http.bodies import Reader, characters
from timeloom_core.http.openapi import problems, takes_batch, takes_document
from timeloom_core.http.replies import reply
from timeloom_core.http.service import Service
from timeloom_core.http.work import WorkQueue
from timeloom_core.manifest import Manifest
from timeloom_core.wire.batch import (
    RecognitionOutcome,
    Recognitions,
    RecognizeBatch,
    in_place_of,
    succeeded,
)
from timeloom_core.wire.problem import NotFound
from timeloom_core.wire.recognize import QueryWindow, Recognition, RecognizeRequest
from timeloom_timex.api.settings import TimexSettings
from timeloom_timex.recognizer import Recognizer, SelectedPattern

_EXAMPLE = {"text": "She resigned on Friday.", "reference_time": "2024-03-13"}
_QUERY = {"text": "outages in the last 6 months", "reference_time": "2024-03-13"}
_REFUSALS = (401, 413, 422, 429, 503, 504)


class PatternSets(BaseModel, frozen=True):
    pattern_sets: list[Manifest]


class Selection(BaseModel, frozen=True):
    name: str
    rho: float
    patterns: list[SelectedPattern] = Field(description="In the order of their selection.")


def create_app() -> Service:
    settings = TimexSettings.from_environment()
    recognizer = Recognizer(settings.patterns_dir, settings.stanza_dir, settings.max_entities)
    manifests = {manifest.name: manifest for manifest in recognizer.pattern_sets()}
    for name in manifests:
        # Using a set loads it and its analyser, so a damaged one stops the start.
        recognizer.recognize(RecognizeRequest.model_validate(_EXAMPLE | {"patterns": name}))
        recognizer.prepare(name)

    reader = Reader(RecognizeRequest, settings)
    queue = WorkQueue(settings)
    app = Service(
        "timex", "Finds time expressions and gives their values.", settings, [RecognizeBatch]
    )

    async def answer(request: Request, work: Callable[[RecognizeRequest], BaseModel]) -> Response:
        document = await reader.document(request)
        async with queue.admit(request, characters(document)) as lane:
            return await lane.run(lambda: reply(work(document)))

    @app.post(
        "/recognize",
        response_model=Recognition,
        responses=problems(415, *_REFUSALS),
        openapi_extra=takes_document(RecognizeRequest, _EXAMPLE),
    )
    async def recognize(request: Request) -> Response:
        """Find a text's time expressions. Options in the query fill in what the body leaves out."""
        return await answer(request, recognizer.recognize)

    @app.post(
        "/recognize/batch",
        response_model=Recognitions,
        responses=problems(*_REFUSALS),
        openapi_extra=takes_batch(RecognizeBatch, _EXAMPLE),
    )
    async def recognize_batch(request: Request) -> Response:
        """Do the same for many texts. A bad document fails no other."""
        documents = await reader.batch(request)
        valid = succeeded(documents)

        def work() -> Response:
            outcomes = in_place_of(documents, recognizer.recognize_many(valid))
            return reply(Recognitions(results=[RecognitionOutcome.of(o) for o in outcomes]))

        async with queue.admit(request, characters(*valid)) as lane:
            return await lane.run(work)

    @app.post(
        "/window",
        response_model=QueryWindow,
        responses=problems(415, *_REFUSALS),
        openapi_extra=takes_document(RecognizeRequest, _QUERY),
    )
    async def window(request: Request) -> Response:
        """Part a search query into a half-open window of time and the words left over."""
        return await answer(request, recognizer.window)

    @app.get("/patterns", response_model=PatternSets, responses=problems(401))
    async def list_pattern_sets() -> Response:
        """The pattern sets that a request can name."""
        return reply(PatternSets(pattern_sets=list(manifests.values())))

    @app.get(
        "/patterns/{name}", response_model=Selection, responses=problems(401, 404, 422, 429, 504)
    )
    async def get_patterns(
        request: Request,
        name: str,
        rho: Annotated[float | None, Query(ge=0, le=1, description="The set's own.")] = None,
    ) -> Response:
        """The patterns that PTime selects from a set at this ρ, with gain, cost and an example."""
        if name not in manifests:
            raise NotFound(f"There is no such pattern set. Choose from {', '.join(manifests)}.")
        chosen = manifests[name].settings["rho"] if rho is None else rho
        async with queue.admit(request, characters=0) as lane:
            patterns = await lane.run(lambda: recognizer.selected(name, chosen))
        return reply(Selection(name=name, rho=chosen, patterns=patterns))

    app.add_operations(list(manifests.values()))
    return app
