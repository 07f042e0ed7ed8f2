"""The network finds which date is an event's. The words round the date say what that means."""

from timeloom_core.english.names import name_before_year
from timeloom_timeline.dating.claims import Claim, Dating
from timeloom_timeline.dating.ranges import range_claim
from timeloom_timeline.drafting.draft import Draft

_DATE_AN_END = (Dating.WITHIN, Dating.BEGINS, Dating.ENDS)
_SIGNALLED = {
    "before": Dating.BEFORE,
    "by": Dating.BEFORE,
    "after": Dating.AFTER,
    "since": Dating.BEGINS,
    "until": Dating.ENDS,
}


def worded_claim(draft: Draft, event: int, row: int, dating: Dating) -> tuple[Claim, bool] | None:
    """What the date in this row says of the event, and whether the text states that outright."""
    if row not in draft.dates.by_row or _names_another(draft, event, row):
        return None
    if dating in _DATE_AN_END:
        dating = _signalled(draft, event, row) or dating
    if dating in _DATE_AN_END and (whole := range_claim(draft, row)):
        return whole, True
    signal = draft.timexes[row].signal
    # "By Friday" includes Friday, and so may an unmarked bound.
    claim = Claim.of(dating, draft.dates.by_row[row], strictly=signal in ("before", "after"))
    return claim, bool(claim.value or (signal and dating == _SIGNALLED[signal]))


def _signalled(draft: Draft, event: int, row: int) -> Dating | None:
    signal = draft.timexes[row].signal
    word = draft.last_words[event]
    # In "after Monday's vote", the signal belongs to the noun.
    modified = 0 < word - draft.last_words[row] <= 3 and draft.tokens.tags[word].startswith("NN")
    # Whoever "did not return until May" returned in May.
    if signal is None or modified or (signal == "until" and draft.events[event].polarity == "NEG"):
        return None
    return _SIGNALLED[signal]


def _names_another(draft: Draft, event: int, row: int) -> bool:
    """Whether this is the year in a name, as in "the Companies Act 2006", and not the event's."""
    year = draft.first_words[row]
    if not draft.timexes[row].text.isdigit() or year < 2:
        return False
    back = name_before_year(draft.tokens.words[year - 2 : year], draft.tokens.tags[year - 2 : year])
    return back is not None and draft.last_words[event] != year - back
