"""Temporal awareness (UzZaman and Allen, 2011), TempEval-3's measure for links.

Precision is the share of the system's reduced links that the gold links entail, and recall the
share of the reduced gold links that the system's entail. The reduction is greedy, in the order
given, as in the official scorer. The reasoning is exact, which the official scorer's is not.
"""

from collections.abc import Iterable, Iterator

from timeloom_core.algebra import INEQUALITIES
from timeloom_core.scoring.counts import Score
from timeloom_core.timeml.types import TLink

# Facts about numbered end points: (left, right, whether left < right rather than left <= right).
Claim = frozenset[tuple[int, int, bool]]


def score_awareness(pairs: Iterable[tuple[Iterable[TLink], Iterable[TLink]]]) -> Score:
    """Score each document's (gold, system) links. VAGUE and labels outside TimeML do not count."""
    score = Score()
    for gold_links, system_links in pairs:
        entities: dict[str, int] = {}
        claims = list(_claims(gold_links, entities)), list(_claims(system_links, entities))
        gold, system = (_Closure(side, len(entities)) for side in claims)
        score += Score(
            right=sum(map(gold.supports, system.reduced)),
            predicted=len(system.reduced),
            found=sum(map(system.supports, gold.reduced)),
            gold=len(gold.reduced),
        )
    return score


def _claims(links: Iterable[TLink], entities: dict[str, int]) -> Iterator[Claim]:
    for link in links:
        x, y = (2 * entities.setdefault(id_, len(entities)) for id_ in (link.source, link.target))
        points = (x, x + 1, y, y + 1)
        if facts := INEQUALITIES.get(link.relation):
            yield frozenset((points[left], points[right], strict) for left, right, strict in facts)


class _Closure:
    """All that follows from one side's links, as a set of bits for each end point."""

    def __init__(self, claims: list[Claim], entities: int) -> None:
        self._stated = set(claims)
        self._later = [0 if point % 2 else 2 << point for point in range(2 * entities)]
        self._not_earlier = [later | 1 << point for point, later in enumerate(self._later)]
        # A link that contradicts earlier ones is counted, but nothing is inferred from it.
        self.reduced: list[Claim] = []
        for claim in claims:
            if not self._entails(claim):
                self.reduced.append(claim)
                self._add(claim)

    def supports(self, claim: Claim) -> bool:
        return claim in self._stated or self._entails(claim)

    def _entails(self, claim: Claim) -> bool:
        return all(
            (self._later if strict else self._not_earlier)[left] >> right & 1
            for left, right, strict in claim
        )

    def _add(self, claim: Claim) -> None:
        later, not_earlier = self._later.copy(), self._not_earlier.copy()
        for left, right, strict in claim:
            if (not_earlier if strict else later)[right] >> left & 1:
                return
            bit = 1 << left
            for point, reached in enumerate(not_earlier):
                if reached & bit:
                    precedes = strict or later[point] & bit
                    later[point] |= not_earlier[right] if precedes else later[right]
                    not_earlier[point] |= not_earlier[right]
        self._later, self._not_earlier = later, not_earlier
