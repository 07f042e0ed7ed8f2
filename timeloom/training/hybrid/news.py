"""Examples from the annotated news: every corpus over the same texts, joined by document name."""

import datetime
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from lxml import etree

from timeloom.training.hybrid.drafts import drafted_as_annotated
from timeloom.training.hybrid.event_time import EventTime, read_event_times
from timeloom.training.hybrid.examples import Example, Labeller
from timeloom.training.hybrid.pointing import DateLabels
from timeloom.training.hybrid.relations import label_consequences, label_links
from timeloom_core.algebra import CONVERSES
from timeloom_core.time.moments import DAY
from timeloom_core.timeml.corpus import read_corpus, read_split
from timeloom_core.timeml.types import AnnotatedText, TLink
from timeloom_timeline.dating.claims import DATINGS, Dating
from timeloom_timeline.hybrid.labels import EVENT_CLASSES, Start

_DISCOURSE_RELATIONS = {
    "b": "BEFORE", "a": "AFTER", "i": "INCLUDES", "ii": "IS_INCLUDED", "s": "SIMULTANEOUS",
}  # fmt: skip
_MATRES = {"BEFORE": Start.EARLIER, "AFTER": Start.LATER, "EQUAL": Start.TOGETHER}
# Annotators' links to dates are looser than their names: "before" may be only inferred.
_DATING = {relation: [dating] for relation, dating in DATINGS.items()} | {
    "INCLUDES": [Dating.SPANS, Dating.WITHIN],
    "BEFORE": [Dating.BEFORE, Dating.NOTHING],
    "AFTER": [Dating.AFTER, Dating.NOTHING],
}
# TimeBank's creation time is a moment, so what is before it may still lie within its day.
_REFERENCE_DATING = {
    "BEFORE": [Dating.BEFORE, Dating.WITHIN],
    "AFTER": [Dating.AFTER],
    "INCLUDES": [Dating.SPANS, Dating.BEGINS],
    "IS_INCLUDED": [Dating.WITHIN, Dating.SPANS],
}


def news_examples(corpora: Path, split: str) -> Iterator[Example]:
    originals = {
        document.id: (folder, document)
        for folder in ("timebank", "aquaint")
        for document in read_corpus(corpora / folder)
    }
    discourse = _rows_by_document(corpora / "tddiscourse", "TDDManTrain.tsv", "TDDManDev.tsv")
    matres = _rows_by_document(corpora / "matres", "timebank.txt", "aquaint.txt")
    event_times = read_event_times(corpora)
    for document in read_split(corpora, split):
        name = document.id or ""
        folder, original = originals[name]
        labeller = Labeller(drafted_as_annotated(document))
        _label_events(labeller, document)
        label_links(labeller, original.tlinks, weight=1.0)
        label_links(labeller, document.tlinks, weight=0.7)
        far_links = [
            TLink(source=source, target=target, relation=_DISCOURSE_RELATIONS[label])
            for source, target, label in discourse[name]
        ]
        label_links(labeller, far_links, weight=0.15)
        label_consequences(labeller, document.tlinks, weight=0.15)
        _label_salience(labeller, original)
        _label_starts(labeller, matres[name], corpora / folder / f"{name}.tml")
        _label_event_times(labeller, event_times.get(name, {}))
        _label_dating(labeller, original)
        _label_dates(labeller, original, event_times.get(name, {}))
        yield labeller.example()


def _rows_by_document(folder: Path, *files: str) -> dict[str, list[list[str]]]:
    rows = defaultdict(list)
    for file in files:
        for line in (folder / file).read_text("utf-8").splitlines():
            name, *columns = line.split()
            rows[name].append(columns)
    return rows


def _label_events(labeller: Labeller, document: AnnotatedText) -> None:
    for event in (event for event in document.events if event.id in labeller.rows):
        word = labeller.layout.last_words[labeller.rows[event.id]]
        labeller.word("event", word, [1 + EVENT_CLASSES.index(event.event_class)], 1.0)
    for word in range(len(labeller.tokens)):
        labeller.word("event", word, [0], 0.6)


def _label_salience(labeller: Labeller, original: AnnotatedText) -> None:
    linked = {frozenset((link.source, link.target)) for link in original.tlinks}
    for rows in labeller.candidates:
        is_linked = frozenset(labeller.ids[row] for row in rows) in linked
        labeller.pair("salient", rows, [int(is_linked)], 0.12)


def _label_starts(labeller: Labeller, matres: list[list[str]], file: Path) -> None:
    rows = {
        instance.get("eiid"): labeller.rows.get(instance.get("eventID", ""))
        for instance in etree.parse(file).iter("MAKEINSTANCE")
    }
    for _, _, source, target, label in matres:
        first, second = rows.get(f"ei{source}"), rows.get(f"ei{target}")
        if first and second and first < second and label in _MATRES:
            labeller.pair("start", (first, second), [_MATRES[label]], 0.5)


def _label_event_times(labeller: Labeller, times: dict[str, EventTime | None]) -> None:
    extents = labeller.layout.extents
    for event, date in labeller.event_dates:
        time = times.get(labeller.ids[event])
        if time is None or np.isnan(extents[date, 0]):
            continue
        if date == 0:
            labeller.pair("dating", (0, event), [time.against_reference(extents[0, 0] // DAY)], 1.5)
        else:
            labeller.pair("dating", (event, date), [time.against_expression(*extents[date])], 0.5)


def _label_dating(labeller: Labeller, original: AnnotatedText) -> None:
    relations = {(link.source, link.target): link.relation for link in original.tlinks}
    relations |= {(link.target, link.source): CONVERSES[link.relation] for link in original.tlinks}
    for event, date in labeller.event_dates:
        relation = relations.get((labeller.ids[event], labeller.ids[date]), "")
        if allowed := (_DATING if date else _REFERENCE_DATING).get(relation):
            labeller.pair("dating", (event, date), allowed, 0.7 if date else 0.3)
        elif date and not relation:
            # Annotators link few pairs, so a missing link is weak evidence.
            labeller.pair("dating", (event, date), [Dating.NOTHING], 0.1)


def _label_dates(
    labeller: Labeller, original: AnnotatedText, times: dict[str, EventTime | None]
) -> None:
    dates, draft = DateLabels(labeller), labeller.draft
    for link in original.tlinks:
        source, target = labeller.rows.get(link.source, 0), labeller.rows.get(link.target, 0)
        relation = link.relation
        if target in draft.events:
            source, target, relation = target, source, CONVERSES.get(relation, "")
        is_within = DATINGS.get(relation) in (Dating.WITHIN, Dating.BEGINS)
        if is_within and source in draft.events and target and target in draft.dates.by_row:
            dates.dated(source, draft.dates.by_row[target].value, 1.0)
    for row, event in draft.events.items():
        if (time := times.get(event.id)) is None:
            continue
        first, last = time.begin
        if first == last:
            dates.dated(
                row,
                (datetime.date(1970, 1, 1) + datetime.timedelta(first)).isoformat(),
                1.0,
                or_finer=True,
            )
        else:
            dates.undated(row, 0.7, first * DAY, (last + 1) * DAY)
