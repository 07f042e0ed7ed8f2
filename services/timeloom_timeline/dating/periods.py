"""A length that the calendar places bounds the verb of its clause: "rose in the past month"."""

from collections.abc import Iterator
from itertools import chain

from timeloom_core.english.signals import LASTING, PREPOSITIONS
from timeloom_timeline.dating.claims import Claim
from timeloom_timeline.dating.openings import OPENING, events_before, opened_verb
from timeloom_timeline.drafting.draft import Draft


def period_claims(draft: Draft) -> Iterator[tuple[int, Claim]]:
    for row, timex in draft.timexes.items():
        if timex.type != "DURATION" or timex.offset or draft.first_words[row] == 0:
            continue
        stretch, preposition = draft.dates.stretch(timex.bounds), draft.first_words[row] - 1
        lemma = draft.tokens.lemmas[preposition]
        is_within = PREPOSITIONS.get(lemma) in ("in", "throughout") or lemma in LASTING
        if not (is_within and stretch.is_closed):
            continue
        if event := opened_verb(draft, row, row) or _event_before(draft, row):
            shown_by = (timex.id,), tuple(timex.assumptions)
            yield event, Claim(stretch, stretch, None, *shown_by, "grammar", OPENING)


def _event_before(draft: Draft, row: int) -> int | None:
    """A verb or, for want of one, a noun: "has had a cough for the past week"."""
    tags, events = draft.tokens.tags, list(events_before(draft, row))
    verbs = (event for event in events if tags[draft.last_words[event]].startswith("VB"))
    return next(chain(verbs, events), None)
