"""A request and its time expressions to a timeline, with whichever model the request names."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from timeloom_core.analysis.english import EnglishAnalyser
from timeloom_core.collector import collector_paused
from timeloom_core.errors import OverLimit
from timeloom_core.manifest import Manifest
from timeloom_core.offsets import Offsets
from timeloom_core.stages import stage
from timeloom_core.wire.recognize import Recognition, RecognizedTimex
from timeloom_core.wire.timeline import Timeline, TimelineRequest
from timeloom_timeline.assembly.catalogue import DEFAULT, Catalogue
from timeloom_timeline.assembly.reply import reply
from timeloom_timeline.assembly.requests import given_links, settled
from timeloom_timeline.drafting.draft import Draft, Placement
from timeloom_timeline.drafting.prose import prose_tokens
from timeloom_timeline.events.reader import DescribedEvent, EventReader, Sightings
from timeloom_timeline.events.tagger import EventTagger

_EMPTY = Placement(np.array([[0.0, 1.0]]), {})


class Assembly(NamedTuple):
    """A timeline with what it was made from, for work that builds on it."""

    timeline: Timeline
    draft: Draft
    sightings: Sightings | None


class Assembler:
    """Safe to share between threads."""

    def __init__(
        self, models_dir: Path | None = None, max_entities: int = 100_000, threads: int = 1
    ) -> None:
        self._models = Catalogue(models_dir, threads)
        self._max_entities = max_entities

    def load(self) -> list[Manifest]:
        """Load every model now, rather than on first use."""
        EnglishAnalyser.load()
        EventTagger.load()
        return self._models.load_all()

    def assemble(self, request: TimelineRequest, recognition: Recognition) -> Timeline:
        return self.work_out(request, recognition).timeline

    @collector_paused()
    def work_out(self, request: TimelineRequest, recognition: Recognition) -> Assembly:
        model = self._models[request.model or DEFAULT]
        for field in ("events", "timexes", "tlinks", "pairs"):
            self._check_count(field, len(getattr(request, field) or ()))
        offsets = Offsets(request.text, request.offset_unit)
        event_ids = {event.id for event in request.events or ()}
        timexes, segments = settled(recognition, offsets, event_ids)
        with stage("analyse"):
            marked = (
                offsets.inward(f"event {e.id!r}", e.start, e.end)[0] for e in request.events or ()
            )
            tokens = prose_tokens(request.text, segments, kept=sorted(marked))
        study = model.study(request, tokens)
        with stage("events"):
            reader = EventReader(request.text, tokens, study.sightings)
            if request.events is None:
                events = reader.found(timexes, segments)
                self._check_count("events", len(events))
            else:
                events = reader.given(request.events, offsets)
        entities: list[RecognizedTimex | DescribedEvent] = [*timexes, *events]
        entities.sort(key=lambda entity: (entity.start, entity.end))
        draft = Draft(
            request.text,
            tokens,
            request.reference_time,
            request.timezone,
            entities,
            segments,
            request.anchors,
            request.holidays,
        )
        given = given_links(request, draft.rows)

        with stage("place"):
            placement = study.place(draft, given) if entities else _EMPTY
        timeline = reply(request, draft, placement, given, offsets, recognition.warnings)
        return Assembly(timeline, draft, study.sightings)

    def _check_count(self, field: str, count: int) -> None:
        if count > self._max_entities:
            raise OverLimit(
                f"There are {count:,} {field}; the limit is {self._max_entities:,}. Split the text."
            )
