"""How a timeline's dates compare with labelled ones, by whole days."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, TypeVar

import numpy as np

from timeloom.training.labelled import Labelled, LabelledEvent
from timeloom_core.time.moments import DAY
from timeloom_core.time.stretches import Stretch
from timeloom_core.time.values import stretch_of
from timeloom_core.timeml.types import Entity
from timeloom_core.wire.timeline import Timeline, When

Found = TypeVar("Found", bound=Entity)
Verdict = Literal["right", "wrong", "vague"]


def over(entities: Sequence[Found], span: Entity) -> Found | None:
    return next((e for e in entities if e.start < span.end and span.start < e.end), None)


def verdict(when: When | None, gold: Stretch) -> Verdict:
    """Right is a value within the labelled date; wrong is a value or bound that rules that out."""
    if when is None:
        return "vague"
    (low, high), (first, last) = _days(when.begin.stretch()), _days(gold)
    if low >= last or high <= first:
        return "wrong"
    return "right" if when.value and first <= low and high <= last else "vague"


def labelled_dates(
    document: Labelled, timeline: Timeline
) -> Iterator[tuple[LabelledEvent, Stretch]]:
    """TDG ties events to expressions and gives no values, so those are the recogniser's."""
    if any(event.date for event in document.events):
        yield from ((e, stretch) for e in document.events if (stretch := stretch_of(e.date)))
        return
    events = {event.id: event for event in document.events}
    timexes = {timex.id: timex for timex in document.timexes}
    for link in document.links:
        if link.relation == "IS_INCLUDED" and link.target in timexes:
            found = over(timeline.timexes, timexes[link.target])
            if found and found.bounds and found.type in ("DATE", "TIME") and not found.range:
                yield events[link.source], found.bounds.stretch()


def dating(
    build: Callable[[Labelled], Timeline], documents: Iterable[Labelled]
) -> tuple[Counter[Verdict], list[tuple[float, bool]]]:
    """The tally, and each valued event's confidence with whether it is not wrong."""
    tally: Counter[Verdict] = Counter()
    valued = []
    for document in documents:
        timeline = build(document)
        for event, gold in labelled_dates(document, timeline):
            found = over(timeline.events, event)
            when = found.when if found else None
            tally[mark := verdict(when, gold)] += 1
            if when and when.value:
                valued.append((when.confidence or 0, mark != "wrong"))
    return tally, valued


def unsupported(document: Labelled, timeline: Timeline) -> Iterator[When]:
    """The values given to events that a reader who labelled them all could not date."""
    for event in document.events if document.digest else ():
        found = over(timeline.events, event)
        if not event.date and found and found.when and found.when.value:
            yield found.when


def _days(stretch: Stretch) -> tuple[float, float]:
    return np.floor(stretch.low.local / DAY), np.ceil(stretch.high.local / DAY)
