"""From all that is claimed of a draft's events to one answer for each."""

from collections.abc import Mapping
from typing import NamedTuple

from timeloom_timeline.dating.claims import Claim, Claims
from timeloom_timeline.dating.entries import entry_claims
from timeloom_timeline.dating.mentions import first_mentions
from timeloom_timeline.dating.neighbours import Order, inherited_claims
from timeloom_timeline.dating.offsets import Counted, carry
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


def date_events(draft: Draft, findings: Findings, callers: Claims) -> Dated:
    claims = [*callers, *findings.claims, *entry_claims(draft)]
    firsts = first_mentions(findings.repeats, resolved(claims))
    carried = carry(draft, resolved(claims, firsts), firsts)
    claims = [(row, c) for row, c in claims if row not in carried.barred or c.source == "caller"]
    claims += carried.claims
    claims += inherited_claims(findings.orders, resolved(claims, firsts))
    return Dated(resolved(claims, firsts), firsts, carried.counted)
