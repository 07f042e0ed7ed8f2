"""Fitting one of the scorer's networks."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional

from timeloom_timeline.chronology.merging.arrays import Flags, Reals
from timeloom_timeline.chronology.merging.features import Columns
from timeloom_timeline.chronology.merging.scorer import LAYERS

_MEMBERS = 4
_INPUTS_A_UNIT = 3
_STEPS, _BATCH = 1500, 256
_RATE, _DECAY, _DROPOUT = 1e-2, 0.1, 0.1
# The hybrid has seen most of these documents, so its opinions look better here than they are.
# Some pairs lose them altogether, as they do under a model that has none.
_OPINIONS = ("sense", "has sense", "usual sense", "same chain")
_BLIND, _SENSE_NOISE = 0.2, 0.1


def fitted(
    columns: Columns, truths: Flags, weights: Reals, seed: int
) -> dict[str, NDArray[np.float32]]:
    """Several small networks, trained side by side and then averaged into one."""
    torch.manual_seed(seed)
    names = list(columns)
    width = len(names) // _INPUTS_A_UNIT
    inputs = torch.tensor(np.array(list(columns.values()), np.float32).T).contiguous()
    targets = torch.tensor(truths).float()
    mean, spread = inputs.mean(0), inputs.std(0).clamp(min=0.2)
    hidden = (torch.randn(_MEMBERS, len(names), width) * 0.1).requires_grad_()
    output = (torch.randn(_MEMBERS, width, 1) * 0.1).requires_grad_()
    hidden_bias, output_bias = (torch.zeros(_MEMBERS, 1, n, requires_grad=True) for n in (width, 1))
    optimiser = torch.optim.AdamW([hidden, output, hidden_bias], _RATE, weight_decay=_DECAY)
    optimiser.add_param_group({"params": [output_bias], "weight_decay": 0})
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, total_steps=_STEPS)
    is_opinion = torch.tensor([name in _OPINIONS for name in names])
    sense, has_sense = map(names.index, _OPINIONS[:2])
    draws = torch.multinomial(torch.tensor(weights), _STEPS * _MEMBERS * _BATCH, True)
    for rows in draws.view(_STEPS, _MEMBERS, _BATCH):
        batch = inputs[rows]
        batch[..., sense] += _SENSE_NOISE * torch.randn(rows.shape) * batch[..., has_sense]
        batch *= ~(is_opinion & (torch.rand(*rows.shape, 1) < _BLIND))
        kept = functional.dropout(torch.ones_like(batch[0]), _DROPOUT)
        units = ((batch - mean) / spread * kept @ hidden + hidden_bias).relu()
        scores = (units @ output + output_bias)[..., 0]
        optimiser.zero_grad()
        functional.binary_cross_entropy_with_logits(scores, targets[rows]).backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        schedule.step()
    scaled = hidden.transpose(0, 1).flatten(1) / spread[:, None]
    layers = (
        scaled,
        hidden_bias.flatten() - mean @ scaled,
        output.flatten() / _MEMBERS,
        output_bias.mean()[None],
    )
    return dict(zip(LAYERS, (each.detach().contiguous().numpy() for each in layers), strict=True))
