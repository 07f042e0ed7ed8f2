"""Claims about where an event's start and end lie, and how several make one `When`."""

from collections import defaultdict
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple, Self

from timeloom_core.algebra import CONVERSES
from timeloom_core.wire.timeline import When
from timeloom_timeline.dating.dates import Date, Dates, Stretch
from timeloom_timeline.solver.links import RELATIONS, Links


class Dating(IntEnum):
    """What a date says of an event."""

    NOTHING = 0
    WITHIN = 1
    BEGINS = 2
    ENDS = 3
    BEFORE = 4
    AFTER = 5
    SPANS = 6


# By the relation of a link from the event to the date.
DATINGS = {
    **dict.fromkeys(
        ("IS_INCLUDED", "SIMULTANEOUS", "IDENTITY", "DURING", "DURING_INV", "BEGINS", "ENDS"),
        Dating.WITHIN,
    ),
    **dict.fromkeys(("BEFORE", "IBEFORE"), Dating.BEFORE),
    **dict.fromkeys(("AFTER", "IAFTER"), Dating.AFTER),
    "BEGUN_BY": Dating.BEGINS,
    "ENDED_BY": Dating.ENDS,
    "INCLUDES": Dating.SPANS,
}


class Claim(NamedTuple):
    begin: Stretch
    end: Stretch
    value: str | None
    evidence: tuple[str, ...]
    assumptions: tuple[str, ...]

    @classmethod
    def of(cls, dating: Dating, date: Date, *, strictly: bool = True) -> Self:
        """Unless `strictly`, whatever lies before or after the date may also lie within it."""
        low, high = within = date.stretch
        before = Stretch(high=low if strictly else high)
        after = Stretch(low=high if strictly else low)
        begin, end = {
            Dating.WITHIN: (within, within),
            Dating.BEGINS: (within, after),
            Dating.ENDS: (before, within),
            Dating.BEFORE: (before, before),
            Dating.AFTER: (after, after),
            Dating.SPANS: (before, after),
        }[dating]
        value = date.value if dating in (Dating.WITHIN, Dating.BEGINS) else None
        return cls(begin, end, value, date.evidence, date.assumptions)

    def allows(self, other: "Claim") -> bool:
        begin, end = self.begin & other.begin, self.end & other.end
        return min(begin.length, end.length, Stretch(begin.low, end.high).length) > 0

    def joined(self, other: "Claim") -> "Claim":
        """Add what the other claim settles. One that disagrees, or adds nothing, is left out."""
        if not self.allows(other):
            return self
        begin, end = self.begin & other.begin, self.end & other.end
        # The text's own precision stands: only a finer value may narrow a closed stretch.
        finer = other.value and begin == other.begin != self.begin
        if not finer:
            begin = self.begin if self.begin.is_closed else begin
            end = self.end if self.end.is_closed else end
        value = other.value if finer or (not self.value and begin == other.begin) else self.value
        if (begin, end, value) == self[:3]:
            return self
        # What the other claim says entirely by itself needs no further evidence.
        if (begin, end, value) == other[:3]:
            return other
        evidence = tuple(dict.fromkeys(self.evidence + other.evidence))
        assumptions = tuple(dict.fromkeys(self.assumptions + other.assumptions))
        return Claim(begin, end, value, evidence, assumptions)


_NO_CLAIM = Claim(Stretch(), Stretch(), None, (), ())


def merged(claims: Iterable[tuple[int, Claim]]) -> dict[int, Claim]:
    """One claim for each event's row. Earlier claims outrank later ones."""
    by_row: dict[int, Claim] = defaultdict(lambda: _NO_CLAIM)
    for row, claim in claims:
        by_row[row] = by_row[row].joined(claim)
    return {row: claim for row, claim in by_row.items() if claim.evidence}


def whens(claims: Iterable[tuple[int, Claim]]) -> dict[int, When]:
    return {
        row: When(
            value=claim.value,
            begin=claim.begin.bounds(),
            end=claim.end.bounds(),
            evidence=list(claim.evidence),
            assumptions=list(claim.assumptions),
        )
        for row, claim in merged(claims).items()
    }


def linked_claims(links: Links, events: Iterable[int], dates: Dates) -> list[tuple[int, Claim]]:
    """What links between events and dates say, the weightiest first."""
    events = set(events)
    links = links[(-links.weights).argsort(kind="stable")]
    claims = []
    for source, target, code in zip(
        links.sources.tolist(), links.targets.tolist(), links.codes.tolist(), strict=True
    ):
        relation = RELATIONS[code]
        if target in events:
            source, target, relation = target, source, CONVERSES[relation]
        if source in events and target in dates.by_row and relation in DATINGS:
            claims.append((source, Claim.of(DATINGS[relation], dates.by_row[target])))
    return claims
