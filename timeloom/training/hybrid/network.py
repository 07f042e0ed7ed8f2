"""The hybrid network in torch: a reader of words, a linker of entities, and two pointers."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel

from timeloom_timeline.hybrid.choices import COARSENINGS, DATE_FEATURES, MENTION_FEATURES
from timeloom_timeline.hybrid.labels import PAIR_HEADS, WORD_HEADS
from timeloom_timeline.hybrid.layout import FEATURE_VALUES
from timeloom_timeline.hybrid.pieces import SHAPES, Window

# The teacher's and the student's word states have one width, so that one linker reads both.
WIDTH = 256
DROPOUT = 0.1
MIN_DURATION = 0.1
SENSE_WIDTH = 64
_STEP = 0.25
_ROUND = 16


class Encoder(nn.Module):
    """A pretrained BERT or RoBERTa, run over windows laid end to end so that none is padded."""

    def __init__(self, name: str, frozen_layers: int) -> None:
        super().__init__()
        self.pretrained: Any = AutoModel.from_pretrained(
            name, add_pooling_layer=False, dtype=torch.float32
        )
        config = self.pretrained.config
        self.width: int = config.hidden_size
        self.heads: int = config.num_attention_heads
        self.first_position = config.pad_token_id + 1 if config.model_type == "roberta" else 0
        self.shapes = nn.Embedding(SHAPES, self.width)
        nn.init.zeros_(self.shapes.weight)
        self.shapes.requires_grad_(not frozen_layers)
        # Most of the vocabulary never occurs in training; moving the rest would split it in two.
        self.pretrained.embeddings.requires_grad_(False)
        self.pretrained.encoder.layer[:frozen_layers].requires_grad_(False)

    def forward(
        self, pieces: Tensor, positions: Tensor, shapes: Tensor, lengths: list[int] | None
    ) -> Tensor:
        embeddings = self.pretrained.embeddings
        states: Tensor = embeddings.LayerNorm(
            embeddings.word_embeddings(pieces)
            + embeddings.position_embeddings(positions + self.first_position)
            + embeddings.token_type_embeddings.weight[0]
        )
        states = torch.add(states, self.shapes(shapes))
        for layer in self.pretrained.encoder.layer:
            attended = self._attend(layer.attention.self, states, lengths)
            states = layer.attention.output(attended, states)
            states = layer.output(layer.intermediate(states), states)
        return states

    def _attend(self, attention: Any, states: Tensor, lengths: list[int] | None) -> Tensor:
        parts = [
            project(states).reshape(1, -1, self.heads, self.width // self.heads).transpose(1, 2)
            for project in (attention.query, attention.key, attention.value)
        ]
        each = [[part] if lengths is None else part.split(lengths, 2) for part in parts]
        # Written out, because torch's fused attention trains three times slower on a processor.
        attended = [
            ((query * (self.width // self.heads) ** -0.5) @ key.transpose(2, 3)).softmax(3) @ value
            for query, key, value in zip(*each, strict=True)
        ]
        return torch.cat(attended, dim=2).transpose(1, 2).reshape(-1, self.width)


class Reader(nn.Module):
    """Word pieces to a state for each word, the scores of `WORD_HEADS`, and its sense."""

    def __init__(self, encoder: str, frozen_layers: int = 0) -> None:
        super().__init__()
        self.encoder = Encoder(encoder, frozen_layers)
        self.project = nn.Linear(self.encoder.width, WIDTH)
        self.heads = nn.Sequential(nn.Dropout(DROPOUT), nn.Linear(WIDTH, sum(WORD_HEADS.values())))
        self.sense = nn.Linear(WIDTH, SENSE_WIDTH)

    def forward(
        self,
        pieces: Tensor,
        positions: Tensor,
        word_pieces: Tensor,
        shapes: Tensor,
        lengths: list[int] | None = None,
    ) -> tuple[Tensor, Tensor, Tensor]:
        encoded = self.encoder(pieces, positions, shapes, lengths)[word_pieces]
        states = functional.layer_norm(self.project(encoded).float(), (WIDTH,))
        return states, self.heads(states).float(), self.sense(states).float()

    def read(self, windows: Sequence[Window]) -> Tensor:
        """The words' states."""
        device = self.project.weight.device
        # Kernels are compiled for each size of matrix, so an empty window rounds the size up.
        filler = np.zeros(_ROUND - sum(len(window.pieces) for window in windows) % _ROUND, np.int64)
        windows = [*windows, Window(filler, filler[:0], filler)]
        lengths = [len(window.pieces) for window in windows]
        offsets = torch.tensor([0, *lengths]).cumsum(0)
        inputs = (
            [torch.from_numpy(window.pieces) for window in windows],
            [torch.arange(length) for length in lengths],
            [torch.from_numpy(window.word_pieces) + offsets[n] for n, window in enumerate(windows)],
            [torch.from_numpy(window.shapes) for window in windows],
        )
        with torch.autocast(device.type, torch.bfloat16):
            return self.forward(*(torch.cat(part).to(device) for part in inputs), lengths)[0]  # type: ignore[call-arg, arg-type]


