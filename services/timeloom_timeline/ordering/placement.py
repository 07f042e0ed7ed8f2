"""One time-line from the calendar, the caller's links and the predictions, ranked in that order."""

from typing import NamedTuple

import numpy as np

from timeloom_core.algebra import COMMON, DISTINCT
from timeloom_core.timeml.types import REFERENCE_ID
from timeloom_core.wire.timeline import Relative
from timeloom_timeline.dating.claims import Claim, Claims, linked_claims
from timeloom_timeline.dating.dater import Dated, Findings, date_events
from timeloom_timeline.dating.resolver import Calibration, whens
from timeloom_timeline.drafting.draft import Draft, Placement
from timeloom_timeline.ordering.axis import Axis
from timeloom_timeline.ordering.windowed import WINDOW_ENTITIES, minimise_in_windows
from timeloom_timeline.ordering.yearless import yearless_order
from timeloom_timeline.solver.decode import holds, read_codes
from timeloom_timeline.solver.links import MIN_DURATION, Floats, Indexes, Links
from timeloom_timeline.solver.programme import ORDER_GAP, Rows, duration_rows, link_rows

# A sure predicted link that the text states weighs about 1.
DOUBTFUL_DATE_WEIGHT = 3.0  # times its odds
BOUND_WEIGHT = 0.2
BINDING = 0.9  # the least score of a date that no predicted order may overrule
SAME_WEIGHT = 3.0
_STATED_WEIGHT = 5.0
_YEARLESS_WEIGHT = 2.0
_LINKED_DATE_WEIGHT = 1e3
_LIGHTEST_GIVEN, _GIVEN_RANGE = 1e4, 1e4
# The point at position 0 of the axis comes after all the entities' points.
_ORIGIN = -1
_TOLERANCE = 0.01
PREDICTED_GAP = 0.15  # how far apart a predicted "<" puts its points


class Proposal(NamedTuple):
    """What a model makes of a draft, before the calendar and the caller have their say."""

    findings: Findings
    rows: Rows
    pairs: Indexes  # of entities that lie near enough to be compared
    links: Links  # to list, if they hold
    calibration: Calibration


def place(draft: Draft, proposal: Proposal, given: Links) -> Placement:
    linked = linked_claims(given, draft.events, draft.dates)
    dated = date_events(draft, proposal.findings, linked)
    claims = list(dated.claims.items())
    dates = {n: date.stretch for n, date in draft.dates.by_row.items() if date.stretch.is_closed}
    claimed = [part for _, claim in claims for part in (claim.begin, claim.end)]
    # All of the caller's links might be one chain within a single day.
    axis = Axis([*dates.values(), *claimed], len(given) * (MIN_DURATION + 2 * ORDER_GAP))
    fixed = np.full((len(draft.ids), 2), np.nan)
    fixed[list(dates)] = axis.positions(list(dates.values()))
    date_rows = np.array(sorted(dates), np.intp)

    rows = Rows.joined(
        duration_rows(len(draft.ids)),
        _claim_rows(axis, claims),
        _given_rows(given),
        _yearless_rows(draft, proposal.pairs, claims),
        _joined_rows(dated),
        proposal.rows,
    )
    windows = np.append(_windows(len(draft.ids), given, date_rows).repeat(2), 0)
    intervals = minimise_in_windows(rows, np.append(fixed, 0.0), windows)[:_ORIGIN].reshape(-1, 2)

    if linked and not (held := holds(intervals, given)).all():
        kept = linked_claims(given[held], draft.events, draft.dates)
        claims = list(date_events(draft, proposal.findings, kept).claims.items())
    return Placement(
        intervals - intervals[0, 0],
        {
            "calendar": _calendar_links(intervals, date_rows[date_rows > 0]),
            "predicted": proposal.links,
        },
        whens(dict(_borne_out(axis, claims, intervals)), proposal.calibration),
        dated.firsts,
        {
            row: Relative(event=draft.ids[c.origin], offset=c.offset)
            for row, c in dated.counted.items()
        },
        relations=DISTINCT if len(given) else COMMON,
    )


def _claim_rows(axis: Axis, claims: Claims) -> Rows:
    points, (low, high) = _limits(axis, claims)
    weights = np.repeat([_weight(claim) for _, claim in claims], 2)
    above, below = Rows.of(_ORIGIN, points, low, weights), Rows.of(points, _ORIGIN, -high, weights)
    rows = Rows.joined(above, below)
    return rows.where(np.isfinite(rows.gap))


