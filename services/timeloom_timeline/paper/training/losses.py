"""The paper's losses, Eq. 2 to 7, for many links at once."""

import torch
from torch import Tensor

from timeloom_core.algebra import COMMON, CONSTRAINTS
from timeloom_timeline.paper.settings import RANKING_MARGIN, Loss
from timeloom_timeline.solver.hinges import hinge_matrices
from timeloom_timeline.solver.links import MARGIN, RELATIONS, Links

_DIFFERENCES, _SIGNS, _MEMBERS = (torch.tensor(m).float() for m in hinge_matrices(RELATIONS))
# TL \ {r}: the common relations that say something else. VAGUE has no rivals.
_RIVALS = torch.tensor(
    [[CONSTRAINTS[r] not in ((), CONSTRAINTS[other]) for other in COMMON] for r in RELATIONS]
)


class TimelineLoss:
    """One of the four losses, bound to a set of links."""

    def __init__(
        self,
        links: Links,
        loss: Loss,
        margin: float = MARGIN,
        ranking_margin: float = RANKING_MARGIN,
    ) -> None:
        codes = torch.tensor(links.codes)
        self._ends = torch.stack([torch.tensor(links.sources), torch.tensor(links.targets)], dim=1)
        self._weights = torch.tensor(links.weights).float()
        self._own_hinges = _MEMBERS.T[codes]
        self._rivals = _RIVALS[codes].float()
        self._loss = loss
        self._margins = margin * _SIGNS
        self._ranking_margin = ranking_margin

    def __call__(self, intervals: Tensor) -> Tensor:
        """Each link's weighted loss on a time-line of (start, end) rows."""
        points = intervals.index_select(0, self._ends.flatten()).view(-1, 4)
        hinges = torch.addmm(self._margins, points, _DIFFERENCES).relu()  # Eq. 2
        plain = (hinges * self._own_hinges).sum(dim=1)  # Eq. 3
        if self._loss == "plain":
            return self._weights * plain

        # S(r') - S(r), where Eq. 5 makes each score a negative loss.
        leads = plain[:, None] - hinges @ _MEMBERS[:, : len(COMMON)]
        total = plain if self._loss == "combined" else torch.zeros_like(plain)
        if self._loss in ("cross-entropy", "combined"):  # Eq. 6
            rivals = (leads + self._rivals.log()).T
            total = total + torch.cat([torch.zeros_like(plain)[None], rivals]).logsumexp(dim=0)
        if self._loss in ("ranking", "combined"):  # Eq. 7
            total = total + ((leads + self._ranking_margin).relu() * self._rivals).sum(dim=1)
        return self._weights * total
