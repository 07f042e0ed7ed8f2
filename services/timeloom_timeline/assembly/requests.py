"""Timeline requests: what to ask the timex service, and how to make one of a TimeML document."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from timeloom_core.algebra import CONSTRAINTS
from timeloom_core.documents.types import Segment
from timeloom_core.errors import InvalidInput
from timeloom_core.offsets import Offsets
from timeloom_core.timeml.types import REFERENCE_ID, AnnotatedText
from timeloom_core.wire.recognize import (
    Range,
    Recognition,
    RecognizedTimex,
    RecognizeRequest,
    relocated,
)
from timeloom_core.wire.timeline import TimelineRequest
from timeloom_timeline.events.reader import free_ids
from timeloom_timeline.solver.links import Links


def timex_request(request: TimelineRequest) -> RecognizeRequest:
    _check_ids(request)
    options = {name: getattr(request, name) for name in RecognizeRequest.model_fields}
    return RecognizeRequest.model_construct(**options)


def request_from(document: AnnotatedText, *, use_links: bool, **options: Any) -> TimelineRequest:
    """A request on the document's own entities; a kind that it does not annotate is to be found.

    `options` outrank the document's id and reference time.
    """
    annotations = {
        "id": document.id,
        "text": document.text,
        "reference_time": document.reference_time,
        "events": [event.model_dump() for event in document.events if event.text] or None,
        "timexes": [timex.model_dump() for timex in document.timexes if timex.text] or None,
    }
    if use_links:
        known = {REFERENCE_ID, *(e.id for e in (*document.events, *document.timexes) if e.text)}
        annotations["tlinks"] = [
            link.model_dump()
            for link in document.tlinks
            if link.relation in CONSTRAINTS and {link.source, link.target} <= known
        ]
    return TimelineRequest.model_validate(annotations | options | {"offset_unit": None})


def _check_ids(request: TimelineRequest) -> None:
    ids = {REFERENCE_ID}
    for entity in (*(request.timexes or ()), *(request.events or ())):
        if entity.id in ids:
            use = "reserved for the reference time" if entity.id == REFERENCE_ID else "used twice"
            raise InvalidInput(f"The id {entity.id!r} is {use}. Give each entity its own.")
        ids.add(entity.id)


def given_links(request: TimelineRequest, rows: Mapping[str, int]) -> Links:
    """The request's links by row, once every id in its links and pairs is known to exist."""
    tlinks = request.tlinks or []
    for field, pairs in (("tlinks", tlinks), ("pairs", request.pairs or [])):
        for number, pair in enumerate(pairs):
            for end in (pair.source, pair.target):
                if end not in rows:
                    raise InvalidInput(
                        f"{field}[{number}] names {end!r}, which is not the id of an event, "
                        f"a time expression or the reference time ({REFERENCE_ID})."
                    )
    return Links.of(
        [rows[link.source] for link in tlinks],
        [rows[link.target] for link in tlinks],
        [link.relation for link in tlinks],
        [link.weight or 1.0 for link in tlinks],
    )


def settled(
    recognition: Recognition, offsets: Offsets, taken: set[str]
) -> tuple[list[RecognizedTimex], list[Segment]]:
    """In code points, and renamed where the caller has used a found one's id for an event."""
    timexes, segments = recognition.timexes, recognition.segments
    clashes = [timex.id for timex in timexes if timex.id in taken]
    if not clashes and not offsets.differ:
        return timexes, segments
    names = dict(zip(clashes, free_ids("t", taken | {t.id for t in timexes}), strict=False))

    def named(name: str | None) -> str | None:
        return name and names.get(name, name)

    def moved_timex(timex: RecognizedTimex) -> RecognizedTimex:
        update: dict[str, Any] = {"id": named(timex.id), "anchor": named(timex.anchor)}
        if ends := timex.range:
            first, last = (names.get(end, end) for end in (ends.first, ends.last))
            update["range"] = Range(first=first, last=last)
        return relocated(timex, partial(offsets.inward, timex.id)).model_copy(update=update)

    def moved_segment(segment: Segment) -> Segment:
        start, end = offsets.inward(segment.kind, segment.start, segment.end)
        update = {"start": start, "end": end, "dated_by": named(segment.dated_by)}
        return segment.model_copy(update=update)

    return list(map(moved_timex, timexes)), list(map(moved_segment, segments))
