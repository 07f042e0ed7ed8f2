"""Average-link clustering over the pairs that were scored, and no others."""

import heapq
from collections import defaultdict
from collections.abc import Callable

import numpy as np

from timeloom_core import deadline
from timeloom_timeline.chronology.merging.arrays import Reals, components
from timeloom_timeline.events.spans import Ints

# Asked before two clusters are joined, with the one that stays and the one that goes.
Guard = Callable[[int, int], bool]


def clusters(
    count: int, pairs: Ints, scores: Reals, least: float, doubt: float, join: Guard | None = None
) -> Ints:
    """Each item's cluster, named by one of its items.

    Two clusters join while the mean score between them is at least `least`. A pair that was not
    scored counts as `doubt` of a pair that scored 0.
    """
    within = components(count, pairs[:, scores >= least])
    matters = np.equal(*within[pairs])
    links: dict[int, dict[int, tuple[float, int]]] = defaultdict(dict)
    queue = []
    for one, other, score in zip(
        *pairs[:, matters].tolist(), scores[matters].tolist(), strict=True
    ):
        links[one][other] = links[other][one] = (score, 1)
        if score >= least:
            queue.append((-score, one, other))
    heapq.heapify(queue)
    sizes, moves = [1] * count, []

    def mean(one: int, other: int) -> float:
        total, scored = links[one][other]
        return total / (scored + doubt * (sizes[one] * sizes[other] - scored))

    while queue:
        queued, kept, gone = heapq.heappop(queue)
        if gone not in links[kept]:
            continue
        # Growth only lowers a mean that no new link has touched, so it is enough to look again now.
        if (score := mean(kept, gone)) < -queued:
            if score >= least:
                heapq.heappush(queue, (-score, kept, gone))
            continue
        deadline.check()
        if len(links[kept]) < len(links[gone]):
            kept, gone = gone, kept
        if join and not join(kept, gone):
            continue
        sizes[kept] += sizes[gone]
        moves.append((gone, kept))
        del links[kept][gone], links[gone][kept]
        for other, (total, scored) in links.pop(gone).items():
            del links[other][gone]
            so_far, count_so_far = links[kept].get(other, (0.0, 0))
            links[kept][other] = links[other][kept] = (total + so_far, scored + count_so_far)
            if (score := mean(kept, other)) >= least:
                heapq.heappush(queue, (-score, kept, other))
    homes = list(range(count))
    for gone, kept in reversed(moves):
        homes[gone] = homes[kept]
    return np.array(homes, np.int64)
