"""Text in, time expressions with values out."""

from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

from pydantic import BaseModel, Field

from timeloom_core import deadline
from timeloom_core.collector import collector_paused
from timeloom_core.errors import InvalidInput, OverLimit, TimeloomError
from timeloom_core.manifest import Manifest
from timeloom_core.offsets import Offsets
from timeloom_core.stages import stage
from timeloom_core.timeml.types import REFERENCE_ID
from timeloom_core.wire.batch import attempt
from timeloom_core.wire.recognize import GivenTimex, Recognition, RecognizeRequest
from timeloom_timex.mention import Mention
from timeloom_timex.normalise import Normaliser
from timeloom_timex.ptime.library import DEFAULT_SET, Library


class SelectedPattern(BaseModel, frozen=True):
    pattern: list[str] = Field(description="Token types in upper case, plain words in lower.")
    gain: float = Field(description="The expressions it covered beyond the patterns before it.")
    cost: int = Field(description="Its false matches in the training text.")
    example: str = Field(description="A match, or after `like`, what it was generalised from.")


class Recognizer:
    """Safe to share between threads."""

    def __init__(
        self,
        patterns_dir: Path | None = None,
        stanza_dir: Path | None = None,
        max_entities: int = 100_000,
    ) -> None:
        self._library = Library(patterns_dir, stanza_dir)
        self._normaliser = Normaliser()
        self._max_entities = max_entities

    @collector_paused()
    def recognize(self, request: RecognizeRequest) -> Recognition:
        deadline.check()
        offsets = Offsets(request.text, request.offset_unit)
        patterns = self._library.get(request.patterns or DEFAULT_SET)
        if request.timexes is None:
            with stage("recognize"):
                mentions = patterns.extractor(request.rho).extract(request.text)
        else:
            mentions = _given(request.timexes, offsets)
        if len(mentions) > self._max_entities:
            raise OverLimit(
                f"The text has {len(mentions):,} time expressions; the limit is "
                f"{self._max_entities:,}. Send less text at a time."
            )
        with stage("normalise"):
            timexes = self._normaliser.normalise(request, mentions)
        if offsets.differ:
            timexes = [
                timex.model_copy(
                    update={
                        "start": offsets.outward(timex.start),
                        "end": offsets.outward(timex.end),
                    }
                )
                for timex in timexes
            ]
        return Recognition(id=request.id, timexes=timexes)

    def recognize_many(
        self, requests: Iterable[RecognizeRequest]
    ) -> list[Recognition | TimeloomError]:
        """A result or an error for each request. Only running out of time fails them all."""
        return [attempt(self.recognize, request) for request in requests]

    def pattern_sets(self) -> list[Manifest]:
        return self._library.manifests()

    def selected(self, name: str, rho: float | None = None) -> list[SelectedPattern]:
        """A set's patterns at `rho`, or at its own, in the order that they were selected."""
        return [
            SelectedPattern(pattern=list(pattern), gain=round(gain, 3), cost=cost, example=example)
            for (pattern, cost, example), gain in self._library.get(name).selected(rho)
        ]


def _given(timexes: list[GivenTimex], offsets: Offsets) -> list[Mention]:
    for previous, name in pairwise(sorted([REFERENCE_ID, *(timex.id for timex in timexes)])):
        if name == previous:
            raise InvalidInput(
                f"The id {name!r} is taken. Give each time expression its own; "
                f"{REFERENCE_ID} is the reference time."
            )
    mentions = [
        Mention(*offsets.inward(timex.id, timex.start, timex.end), [], "given", timex)
        for timex in timexes
    ]
    return sorted(mentions, key=lambda mention: (mention.start, mention.end))
