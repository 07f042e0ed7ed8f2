"""What the network is trained to minimise: the labels' likelihood, and the teacher's answers."""

from collections.abc import Sequence

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from timeloom.training.hybrid.examples import Example
from timeloom.training.hybrid.network import Network, Pointer
from timeloom_core.algebra import COMMON, CONSTRAINTS
from timeloom_timeline.hybrid.choices import Choices
from timeloom_timeline.hybrid.labels import PAIR_HEADS, WORD_HEADS
from timeloom_timeline.hybrid.pieces import WINDOW_PIECES, windows

# Each head's scores by name, with the words' `states` and the `placed` relation scores.
Outputs = dict[str, Tensor]

# The direct positions answer for these heads too, under these names.
_PLACED = {"relation": "placed", "start": "placed_start"}
_ANSWERED_BY = {placed: head for head, placed in _PLACED.items()}
_PLACED_WEIGHT = 0.4
_SHUT = -1e4
_SENSE_SHARPNESS = 8.0
_MARGIN = 0.3
# Of the distance from the teacher: there is one state and one event label a word, and two pairs.
_IMITATION_WEIGHTS = {
    "states": 2.0, "event": 1.0, "factuality": 0.1,
    "relation": 0.3, "placed": 0.1, "start": 0.2, "salient": 0.3, "dating": 0.1,
    "placed_start": 0.05, "worth": 0.15, "name": 0.4, "date": 2.0, "mention": 1.0, "alike": 0.2,
}  # fmt: skip


def run(
    network: Network, tokenizer: Tokenizer, examples: Sequence[Example], size: int = WINDOW_PIECES
) -> list[Outputs]:
    every_window = [w for example in examples for w in windows(example.tokens, tokenizer, size)]
    lengths = [len(example.tokens) for example in examples]
    states = torch.split(network.reader.read(every_window), lengths)
    return [link(network, example, own) for example, own in zip(examples, states, strict=True)]


def link(network: Network, example: Example, states: Tensor) -> Outputs:
    inputs = [part.to(states.device) for part in example.linker_inputs()]
    intervals, pair_scores, entities = network.linker(states, *inputs)
    lead = intervals[example.pairs, 0].diff()
    senses = network.reader.sense(states[example.layout.last_words[example.mentions.events]])
    senses = functional.normalize(senses)
    itself = torch.eye(len(senses), device=states.device)
    outputs = {
        "states": states,
        "placed": _placed(intervals, example.pairs),
        "placed_start": torch.cat([lead, -lead, torch.zeros_like(lead)], 1),
        "date": _pointed(network.dating, entities, example.dates),
        "mention": _pointed(network.joining, entities, example.mentions),
        "alike": _SENSE_SHARPNESS * senses @ senses.T + _SHUT * itself,
    }
    for heads, scores in ((WORD_HEADS, network.reader.heads(states)), (PAIR_HEADS, pair_scores)):
        outputs |= zip(heads, scores.split(list(heads.values()), 1), strict=True)
    return outputs


def _pointed(pointer: Pointer, entities: Tensor, choices: Choices) -> Tensor:
    events, rows, features, is_open = (torch.from_numpy(c).to(entities.device) for c in choices)
    scores: Tensor = pointer(entities[events], entities, rows, features.long())
    return scores.masked_fill(functional.pad(~is_open.flatten(1), (1, 0)), _SHUT)


def label_loss(example: Example, outputs: Outputs) -> Tensor:
    loss = outputs["states"].new_zeros(())
    for head, target in example.targets.items():
        for name in filter(None, (head, _PLACED.get(head))):
            scores = outputs[name][target.rows].log_softmax(1)
            right = scores.masked_fill(~target.allowed.to(loss.device), -torch.inf).logsumexp(1)
            weight = 1.0 if name == head else _PLACED_WEIGHT
            loss = loss - weight * (right * target.weights.to(loss.device)).sum()
    return loss


def imitation_loss(outputs: Outputs, teacher: Outputs) -> Tensor:
    distances = {"states": (outputs["states"] - teacher["states"]).square().mean(1).sum()}
    for name in _IMITATION_WEIGHTS.keys() - distances.keys():
        wanted = teacher[_ANSWERED_BY.get(name, name)].float().log_softmax(1)
        scores = outputs[name].log_softmax(1)
        distances[name] = functional.kl_div(scores, wanted, reduction="sum", log_target=True)
    return torch.stack([w * distances[name] for name, w in _IMITATION_WEIGHTS.items()]).sum()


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
