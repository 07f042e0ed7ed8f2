"""Bounds from a dated event nearby: "resigned on Monday after X" bounds X."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from timeloom_timeline.dating.claims import Claim, Dating
from timeloom_timeline.drafting.dates import Date


class Order(NamedTuple):
    earlier: int
    later: int
    chance: float


def inherited_claims(
    orders: Iterable[Order], dated: Mapping[int, Claim]
) -> Iterator[tuple[int, Claim]]:
    for earlier, later, chance in orders:
        for row, other, dating in ((earlier, later, Dating.BEFORE), (later, earlier, Dating.AFTER)):
            own, claim = dated.get(row), dated.get(other)
            if claim and claim.begin.is_closed and not (own and own.value):
                date = Date("", claim.begin, claim.evidence, claim.assumptions)
                yield row, Claim.of(dating, date, "order", chance * claim.score, strictly=False)