class FeatureEmbedding(nn.Module):
    """The sum of one embedding for each column of small integers."""

    offsets: Tensor

    def __init__(self, columns: int, width: int = WIDTH) -> None:
        super().__init__()
        self.table = nn.Embedding(columns * FEATURE_VALUES, width)
        nn.init.normal_(self.table.weight, std=0.2)
        self.register_buffer("offsets", torch.arange(columns) * FEATURE_VALUES, persistent=False)

    def forward(self, features: Tensor) -> Tensor:
        embedded: Tensor = self.table(features + self.offsets)
        return embedded.sum(-2)


class Linker(nn.Module):
    """Word states to each entity's interval and state, and `PAIR_HEADS` for each pair."""

    def __init__(self) -> None:
        super().__init__()
        self.dropout = nn.Dropout(DROPOUT)
        self.entity = nn.Linear(3 * WIDTH, WIDTH)
        self.entity_features = FeatureEmbedding(3)
        self.context = nn.LSTM(WIDTH, WIDTH // 2, bidirectional=True)
        self.norm = nn.LayerNorm(WIDTH)
        self.place = nn.Linear(WIDTH, 3)
        self.as_first = nn.Linear(WIDTH, WIDTH + WIDTH // 2)
        self.as_second = nn.Linear(WIDTH, WIDTH + WIDTH // 2)
        self.interaction = nn.Linear(WIDTH // 2, WIDTH)
        self.pair_features = FeatureEmbedding(5)
        self.heads = nn.Sequential(
            nn.GELU(),
            nn.Linear(WIDTH, WIDTH // 2),
            nn.GELU(),
            nn.Linear(WIDTH // 2, sum(PAIR_HEADS.values())),
        )

    def forward(
        self,
        states: Tensor,
        first_words: Tensor,
        last_words: Tensor,
        features: Tensor,
        pairs: Tensor,
        pair_features: Tensor,
    ) -> tuple[Tensor, Tensor, Tensor]:
        in_text = (features[:, :1] > 0).float()
        # The words that lead up to an entity hold its signals: "after", "had", a comma.
        totals = states.cumsum(0)
        previous = torch.cat([last_words[:1], last_words[:-1]])
        lead_length = (first_words - previous).clamp(min=1).unsqueeze(1).float()
        lead = (totals[first_words] - totals[previous]) / lead_length
        words = torch.cat([states[first_words], states[last_words], lead], dim=1) * in_text
        entities = self.entity(self.dropout(words)) + self.entity_features(features)
        in_context = self.context(entities.unsqueeze(1))[0].squeeze(1)
        entities = self.dropout(self.norm(entities + in_context))

        start, duration, step = self.place(entities).unbind(1)
        # C-TLM's start, and how far the telling has moved on: a story can outlast any one range.
        told = (_STEP * functional.softplus(step - 2)).cumsum(0)
        start = (start + told - told[-1]) * in_text[:, 0]
        intervals = torch.stack([start, start + functional.softplus(duration) + MIN_DURATION], 1)

        first = self.as_first(entities)[pairs[:, 0]]
        second = self.as_second(entities)[pairs[:, 1]]
        pair = first[:, :WIDTH] + second[:, :WIDTH] + self.pair_features(pair_features)
        pair = pair + self.interaction(first[:, WIDTH:] * second[:, WIDTH:])
        return intervals, self.heads(pair), entities


class Pointer(nn.Module):
    """For each event, the score of pointing at nothing, then of each way to take each candidate."""

    def __init__(self, features: int, ways: int, width: int) -> None:
        super().__init__()
        self.as_event = nn.Linear(WIDTH, 2 * width)
        self.as_candidate = nn.Linear(WIDTH, 2 * width)
        self.interaction = nn.Linear(width, width)
        self.features = FeatureEmbedding(features, width)
        self.scores = nn.Sequential(
            nn.GELU(), nn.Linear(width, width // 2), nn.GELU(), nn.Linear(width // 2, ways)
        )
        self.nothing = nn.Sequential(nn.Linear(WIDTH, width), nn.GELU(), nn.Linear(width, 1))

    def forward(
        self, events: Tensor, candidates: Tensor, places: Tensor, features: Tensor
    ) -> Tensor:
        """`places` index `candidates`, which holds each candidate's state once."""
        event, asked = self.as_event(events).unsqueeze(1).chunk(2, 2)
        candidate, offered = self.as_candidate(candidates)[places].chunk(2, 2)
        pair = event + candidate + self.interaction(asked * offered) + self.features(features)
        return torch.cat([self.nothing(events), self.scores(pair).flatten(1)], 1)


class Network(nn.Module):
    def __init__(self, encoder: str, frozen_layers: int = 0) -> None:
        super().__init__()
        self.reader = Reader(encoder, frozen_layers)
        self.linker = Linker()
        self.dating = Pointer(DATE_FEATURES, COARSENINGS, width=128)
        self.joining = Pointer(MENTION_FEATURES, 1, width=64)
