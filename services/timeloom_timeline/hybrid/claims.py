"""The network's answers as claims about dates. A wrong date is worse than none."""

from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from timeloom_core.algebra import COMMON
from timeloom_timeline.dating.claims import Claim, Claims, Dating, merged
from timeloom_timeline.dating.offsets import offset_claims
from timeloom_timeline.dating.openings import opening_dates
from timeloom_timeline.dating.wording import worded_claim
from timeloom_timeline.drafting.dates import Date
from timeloom_timeline.drafting.draft import Draft
from timeloom_timeline.hybrid.layout import NEIGHBOURS, Layout
from timeloom_timeline.hybrid.network import Prediction

# The least probabilities that count, chosen on development data.
VALUE = 0.45  # that an event starts within an expression
BOUND = 0.6  # that an expression bounds it
REFERENCE_VALUE = 0.5  # the same two, of the reference day
REFERENCE_BOUND = 0.65
NO_LATER = 0.85  # that it is over by the end of that day
INHERITED = 0.9  # that it is before or after a dated event

_STARTS_WITHIN = [Dating.WITHIN, Dating.BEGINS]
_BEFORE, _AFTER = COMMON.index("BEFORE"), COMMON.index("AFTER")


def predicted_claims(draft: Draft, layout: Layout, prediction: Prediction) -> tuple[Claims, Claims]:
    """What the text states of its events, then the inferences; in each, surest first."""
    stated: Claims = []
    bounds: Claims = []
    against_reference: Claims = []
    today = draft.dates.reference_day
    near_today = _near_todays_times(draft, layout)
    opening = [(event, row, Dating.WITHIN) for event, row in opening_dates(draft)]
    for event, row, dating in (*opening, *_datings(layout, prediction)):
        if row == 0 and today:
            strictly = dating not in (Dating.BEFORE, Dating.AFTER) or not near_today[event]
            against_reference.append((event, Claim.of(dating, today, strictly=strictly)))
        elif row and (worded := worded_claim(draft, event, row, dating)):
            claim, is_stated = worded
            (stated if is_stated else bounds).append((event, claim))
    stated.sort(key=lambda each: each[1].value is None)
    stated += offset_claims(draft, merged(stated))
    valued = [(event, claim) for event, claim in stated if claim.begin.is_closed or claim.value]
    inherited = _inherited(layout, prediction, merged(valued))
    return stated, [*bounds, *inherited, *against_reference, *_past(draft, prediction)]


def _near_todays_times(draft: Draft, layout: Layout) -> NDArray[np.bool_]:
    """The rows near a time of the reference day, whose events may well be of that day too."""
    near = np.zeros(len(layout), bool)
    if today := draft.dates.reference_day:
        for row, date in draft.dates.by_row.items():
            if row and date.stretch & today.stretch == date.stretch != today.stretch:
                near[max(row - NEIGHBOURS, 0) : row + NEIGHBOURS] = True
    return near


def _datings(layout: Layout, prediction: Prediction) -> Iterator[tuple[int, int, Dating]]:
    """(event, date, dating) for each pair that the network is sure enough of."""
    probabilities = prediction.dating
    with_reference = prediction.pairs[:, 0] == 0
    starts_within = probabilities[:, _STARTS_WITHIN].sum(axis=1)
    has_value = starts_within > np.where(with_reference, REFERENCE_VALUE, VALUE)
    allowed = np.isin(np.arange(len(Dating)), _STARTS_WITHIN) == has_value[:, None]
    datings = (probabilities * allowed).argmax(axis=1)
    confidence = np.where(has_value, starts_within, (probabilities * allowed).max(axis=1))
    sure = has_value | (confidence > np.where(with_reference, REFERENCE_BOUND, BOUND))
    chosen = np.flatnonzero(sure & (datings != Dating.NOTHING))
    chosen = chosen[(-confidence[chosen]).argsort(kind="stable")]
    for number, (event, date) in layout.event_date_pairs(prediction.pairs[chosen]).items():
        yield event, date, Dating(datings[chosen[number]])


def _past(draft: Draft, prediction: Prediction) -> Claims:
    """Events that are surely over, though they may have happened on the reference day itself."""
    if draft.dates.reference_day is None:
        return []
    claim = Claim.of(Dating.BEFORE, draft.dates.reference_day, strictly=False)
    over = prediction.dating[:, [Dating.BEFORE, Dating.WITHIN, Dating.ENDS]].sum(axis=1)
    rows = prediction.pairs[(prediction.pairs[:, 0] == 0) & (over > NO_LATER), 1]
    return [(row, claim) for row in rows.tolist() if row in draft.events]


def _inherited(layout: Layout, prediction: Prediction, dated: Mapping[int, Claim]) -> Claims:
    """Bounds from a dated event of the same sentence: "resigned on Monday after X" bounds X."""
    first, second = prediction.pairs.T
    relations = prediction.relation.argmax(axis=1)
    sure = (
        (prediction.relation.max(axis=1) > INHERITED)
        & np.isin(relations, [_BEFORE, _AFTER])
        & (layout.sentences[first] == layout.sentences[second])
        & layout.is_event[first]
        & layout.is_event[second]
    )
    in_order = np.where(
        (relations == _BEFORE)[:, None], prediction.pairs, prediction.pairs[:, ::-1]
    )
    claims: Claims = []
    for earlier, later in in_order[sure].tolist():
        for event, other, dating in (
            (earlier, later, Dating.BEFORE),
            (later, earlier, Dating.AFTER),
        ):
            if (claim := dated.get(other)) and event not in dated:
                date = Date("", claim.begin, claim.evidence, claim.assumptions)
                claims.append((event, Claim.of(dating, date, strictly=False)))
    return claims
