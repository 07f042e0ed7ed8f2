"""The calendar interval of a resolved expression, and the open one that its signal implies."""

from datetime import tzinfo
from functools import lru_cache

from dateutil.relativedelta import relativedelta

from timeloom_core.english.signals import FOLLOWERS
from timeloom_core.english.tokeniser import PUNCTUATION
from timeloom_core.time.moments import Moment
from timeloom_core.time.stretches import Stretch
from timeloom_core.time.values import stretch_of
from timeloom_core.timeml.types import Mod
from timeloom_core.wire.recognize import Bounds, Signal
from timeloom_timex.normalise.anchors import CLOCK, Anchor
from timeloom_timex.normalise.context.discourse import Discourse
from timeloom_timex.normalise.context.expression import Expression
from timeloom_timex.normalise.context.surroundings import signal
from timeloom_timex.normalise.parsing.parser import parse
from timeloom_timex.normalise.resolving.outcomes import Outcome

_SIGNAL_OF_MOD: dict[Mod | None, Signal] = {
    "BEFORE": "before", "AFTER": "after", "ON_OR_BEFORE": "by", "ON_OR_AFTER": "since"
}  # fmt: skip


def bounds_of(outcome: Outcome, expression: Expression, discourse: Discourse) -> Bounds | None:
    zone = None if outcome.unknown_zone else discourse.zone
    if not expression.parts.year.fiscal:
        return _bounds(outcome.value, zone, 1)
    if discourse.fiscal_year_start is None:
        expression.assumptions.append("a fiscal period has no bounds without fiscal_year_start")
        return None
    expression.assumptions.append("a fiscal year is named after the year in which it ends")
    return _bounds(outcome.value, zone, discourse.fiscal_year_start)


@lru_cache(maxsize=4096)
def _bounds(value: str | None, zone: tzinfo | None, first_month: int) -> Bounds | None:
    found = stretch_of(value)
    if found and first_month > 1 and found.grain in ("year", "half", "quarter"):
        earlier = relativedelta(months=first_month - 13)
        low, high = (Moment.of(m.clock + earlier, m.cycles) for m in (found.low, found.high))
        found = Stretch(low, high, found.grain)
    return Bounds.of(found.in_zone(zone)) if found else None


def signal_of(expression: Expression) -> Signal | None:
    given = expression.mention.given
    if stated := (given and given.signal) or _SIGNAL_OF_MOD.get(expression.parts.mod):
        return stated
    before, after = expression.before, expression.after
    if after and FOLLOWERS.get(after[0].strip(PUNCTUATION)) == "onwards":
        return "since"
    if (found := signal(before)) is None:
        return None
    # Nothing is left open by "May until June", "two days after May 1" or "hit by Friday's storm".
    is_offset = found in ("before", "after") and len(before) > 1 and parse(before[-2]).is_duration
    is_no_limit = expression.range or is_offset or (found == "by" and expression.modifies_noun)
    return None if is_no_limit else found


def open_bounds(signal: Signal, bounds: Bounds, date: Anchor) -> Bounds:
    """The interval that "since May" or "before 2020" leaves open at one end."""
    # "After 5 pm" starts, and "until 5 pm" stops, at five o'clock and not a minute later.
    end = bounds.begins_at if date.fineness == CLOCK else bounds.ends_before
    match signal:
        case "since":
            return Bounds(begins_at=bounds.begins_at, ends_before=None)
        case "after":
            return Bounds(begins_at=end, ends_before=None)
        case "before":
            return Bounds(begins_at=None, ends_before=bounds.begins_at)
        case "until" | "by":
            return Bounds(begins_at=None, ends_before=end)
