"""Quick scores of the heads alone, before any solving, to follow a run by."""

from collections import Counter
from collections.abc import Sequence

import torch
from tokenizers import Tokenizer

from timeloom.training.hybrid.examples import Example
from timeloom.training.hybrid.network import Network
from timeloom.training.hybrid.objective import run
from timeloom_core.scoring.counts import Score


@torch.no_grad()
def head_scores(
    network: Network, tokenizer: Tokenizer, examples: Sequence[Example]
) -> dict[str, float]:
    """Event F1, and each other head's accuracy with labels weighted as in training."""
    right: Counter[str] = Counter()
    total: Counter[str] = Counter()
    events = Score()
    for example in examples:
        outputs = {name: s.cpu() for name, s in run(network, tokenizer, [example])[0].items()}
        for head, target in example.targets.items():
            scores = outputs[head][target.rows]
            if head == "event":
                found, gold = scores.softmax(1)[:, 0] < 0.5, ~target.allowed[:, 0]
                both = int((found & gold).sum())
                events += Score(both, int(found.sum()), both, int(gold.sum()))
                continue
            allowed = target.allowed.gather(1, scores.argmax(1, keepdim=True))[:, 0]
            right[head] += round(100 * float(target.weights[allowed].sum()))
            total[head] += round(100 * float(target.weights.sum()))
    accuracies = {head: 100 * right[head] / total[head] for head in sorted(total)}
    return {name: round(score, 1) for name, score in ({"event": events.f1} | accuracies).items()}
