"""How well merging recovers labelled clusters."""

from collections.abc import Container, Hashable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from timeloom.training.merging.matters import Marked
from timeloom_timeline.chronology.merging import merge
from timeloom_timeline.chronology.merging.arrays import numbered
from timeloom_timeline.chronology.merging.scorer import Scorer

# For each labelled event, its true cluster and the one that it was put in.
Outcome = list[tuple[str, Hashable]]


def outcome(
    matter: Sequence[Marked], scorer: Scorer, groups: Container[str] | None = None
) -> Outcome:
    """All are merged together, though only some `groups` may be asked for."""
    found: Outcome = []
    for number, group in enumerate(merge([each.account for each in matter], scorer)):
        for document, index in group:
            event = matter[document].account.statements[index].citation.event
            if event and (groups is None or matter[document].group in groups):
                found.append((matter[document].clusters[event.start], number))
    return found


def measures(found: Outcome) -> dict[str, float]:
    """CoNLL F1 is the mean of MUC, B-cubed and CEAF-e, singletons kept. Links are MUC's."""
    truths, guesses = (
        numbered(np.array(list(map(str, side)))) for side in zip(*found, strict=True)
    )
    shared = np.zeros((truths.max() + 1, guesses.max() + 1), np.float32)
    np.add.at(shared, (truths, guesses), 1)
    likeness = 2 * shared / (shared.sum(axis=1)[:, None] + shared.sum(axis=0))
    matched = likeness[linear_sum_assignment(likeness, maximize=True)].sum()
    sides = np.array([_recalls(side, matched) for side in (shared, shared.T)])
    f1 = 2 * sides.prod(axis=0) / sides.sum(axis=0).clip(1e-9)
    figures = {"conll_f1": f1.mean(), "links_right": sides[1, 0], "links_found": sides[0, 0]}
    return {name: round(100 * float(figure), 1) for name, figure in figures.items()}


def _recalls(shared: NDArray[np.float32], matched: float) -> tuple[float, float, float]:
    count = shared.sum()
    muc = (count - (shared > 0).sum()) / max(count - len(shared), 1)
    return muc, ((shared**2).sum(axis=1) / shared.sum(axis=1)).sum() / count, matched / len(shared)
