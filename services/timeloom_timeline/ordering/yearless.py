"""Order among dates that lack a year, and among times that lack a day."""

from collections.abc import Mapping

import numpy as np

from timeloom_core.time.moments import DAY
from timeloom_timeline.drafting.extents import calendar_extents
from timeloom_timeline.events.spans import Ints

# What such a value begins with, a stand-in for that, and the cycle that the rest goes round.
_CYCLES = (("XXXX-XX-XX", "2000-01-01", DAY), ("XXXX", "2000", 366 * DAY))
# Of the two ways round the cycle, only a clearly shorter one is trusted.
_FURTHEST = 0.35


def yearless_order(values: Mapping[int, str], size: int, pairs: Ints) -> Ints:
    """The pairs that their values put in order, each as (earlier row, later row)."""
    ordered = []
    for unknown, stand_in, cycle in _CYCLES:
        partial = {row: value for row, value in values.items() if value.startswith(unknown)}
        if len(partial) < 2:
            continue
        extents = np.full((size, 2), np.nan)
        extents[list(partial)] = calendar_extents(
            value.replace(unknown, stand_in) for value in partial.values()
        )
        both_ways = np.concatenate([pairs, pairs[:, ::-1]])
        gaps = (extents[both_ways[:, 1], 0] - extents[both_ways[:, 0], 1]) % cycle
        ordered.append(both_ways[gaps < _FURTHEST * cycle])
    return np.concatenate([pairs[:0], *ordered])
