"""A length that the calendar places bounds the verb of its clause: "rose in the past month"."""

from collections.abc import Iterator

from timeloom_core.english.signals import PREPOSITIONS
from timeloom_timeline.dating.claims import Claim
from timeloom_timeline.dating.openings import OPENING, events_before, opened_verb
from timeloom_timeline.drafting.draft import Draft


def period_claims(draft: Draft) -> Iterator[tuple[int, Claim]]:
    for row, timex in draft.timexes.items():
        if timex.type != "DURATION" or timex.offset or draft.first_words[row] == 0:
            continue
        stretch, preposition = draft.dates.stretch(timex.bounds), draft.first_words[row] - 1
        is_within = PREPOSITIONS.get(draft.tokens.lemmas[preposition]) in ("in", "throughout")
        if not (is_within and stretch.is_closed):
            continue
        if verb := opened_verb(draft, row, row) or _verb_before(draft, row):
            shown_by = (timex.id,), tuple(timex.assumptions)
            yield verb, Claim(stretch, stretch, None, *shown_by, "grammar", OPENING)


def _verb_before(draft: Draft, row: int) -> int | None:
    tags, words = draft.tokens.tags, draft.last_words
    return next((e for e in events_before(draft, row) if tags[words[e]].startswith("VB")), None)
