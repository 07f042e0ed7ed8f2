"""Fits the classifier, and folds it into a plain `WindowNetwork`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from timeloom.training.lookalikes.examples import Example
from timeloom_core.analysis.window import Matrix, WindowNetwork
from timeloom_core.progress import progress
from timeloom_timex.ptime.lookalikes import REACH, features

Knowledge = Sequence[Mapping[str, Matrix]]


@dataclass(frozen=True)
class Settings:
    seed: int = 0
    epochs: int = 8
    width: int = 40
    hidden: int = 128
    min_count: int = 40  # a rarer feature has only what was known of it before
    dropout: float = 0.25
    word_dropout: float = 0.12
    rate: float = 0.008
    weight_decay: float = 0.4
    smoothing: float = 0.04  # some labels are wrong
    leaning: float = 0.3  # added to the log odds: a lost date is worse than a false one
    batch: int = 512


class _Network(nn.Module):
    def __init__(self, known: Tensor, learned: int, settings: Settings) -> None:
        super().__init__()
        width, hidden = settings.width, settings.hidden
        self.known = known
        self.projection = nn.Parameter(torch.randn(known.shape[1], width) * 0.02)
        self.own = nn.Embedding(learned + 1, width, padding_idx=0)
        nn.init.zeros_(self.own.weight)
        self.by_place = nn.Parameter(torch.randn(2 * REACH + 1, width, hidden) * 0.05)
        self.by_side = nn.Parameter(torch.zeros(3, width, hidden))
        self.bias = nn.Parameter(torch.zeros(hidden))
        self.output = nn.Linear(hidden, 1)
        self.dropout = nn.Dropout(settings.dropout)

    def embed(self, rows: Tensor) -> Tensor:
        own: Tensor = self.own(rows * (rows < self.own.num_embeddings))
        return own + self.known[rows] @ self.projection

    def hidden(self) -> Tensor:
        """A far word counts mostly by its side, so "ratio" tells the same wherever it stands."""
        places = torch.arange(-REACH, REACH + 1)
        nearness = 1 / (places.abs() - 1).clamp(min=1)
        weights = self.by_place * nearness[:, None, None] + self.by_side[places.sign() + 1] / 3
        return weights.flatten(0, 1)

    def forward(self, windows: Tensor) -> Tensor:
        rows, places = torch.unique(windows, return_inverse=True)
        vectors = functional.embedding_bag(places.flatten(0, 1), self.embed(rows), mode="sum")
        vectors = vectors.view(len(windows), 2 * REACH + 1, -1)
        thinned = self.dropout(vectors)
        thinned[:, REACH] = vectors[:, REACH]  # which token is asked about is never in doubt
        hidden = thinned.flatten(1) @ self.hidden() + self.bias
        scores: Tensor = self.output(self.dropout(hidden.relu()))
        return scores[:, 0]


def fit(examples: Sequence[Example], knowledge: Knowledge, settings: Settings) -> WindowNetwork:
    """Words that only the first table of `knowledge` holds are in the vocabulary too."""
    torch.manual_seed(settings.seed)
    forms = Counter(form for example in examples for form in example.forms)
    counts: Counter[str] = Counter()
    for form, count in forms.items():
        counts.update(dict.fromkeys(filter(None, features(form)), count))
    learned = [name for name, count in counts.items() if count >= settings.min_count]
    inherited = [name for name in counts if any(name in table for table in knowledge)]
    names = list(dict.fromkeys(["", *learned, *inherited, *knowledge[0]]))
    rows = {name: row for row, name in enumerate(names)}

    network = _Network(_known(names, knowledge), len(learned), settings)
    form_rows = nn.utils.rnn.pad_sequence(
        [torch.tensor([rows.get(name, 0) for name in features(form)]) for form in forms], True
    )
    numbers = {form: number for number, form in enumerate(forms)}
    windows = torch.tensor([[numbers[form] for form in example.forms] for example in examples])
    labels = torch.tensor([float(example.is_time) for example in examples])
    labels = labels * (1 - settings.smoothing) + settings.smoothing / 2
    _descend(network, form_rows, windows, labels, settings)

    with torch.no_grad():
        return WindowNetwork(
            features={name: row for row, name in enumerate(names[1:])},
            labels=["time"],
            embeddings=network.embed(torch.arange(1, len(names))).numpy(),
            hidden=network.hidden().numpy(),
            hidden_bias=network.bias.detach().numpy(),
            output=network.output.weight.T.detach().numpy(),
            output_bias=network.output.bias.detach().numpy() + settings.leaning,
        )


def _known(names: list[str], knowledge: Knowledge) -> Tensor:
    columns = []
    for table in knowledge:
        nothing = np.zeros_like(next(iter(table.values())))
        columns.append(np.stack([table.get(name, nothing) for name in names]))
    return torch.from_numpy(np.hstack(columns)) * 0.3


def _descend(
    network: _Network, form_rows: Tensor, windows: Tensor, labels: Tensor, settings: Settings
) -> None:
    steps = settings.epochs * -(-len(labels) // settings.batch)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=settings.weight_decay)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, settings.rate, total_steps=steps)
    for _ in progress(range(settings.epochs), "Training"):
        for batch in torch.split(torch.randperm(len(labels)), settings.batch):
            rows = form_rows[windows[batch]]
            # Hiding a neighbour's name teaches what to do with a word that is not known.
            kept = torch.rand(rows.shape[:2]) > settings.word_dropout
            kept[:, REACH] = True
            rows[:, :, 0] *= kept
            optimiser.zero_grad()
            loss = functional.binary_cross_entropy_with_logits(network(rows), labels[batch])
            torch.autograd.backward(loss)
            optimiser.step()
            schedule.step()
