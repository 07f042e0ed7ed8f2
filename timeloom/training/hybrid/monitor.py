"""Quick scores of the heads alone, before any solving, to follow a run by."""

from collections import defaultdict
from collections.abc import Sequence

import torch
from tokenizers import Tokenizer

from timeloom.training.hybrid.batches import Batch
from timeloom.training.hybrid.examples import Example
from timeloom.training.hybrid.loop import READING_WORDS, grouped
from timeloom.training.hybrid.network import Network
from timeloom.training.hybrid.objective import run
from timeloom_core.scoring.counts import Score
from timeloom_timeline.hybrid.pieces import Framing


@torch.no_grad()
def head_scores(
    network: Network, tokenizer: Tokenizer, examples: Sequence[Example]
) -> dict[str, float]:
    """Event F1, and each other head's accuracy with labels weighted as in training."""
    right: dict[str, float] = defaultdict(float)
    total: dict[str, float] = defaultdict(float)
    events = Score()
    lengths = [len(example.tokens) for example in examples]
    for numbers in grouped(lengths, range(len(examples)), READING_WORDS):
        batch = Batch.of([examples[n] for n in numbers], tokenizer, Framing()).to(network.device)
        outputs = run(network, batch)
        for head, (rows, allowed, weights) in batch.targets.items():
            scores = outputs[head][rows]
            if head == "event":
                found, gold = scores.softmax(1)[:, 0] < 0.5, ~allowed[:, 0]
                both = int((found & gold).sum())
                events += Score(both, int(found.sum()), both, int(gold.sum()))
                continue
            is_right = allowed.gather(1, scores.argmax(1, keepdim=True))[:, 0]
            right[head] += float(weights[is_right].sum())
            total[head] += float(weights.sum())
    accuracies = {head: 100 * right[head] / total[head] for head in sorted(total)}
    return {name: round(score, 1) for name, score in ({"event": events.f1} | accuracies).items()}
