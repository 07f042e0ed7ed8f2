"""Where entities lie among the words, and where time expressions lie on the calendar."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from timeloom_core.analysis.protocol import Tokens
from timeloom_core.timeml.types import Entity
from timeloom_core.timeml.values import extent

Ints = NDArray[np.int64]

COMPARISONS = ("undated", "before", "after", "equal", "inside", "around")


def word_spans(entities: Sequence[Entity], tokens: Tokens) -> tuple[Ints, Ints]:
    """The first and last word of each entity; the nearest word for one that covers none."""
    first = np.searchsorted(tokens.ends, [entity.start for entity in entities], "right")
    last = np.searchsorted(tokens.starts, [entity.end for entity in entities], "left") - 1
    first = np.minimum(first, len(tokens) - 1)
    return first, np.maximum(first, last)


def calendar_extents(values: Iterable[str | None]) -> NDArray[np.float64]:
    """Each value's beginning and end in seconds; NaN where it has none."""
    return np.array([(value and extent(value)) or (np.nan, np.nan) for value in values])


def compare_extents(these: NDArray[np.float64], those: NDArray[np.float64]) -> Ints:
    """How each of these lies against each of those, as an index into `COMPARISONS`."""
    (begin, end), (other_begin, other_end) = these.T, those.T
    cases = [
        np.isnan(begin + other_begin),
        end <= other_begin,
        other_end <= begin,
        (begin == other_begin) & (end == other_end),
        (other_begin <= begin) & (end <= other_end),
    ]
    return np.select(cases, range(len(cases)), default=len(cases))
