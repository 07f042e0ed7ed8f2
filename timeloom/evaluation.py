"""Scoring a timeline model against annotated documents."""

from collections.abc import Iterable

from timeloom_core.algebra import CONSTRAINTS
from timeloom_core.errors import InvalidInput
from timeloom_core.scoring.awareness import score_awareness
from timeloom_core.scoring.counts import Score
from timeloom_core.scoring.documents import AWARENESS, score_documents
from timeloom_core.timeml.types import REFERENCE_ID, AnnotatedText, TLink
from timeloom_core.wire.faults import explained
from timeloom_core.wire.timeline import TimelineRequest
from timeloom_timeline.assembly.builder import TimelineBuilder
from timeloom_timeline.assembly.requests import request_from


def score_model(
    builder: TimelineBuilder, gold: Iterable[AnnotatedText], model: str, *, raw: bool = False
) -> dict[str, Score]:
    """Scores by measure. `AWARENESS` is always among them.

    By default this is the paper's procedure (section 4.1): the model is given the gold entities,
    and labels the pairs that the gold links. With `raw` it is TempEval-3's task ABC: the model is
    given only the text and its date, and is scored on the entities and links that it returns.
    """
    answer = _from_raw_text if raw else _from_gold_entities
    pairs = []
    for document in gold:
        try:
            with explained():
                pairs.append((document, answer(builder, document, model)))
        except InvalidInput as error:
            raise InvalidInput(f"{document.id}: {error}") from error
    if raw:
        return score_documents(pairs)
    return {AWARENESS: score_awareness((g.tlinks, system.tlinks) for g, system in pairs)}


def _from_gold_entities(builder: TimelineBuilder, gold: AnnotatedText, model: str) -> AnnotatedText:
    known = {REFERENCE_ID, *(e.id for e in (*gold.timexes, *gold.events) if e.text)}
    pairs = [
        {"source": link.source, "target": link.target}
        for link in gold.tlinks
        if CONSTRAINTS.get(link.relation) and {link.source, link.target} <= known
    ]
    timeline = builder.build(request_from(gold, use_links=False, model=model, pairs=pairs))
    tlinks = [TLink.model_validate(link, from_attributes=True) for link in timeline.relations]
    return gold.model_copy(update={"tlinks": tlinks})


def _from_raw_text(builder: TimelineBuilder, gold: AnnotatedText, model: str) -> AnnotatedText:
    request = TimelineRequest(text=gold.text, reference_time=gold.reference_time, model=model)
    found = builder.build(request).model_dump(include={"timexes", "events", "tlinks"})
    return AnnotatedText.model_validate(found | {"text": gold.text})