def _weight(claim: Claim) -> float:
    """A doubtful date does not bind: where the order overrules it, it is withdrawn."""
    if claim.source in ("caller", "entry"):
        return _LINKED_DATE_WEIGHT
    if claim.source in ("order", "writing"):
        return BOUND_WEIGHT
    return (
        np.inf if claim.score >= BINDING else DOUBTFUL_DATE_WEIGHT * claim.score / (1 - claim.score)
    )


def _joined_rows(dated: Dated) -> Rows:
    """Mentions of one event start together, and an order that the text states is kept."""
    rows, firsts = 2 * np.array(list(dated.firsts.items()), np.intp).reshape(-1, 2).T
    sides = [
        (row, origin) if offset.startswith("-") else (origin, row)
        for row, (origin, offset) in dated.counted.items()
    ]
    sides += [(order.earlier, order.later) for order in dated.orders]
    earlier, later = 2 * np.array(sides, np.intp).reshape(-1, 2).T
    return Rows.joined(
        Rows.of(rows, firsts, 0.0, SAME_WEIGHT),
        Rows.of(firsts, rows, 0.0, SAME_WEIGHT),
        Rows.of(earlier, later, PREDICTED_GAP, _STATED_WEIGHT),
    )


def _borne_out(axis: Axis, claims: Claims, intervals: Floats) -> Claims:
    points, (low, high) = _limits(axis, claims)
    places = intervals.ravel()[points]
    within = (low - _TOLERANCE <= places) & (places <= high + _TOLERANCE)
    return [claims[n] for n in np.flatnonzero(within.reshape(-1, 2).all(axis=1))]


def _limits(axis: Axis, claims: Claims) -> tuple[Indexes, Floats]:
    """Each claim's two points, and the lowest and highest position of each."""
    points = np.array([2 * row + end for row, _ in claims for end in (0, 1)], np.intp)
    # News reports what happened earlier on the day of writing: that day, yet before `t0`.
    snug = np.repeat(
        [REFERENCE_ID not in claim.evidence and claim.source != "writing" for _, claim in claims], 2
    )
    stretches = [part for _, claim in claims for part in (claim.begin, claim.end)]
    return points, axis.positions(stretches, snug).T


def _given_rows(given: Links) -> Rows:
    """Weights too far apart for the solver's precision are drawn together, keeping their order."""
    logs = np.log(given.weights) - np.log(given.weights.min(initial=np.inf))
    widest = np.log(_GIVEN_RANGE)
    weights = _LIGHTEST_GIVEN * np.exp(logs * widest / logs.max(initial=widest))
    return link_rows(Links(given.sources, given.targets, given.codes, weights))


def _yearless_rows(draft: Draft, pairs: Indexes, claims: Claims) -> Rows:
    values = {row: date.value for row, date in draft.dates.by_row.items()}
    values |= {row: claim.value for row, claim in claims if claim.value}
    earlier, later = yearless_order(values, len(draft.ids), pairs).T
    return Rows.of(2 * earlier, 2 * later, PREDICTED_GAP, _YEARLESS_WEIGHT)


def _windows(entities: int, given: Links, dated: Indexes) -> Indexes:
    """Each entity's window. None ends within one of the caller's links, which might break it."""
    # An unknown reference time is placed last, among all that the text has dated.
    turns = np.arange(-1, entities - 1) % entities
    given = given[~np.isin(given.sources, dated) & ~np.isin(given.targets, dated)]
    ends = np.sort([turns[given.sources], turns[given.targets]], axis=0)
    crossings = np.zeros(entities + 1, int)
    np.add.at(crossings, ends[0] + 1, 1)
    np.add.at(crossings, ends[1] + 1, -1)
    clear = np.flatnonzero(crossings.cumsum()[: entities - 1] == 0)
    _, firsts = np.unique(clear // WINDOW_ENTITIES, return_index=True)
    return clear[firsts].searchsorted(turns, "right")


def _calendar_links(intervals: Floats, dated: Indexes) -> Links:
    """Each date with the next."""
    in_order = dated[np.lexsort((-intervals[dated, 1], intervals[dated, 0]))]
    sources, targets = in_order[:-1], in_order[1:]
    return Links(sources, targets, read_codes(intervals, sources, targets), np.ones(len(sources)))
