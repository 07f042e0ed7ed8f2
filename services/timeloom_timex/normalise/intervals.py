"""The bounds of a resolved expression, which can be narrower than its value's or be moved."""

from datetime import tzinfo
from functools import lru_cache

from dateutil.relativedelta import relativedelta

from timeloom_core.timeml.types import Mod
from timeloom_core.timeml.values import period
from timeloom_core.wire.recognize import Bounds, Signal

_SIGNAL_OF_MOD: dict[Mod | None, Signal] = {
    "BEFORE": "before", "AFTER": "after", "ON_OR_BEFORE": "by", "ON_OR_AFTER": "since"
}  # fmt: skip


@lru_cache(maxsize=4096)
def calendar_bounds(value: str | None, zone: tzinfo | None, fiscal_start: int = 1) -> Bounds | None:
    found = period(value)
    if found is None:
        return None
    if fiscal_start > 1 and found.grain in ("year", "half", "quarter"):
        # A fiscal year takes the name of the calendar year in which it ends.
        earlier = relativedelta(months=fiscal_start - 13)
        found = found._replace(begin=found.begin + earlier, end=found.end + earlier)
    return found.bounds(zone)


def signal_of(mod: Mod | None) -> Signal | None:
    return _SIGNAL_OF_MOD.get(mod)


def open_bounds(signal: Signal, bounds: Bounds, *, is_instant: bool) -> Bounds:
    """The interval that "since May" or "before 2020" leaves open at one end."""
    # "After 5 pm" starts, and "until 5 pm" stops, at five o'clock and not a minute later.
    end = bounds.begins_at if is_instant else bounds.ends_before
    match signal:
        case "since":
            return Bounds(begins_at=bounds.begins_at, ends_before=None)
        case "after":
            return Bounds(begins_at=end, ends_before=None)
        case "before":
            return Bounds(begins_at=None, ends_before=bounds.begins_at)
        case "until" | "by":
            return Bounds(begins_at=None, ends_before=end)
