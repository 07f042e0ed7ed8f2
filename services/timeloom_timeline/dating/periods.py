"""A length that the calendar places bounds the verb of its clause: "rose in the past month"."""

from collections.abc import Iterator

from timeloom_core.english.signals import CLAUSE_BREAKS, PREPOSITIONS
from timeloom_timeline.dating.claims import Claim
from timeloom_timeline.dating.openings import OPENING, opened_verb
from timeloom_timeline.drafting.draft import Draft

_REACH = 12  # words from a verb to its period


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
    tokens, end = draft.tokens, draft.first_words[row]
    for other in range(row - 1, 0, -1):
        word = draft.last_words[other]
        if end - word > _REACH or draft.sentences[other] != draft.sentences[row]:
            break
        if not CLAUSE_BREAKS.isdisjoint(tokens.lemmas[word:end]):
            break
        if other in draft.events and tokens.tags[word].startswith("VB"):
            return other
    return None
