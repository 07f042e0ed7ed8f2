"""Claims about where an event's start and end lie. Each keeps its source and its score."""

from collections.abc import Iterable
from enum import IntEnum
from typing import Literal, NamedTuple, Self

from timeloom_core.algebra import CONVERSES
from timeloom_core.time.stretches import Stretch
from timeloom_timeline.drafting.dates import Date, Dates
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


# The caller's link, an offset from another date, a dated entry, the grammar of a clause, a
# network's pointer or its head for pairs, the order of two events, or the day of writing.
Source = Literal["caller", "offset", "entry", "grammar", "pointer", "pair", "order", "writing"]


class Claim(NamedTuple):
    begin: Stretch
    end: Stretch
    value: str | None
    evidence: tuple[str, ...]
    assumptions: tuple[str, ...]
    source: Source
    score: float  # the chance that it is right

    @classmethod
    def of(
        cls, dating: Dating, date: Date, source: Source, score: float, *, strictly: bool = True
    ) -> Self:
        """Unless `strictly`, whatever lies before or after the date may also lie within it."""
        within = date.stretch
        low, high = within.low, within.high
        # Being before a date that has no year bounds nothing.
        before = Stretch(high=low if strictly and within.is_closed else high)
        after = Stretch(low=high if strictly and within.is_closed else low)
        begin, end = {
            Dating.WITHIN: (within, within),
            Dating.BEGINS: (within, after),
            Dating.ENDS: (before, within),
            Dating.BEFORE: (before, before),
            Dating.AFTER: (after, after),
            Dating.SPANS: (before, after),
        }[dating]
        value = date.value if dating in (Dating.WITHIN, Dating.BEGINS) else None
        return cls(begin, end, value, date.evidence, date.assumptions, source, score)

    def allows(self, other: "Claim") -> bool:
        begin, end, its_begin, its_end = self.begin, self.end, other.begin, other.end
        first = max(begin.low.seconds, its_begin.low.seconds)
        last = min(end.high.seconds, its_end.high.seconds)
        begins = first < min(begin.high.seconds, its_begin.high.seconds, last)
        return begins and max(end.low.seconds, its_end.low.seconds) < last

    def joined(self, other: "Claim") -> "Claim":
        """Add what a claim that it allows settles. One that adds nothing is left out."""
        is_finer = other.value and (not self.value or other.begin.length < self.begin.length)
        main, extra = (other, self) if is_finer else (self, other)
        # The text's own precision stands: a bound only narrows a stretch that has an open end.
        begin = main.begin if main.begin.is_closed else main.begin & extra.begin
        end = main.end if main.end.is_closed else main.end & extra.end
        for enough in (main, extra):
            if (enough.begin, enough.end, enough.value) == (begin, end, main.value):
                return enough
        evidence = tuple(dict.fromkeys(self.evidence + other.evidence))
        assumptions = tuple(dict.fromkeys(self.assumptions + other.assumptions))
        score = main.score if main.value else min(main.score, extra.score)
        return Claim(begin, end, main.value, evidence, assumptions, main.source, score)


Claims = list[tuple[int, Claim]]  # each with its event's row


def linked_claims(links: Links, events: Iterable[int], dates: Dates) -> Claims:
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
            claims.append(
                (source, Claim.of(DATINGS[relation], dates.by_row[target], "caller", 1.0))
            )
    return claims
