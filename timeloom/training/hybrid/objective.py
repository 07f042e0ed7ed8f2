"""What the network is trained to minimise: the labels' likelihood, and the teacher's answers."""

import torch
from torch import Tensor
from torch.nn import functional

from timeloom.training.hybrid.batches import Batch
from timeloom.training.hybrid.network import SHUT, Network, Pointer
from timeloom_core.algebra import COMMON, CONSTRAINTS
from timeloom_timeline.hybrid.labels import PAIR_HEADS, WORD_HEADS

# Each head's scores by name, with the `placed` scores and the `states` of words and `entities`.
Outputs = dict[str, Tensor]

# The direct positions answer for these heads too, under these names.
_PLACED = {"relation": "placed", "start": "placed_start"}
_ANSWERED_BY = {placed: head for head, placed in _PLACED.items()}
_PLACED_WEIGHT = 0.4
_SENSE_SHARPNESS = 8.0
_MARGIN = 0.3
# Of the distance from the teacher: there is one state and one event label a word, and two pairs.
_STATE_WEIGHTS = {"states": 2.0, "entities": 1.0}
_IMITATION_WEIGHTS = {
    "event": 1.0, "factuality": 0.1,
    "relation": 0.3, "placed": 0.1, "start": 0.2, "salient": 0.3, "dating": 0.1,
    "placed_start": 0.05, "worth": 0.15, "name": 0.4, "date": 2.0, "mention": 1.0, "alike": 0.2,
}  # fmt: skip


def run(network: Network, batch: Batch) -> Outputs:
    return link(network, batch, network.reader.read(batch.words))


def link(network: Network, batch: Batch, states: Tensor) -> Outputs:
    intervals, pair_scores, entities = network.linker(states, *batch.entities, batch.entity_counts)
    pairs = batch.entities[3]
    lead = intervals[pairs, 0].diff()
    senses = functional.normalize(network.reader.sense(states[batch.event_words]))
    itself = torch.eye(len(senses), device=states.device)
    outputs = {
        "states": states,
        "entities": entities,
        "placed": _placed(intervals, pairs),
        "placed_start": torch.cat([lead, -lead, torch.zeros_like(lead)], 1),
        "date": _pointed(network.dating, entities, *batch.dates),
        "mention": _pointed(network.joining, entities, *batch.mentions),
        "alike": _SENSE_SHARPNESS * senses @ senses.T + SHUT * itself,
    }
    for heads, scores in ((WORD_HEADS, network.reader.heads(states)), (PAIR_HEADS, pair_scores)):
        outputs |= zip(heads, scores.split(list(heads.values()), 1), strict=True)
    return outputs


def _pointed(
    pointer: Pointer,
    entities: Tensor,
    events: Tensor,
    rows: Tensor,
    features: Tensor,
    is_open: Tensor,
) -> Tensor:
    scores: Tensor = pointer(entities[events], entities, rows, features)
    return scores.masked_fill(functional.pad(~is_open.flatten(1), (1, 0)), SHUT)


def label_loss(batch: Batch, outputs: Outputs) -> Tensor:
    loss = outputs["states"].new_zeros(())
    for head, (rows, allowed, weights) in batch.targets.items():
        for name in filter(None, (head, _PLACED.get(head))):
            scores = outputs[name][rows].log_softmax(1)
            right = scores.masked_fill(~allowed, -torch.inf).logsumexp(1)
            loss = loss - (1.0 if name == head else _PLACED_WEIGHT) * (right @ weights)
    return loss


def imitation_loss(outputs: Outputs, teacher: Outputs) -> Tensor:
    distances = [
        weight * (outputs[name] - teacher[name]).square().mean(1).sum()
        for name, weight in _STATE_WEIGHTS.items()
    ]
    for name, weight in _IMITATION_WEIGHTS.items():
        wanted = teacher[_ANSWERED_BY.get(name, name)].softmax(1)
        scores = outputs[name].log_softmax(1)
        distances.append(weight * functional.kl_div(scores, wanted, reduction="sum"))
    return torch.stack(distances).sum()


def _placed(intervals: Tensor, pairs: Tensor) -> Tensor:
    """The paper's relation scores (Eq. 5), with softened hinges: hard ones stall training."""
    points = intervals[pairs].flatten(1)
    scores = []
    for relation in COMMON:
        excesses = [
            points[:, left] - points[:, right] + _MARGIN
            if operator == "<"
            else (points[:, left] - points[:, right]).abs() - _MARGIN
            for left, operator, right in CONSTRAINTS[relation]
        ]
        scores.append(-functional.softplus(torch.stack(excesses), beta=4).sum(0))
    return 2 * torch.stack(scores, dim=1)
