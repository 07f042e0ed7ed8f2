"""The one place where an event's claims are weighed against each other."""

import math
from collections import defaultdict
from collections.abc import Mapping
from functools import reduce
from typing import NamedTuple

from timeloom_core.time.stretches import Stretch
from timeloom_core.wire.recognize import Bounds
from timeloom_core.wire.timeline import When
from timeloom_timeline.dating.claims import Claim, Claims, Source

# Chosen on development data. A wrong date is worse than none.
LEAST_FOR_VALUE = 0.45
LEAST_FOR_BOUND = 0.85
_LEAST_FOR_DISSENT = 0.3

# These know something that a network cannot, so they come first whatever their score.
_RANKS: dict[Source, int] = {"caller": 0, "offset": 1}


class Calibration(NamedTuple):
    """A line through log odds, from a value's score to how often such values are right."""

    slope: float = 1.0
    bias: float = 0.0

    def confidence(self, claim: Claim) -> float:
        if claim.value is None or claim.score >= 1:
            return min(claim.score, 1.0)
        against = math.log((1 - claim.score) / claim.score)
        return 1 / (1 + math.exp(self.slope * against - self.bias))


_AS_SCORED = Calibration()


def resolve(claims: list[Claim]) -> Claim | None:
    """The best claim, with all that agree. A strong one that does not is named as a doubt."""
    ranked = sorted(claims, key=lambda c: (_RANKS.get(c.source, 2), c.value is None, -c.score))
    if not (believed := [claim for claim in ranked if _is_believed(claim)]):
        return None
    best = reduce(lambda so_far, c: so_far.joined(c) if so_far.allows(c) else so_far, believed)
    rivals = (c for c in ranked if c.value and c.score >= _LEAST_FOR_DISSENT and not best.allows(c))
    if best.source not in _RANKS and (rival := next(rivals, None)):
        dissent = f"the text may instead date it {rival.value}"
        return best._replace(assumptions=(*best.assumptions, dissent))
    return best


def resolved(claims: Claims, firsts: Mapping[int, int] = {}) -> dict[int, Claim]:
    """One claim for each dated row. `firsts` gives the first mention of each repeated event."""
    by_event: dict[int, list[Claim]] = defaultdict(list)
    for row, claim in claims:
        by_event[firsts.get(row, row)].append(claim)
    best = {row: chosen for row, own in by_event.items() if (chosen := resolve(own))}
    return best | {row: best[first] for row, first in firsts.items() if first in best}


def whens(claims: Mapping[int, Claim], calibration: Calibration = _AS_SCORED) -> dict[int, When]:
    return {
        row: When(
            value=claim.value,
            begin=Bounds.of(claim.begin),
            end=Bounds.of(claim.end),
            evidence=list(claim.evidence),
            assumptions=list(claim.assumptions),
            confidence=round(calibration.confidence(claim), 2),
        )
        for row, claim in claims.items()
        if claim.value or (claim.begin, claim.end) != (Stretch(), Stretch())
    }


def _is_believed(claim: Claim) -> bool:
    is_bound = claim.value is None and not (claim.begin.is_closed or claim.end.is_closed)
    # A pointer's bound is worded, "by Friday", so the only doubt is whose date that is.
    least = LEAST_FOR_BOUND if is_bound and claim.source != "pointer" else LEAST_FOR_VALUE
    return claim.source in _RANKS or claim.score >= least
