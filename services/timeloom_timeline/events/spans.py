"""Where entities lie among the words."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from timeloom_core.documents.types import Segment
from timeloom_core.timeml.types import Entity
from timeloom_core.tokens import Tokens

Ints = NDArray[np.int64]


def word_spans(entities: Sequence[Entity | Segment], tokens: Tokens) -> tuple[Ints, Ints]:
    """The first and last word of each entity; the nearest word for one that covers none."""
    first = np.searchsorted(tokens.ends, [entity.start for entity in entities], "right")
    last = np.searchsorted(tokens.starts, [entity.end for entity in entities], "left") - 1
    first = np.minimum(first, len(tokens) - 1)
    return first, np.maximum(first, last)
