"""A dated heading, log line or table row dates the events under or beside it."""

from collections.abc import Iterator

from timeloom_timeline.dating.claims import Claim, Dating
from timeloom_timeline.drafting.draft import Draft

# Set by judgement, not fitted: enough to date an event that nothing else dates.
_SCORE = 0.6


def entry_claims(draft: Draft) -> Iterator[tuple[int, Claim]]:
    for row, event in draft.events.items():
        looks_away = event.tense == "FUTURE" or (event.tense, event.aspect) == (
            "PAST",
            "PERFECTIVE",
        )
        if not looks_away and (date := draft.entry_date(row)):
            yield row, Claim.of(Dating.WITHIN, date, "entry", _SCORE)
