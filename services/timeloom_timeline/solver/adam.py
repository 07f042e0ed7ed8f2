"""TL2RTL as the paper fits it: Adam on starts and durations, under any of the four losses."""

from collections.abc import Sequence

import numpy as np
import torch

from timeloom_timeline.paper.settings import Loss
from timeloom_timeline.paper.training.losses import TimelineLoss
from timeloom_timeline.paper.training.network import to_intervals
from timeloom_timeline.solver.links import MIN_DURATION, Floats, Links

STEPS = 10_000
LEARNING_RATE = 0.001
INITIAL_DURATION = 0.1


def fit(
    documents: Sequence[tuple[int, Links]], loss: Loss = "plain", steps: int = STEPS
) -> list[Floats]:
    """A time-line for each document, given as its number of entities and its links.

    Adam treats each variable by itself, so fitting documents together is the same as fitting
    them one by one. Each stops moving once its own loss is zero.
    """
    sizes = [entities for entities, _ in documents]
    firsts = np.cumsum([0, *sizes[:-1]])
    links = Links.joined([links for _, links in documents], firsts)
    objective = TimelineLoss(links, loss)
    document_of_row = torch.arange(len(sizes)).repeat_interleave(torch.tensor(sizes))
    document_of_link = document_of_row[links.sources]
    movable = torch.ones(sum(sizes))
    movable[firsts] = 0  # The reference time starts at 0.

    variables = torch.tensor([[0.0], [INITIAL_DURATION]]).repeat(1, sum(sizes)).requires_grad_()
    optimiser = torch.optim.Adam([variables], LEARNING_RATE, fused=True)
    fitted = torch.zeros(sum(sizes), 2)
    unfinished = torch.ones(len(sizes), dtype=torch.bool)
    for _ in range(steps + 1):
        starts, durations = variables
        intervals = to_intervals(starts * movable, durations, MIN_DURATION)
        losses = objective(intervals)
        with torch.no_grad():
            fitted = torch.where(unfinished[document_of_row, None], intervals, fitted)
            unfinished &= torch.zeros(len(sizes)).index_add_(0, document_of_link, losses) > 0
        if not unfinished.any():
            break
        optimiser.zero_grad()
        torch.autograd.backward(losses.sum())
        optimiser.step()
    return np.split(fitted.double().numpy(), firsts[1:])
