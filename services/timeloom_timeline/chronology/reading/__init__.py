"""From one document's timeline to its account."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from timeloom_core import deadline
from timeloom_core.collector import collector_paused
from timeloom_core.documents.files import own_date
from timeloom_core.stages import stage
from timeloom_core.wire.chronology import Source
from timeloom_core.wire.timeline import TimelineRequest
from timeloom_timeline.assembly.assembler import Assembly
from timeloom_timeline.chronology.accounts import Account, Statement, Timing
from timeloom_timeline.chronology.merging.firmness import with_firmness
from timeloom_timeline.chronology.merging.weekdays import with_misfits
from timeloom_timeline.chronology.merging.words import packed_words
from timeloom_timeline.chronology.reading.candidates import Candidate, event_candidates
from timeloom_timeline.chronology.reading.chains import counted_statements
from timeloom_timeline.chronology.reading.choice import chosen
from timeloom_timeline.chronology.reading.citations import Citer
from timeloom_timeline.chronology.reading.documents import document_statements
from timeloom_timeline.chronology.reading.passages import Passages
from timeloom_timeline.chronology.reading.scorer import RowScorer
from timeloom_timeline.chronology.reading.who import Cast


@collector_paused()
def account_of(
    request: TimelineRequest, assembly: Assembly, scorer: RowScorer | None = None
) -> Account:
    with stage("facts"):
        statements = list(_statements(request, assembly, scorer or RowScorer.load()))
        statements = with_firmness(with_misfits(statements, assembly.draft), assembly.draft)
        words = packed_words(assembly.draft)
    source = Source(
        id=request.id or "",
        title=request.title,
        reference_time=request.reference_time or own_date(assembly.timeline.segments),
        warnings=assembly.timeline.warnings,
        text=request.text,
        read_with=request.model_dump(mode="json", exclude={"id", "text"}, exclude_defaults=True),
    )
    return Account(
        source=source, offset_unit=request.offset_unit, statements=statements, words=words
    )


def _statements(
    request: TimelineRequest, assembly: Assembly, scorer: RowScorer
) -> Iterator[Statement]:
    _, draft, sightings = assembly
    senses = sightings.senses if sightings else None
    passages = Passages(draft)
    cast = Cast(draft, passages, sightings.names if sightings else None)
    events = chosen(draft, passages, list(event_candidates(assembly, request.offset_unit)), scorer)
    citer = Citer(request.id or "", draft, passages, (each for each in events if each.is_key))
    papers = document_statements(draft, citer, cast.full_names)
    items: list[Statement | Candidate] = [*papers, *events]
    items.sort(key=_start)
    indices = {item: n for n, item in enumerate(items) if isinstance(item, Candidate)}
    by_id = {each.event.id: indices[each] for each in events if each.event}
    chains = counted_statements(events, by_id)

    for index, item in enumerate(items):
        deadline.check()
        if isinstance(item, Statement):
            yield item
            continue
        cited, event = citer.of(item), item.event
        voice = draft.outline.voice(item.span[0])
        earlier = by_id.get(event.same_as or "") if event else None
        yield Statement(
            kind=item.kind,
            citation=cited,
            when=Timing.of(item.when),
            label=item.label,
            counted=chains.get(index),
            written=voice.date if voice else draft.reference_time,
            who=cast.within(cited.start, cited.end),
            is_key=item.is_key,
            part_of=indices[item.part_of] if item.part_of else None,
            same_as=earlier if earlier is not None and earlier < index else None,
            lemma=draft.tokens.lemmas[item.word] if event else "",
            sense=_packed(senses[item.word]) if event and senses is not None else b"",
        )


def _start(item: Statement | Candidate) -> int:
    return item.citation.start if isinstance(item, Statement) else item.span[0]


def _packed(sense: NDArray[np.float16]) -> bytes:
    """Only its direction counts, so its largest part is scaled to fill a byte."""
    parts = sense.astype(np.float32)
    return bytes((parts * 127 / (np.abs(parts).max() or 1)).round().astype(np.int8).tobytes())
