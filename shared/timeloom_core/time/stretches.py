"""The one type for a part of the calendar."""

import math
from dataclasses import dataclass, field
from datetime import tzinfo
from typing import Literal

from timeloom_core.time.moments import DAWN, DOOM, Moment

Grain = Literal[
    "second", "minute", "hour", "daypart", "day", "weekend", "week", "month", "season",
    "quarter", "half", "year", "decade", "century", "millennium",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Stretch:
    """Half-open: it holds `low` and not `high`. Either end may be open."""

    low: Moment = DAWN
    high: Moment = DOOM
    grain: Grain | None = field(default=None, compare=False)  # if it is one unit of the calendar

    @property
    def length(self) -> float:
        return self.high.seconds - self.low.seconds

    @property
    def is_closed(self) -> bool:
        return math.isfinite(self.length)

    @property
    def middle(self) -> Moment:
        return Moment.at((self.low.local + self.high.local) / 2)

    def __and__(self, other: "Stretch") -> "Stretch":
        """What both hold. Its length is zero or less if they do not meet."""
        return Stretch(max(self.low, other.low), min(self.high, other.high))

    def holds(self, other: "Stretch") -> bool:
        return self.low.seconds <= other.low.seconds and other.high.seconds <= self.high.seconds

    def in_zone(self, zone: tzinfo | None) -> "Stretch":
        if zone is None:
            return self
        return Stretch(self.low.in_zone(zone), self.high.in_zone(zone), self.grain)
