"""The network finds which date is an event's. The words round the date say what that means."""

from timeloom_core.english.lists import word_set
from timeloom_core.english.names import name_before_year
from timeloom_core.english.signals import CLAUSE_BREAKS, SIGNALS, THEN
from timeloom_core.english.verb_groups import is_negator
from timeloom_timeline.dating.claims import Claim, Dating, Source
from timeloom_timeline.dating.ranges import is_moved_from, range_claim
from timeloom_timeline.drafting.dates import Date
from timeloom_timeline.drafting.draft import Draft

_DATE_AN_END = (Dating.WITHIN, Dating.BEGINS, Dating.ENDS)
_LIMITING = word_set("signals.dating.limiting")
_CLAUSE_REACH = 8  # words from "after" to the event of its clause
_SUBORDINATE = 0.85  # the chance that such a clause is read rightly; set by judgement
SIGNALLED = {
    "before": Dating.BEFORE,
    "by": Dating.BEFORE,
    "after": Dating.AFTER,
    "since": Dating.BEGINS,
    "not before": Dating.AFTER,
    "until": Dating.ENDS,
}


def worded_claim(
    draft: Draft, event: int, row: int, date: Date, dating: Dating, source: Source, score: float
) -> Claim:
    """What a date says of an event. `row` holds the date's words, or is 0 if it has none."""
    # A date that stands elsewhere is worded for the events there.
    if not row or draft.sentences[row] != draft.sentences[event] or date != draft.dates.by_row[row]:
        return Claim.of(dating, date, source, score, strictly=False)
    if dating in _DATE_AN_END:
        if side := _side_of_main_clause(draft, event, row):
            return Claim.of(side, date, "grammar", _SUBORDINATE, strictly=False)
        dating = _signalled(draft, event, row) or dating
    if dating in _DATE_AN_END and (whole := range_claim(draft, row, source, score)):
        return whole
    # "By Friday" includes Friday, and so may an unmarked bound.
    strictly = draft.timexes[row].signal in ("before", "after")
    return Claim.of(dating, date, source, score, strictly=strictly)


def signal_of(draft: Draft, row: int) -> str | None:
    """What "was not until May" happened in May, but what is "on or after 3 May" need not have."""
    signal, before = draft.timexes[row].signal, int(draft.first_words[row]) - 2
    if signal == "since" and draft.tokens.lemmas[before + 1] in _LIMITING:
        return "not before"
    is_turned = signal == "until" and before >= 0 and is_negator(draft.tokens, before)
    return None if is_turned else signal


def _signalled(draft: Draft, event: int, row: int) -> Dating | None:
    signal = signal_of(draft, row)
    word = draft.last_words[event]
    # In "after Monday's vote", the signal belongs to the noun.
    tags = draft.tokens.tags[draft.last_words[row] + 1 : word + 1]
    modified = 0 < len(tags) <= 3 and tags[-1].startswith("NN") and tags[0] != ","
    # In "stayed until May, when he left", the leaving is in May.
    between = draft.tokens.lemmas[draft.last_words[row] + 1 : word]
    modified = modified or not THEN.isdisjoint(between[:2])
    # Whoever "did not return until May" returned in May.
    if signal is None or modified or (signal == "until" and draft.events[event].polarity == "NEG"):
        return None
    return SIGNALLED[signal]


def _side_of_main_clause(draft: Draft, event: int, row: int) -> Dating | None:
    """In "resigned on Monday after auditors came", the date only bounds their coming."""
    lemmas, word = draft.tokens.lemmas, draft.last_words[event]
    for lemma in reversed(lemmas[max(draft.last_words[row] + 1, word - _CLAUSE_REACH) : word]):
        if lemma in CLAUSE_BREAKS:
            break
        if SIGNALS.get(lemma) in ("after", "before"):
            return Dating.BEFORE if SIGNALS[lemma] == "after" else Dating.AFTER
    return None


def cannot_date(draft: Draft, event: int, row: int) -> bool:
    """Nothing happens on a date that was moved, and the moving not on the new one either."""
    is_moving = draft.events[event].tense != "NONE" and is_moved_from(draft, row - 1)
    return is_moving or is_moved_from(draft, row) or _names_another(draft, event, row)


def _names_another(draft: Draft, event: int, row: int) -> bool:
    """Whether this is the year in a name, as in "the Companies Act 2006", and not the event's."""
    year = draft.first_words[row]
    if not draft.timexes[row].text.isdigit() or year < 2:
        return False
    back = name_before_year(draft.tokens.words[year - 2 : year], draft.tokens.tags[year - 2 : year])
    return back is not None and draft.last_words[event] != year - back
