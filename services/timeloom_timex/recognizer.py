"""Text in, time expressions with values out."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field

from timeloom_core import deadline
from timeloom_core.analysis.english import EnglishAnalyser
from timeloom_core.collector import collector_paused
from timeloom_core.documents.language import is_foreign
from timeloom_core.documents.segmenting import Found, find_segments
from timeloom_core.documents.types import Segment
from timeloom_core.errors import InvalidInput, OverLimit, TimeloomError
from timeloom_core.manifest import Manifest
from timeloom_core.offsets import Offsets
from timeloom_core.stages import stage
from timeloom_core.timeml.types import REFERENCE_ID
from timeloom_core.wire.batch import attempt
from timeloom_core.wire.recognize import (
    GivenTimex,
    QueryWindow,
    Recognition,
    RecognizedTimex,
    RecognizeRequest,
    relocated,
)
from timeloom_timex.mention import Mention
from timeloom_timex.normalise import Normaliser
from timeloom_timex.normalise.anchors import Anchor
from timeloom_timex.offsets import with_offsets
from timeloom_timex.ptime.library import DEFAULT_SET, Library
from timeloom_timex.retrieval import about, query_window

_ENGLISH_ANALYSERS = (EnglishAnalyser.name, "stanza:en")
_NOT_ENGLISH = (
    "The text does not seem to be English, so most of its dates and events will be missed."
)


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
        offsets = Offsets(request.text, request.offset_unit)
        reply = self._in_code_points(request, offsets)
        update = {"about": about(reply)} | _outward(
            offsets, timexes=reply.timexes, segments=reply.segments
        )
        return reply.model_copy(update=update)

    def window(self, request: RecognizeRequest) -> QueryWindow:
        """The time that a search query asks about, and its other words."""
        offsets = Offsets(request.text, request.offset_unit)
        found = query_window(request.text, self._in_code_points(request, offsets))
        return found.model_copy(update=_outward(offsets, timexes=found.timexes))

    def _in_code_points(self, request: RecognizeRequest, offsets: Offsets) -> Recognition:
        deadline.check()
        patterns = self._library.get(request.patterns or DEFAULT_SET)
        found = find_segments(request.text, _given_segments(request.segments or [], offsets))
        if request.timexes is None:
            with stage("recognize"):
                mentions = patterns.extractor(request.rho).extract(request.text)
                mentions = _with_stamps(mentions, found) if found else mentions
        else:
            mentions = _given(request.timexes, offsets)
        if len(mentions) > self._max_entities:
            raise OverLimit(
                f"The text has {len(mentions):,} time expressions; the limit is "
                f"{self._max_entities:,}. Send less text at a time."
            )
        with stage("normalise"):
            reply = with_offsets(request, self._normaliser.normalise(request, mentions, found))
        warnings = [*(request.warnings or ()), *reply.warnings]
        if is_foreign(request.text) and patterns.typer.analyser.name in _ENGLISH_ANALYSERS:
            warnings.append(_NOT_ENGLISH)
        if warnings:
            reply = reply.model_copy(update={"warnings": list(dict.fromkeys(warnings))})
        return reply

    def recognize_many(
        self, requests: Iterable[RecognizeRequest]
    ) -> list[Recognition | TimeloomError]:
        """A result or an error for each request. Only running out of time fails them all."""
        return [attempt(self.recognize, request) for request in requests]

    def prepare(self, name: str) -> None:
        """Compile now those rules of a set that would otherwise wait for a text to need them."""
        self._library.get(name).typer.rule_index.conditions.prepare()

    def pattern_sets(self) -> list[Manifest]:
        return self._library.manifests()

    def selected(self, name: str, rho: float | None = None) -> list[SelectedPattern]:
        """A set's patterns at `rho`, or at its own, in the order that they were selected."""
        return [
            SelectedPattern(pattern=list(pattern), gain=round(gain, 3), cost=cost, example=example)
            for (pattern, cost, example), gain in self._library.get(name).selected(rho)
        ]


def _outward(offsets: Offsets, **fields: Sequence[RecognizedTimex | Segment]) -> dict[str, Any]:
    """A reply's fields with their spans in the caller's unit; none if that changes nothing."""
    return {
        name: [relocated(span, offsets.outward_span) for span in spans]
        for name, spans in fields.items()
        if offsets.differ
    }


def _with_stamps(mentions: list[Mention], found: list[Found]) -> list[Mention]:
    """Add the dates of segments that no pattern matched: their place shows what they are."""
    missed = []
    for start, end in {one.stamp.core for one in found if one.stamp}:
        index = bisect_right(mentions, start, key=lambda mention: mention.end)
        if index == len(mentions) or mentions[index].start >= end:
            missed.append(Mention(start, end, [], "segment"))
    return sorted([*mentions, *missed], key=lambda mention: mention.start)


def _given_segments(segments: list[Segment], offsets: Offsets) -> list[Segment]:
    moved = []
    for number, segment in enumerate(segments, 1):
        name = f"segment {number} ({segment.kind})"
        start, end = offsets.inward(name, segment.start, segment.end)
        if segment.date is not None and Anchor.of("", segment.date) is None:
            raise InvalidInput(
                f"The date of {name} is {segment.date[:40]!r}. Give a day or a time on the "
                "calendar, such as 2024-03-13 or 2024-03-13T14:29, or null."
            )
        is_moved = (start, end) != (segment.start, segment.end)
        moved.append(
            segment.model_copy(update={"start": start, "end": end}) if is_moved else segment
        )
    return moved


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
