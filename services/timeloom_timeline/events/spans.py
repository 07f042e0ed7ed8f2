"""Where entities lie among the words."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from timeloom_core.documents.types import Segment
from timeloom_core.timeml.types import Entity
from timeloom_core.tokens import Tokens

Ints = NDArray[np.int64]


def word_spans(entities: Sequence[Entity | Segment], tokens: Tokens) -> tuple[Ints, Ints]:
    """The first and last word of each entity; the nearest word for one that covers none."""
    # Bisection reads few of the words, where NumPy would first copy them all.
    starts, ends = tokens.starts, tokens.ends
    first = np.array([bisect_right(ends, entity.start) for entity in entities], np.int64)
    last = np.array([bisect_left(starts, entity.end) - 1 for entity in entities], np.int64)
    first = np.minimum(first, len(tokens) - 1)
    return first, np.maximum(first, last)
