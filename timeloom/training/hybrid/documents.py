"""Examples from the model-labelled real documents, which label every head."""

import math

from timeloom.training.hybrid.drafts import drafted, parts
from timeloom.training.hybrid.examples import Example, Labeller
from timeloom.training.hybrid.orders import label_order
from timeloom.training.hybrid.pointing import DateLabels, label_mentions
from timeloom.training.labelled import Labelled, LabelledEvent
from timeloom_core.time.values import stretch_of
from timeloom_timeline.dating.claims import Dating
from timeloom_timeline.hybrid.labels import EVENT_CLASSES, FACTUALITIES, Worth

ANY_EVENT = range(1, 1 + len(EVENT_CLASSES))
Limits = tuple[float, float]

_WORTH = {None: Worth.PASSING, "key": Worth.KEY, "deadline": Worth.DEADLINE}


def document_examples(document: Labelled) -> list[Example]:
    whole = drafted(document.request(), document.events, padded=document.only_key)
    return [_example(Labeller(draft), document) for draft in parts(whole)]


def _example(labeller: Labeller, document: Labelled) -> Example:
    events = by_row(labeller, document)
    for row in labeller.draft.events:
        worth = events[row].worth if row in events else None
        labeller.word("worth", labeller.draft.last_words[row], [_WORTH[worth]], 0.7)
    if not document.only_key:
        _label_all(labeller, document, events)
    return labeller.example()


def by_row(labeller: Labeller, document: Labelled) -> dict[int, LabelledEvent]:
    rows = labeller.rows
    return {rows[event.id]: event for event in document.events if event.id in rows}


def linked(labeller: Labeller, document: Labelled, *relations: str) -> list[tuple[int, int]]:
    """The rows of the events that these relations join. AFTER is turned round."""
    rows, events = labeller.rows, labeller.draft.events
    return [
        (ends[1], ends[0]) if link.relation == "AFTER" else ends
        for link in document.links
        if link.relation in relations
        and set(ends := (rows.get(link.source, 0), rows.get(link.target, 0))) <= events.keys()
    ]


def limits_of(earliest: str | None, latest: str | None) -> Limits:
    first, last = stretch_of(earliest), stretch_of(latest)
    return first.low.local if first else -math.inf, last.high.local if last else math.inf


def label_against_writing(labeller: Labeller, row: int, limits: Limits, weight: float) -> None:
    """What the limits of an event's start allow the day of writing to say of it."""
    (low, high), (begins, ends) = limits, labeller.layout.days[row]
    allowed = [
        *([Dating.BEFORE, Dating.SPANS] if low < begins else []),
        *([Dating.WITHIN, Dating.BEGINS] if low < ends and high > begins else []),
        *([Dating.AFTER] if high > ends else []),
    ]
    if math.isinf(low) and math.isinf(high):
        allowed = [Dating.NOTHING, Dating.SPANS]
    if allowed and not math.isnan(begins):
        labeller.pair("dating", (0, row), allowed, weight)


def _label_all(labeller: Labeller, document: Labelled, events: dict[int, LabelledEvent]) -> None:
    words, dates = labeller.draft.last_words, DateLabels(labeller)
    limits = {
        row: limits_of(e.date or e.earliest, e.date or e.latest or e.until)
        for row, e in events.items()
    }
    for row, event in events.items():
        labeller.word("event", words[row], ANY_EVENT, 0.6)
        labeller.word("factuality", words[row], [FACTUALITIES.index(event.factuality)], 0.4)
        label_against_writing(labeller, row, limits[row], 0.4)
        if event.date:
            dates.dated(row, event.date, 1.5)
        else:
            dates.undated(row, 1.0, *limits[row])
    for word in range(len(labeller.tokens)):
        labeller.word("event", word, [0], 0.3)
    for row, date in labeller.event_dates:
        if date and row in events:
            _label_dating(labeller, row, date, events[row])
    label_mentions(labeller, {row: e.cluster or e.id for row, e in events.items()}, 0.7)
    firsts = [(row, labeller.rows.get(e.cluster or "")) for row, e in events.items()]
    together = linked(labeller, document, "OVERLAP") + [
        (row, first) for row, first in firsts if first
    ]
    label_order(labeller, linked(labeller, document, "BEFORE", "AFTER"), together, limits, 0.7)


def _label_dating(labeller: Labeller, row: int, date: int, event: LabelledEvent) -> None:
    stretch = stretch_of(labeller.draft.timexes[date].value)
    sentences = labeller.layout.sentences
    if stretch is None:
        return
    own = stretch.low.local, stretch.high.local
    said = [
        (event.date, [Dating.WITHIN] if event.until in (None, event.date) else [Dating.BEGINS]),
        (event.until, [Dating.ENDS]),
        (event.latest, [Dating.BEFORE]),
        (event.earliest, [Dating.AFTER]),
    ]
    allowed = next((datings for value, datings in said if limits_of(value, value) == own), [])
    if allowed and sentences[row] == sentences[date]:
        labeller.pair("dating", (row, date), allowed, 0.5)
    else:
        labeller.pair("dating", (row, date), [*allowed, Dating.NOTHING], 0.1)
