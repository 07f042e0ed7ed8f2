"""A placed draft as the reply, in the caller's offsets."""

from collections.abc import Sequence
from itertools import starmap

from timeloom_core.offsets import Offsets
from timeloom_core.wire.making import maker
from timeloom_core.wire.recognize import Interval, RecognizedTimex, Spanned, relocated
from timeloom_core.wire.timeline import (
    Link,
    Origin,
    Pair,
    Reference,
    Timeline,
    TimelineEvent,
    TimelineLink,
    TimelineRequest,
    TimelineTimex,
    When,
)
from timeloom_timeline.assembly.catalogue import DEFAULT
from timeloom_timeline.drafting.draft import Draft, Placement
from timeloom_timeline.events.reader import DescribedEvent
from timeloom_timeline.events.verdict import verdict
from timeloom_timeline.solver.decode import holds, read_relations
from timeloom_timeline.solver.links import RELATIONS, Floats, Links

_DECIMALS = 4
_event, _timex, _link = maker(TimelineEvent), maker(TimelineTimex), maker(TimelineLink)


def reply(
    request: TimelineRequest,
    draft: Draft,
    placement: Placement,
    given: Links,
    offsets: Offsets,
    warnings: list[str],
) -> Timeline:
    # Everything is read off the rounded time-line, so that a caller reads the same. -0.0 + 0 is 0.
    intervals = placement.intervals.round(_DECIMALS) + 0.0
    places = [{"start": start, "end": end} for start, end in intervals.tolist()]
    held = holds(intervals, given, placement.margin)

    def outward(span: Spanned) -> Spanned:
        return relocated(span, offsets.outward_span) if offsets.differ else span

    def placed_event(row: int, event: DescribedEvent) -> TimelineEvent:
        when, (start, end) = placement.whens.get(row), event.context
        text = draft.text[start:end]
        if offsets.differ:
            start, end = offsets.outward_span(start, end)
        fields = {
            **vars(outward(event)),
            "context": {"start": start, "end": end, "text": text},
            "factuality": verdict(event, is_dated_ahead=_is_ahead(draft, row, when)),
            "interval": places[row],
            "when": when,
            "relative": placement.relatives.get(row),
            "same_as": draft.ids[placement.same_as[row]] if row in placement.same_as else None,
        }
        return _event(fields)

    def placed_timex(row: int, timex: RecognizedTimex) -> TimelineTimex:
        return _timex(vars(outward(timex)) | {"interval": places[row]})

    # Entities are validated one at a time: one call for a whole book would hold the GIL.
    events = sorted(starmap(placed_event, draft.events.items()), key=lambda e: e.interval.start)
    wants_links = request.tlinks != []
    return Timeline(
        id=request.id,
        model=request.model or DEFAULT,
        events=events,
        timexes=list(starmap(placed_timex, draft.timexes.items())),
        reference=Reference(value=draft.reference_time, interval=Interval(**places[0])),
        tlinks=_holding_links(draft, placement, intervals, given[held]) if wants_links else [],
        relations=_relations(draft, placement, intervals, request.pairs or ()),
        unsatisfied=list(map(Link.model_validate, _named(draft, given[~held], "given"))),
        segments=list(map(outward, draft.segments)),
        warnings=warnings,
    )


def _is_ahead(draft: Draft, row: int, when: When | None) -> bool:
    if not (when and when.value and (today := draft.writing_days[row])):
        return False
    return draft.dates.stretch(when.begin).low >= today.stretch.high


def _holding_links(
    draft: Draft, placement: Placement, intervals: Floats, given: Links
) -> list[TimelineLink]:
    """All of the caller's, then the model's for the pairs that have none yet."""
    listed = _named(draft, given, "given")
    linked = {frozenset((link["source"], link["target"])) for link in listed}
    for origin, links in placement.links.items():
        for link in _named(draft, links[holds(intervals, links, placement.margin)], origin):
            if (pair := frozenset((link["source"], link["target"]))) not in linked:
                linked.add(pair)
                listed.append(link)
    return list(map(_link, listed))


def _relations(
    draft: Draft, placement: Placement, intervals: Floats, pairs: Sequence[Pair]
) -> list[Link]:
    if not pairs:
        return []
    sources = [draft.rows[pair.source] for pair in pairs]
    targets = [draft.rows[pair.target] for pair in pairs]
    relations = read_relations(intervals, sources, targets, placement.margin, placement.relations)
    return [
        Link(source=pair.source, target=pair.target, relation=relation)
        for pair, relation in zip(pairs, relations, strict=True)
    ]


def _named(draft: Draft, links: Links, origin: Origin) -> list[dict[str, str]]:
    ids = draft.ids
    return [
        {"source": ids[one], "target": ids[other], "relation": RELATIONS[code], "origin": origin}
        for one, other, code in zip(
            links.sources.tolist(), links.targets.tolist(), links.codes.tolist(), strict=True
        )
    ]
