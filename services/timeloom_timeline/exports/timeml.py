"""A timeline as a TimeML document."""

from collections.abc import Sequence
from typing import TypeVar

from timeloom_core.timeml.types import AnnotatedText, Event, Timex
from timeloom_core.timeml.writer import write_timeml
from timeloom_core.wire.timeline import TimelineEvent, TimelineTimex
from timeloom_timeline.exports.entries import Report
from timeloom_timeline.exports.links import ExportedLinks

Tagged = TypeVar("Tagged", Event, Timex)


def as_timeml(report: Report) -> str:
    timeline = report.timeline
    links = ExportedLinks(timeline)
    document = AnnotatedText(
        id=timeline.id,
        text=report.text,
        reference_time=timeline.reference.value,
        timexes=_tagged(Timex, timeline.timexes, report),
        events=_tagged(Event, timeline.events, report),
        tlinks=links.tlinks,
    )
    return write_timeml(document, implied=links.implied, warnings=timeline.warnings)


def _tagged(
    kind: type[Tagged], entities: Sequence[TimelineEvent | TimelineTimex], report: Report
) -> list[Tagged]:
    tagged = []
    for entity in sorted(entities, key=report.span):
        start, end = report.span(entity)
        tagged.append(kind.model_validate(vars(entity) | {"start": start, "end": end}))
    return tagged
