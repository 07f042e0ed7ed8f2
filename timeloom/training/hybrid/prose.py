"""Examples from the model-labelled passages, which fill the gaps that real documents leave."""

from dataclasses import replace
from itertools import combinations

from timeloom.training.hybrid.documents import ANY_EVENT
from timeloom.training.hybrid.drafts import drafted_as_annotated
from timeloom.training.hybrid.examples import Example, Labeller
from timeloom.training.hybrid.passages import Passage
from timeloom.training.hybrid.pointing import DateLabels
from timeloom.training.hybrid.relations import label_consequences, label_links
from timeloom_core.algebra import COMMON
from timeloom_core.timeml.types import REFERENCE_ID, TLink
from timeloom_timeline.dating.claims import Dating
from timeloom_timeline.hybrid.labels import FACTUALITIES, Start

Position = tuple[float, float]

# Events of the reference day stand this close to `now`.
_HALF_DAY = 0.45
_MARK_RELATIONS = {"@": "IS_INCLUDED", "<": "BEFORE", ">": "AFTER"}
_MARK_DATINGS = {"@": Dating.WITHIN, "<": Dating.BEFORE, ">": Dating.AFTER, "~": Dating.ENDS}
_REFERENCE_DATINGS = {
    "BEFORE": Dating.BEFORE,
    "AFTER": Dating.AFTER,
    "IS_INCLUDED": Dating.WITHIN,
    "INCLUDES": Dating.SPANS,
}


def passage_example(passage: Passage) -> Example:
    labeller = Labeller(drafted_as_annotated(passage.document))
    # A few marked words share their token with another, or lie in what reads as a header.
    passage = replace(
        passage, positions={e: p for e, p in passage.positions.items() if e in labeller.rows}
    )
    for event in (event for event in passage.document.events if event.id in labeller.rows):
        word = labeller.layout.last_words[labeller.rows[event.id]]
        labeller.word("event", word, ANY_EVENT, 0.4)
        labeller.word("factuality", word, [FACTUALITIES.index(event.factuality)], 0.5)
    for word in range(len(labeller.tokens)):
        labeller.word("event", word, [0], 0.2)
    links = [*_label_order(labeller, passage), *_label_dating(labeller, passage)]
    label_links(labeller, links, weight=0.25)
    label_consequences(labeller, links, weight=0.1)
    _label_dates(labeller, passage)
    return labeller.example()


def _label_order(labeller: Labeller, passage: Passage) -> list[TLink]:
    links = []
    for (source, this), (target, that) in combinations(passage.positions.items(), 2):
        rows = labeller.rows[source], labeller.rows[target]
        order = Start.EARLIER if this[0] < that[0] else Start.LATER
        labeller.pair("start", rows, [Start.TOGETHER if this[0] == that[0] else order], 0.15)
        relations = _relations(this, that)
        if len(relations) == 1:
            links.append(TLink(source=source, target=target, relation=relations[0]))
        else:
            labeller.pair("relation", rows, map(COMMON.index, relations), 0.25)
    return links


def _label_dating(labeller: Labeller, passage: Passage) -> list[TLink]:
    links = []
    for event, date in labeller.event_dates:
        source, target = labeller.ids[event], labeller.ids[date]
        position = passage.positions.get(source)
        if target != REFERENCE_ID:
            mark = passage.marks.get((source, target), "")
            dating, relation = _MARK_DATINGS.get(mark, Dating.NOTHING), _MARK_RELATIONS.get(mark)
            if mark == "@" and position and position[0] < position[1]:
                # The markup does not say whether it also ended within the date.
                labeller.pair("dating", (event, date), [Dating.WITHIN, Dating.BEGINS], 0.5)
                relation = None
            labeller.pair("dating", (event, date), [dating], 0.5)
        elif position and passage.now is not None:
            day = (passage.now - _HALF_DAY, passage.now + _HALF_DAY)
            # What lasts until now is still going on.
            lasting = position[0] < day[0] <= position[1]
            relation = "INCLUDES" if lasting else _relations(position, day)[0]
            labeller.pair("dating", (event, date), [_REFERENCE_DATINGS[relation]], 0.3)
        else:
            continue
        if relation:
            links.append(TLink(source=source, target=target, relation=relation))
    return links


def _label_dates(labeller: Labeller, passage: Passage) -> None:
    """Only dates that the passage ties to an event are marked, so a missing one means little."""
    dates, written = DateLabels(labeller), passage.document.reference_time
    for row, event in labeller.draft.events.items():
        start, _ = passage.positions.get(event.id, (None, None))
        is_today = (
            start is not None and passage.now is not None and abs(start - passage.now) < _HALF_DAY
        )
        if value := passage.dates.get(event.id) or (written[:10] if written and is_today else None):
            dates.dated(row, value, 0.6)
        else:
            dates.undated(row, 0.15)


def _relations(this: Position, that: Position) -> list[str]:
    """TimeML has no word for a partial overlap, so either of the nearest relations will do."""
    if this == that:
        return ["SIMULTANEOUS"]
    if this[1] < that[0]:
        return ["BEFORE"]
    if that[1] < this[0]:
        return ["AFTER"]
    if this[0] <= that[0] and that[1] <= this[1]:
        return ["INCLUDES", "BEFORE"] if this[1] == that[0] else ["INCLUDES"]
    if that[0] <= this[0] and this[1] <= that[1]:
        return ["IS_INCLUDED", "AFTER"] if that[1] == this[0] else ["IS_INCLUDED"]
    return ["BEFORE", "INCLUDES"] if this[0] < that[0] else ["AFTER", "IS_INCLUDED"]
