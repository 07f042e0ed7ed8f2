"""The classifier as it is trained, and how it folds into a plain `WindowNetwork`."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from timeloom_core.analysis.window import WindowNetwork
from timeloom_timex.ptime.lookalikes import REACH

_GATE = 0.3


@dataclass(frozen=True)
class Settings:
    seed: int = 0
    encoder: str = "sentence-transformers/all-MiniLM-L6-v2"
    teachers: int = 3
    epochs: int = 5
    student_epochs: int = 3
    width: int = 40
    hidden: int = 128
    min_count: int = 40  # a rarer feature has only what was known of it before
    dropout: float = 0.25
    word_dropout: float = 0.12
    rate: float = 0.008
    weight_decay: float = 0.4
    smoothing: float = 0.04  # some labels are wrong
    leaning: float = -0.2  # added to the log odds, since the repeated examples are mostly times
    batch: int = 512


class Network(nn.Module):
    """A window is a row of numbers of forms, and `form_rows` holds each form's features."""

    def __init__(self, form_rows: Tensor, known: Tensor, learned: int, settings: Settings) -> None:
        super().__init__()
        width, hidden = settings.width, settings.hidden
        self.form_rows, self.known, self.settings = form_rows, known, settings
        self.projection = nn.Parameter(torch.randn(known.shape[1], width) * 0.02)
        self.own = nn.Embedding(learned + 1, width, padding_idx=0)
        nn.init.zeros_(self.own.weight)
        self.by_place = nn.Parameter(torch.randn(2 * REACH + 1, width, hidden) * 0.05)
        self.by_side = nn.Parameter(torch.zeros(3, width, hidden))
        self.bias = nn.Parameter(torch.zeros(hidden))
        self.output = nn.Linear(hidden, 1)
        self.gate = nn.Parameter(torch.zeros(width, hidden))

    def forward(self, windows: Tensor) -> Tensor:
        vectors = self._vectors(windows)
        token = vectors[:, REACH]
        thinned = self._thinned(vectors)
        thinned[:, REACH] = token  # which token is asked about is never in doubt
        hidden = self._thinned((thinned.flatten(1) @ self._hidden() + self.bias).relu())
        # The token chooses how its context is read: "the" before "May" is not "the" before "sun".
        readout = self.output.weight + _GATE * token @ self.gate
        scores: Tensor = (hidden * readout).sum(1) + self.output.bias
        return scores

    @torch.no_grad()
    def folded(self, names: list[str]) -> WindowNetwork:
        """`names` are the features by row, after the empty one."""
        width = self.settings.width
        return WindowNetwork(
            features={name: row for row, name in enumerate(names)},
            labels=["time", *(f"gate {n}" for n in range(width))],
            embeddings=self._embed(torch.arange(len(names)) + 1).numpy(),
            hidden=self._hidden().numpy(),
            hidden_bias=self.bias.detach().numpy(),
            output=torch.cat([self.output.weight, _GATE * self.gate]).T.numpy(),
            output_bias=functional.pad(
                self.output.bias + self.settings.leaning, (0, width)
            ).numpy(),
        )

    def _vectors(self, windows: Tensor) -> Tensor:
        # Hiding a neighbour's name teaches what to do with a word that is not known.
        nameless = torch.rand(windows.shape) < self.settings.word_dropout * self.training
        nameless[:, REACH] = False
        forms, form_places = torch.unique(2 * windows + nameless, return_inverse=True)
        features = self.form_rows[forms // 2]
        features[:, 0] *= 1 - forms % 2
        rows, row_places = torch.unique(features, return_inverse=True)
        vectors = functional.embedding(row_places, self._embed(rows)).sum(1)
        return functional.embedding(form_places, vectors)

    def _embed(self, rows: Tensor) -> Tensor:
        own: Tensor = self.own(rows * (rows < self.own.num_embeddings))
        return own + self.known[rows] @ self.projection

    def _hidden(self) -> Tensor:
        """A far word counts mostly by its side, so "ratio" tells the same wherever it stands."""
        places = torch.arange(-REACH, REACH + 1)
        nearness = 1 / (places.abs() - 1).clamp(min=1)
        weights = self.by_place * nearness[:, None, None] + self.by_side[places.sign() + 1] / 3
        return weights.flatten(0, 1)

    def _thinned(self, values: Tensor) -> Tensor:
        """Dropout, drawn with `rand`, which on a CPU is much quicker than torch's own."""
        kept = 1 - self.settings.dropout * self.training
        return values * ((torch.rand(values.shape) < kept) / kept)
