"""A date that opens a clause dates its verb: "In 1801, he was sent to Harrow".

Grammar is sure of this, where the network hesitates between several dates.
"""

from collections.abc import Iterator

from timeloom_core.english.signals import CLAUSE_BREAKS, JOINS, OPENS_RANGE, WITHIN
from timeloom_timeline.dating.claims import Claim, Dating
from timeloom_timeline.dating.wording import worded_claim
from timeloom_timeline.drafting.draft import Draft

OPENING = 0.9  # the claim's score; set by judgement, not fitted
_REACH = 10  # entities
_BACKWARD_REACH = 12  # words
_FINITE = ("PAST", "PRESENT", "FUTURE")


def opening_claims(draft: Draft) -> Iterator[tuple[int, Claim]]:
    lemmas = draft.tokens.lemmas
    for row, timex in draft.timexes.items():
        preposition = draft.first_words[row] - 1
        if (date := draft.dates.by_row.get(row)) is None:
            continue
        if preposition < 0 or lemmas[preposition] not in (OPENS_RANGE if timex.range else WITHIN):
            continue
        last = draft.rows.get(timex.range.last, row) if timex.range else row
        if verb := opened_verb(draft, row, last):
            yield verb, worded_claim(draft, verb, row, date, Dating.WITHIN, "grammar", OPENING)


def opened_verb(draft: Draft, first: int, last: int) -> int | None:
    """The verb of the clause that these expressions open, after their preposition."""
    lemmas, tags = draft.tokens.lemmas, draft.tokens.tags
    preposition = draft.first_words[first] - 1
    sentence_start = draft.tokens.sentence_starts[draft.sentences[first] - 1]
    if preposition != sentence_start and lemmas[preposition - 1] not in JOINS:
        return None
    if (verb := _next_finite_verb(draft, last)) is None:
        return None
    after_date = draft.last_words[last] + 1
    subject = range(
        after_date + (lemmas[after_date : after_date + 1] == [","]), draft.first_words[verb]
    )
    # A relative word, tagged W…, would make the verb that of another clause.
    is_another = any(lemmas[w] in CLAUSE_BREAKS or tags[w].startswith("W") for w in subject)
    return None if is_another else verb


def events_before(draft: Draft, row: int) -> Iterator[int]:
    """Those of an expression's own clause, the nearest first."""
    end = draft.first_words[row]
    for other in range(row - 1, 0, -1):
        word = draft.last_words[other]
        if end - word > _BACKWARD_REACH or draft.sentences[other] != draft.sentences[row]:
            break
        if not CLAUSE_BREAKS.isdisjoint(draft.tokens.lemmas[word:end]):
            break
        if other in draft.events:
            yield other


def _next_finite_verb(draft: Draft, row: int) -> int | None:
    for other in range(row + 1, row + _REACH):
        if other not in draft.events or draft.sentences[other] != draft.sentences[row]:
            break
        if draft.events[other].tense in _FINITE:
            return other
    return None
