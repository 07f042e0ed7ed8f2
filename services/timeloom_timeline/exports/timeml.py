"""A timeline as a TimeML document."""

from collections.abc import Sequence
from typing import TypeVar

from timeloom_core.timeml.types import Document, Event, Timex, TLink
from timeloom_core.timeml.writer import write_timeml
from timeloom_core.wire.timeline import TimelineEvent, TimelineTimex
from timeloom_timeline.exports.chronology import Chronology

Tagged = TypeVar("Tagged", Event, Timex)


def as_timeml(chronology: Chronology) -> str:
    timeline = chronology.timeline
    document = Document(
        id=timeline.id,
        text=chronology.text,
        reference_time=timeline.reference.value,
        timexes=_tagged(Timex, timeline.timexes, chronology),
        events=_tagged(Event, timeline.events, chronology),
        tlinks=[TLink.model_validate(link, from_attributes=True) for link in timeline.tlinks],
    )
    return write_timeml(document)


def _tagged(
    kind: type[Tagged], entities: Sequence[TimelineEvent | TimelineTimex], chronology: Chronology
) -> list[Tagged]:
    tagged = []
    for entity in sorted(entities, key=chronology.span):
        start, end = chronology.span(entity)
        tagged.append(kind.model_validate(vars(entity) | {"start": start, "end": end}))
    return tagged
