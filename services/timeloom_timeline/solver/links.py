"""Links between numbered entities, and the constants of the time-line (Table 3).

A time-line is an array with a (start, end) row for each entity. Row 0 is the reference time.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from timeloom_core.algebra import CONSTRAINTS

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]

MIN_DURATION = 0.1  # d_min
MARGIN = 0.025  # m_τ

RELATIONS = tuple(CONSTRAINTS)
CODES = {relation: code for code, relation in enumerate(RELATIONS)}


@dataclass(frozen=True, slots=True)
class Links:
    """Parallel arrays. `codes` index `RELATIONS`, which begins with the five of `COMMON`."""

    sources: Indexes
    targets: Indexes
    codes: Indexes
    weights: Floats

    @classmethod
    def of(
        cls,
        sources: ArrayLike,
        targets: ArrayLike,
        relations: Iterable[str],
        weights: ArrayLike = 1.0,
    ) -> Self:
        codes = np.array([CODES[relation] for relation in relations], np.intp)
        return cls(
            np.asarray(sources, np.intp),
            np.asarray(targets, np.intp),
            codes,
            np.full(codes.shape, weights, np.float64),
        )

    @classmethod
    def joined(cls, parts: Sequence["Links"], firsts: Indexes) -> Self:
        """Several documents' links on one stack of time-lines, which begin at the rows `firsts`."""
        shifts = np.repeat(firsts, [len(part) for part in parts])
        return cls(
            np.concatenate([part.sources for part in parts]) + shifts,
            np.concatenate([part.targets for part in parts]) + shifts,
            np.concatenate([part.codes for part in parts]),
            np.concatenate([part.weights for part in parts]),
        )

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, chosen: Indexes | NDArray[np.bool_]) -> "Links":
        return Links(
            self.sources[chosen], self.targets[chosen], self.codes[chosen], self.weights[chosen]
        )
