"""All of TempEval-3's scores for a system's documents, whatever ids the system chose."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TypeVar

import numpy as np

from timeloom_core.errors import InvalidInput
from timeloom_core.scoring.awareness import score_awareness
from timeloom_core.scoring.counts import Score
from timeloom_core.scoring.entities import align, score_entities
from timeloom_core.timeml.types import REFERENCE_ID, AnnotatedText, Entity, TLink

AnyEntity = TypeVar("AnyEntity", bound=Entity)

TIMEX_ATTRIBUTES = ("type", "value")
EVENT_ATTRIBUTES = ("event_class", "tense", "aspect", "polarity")
AWARENESS = "temporal awareness"


def score_documents(pairs: Iterable[tuple[AnnotatedText, AnnotatedText]]) -> dict[str, Score]:
    """Score (gold, system) annotations of the same texts, which may differ in white space."""
    matched = [(gold, _on_gold_text(gold, system)) for gold, system in pairs]
    timexes = score_entities(((g.timexes, s.timexes) for g, s in matched), TIMEX_ATTRIBUTES)
    # An attribute that the gold never gives cannot be judged.
    given = [
        name
        for name in EVENT_ATTRIBUTES
        if any(getattr(event, name) for gold, _ in matched for event in gold.events)
    ]
    events = score_entities(((g.events, s.events) for g, s in matched), given)
    return {
        **{f"timex {name}": score for name, score in timexes.items()},
        **{f"event {name.removeprefix('event_')}": score for name, score in events.items()},
        AWARENESS: score_awareness((g.tlinks, _with_gold_ids(g, s)) for g, s in matched),
    }


def by_name(
    gold: Sequence[AnnotatedText], system: Sequence[AnnotatedText]
) -> list[tuple[AnnotatedText, AnnotatedText]]:
    """Pair documents of the same id. One that the system left out counts as found empty."""
    if len(gold) == len(system) == 1:
        return [(gold[0], system[0])]
    answers = {document.id: document for document in system}
    if len(answers) < len(system):
        raise InvalidInput("Two of the system's files have the same name. Rename or remove one.")
    if not any(document.id in answers for document in gold):
        raise InvalidInput(f"No system file is named like a gold one, such as {gold[0].id}.")
    return [
        (document, answers.get(document.id, AnnotatedText(text=document.text))) for document in gold
    ]


def _on_gold_text(gold: AnnotatedText, system: AnnotatedText) -> AnnotatedText:
    if system.text == gold.text:
        return system
    if "".join(system.text.split()) != "".join(gold.text.split()):
        raise InvalidInput(f"{gold.id}: the system's text is not the gold text.")
    in_gold, in_system = (
        [i for i, character in enumerate(document.text) if not character.isspace()]
        for document in (gold, system)
    )

    def moved(entity: AnyEntity) -> AnyEntity:
        first, last = np.searchsorted(in_system, [entity.start, entity.end])
        start, end = (in_gold[first], in_gold[last - 1] + 1) if first < last else (0, 0)
        return entity.model_copy(update={"start": start, "end": end})

    timexes, events = list(map(moved, system.timexes)), list(map(moved, system.events))
    return system.model_copy(update={"text": gold.text, "timexes": timexes, "events": events})


def _with_gold_ids(gold: AnnotatedText, system: AnnotatedText) -> list[TLink]:
    """The system's links. An entity that the gold lacks gets an id that the gold cannot have."""
    ids = {
        REFERENCE_ID: REFERENCE_ID,
        **_gold_ids(gold.timexes, system.timexes),
        **_gold_ids(gold.events, system.events),
    }
    return [
        TLink(
            source=ids.get(link.source, f"\0{link.source}"),
            target=ids.get(link.target, f"\0{link.target}"),
            relation=link.relation,
        )
        for link in system.tlinks
    ]


def _gold_ids(gold: Sequence[Entity], system: Sequence[Entity]) -> dict[str, str]:
    """Match by span. Several instances on one span, or tags without text, match in order."""
    in_gold, in_system = _by_span(gold), _by_span(system)
    spans = {(s.start, s.end): (g.start, g.end) for g, s in align(gold, system)}
    return {
        system_id: gold_id
        for span, system_ids in in_system.items()
        for system_id, gold_id in zip(system_ids, in_gold[spans.get(span, span)], strict=False)
    }


def _by_span(entities: Sequence[Entity]) -> dict[tuple[int, int], list[str]]:
    ids = defaultdict(list)
    for entity in entities:
        ids[entity.start, entity.end].append(entity.id)
    return ids
