"""The hybrid network in torch: a reader of words and a linker of entities."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel

from timeloom_timeline.hybrid.labels import PAIR_HEADS, WORD_HEADS
from timeloom_timeline.hybrid.layout import FEATURE_VALUES
from timeloom_timeline.hybrid.pieces import Window

# The teacher's and the student's word states have one width, so that one linker reads both.
WIDTH = 256
DROPOUT = 0.1
MIN_DURATION = 0.1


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
        # Most of the vocabulary never occurs in training; moving the rest would split it in two.
        self.pretrained.embeddings.requires_grad_(False)
        self.pretrained.encoder.layer[:frozen_layers].requires_grad_(False)

    def forward(self, pieces: Tensor, positions: Tensor, lengths: list[int] | None) -> Tensor:
        embeddings = self.pretrained.embeddings
        states: Tensor = embeddings.LayerNorm(
            embeddings.word_embeddings(pieces)
            + embeddings.position_embeddings(positions + self.first_position)
            + embeddings.token_type_embeddings.weight[0]
        )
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
    """Word pieces to a state for each word, and the scores of `WORD_HEADS`."""

    def __init__(self, encoder: str, frozen_layers: int = 0) -> None:
        super().__init__()
        self.encoder = Encoder(encoder, frozen_layers)
        self.project = nn.Linear(self.encoder.width, WIDTH)
        self.heads = nn.Sequential(nn.Dropout(DROPOUT), nn.Linear(WIDTH, sum(WORD_HEADS.values())))

    def forward(
        self,
        pieces: Tensor,
        positions: Tensor,
        word_pieces: Tensor,
        lengths: list[int] | None = None,
    ) -> tuple[Tensor, Tensor]:
        encoded = self.encoder(pieces, positions, lengths)[word_pieces]
        states = functional.layer_norm(self.project(encoded).float(), (WIDTH,))
        return states, self.heads(states).float()

    def read(self, windows: Sequence[Window]) -> tuple[Tensor, Tensor]:
        device = self.project.weight.device
        lengths = [len(window.pieces) for window in windows]
        offsets = torch.tensor([0, *lengths]).cumsum(0)
        inputs = (
            [torch.from_numpy(window.pieces) for window in windows],
            [torch.arange(length) for length in lengths],
            [torch.from_numpy(window.word_pieces) + offsets[n] for n, window in enumerate(windows)],
        )
        with torch.autocast(device.type, torch.bfloat16):
            return self.forward(*(torch.cat(part).to(device) for part in inputs), lengths)  # type: ignore[call-arg, arg-type]


class FeatureEmbedding(nn.Module):
    """The sum of one embedding for each column of small integers."""

    offsets: Tensor

    def __init__(self, columns: int) -> None:
        super().__init__()
        self.table = nn.Embedding(columns * FEATURE_VALUES, WIDTH)
        nn.init.normal_(self.table.weight, std=0.2)
        self.register_buffer("offsets", torch.arange(columns) * FEATURE_VALUES, persistent=False)

    def forward(self, features: Tensor) -> Tensor:
        embedded: Tensor = self.table(features + self.offsets)
        return embedded.sum(1)


class Linker(nn.Module):
    """Word states to C-TLM's interval for each entity, and `PAIR_HEADS` for each pair."""

    def __init__(self) -> None:
        super().__init__()
        self.dropout = nn.Dropout(DROPOUT)
        self.entity = nn.Linear(3 * WIDTH, WIDTH)
        self.entity_features = FeatureEmbedding(3)
        self.context = nn.LSTM(WIDTH, WIDTH // 2, bidirectional=True)
        self.norm = nn.LayerNorm(WIDTH)
        self.place = nn.Linear(WIDTH, 2)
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
    ) -> tuple[Tensor, Tensor]:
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

        start, duration = self.place(entities).unbind(1)
        start = start * in_text[:, 0]
        intervals = torch.stack([start, start + functional.softplus(duration) + MIN_DURATION], 1)

        first = self.as_first(entities)[pairs[:, 0]]
        second = self.as_second(entities)[pairs[:, 1]]
        pair = first[:, :WIDTH] + second[:, :WIDTH] + self.pair_features(pair_features)
        pair = pair + self.interaction(first[:, WIDTH:] * second[:, WIDTH:])
        return intervals, self.heads(pair)


class Network(nn.Module):
    def __init__(self, encoder: str, frozen_layers: int = 0) -> None:
        super().__init__()
        self.reader = Reader(encoder, frozen_layers)
        self.linker = Linker()
