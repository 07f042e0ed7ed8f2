"""What the network is trained to minimise: the labels' likelihood, and the teacher's answers."""

from collections.abc import Sequence

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from timeloom.training.hybrid.examples import Example
from timeloom.training.hybrid.network import Network
from timeloom_core.algebra import COMMON, CONSTRAINTS
from timeloom_timeline.hybrid.labels import PAIR_HEADS, WORD_HEADS
from timeloom_timeline.hybrid.pieces import WINDOW_PIECES, windows

# Each head's scores by name, with the words' `states` and the `placed` relation scores.
Outputs = dict[str, Tensor]

_PLACED_WEIGHT = 0.4
_MARGIN = 0.3
# Of the distance from the teacher: there is one state and one event label a word, and two pairs.
_IMITATION_WEIGHTS = {
    "states": 2.0, "event": 1.0, "factuality": 0.1,
    "relation": 0.3, "placed": 0.1, "start": 0.1, "salient": 0.3, "dating": 0.1,
}  # fmt: skip


def run(
    network: Network, tokenizer: Tokenizer, examples: Sequence[Example], size: int = WINDOW_PIECES
) -> list[Outputs]:
    every_window = [w for example in examples for w in windows(example.tokens, tokenizer, size)]
    lengths = [len(example.tokens) for example in examples]
    states, word_scores = (torch.split(part, lengths) for part in network.reader.read(every_window))
    return [link(network, example, states[n], word_scores[n]) for n, example in enumerate(examples)]


def link(network: Network, example: Example, states: Tensor, word_scores: Tensor) -> Outputs:
    inputs = [part.to(states.device) for part in example.linker_inputs()]
    intervals, pair_scores = network.linker(states, *inputs)
    outputs = {"states": states, "placed": _placed(intervals, example.pairs)}
    for heads, scores in ((WORD_HEADS, word_scores), (PAIR_HEADS, pair_scores)):
        outputs |= zip(heads, scores.split(list(heads.values()), 1), strict=True)
    return outputs


def label_loss(example: Example, outputs: Outputs) -> Tensor:
    loss = outputs["states"].new_zeros(())
    for head, target in example.targets.items():
        for name in (head, "placed") if head == "relation" else (head,):
            scores = outputs[name][target.rows].log_softmax(1)
            right = scores.masked_fill(~target.allowed.to(loss.device), -torch.inf).logsumexp(1)
            weight = _PLACED_WEIGHT if name == "placed" else 1.0
            loss = loss - weight * (right * target.weights.to(loss.device)).sum()
    return loss


def imitation_loss(outputs: Outputs, teacher: Outputs) -> Tensor:
    distances = {"states": (outputs["states"] - teacher["states"]).square().mean(1).sum()}
    for name in outputs.keys() - distances.keys():
        wanted = teacher["relation" if name == "placed" else name].float().log_softmax(1)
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
