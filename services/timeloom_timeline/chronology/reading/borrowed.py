"""Dates that an event has from outside its own sentence, and which of them a row may show."""

from timeloom_core.english.lists import word_set
from timeloom_core.timeml.types import REFERENCE_ID
from timeloom_timeline.chronology.reading.proposals import Proposal
from timeloom_timeline.dating.entries import dating_entry
from timeloom_timeline.drafting.draft import Draft

_SURE = 0.85  # confidence
_STANCES = word_set("facts.court.stances")


def is_borrowed(draft: Draft, proposal: Proposal) -> bool:
    """Whether its own sentence says at most how long it lasted."""
    row, (first, end), date = proposal
    if date or row.when is None:
        return False
    rows = (draft.rows[name] for name in row.when.evidence if name != REFERENCE_ID)
    own = (draft.timexes[each] for each in rows if first <= draft.first_words[each] < end)
    return all(timex.type == "DURATION" and not (timex.offset or timex.bounds) for timex in own)


def is_doubtful(draft: Draft, proposal: Proposal) -> bool:
    row, when = proposal.row, proposal.row.when
    if when is None or row.event is None or not is_borrowed(draft, proposal):
        return False
    if when.value is None:  # only a bound, from what some other sentence says
        return True
    if draft.tokens.lemmas[row.word] in _STANCES and row.event.tense == "PRESENT":
        return True
    entry = dating_entry(draft, row.span[0])
    return not (entry and entry.dated_by in when.evidence) and (when.confidence or 1) < _SURE
