"""S-TLM and C-TLM (section 3.1 and Figure 2)."""

import torch
from torch import Tensor, nn

from timeloom_timeline.paper.inputs import FEATURES
from timeloom_timeline.paper.settings import Settings


def to_intervals(starts: Tensor, raw: Tensor, minimum: float, softplus: bool = True) -> Tensor:
    """Eq. 1. Unlike its max, softplus leaves a gradient to a duration below the minimum."""
    durations = nn.functional.softplus(raw) + minimum if softplus else raw.clamp(min=minimum)
    return torch.stack([starts, starts + durations], dim=1)


class Predictor(nn.Module):
    """A number for each entity: a linear map of its last word, which C-TLM reads in context."""

    def __init__(self, size: int, settings: Settings) -> None:
        super().__init__()
        self.dropout = nn.Dropout(settings.dropout)
        contextual = settings.kind == "c-tlm"
        self.rnn = nn.LSTM(size, settings.rnn_units, bidirectional=True) if contextual else None
        self.linear = nn.Linear(2 * settings.rnn_units if contextual else size, 1)

    def forward(self, words: Tensor, last_words: Tensor) -> Tensor:
        if self.rnn is None:
            entities = words[last_words]
        else:
            entities = self.dropout(self.rnn(words[:, None])[0][last_words, 0])
        numbers: Tensor = self.linear(entities)[:, 0]
        return numbers


class Network(nn.Module):
    vectors: Tensor
    # Taken off every duration once training is done. The plain loss leaves an uncertain pair
    # closer than the minimum duration, so that its order would be misread as inclusion.
    trim: Tensor

    def __init__(self, settings: Settings, vectors: Tensor, tags: int) -> None:
        super().__init__()
        self.settings = settings
        # The word vectors are frozen, so a byte a number serves for training and export alike.
        self.step = float(vectors.abs().max()) / 127
        with_unknown = torch.cat([torch.zeros_like(vectors[:1]), vectors / self.step])
        self.register_buffer("vectors", with_unknown.round().to(torch.int8), persistent=False)
        self.register_buffer("trim", torch.zeros(()))
        self.tags = nn.Embedding(tags + 1, settings.tag_size, padding_idx=0)
        self.dropout = nn.Dropout(settings.dropout)
        size = vectors.shape[1] + settings.tag_size + len(FEATURES)
        self.start = Predictor(size, settings)
        self.duration = Predictor(size, settings)
        self.reference_duration = nn.Parameter(torch.ones(1))

    def forward(self, words: Tensor, tags: Tensor, features: Tensor, last_words: Tensor) -> Tensor:
        """The time-line of one document: the reference time, which starts at 0, then the rest."""
        parts = [self.vectors[words].float() * self.step, self.tags(tags), features]
        text = self.dropout(torch.cat(parts, dim=1))
        starts = torch.cat([torch.zeros(1), self.start(text, last_words)])
        durations = torch.cat([self.reference_duration, self.duration(text, last_words)])
        settings = self.settings
        intervals = to_intervals(starts, durations, settings.min_duration, settings.softplus)
        return intervals - self.trim * torch.tensor([0.0, 1.0])
