"""From all that is claimed of a draft's events to one answer for each."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from timeloom_timeline.dating.claims import Claim, Claims
from timeloom_timeline.dating.delays import delay_claims
from timeloom_timeline.dating.entries import entry_claims
from timeloom_timeline.dating.mentions import first_mentions, namesakes
from timeloom_timeline.dating.neighbours import Order, inherited_claims, stated_orders
from timeloom_timeline.dating.offsets import Counted, carry
from timeloom_timeline.dating.openings import opening_claims
from timeloom_timeline.dating.periods import period_claims
from timeloom_timeline.dating.resolver import resolved
from timeloom_timeline.drafting.draft import Draft


class Findings(NamedTuple):
    """What a model says of a draft's events, by row."""

    claims: Claims
    repeats: Mapping[int, int]  # an earlier mention of the same event
    orders: list[Order]


class Dated(NamedTuple):
    claims: dict[int, Claim]
    firsts: dict[int, int]  # the first mention of each repeated event
    counted: Mapping[int, Counted]
    orders: list[Order]  # those that the text states outright


def date_events(draft: Draft, findings: Findings, callers: Claims) -> Dated:
    rules = opening_claims, delay_claims, period_claims, entry_claims
    ruled = [claim for rule in rules for claim in rule(draft)]
    claims = [*callers, *_undefeated(draft, [*findings.claims, *ruled])]
    best = resolved(claims)
    firsts = first_mentions({**namesakes(draft), **findings.repeats}, best)

    def resolve_again(rows: Iterable[int]) -> None:
        changed = {firsts.get(row, row) for row in rows}
        for row in (*changed, *(row for row, first in firsts.items() if first in changed)):
            best.pop(row, None)
        best.update(resolved([c for c in claims if firsts.get(c[0], c[0]) in changed], firsts))

    resolve_again(firsts)
    carried = carry(draft, best, firsts)
    claims = [(row, c) for row, c in claims if row not in carried.barred or c.source == "caller"]
    claims += carried.claims
    resolve_again([*carried.barred, *dict(carried.claims)])
    stated = list(stated_orders(draft))
    claims += (inherited := list(inherited_claims([*stated, *findings.orders], best)))
    resolve_again(dict(inherited))
    return Dated(dict(sorted(best.items())), firsts, carried.counted, stated)


def _undefeated(draft: Draft, claims: Claims) -> Claims:
    """An event whose own date is impossible or cannot be read takes none from another sentence."""
    sentences, rows = draft.sentences, draft.rows
    unread = {
        sentences[row] for row, t in draft.timexes.items() if t.type == "DATE" and not t.value
    }
    return [
        (row, claim)
        for row, claim in claims
        if sentences[row] not in unread
        or not claim.value
        or claim.source == "entry"
        or any(sentences[rows.get(name, 0)] == sentences[row] for name in claim.evidence)
    ]
