"""Whoever "did not pay until May" paid, and in May."""

from collections.abc import Iterator

from timeloom_timeline.dating.claims import Claim, Dating
from timeloom_timeline.dating.openings import OPENING, events_before
from timeloom_timeline.drafting.draft import Draft


def delays(draft: Draft) -> dict[int, int]:
    """The row of each such verb, with that of its date."""
    ends = (row for row, timex in draft.timexes.items() if timex.signal == "until")
    return {verb: row for row in ends if (verb := _negated_verb(draft, row))}


def delay_claims(draft: Draft) -> Iterator[tuple[int, Claim]]:
    for verb, row in delays(draft).items():
        if date := draft.dates.by_row.get(row):
            yield verb, Claim.of(Dating.WITHIN, date, "grammar", OPENING)


def _negated_verb(draft: Draft, row: int) -> int | None:
    for other in events_before(draft, row):
        event, tag = draft.events[other], draft.tokens.tags[draft.last_words[other]]
        if event.polarity == "NEG" and tag.startswith("VB"):
            return other
        if tag.startswith("VB") and tag != "VB":  # in "did not mind staying until May", it lasts
            break
    return None
