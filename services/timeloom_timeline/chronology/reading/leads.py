"""Which event a date is said of, and the row for a date that has none."""

from collections.abc import Sequence
from itertools import takewhile

from timeloom_core.english.grammar import CUES, WORDS
from timeloom_core.english.verb_groups import is_negator
from timeloom_timeline.chronology.reading.candidates import ACTS, Candidate
from timeloom_timeline.chronology.reading.stated import Stated
from timeloom_timeline.drafting.draft import Draft

_GOVERNORS = {
    lemma
    for place in ("clause", "gerund", "infinitive")
    for lemma, cue in CUES[place].items()
    if cue != "asserted"
}
_OF_NOUNS = {*CUES["noun"], *CUES["clause"]}
# An event this many words from a date has half the claim to it of one beside it.
_HALVING = 8
_REACH, _DENIAL_REACH = 20, 6


def best_taker(draft: Draft, date: Stated, events: Sequence[Candidate]) -> Candidate | None:
    """Of those whose own label shows this date."""

    def merit(event: Candidate) -> float:
        confidence = (event.when and event.when.confidence) or 1
        return event.worth * confidence / (_HALVING + _distance(event, date))

    takers = [event for event in events if _takes(event, date)]
    if not takers:
        return None
    lead = meant(draft, max(takers, key=merit), takers, date)
    is_undone = lead.factuality == "negated" and draft.tokens.tags[lead.word].startswith("NN")
    if not (lead.factuality == "planned" or is_undone) or date.is_ahead:
        return lead
    # In "hired him to carve it in 1902" and "cancelled the order in May", the date is the deed's.
    return next((e for e in takers if e.word < lead.word and _is_a_deed(draft, e)), lead)


def nearest(date: Stated, events: Sequence[Candidate]) -> Candidate | None:
    return min(events, key=lambda event: _distance(event, date), default=None)


def meant(
    draft: Draft, lead: Candidate, events: Sequence[Candidate], date: Stated | None = None
) -> Candidate:
    """In "denied that he paid on 3 May", the row is the paying, which must be marked."""
    is_report = lead.event is not None and lead.event.event_class == "REPORTING"
    governs = is_report or draft.tokens.lemmas[lead.word] in _GOVERNORS
    following = next((event for event in events if event.word > lead.word), None)
    if not (governs and following and lead.factuality == "asserted"):
        return lead
    # In "sentenced to life without parole", it is not the sentencing that denies the noun.
    is_noun = draft.tokens.tags[following.word].startswith("NN")
    if is_noun and not is_report and (date or draft.tokens.lemmas[lead.word] not in _OF_NOUNS):
        return lead
    if date:
        is_meant = following.word < date.first and following.factuality != "asserted"
    else:  # whoever "agreed to sell" did agree
        is_meant = lead.value is None and following.factuality in ("negated", "possible")
    return following if is_meant else lead


def bare(draft: Draft, date: Stated, subject: Candidate | None) -> Candidate:
    """A row with no event of its own. It is as sure as the event that its date is said of."""
    span = date.timex.start, date.timex.end
    row = Candidate(date.first, span, date.when, date.label, "asserted")
    if subject and _distance(subject, date) <= _REACH and not dates_a_thing(draft, date):
        row.factuality = subject.factuality
    if _is_denied(draft, date, subject):
        row.factuality = "negated"
    if row.factuality == "asserted" and date.is_ahead:
        row.factuality = "planned"
    return row


def _is_denied(draft: Draft, date: Stated, subject: Candidate | None) -> bool:
    """As in "on Monday, not Tuesday", and in an alibi with no event: "was not there on 3 May"."""
    tokens, timex = draft.tokens, date.timex
    if timex.signal or timex.offset or dates_a_thing(draft, date):
        return False
    first = max(date.first - (_DENIAL_REACH if subject is None else 2), 0)
    words = takewhile(lambda w: tokens.words[w][0].isalpha(), range(date.first - 1, first - 1, -1))
    return any(is_negator(tokens, word) and tokens.tags[word] == "RB" for word in words)


def lies_in(row: Candidate, date: Stated) -> bool:
    if row.when is None or row.value is None:
        return False
    is_named = date.when is not None and row.value.startswith(date.when.value or " ")
    return is_named or (date.stretch.is_closed and date.stretch.holds(row.when.begin.stretch()))


def _is_a_deed(draft: Draft, event: Candidate) -> bool:
    is_act = event.event is not None and event.event.event_class in ACTS
    return is_act and event.factuality == "asserted" and draft.tokens.tags[event.word] == "VBD"


def _takes(event: Candidate, date: Stated) -> bool:
    if date.is_a_day and event.value == date.timex.value:  # "on Christmas Eve, 24 December"
        return True
    if event.when is None or date.timex.id not in event.when.evidence:
        return False
    if date.timex.offset or not date.stretch.is_closed:
        return event.value is not None or date.timex.offset is not None
    begin, end = event.when.begin.stretch(), event.when.end.stretch()
    if event.value is None:
        return bool(date.timex.signal or date.timex.range) or date.stretch.holds(end)
    return any(edge.is_closed and (edge & date.stretch).length > 0 for edge in (begin, end))


def _distance(event: Candidate, date: Stated) -> int:
    """A date more often follows its event, unless it stands right before a noun."""
    return max(date.first - event.word, 2 * (event.word - date.last), 0)


def dates_a_thing(draft: Draft, date: Stated) -> bool:
    """As in "the July 26 Order" or "the letter of 3 May", which no verb's mood touches."""
    following = "".join(draft.tokens.tags[date.last + 1 : date.last + 2])
    return draft.tokens.lemmas[date.first - 1] in WORDS["of"] or following.startswith(("NN", "POS"))
