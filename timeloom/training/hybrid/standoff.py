"""Examples from people's stand-off labels. Each corpus answers for some heads only."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from timeloom.training.hybrid.documents import (
    ANY_EVENT,
    by_row,
    label_against_writing,
    limits_of,
    linked,
)
from timeloom.training.hybrid.drafts import drafted
from timeloom.training.hybrid.examples import Example, Labeller
from timeloom.training.hybrid.orders import label_order
from timeloom.training.hybrid.pointing import DateLabels, label_mentions
from timeloom.training.labelled import Labelled
from timeloom_core.scoring.entities import align
from timeloom_core.timeml.types import REFERENCE_ID
from timeloom_timeline.dating.claims import Dating

# Of an event with no date of its own. TDG's "before the article" includes earlier that day.
_AGAINST_REFERENCE = {
    "BEFORE": [Dating.BEFORE, Dating.WITHIN],
    "AFTER": [Dating.AFTER, Dating.WITHIN],
    "OVERLAP": [Dating.SPANS, Dating.WITHIN, Dating.BEGINS],
}
_NOT_EVENTS = ("Lab_value", "Date", "Duration", "Time", "Other_event")
_ECB_WORDS = 450


def tdg_example(document: Labelled) -> Example:
    labeller = _marked(document, absence=0.05)
    draft, dates, limits = labeller.draft, DateLabels(labeller), {}
    found = {
        gold.id: timex for gold, timex in align(document.timexes, list(draft.timexes.values()))
    }
    for link in document.links:
        if (row := labeller.rows.get(link.source)) not in draft.events or row is None:
            continue
        timex = found.get(link.target)
        if link.target == REFERENCE_ID:
            labeller.pair("dating", (0, row), _AGAINST_REFERENCE[link.relation], 0.3)
            # Annotators were content with "before the article" for many that a reader could date.
            dates.undated(row, 0.25)
        elif link.relation == "IS_INCLUDED" and timex and timex.bounds and timex.value:
            dates.dated(row, timex.value, 1.2, or_finer=True)
            limits[row] = limits_of(timex.value, timex.value)
            label_against_writing(labeller, row, limits[row], 0.3)
    label_order(labeller, linked(labeller, document, "BEFORE", "AFTER"), [], limits, 0.8)
    return labeller.example()


def storyline_example(document: Labelled) -> Example:
    labeller = _marked(document, absence=0.0)
    dates, limits = DateLabels(labeller), {}
    for row, event in by_row(labeller, document).items():
        if event.date and document.reference_time:
            dates.dated(row, event.date, 1.2, or_finer=True)
            limits[row] = limits_of(event.date, event.date)
            label_against_writing(labeller, row, limits[row], 0.3)
    label_order(labeller, linked(labeller, document, "BEFORE", "AFTER"), [], limits, 0.5)
    return labeller.example()


def case_report_example(document: Labelled) -> Example:
    events = [event for event in document.events if event.type not in _NOT_EVENTS]
    labeller = _marked(document.model_copy(update={"events": events}), absence=0.0)
    draft, steps = labeller.draft, _steps(document)
    for word, tag in enumerate(draft.tokens.tags):
        if not tag.startswith("VB"):
            labeller.word("event", word, [0], 0.15)
    # The corpus marks few verbs. One belongs with its sentence's events, if those go together.
    by_sentence: dict[int, set[str]] = defaultdict(set)
    for row, event in by_row(labeller, document).items():
        by_sentence[draft.sentences[row]].add(steps[event.id])
    members = defaultdict(list)
    for row in draft.events:
        around = by_sentence[draft.sentences[row]]
        if step := steps.get(draft.ids[row]) or (len(around) == 1 and min(around)):
            members[step].append(row)
    together = [(rows[0], row) for rows in members.values() for row in rows[1:]]
    before = []
    for link in document.links:
        ends = members.get(steps.get(link.source, "")), members.get(steps.get(link.target, ""))
        if link.relation in ("BEFORE", "AFTER") and ends[0] and ends[1]:
            first, second = (ends[0], ends[1]) if link.relation == "BEFORE" else (ends[1], ends[0])
            before.append((first[-1], second[0]))
    label_order(labeller, before, together, {}, 0.5)
    clusters = {row: row for row in by_row(labeller, document)}
    for later, earlier in sorted(map(_later_first, linked(labeller, document, "IDENTITY"))):
        clusters[later] = clusters[earlier]
    label_mentions(labeller, clusters, 0.15)
    return labeller.example()


def ecb_examples(documents: Iterable[Labelled]) -> Iterator[Example]:
    """The marked sentences of several reports of one incident, run together as one text."""
    incidents: dict[tuple[str, bool], list[Labelled]] = defaultdict(list)
    for document in documents:
        texts = incidents[document.group, document.id.endswith("plus")]
        if not texts or len(texts[-1].text.split()) > _ECB_WORDS:
            texts.append(Labelled(id=document.id))
        texts[-1] = _with_marked_sentences(texts[-1], document)
    for joined in (text for texts in incidents.values() for text in texts if text.events):
        labeller = _marked(joined, absence=0.0, padded=False)
        label_mentions(
            labeller, {r: e.cluster or e.id for r, e in by_row(labeller, joined).items()}, 0.5
        )
        yield labeller.example()


def _marked(document: Labelled, *, absence: float, padded: bool = True) -> Labeller:
    """`absence` is the weight of a word's not being marked, as evidence that it is no event."""
    labeller = Labeller(drafted(document.request(), document.events, padded=padded))
    for row, event in by_row(labeller, document).items():
        # Many of a case report's procedures are mere measurements.
        weight = 0.15 if event.type == "Diagnostic_procedure" else 0.5
        labeller.word("event", labeller.draft.last_words[row], ANY_EVENT, weight)
    for word in range(len(labeller.tokens) if absence else 0):
        labeller.word("event", word, [0], absence)
    return labeller


def _steps(document: Labelled) -> dict[str, str]:
    """For each event, the one that stands for all that overlap it."""
    steps = {event.id: event.id for event in document.events}
    for link in document.links:
        if link.relation == "OVERLAP" and {link.source, link.target} <= steps.keys():
            old, new = steps[link.target], steps[link.source]
            steps = {name: new if step == old else step for name, step in steps.items()}
    return steps


def _later_first(rows: tuple[int, int]) -> tuple[int, int]:
    return max(rows), min(rows)


def _with_marked_sentences(joined: Labelled, document: Labelled) -> Labelled:
    text, events, start = joined.text, list(joined.events), 0
    for sentence in document.text.split("\n\n"):
        if own := [e for e in document.events if start <= e.start < start + len(sentence)]:
            moved = len(text) - start
            events += [
                e.model_copy(
                    update={
                        "id": f"e{e.start + moved}",
                        "start": e.start + moved,
                        "end": e.end + moved,
                    }
                )
                for e in own
            ]
            text += f"{sentence}\n\n"
        start += len(sentence) + 2
    return joined.model_copy(update={"text": text, "events": events})
