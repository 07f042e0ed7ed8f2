"""A dated heading, log line or table row dates the events under or beside it."""

from collections.abc import Iterator

from timeloom_core.documents.types import Segment
from timeloom_timeline.dating.claims import Claim, Dating
from timeloom_timeline.drafting.draft import Draft

# Set by judgement, not fitted: enough to date an event that nothing else dates.
_SCORE = 0.6
_LONGEST_IN_MAIL = 1500  # characters


def entry_claims(draft: Draft) -> Iterator[tuple[int, Claim]]:
    for row, event in draft.events.items():
        looks_away = event.tense == "FUTURE" or (event.tense, event.aspect) == (
            "PAST",
            "PERFECTIVE",
        )
        if not looks_away and (date := draft.dates.of_segment(dating_entry(draft, event.start))):
            yield row, Claim.of(Dating.WITHIN, date, "entry", _SCORE)


def dating_entry(draft: Draft, offset: int) -> Segment | None:
    """In mail, pages of prose under a date are a pasted article or speech, and recount the past."""
    entry = draft.outline.entry(offset)
    if entry is None or entry.end - entry.start <= _LONGEST_IN_MAIL or "T" in (entry.date or ""):
        return entry
    voice = draft.outline.voice(offset)
    return None if voice and voice.kind == "message" else entry
