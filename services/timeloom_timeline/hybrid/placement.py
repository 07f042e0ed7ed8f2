"""One time-line from the calendar, the caller's links and the predictions, ranked in that order."""

import numpy as np

from timeloom_core.algebra import COMMON, DISTINCT
from timeloom_core.timeml.types import REFERENCE_ID
from timeloom_timeline.dating.claims import Claim, linked_claims, merged, whens
from timeloom_timeline.draft import Draft, Placement
from timeloom_timeline.hybrid.anchoring import Claims, predicted_claims
from timeloom_timeline.hybrid.axis import STEP, Axis
from timeloom_timeline.hybrid.layout import Layout
from timeloom_timeline.hybrid.links import predicted_rows, stated_links
from timeloom_timeline.hybrid.model import Prediction
from timeloom_timeline.hybrid.windowed import minimise_in_windows
from timeloom_timeline.solver.decode import holds, read_codes
from timeloom_timeline.solver.links import MIN_DURATION, Floats, Indexes, Links
from timeloom_timeline.solver.programme import Rows, duration_rows, link_rows

_WINDOW_ENTITIES = 250
# Predicted links weigh about 1.
INFERRED_DATE_WEIGHT = 1.0
_GIVEN_WEIGHTS = (1e4, 1e8)
_BEFORE, _AFTER = COMMON.index("BEFORE"), COMMON.index("AFTER")


def place(draft: Draft, layout: Layout, prediction: Prediction, given: Links) -> Placement:
    stated, inferred = predicted_claims(draft, layout, prediction)
    overruling = merged(linked_claims(given, draft.events, draft.dates))
    stated = [(row, c) for row, c in stated if row not in overruling or overruling[row].allows(c)]

    claims = [*stated, *inferred]
    axis, fixed = _calendar(draft, prediction, [claim for _, claim in claims])
    rows = Rows.joined(
        duration_rows(len(layout)),
        _claim_rows(axis, list(merged(stated).items()), np.inf),
        _given_rows(given),
        _claim_rows(axis, list(merged(claims).items()), INFERRED_DATE_WEIGHT),
        predicted_rows(layout, prediction),
    )
    dated = np.flatnonzero(~np.isnan(fixed[:, 0]))
    cuts = _cuts(len(layout), given, dated)
    intervals = minimise_in_windows(rows, fixed.ravel(), 2 * cuts).reshape(-1, 2)

    kept = linked_claims(given[holds(intervals, given)], draft.events, draft.dates)
    return Placement(
        intervals,
        {
            "calendar": _calendar_links(intervals, dated[dated > 0]),
            "predicted": stated_links(prediction),
        },
        whens([*kept, *stated, *_borne_out(axis, inferred, intervals)]),
        relations=DISTINCT if len(given) else COMMON,
    )


def _calendar(draft: Draft, prediction: Prediction, claims: list[Claim]) -> tuple[Axis, Floats]:
    """The axis, and a time-line of NaN but for the dates and the reference time."""
    stretches = {
        n: date.stretch for n, date in draft.dates.by_row.items() if date.stretch.is_closed
    }
    axis = Axis([*stretches.values(), *(part for c in claims for part in (c.begin, c.end))])
    fixed = np.full((len(draft.ids), 2), np.nan)
    if 0 in stretches:
        axis.origin = axis.positions([stretches[0]])[0, 0]
    else:
        # With no reference time, tense tells which dates the writer looks back on.
        with_reference = prediction.pairs[:, 0] == 0
        leanings = np.zeros(len(fixed))
        relation = prediction.relation[with_reference]
        leanings[prediction.pairs[with_reference, 1]] = relation[:, _BEFORE] - relation[:, _AFTER]
        starts = axis.positions(list(stretches.values()))[:, 0]
        axis.origin = axis.add_unknown(leanings[list(stretches)], starts)
        fixed[0] = 0, STEP
    fixed[list(stretches)] = axis.positions(list(stretches.values()))
    return axis, fixed


def _claim_rows(axis: Axis, claims: Claims, weight: float) -> Rows:
    points, (low, high) = _limits(axis, claims)
    rows = Rows.joined(Rows.of(0, points, low, weight), Rows.of(points, 0, -high, weight))
    return rows.where(np.isfinite(rows.gap))


def _borne_out(axis: Axis, claims: Claims, intervals: Floats) -> Claims:
    points, (low, high) = _limits(axis, claims)
    places = intervals.ravel()[points]
    within = (low - MIN_DURATION / 10 <= places) & (places <= high + MIN_DURATION / 10)
    return [claims[n] for n in np.flatnonzero(within.reshape(-1, 2).all(axis=1))]


def _limits(axis: Axis, claims: Claims) -> tuple[Indexes, Floats]:
    """Each claim's two points, and the lowest and highest position of each."""
    points = np.array([2 * row + end for row, _ in claims for end in (0, 1)], np.intp)
    # News reports what happened earlier on the day of writing: that day, yet before `t0`.
    snug = np.repeat([REFERENCE_ID not in claim.evidence for _, claim in claims], 2)
    stretches = [part for _, claim in claims for part in (claim.begin, claim.end)]
    return points, axis.positions(stretches, snug).T


def _given_rows(given: Links) -> Rows:
    lightest, heaviest = _GIVEN_WEIGHTS
    weights = (given.weights * lightest / given.weights.min(initial=np.inf)).clip(max=heaviest)
    return link_rows(Links(given.sources, given.targets, given.codes, weights))


def _cuts(entities: int, given: Links, dated: Indexes) -> Indexes:
    """Where windows begin. A cut through one of the caller's links might break it needlessly."""
    given = given[~np.isin(given.sources, dated) & ~np.isin(given.targets, dated)]
    crossings = np.zeros(entities + 1, int)
    np.add.at(crossings, np.minimum(given.sources, given.targets) + 1, 1)
    np.add.at(crossings, np.maximum(given.sources, given.targets) + 1, -1)
    clear = np.flatnonzero(crossings.cumsum()[:-1] == 0)
    _, firsts = np.unique(clear // _WINDOW_ENTITIES, return_index=True)
    return clear[firsts[1:]]


def _calendar_links(intervals: Floats, dated: Indexes) -> Links:
    """Each date with the next."""
    in_order = dated[np.lexsort((-intervals[dated, 1], intervals[dated, 0]))]
    sources, targets = in_order[:-1], in_order[1:]
    return Links(sources, targets, read_codes(intervals, sources, targets), np.ones(len(sources)))
