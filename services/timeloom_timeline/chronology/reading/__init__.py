"""From one document's timeline to its account."""

import numpy as np
from numpy.typing import NDArray

from timeloom_core.timeml.types import Span
from timeloom_core.wire.chronology import Citation, Source
from timeloom_core.wire.recognize import Quote
from timeloom_core.wire.timeline import TimelineRequest
from timeloom_timeline.assembly.assembler import Assembly
from timeloom_timeline.chronology.accounts import Account, Statement
from timeloom_timeline.exports.entries import entries


def account_of(request: TimelineRequest, assembly: Assembly) -> Account:
    timeline, draft, sightings = assembly
    tokens = draft.tokens
    edges = [*tokens.sentence_starts, len(tokens)]
    indices = {event.id: index for index, event in enumerate(draft.events.values())}
    shown = {entry.event.id: entry for entry in entries(timeline, request.offset_unit)}
    statements, told = [], set()
    for row, event in draft.events.items():
        entry, sentence, word = shown[event.id], draft.sentences[row], draft.last_words[row]
        start, end = tokens.starts[edges[sentence - 1]], tokens.ends[edges[sentence] - 1]
        when = None if entry.date.precision == "undated" else entry.event.when
        value = when.value if when else None
        page, voice = draft.outline.page(event.start), draft.outline.voice(event.start)
        timexes = (draft.timexes.get(draft.rows[name]) for name in (when.evidence if when else ()))
        citation = Citation(
            document=request.id or "",
            page=page.page if page else None,
            author=voice.author if voice else None,
            start=start,
            end=end,
            text=" ".join(draft.text[start:end].split()),
            event=Span(start=event.start, end=event.end),
            value=value,
            factuality=entry.event.factuality,
            evidence=[Quote(start=t.start, end=t.end, text=t.text) for t in timexes if t],
        )
        senses = sightings.senses if sightings else None
        statements.append(
            Statement(
                kind="event",
                citation=citation,
                when=when,
                label=entry.date.label if when else "",
                written=voice.date if voice else draft.reference_time,
                is_key=value is not None and (sentence, value) not in told,
                same_as=indices.get(entry.event.same_as or ""),
                lemma=tokens.lemmas[word],
                sense=b"" if senses is None else _packed(senses[word]),
            )
        )
        told.add((sentence, value))
    source = Source(
        id=request.id or "",
        title=request.title,
        reference_time=request.reference_time,
        warnings=timeline.warnings,
        text=request.text,
    )
    return Account(source=source, offset_unit=request.offset_unit, statements=statements)


def _packed(sense: NDArray[np.float16]) -> bytes:
    """Only its direction counts, so its largest part is scaled to fill a byte."""
    parts = sense.astype(np.float32)
    return bytes((parts * 127 / (np.abs(parts).max() or 1)).round().astype(np.int8).tobytes())
