"""Fit a `WindowNetwork` in torch."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import torch
from torch import Tensor, nn

from timeloom_core.analysis.window import WindowNetwork
from timeloom_core.progress import progress

Form = TypeVar("Form", bound=Hashable)
Passage = Sequence[tuple[Form, str]]  # forms and their labels

_NO_LABEL = -100


@dataclass(frozen=True)
class Settings:
    reach: int
    width: int
    hidden: int
    min_count: int  # rarer features get no embedding
    rarity: float  # a feature seen this often is hidden half of the time
    dropout: float
    rate: float = 0.01
    weight_decay: float = 0.2
    batch: int = 1024
    seed: int = 0


class _Network(nn.Module):
    def __init__(self, features: int, labels: int, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.embeddings = nn.Parameter(0.02 * torch.randn(features, settings.width))
        self.hidden = nn.Linear((2 * settings.reach + 1) * settings.width, settings.hidden)
        self.output = nn.Linear(settings.hidden, labels)

    def forward(self, rows: Tensor, present: Tensor) -> Tensor:
        vectors = nn.functional.embedding_bag(
            rows, self.embeddings, mode="sum", per_sample_weights=present
        )
        vectors = nn.functional.dropout(vectors, self.settings.dropout)
        windows = vectors.unfold(0, 2 * self.settings.reach + 1, 1).transpose(1, 2).flatten(1)
        scores: Tensor = self.output(self.hidden(windows).relu())
        return scores


def fit(
    epochs: Sequence[Sequence[Passage[Form]]],
    features_of: Callable[[Form], list[str]],
    settings: Settings,
) -> WindowNetwork:
    """Train on each epoch's passages, in the order given. Every form has as many features."""
    torch.manual_seed(settings.seed)
    seen = Counter(token for epoch in epochs for passage in epoch for token in passage)
    labels = sorted({label for _, label in seen})
    features = {form: features_of(form) for form, _ in seen}
    counts: Counter[str] = Counter()
    for (form, _), count in seen.items():
        counts.update(dict.fromkeys(features[form], count))
    kept = sorted(name for name, n in counts.items() if n >= settings.min_count * len(epochs))
    vocabulary = {name: row for row, name in enumerate(kept)}

    # Row 0 of these tables is the edge of a passage, which has no features.
    numbers = {token: number for number, token in enumerate(seen, start=1)}
    named = [features[form] for form, _ in seen]
    named.insert(0, [""] * len(named[0]))
    rows = torch.tensor([[vocabulary.get(name, 0) for name in names] for names in named])
    targets = torch.tensor([_NO_LABEL, *(labels.index(label) for _, label in seen)])
    # Rare features are often hidden, so that the rest learn to cope with unknown words.
    frequency = torch.tensor([[counts[n] * (n in vocabulary) for n in names] for names in named])
    shown = frequency / (frequency + settings.rarity * len(epochs))

    network = _Network(len(kept), len(labels), settings)
    optimiser = torch.optim.AdamW(
        network.parameters(), settings.rate, weight_decay=settings.weight_decay, fused=True
    )
    reach, edge = settings.reach, [0] * settings.reach
    for done, epoch in enumerate(progress(epochs, "Training")):
        order = edge.copy()
        for passage in epoch:
            order += map(numbers.__getitem__, passage)
            order += edge
        stream = torch.tensor(order)
        for first in range(0, len(stream) - 3 * reach, settings.batch):
            remaining = 1 - (done + first / len(stream)) / len(epochs)
            optimiser.param_groups[0]["lr"] = settings.rate * remaining
            batch = stream[first : first + settings.batch + 2 * reach]
            scores = network(rows[batch], torch.bernoulli(shown[batch]))
            loss = nn.functional.cross_entropy(scores, targets[batch[reach:-reach]])
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            optimiser.step()

    hidden, output = network.hidden, network.output
    weights = network.embeddings, hidden.weight.T, hidden.bias, output.weight.T, output.bias
    return WindowNetwork(vocabulary, labels, *(w.detach().contiguous().numpy() for w in weights))
