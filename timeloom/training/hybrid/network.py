"""The hybrid network in torch: a reader of words, a linker of entities, and two pointers."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils import rnn
from transformers import AutoModel

from timeloom_timeline.hybrid.choices import COARSENINGS, DATE_FEATURES, MENTION_FEATURES
from timeloom_timeline.hybrid.labels import PAIR_HEADS, WORD_HEADS
from timeloom_timeline.hybrid.layout import FEATURE_VALUES
from timeloom_timeline.hybrid.pieces import SHAPES

# The teacher's and the student's word states have one width, so that one linker reads both.
WIDTH = 256
DROPOUT = 0.1
MIN_DURATION = 0.1
SENSE_WIDTH = 64
_STEP = 0.25
SHUT = -1e4
_HEADS = 4
_REACH = 16  # sentences
# Leanings are kept at this fraction of their size, so that they are learned as much faster.
_BOLDNESS = 5.0


class Encoder(nn.Module):
    """A pretrained BERT or RoBERTa. `owners` numbers the window of each piece of each line."""

    def __init__(self, name: str) -> None:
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
        # Most of the vocabulary never occurs in training; moving the rest would split it in two.
        self.pretrained.embeddings.requires_grad_(False)

    def forward(
        self, pieces: Tensor, positions: Tensor, shapes: Tensor, owners: Tensor | None
    ) -> Tensor:
        embeddings = self.pretrained.embeddings
        states: Tensor = embeddings.LayerNorm(
            embeddings.word_embeddings(pieces)
            + embeddings.position_embeddings(positions + self.first_position)
            + embeddings.token_type_embeddings.weight[0]
        )
        states = torch.add(states, self.shapes(shapes))
        lines, mask = 1, None
        if owners is not None:
            lines, mask = len(owners), owners[:, None, :, None] == owners[:, None, None]
        for layer in self.pretrained.encoder.layer:
            own = layer.attention.self
            parts = (project(states) for project in (own.query, own.key, own.value))
            attended = _attend(
                [part.reshape(lines, -1, self.width) for part in parts], self.heads, mask
            )
            states = layer.attention.output(attended.reshape(-1, self.width), states)
            states = layer.output(layer.intermediate(states), states)
        return states


def _attend(parts: Sequence[Tensor], heads: int, mask: Tensor | None) -> Tensor:
    """Of queries, keys and values, each by line, place and feature."""
    lines, _, width = map(int, parts[0].shape)
    query, key, value = (p.reshape(lines, -1, heads, width // heads).transpose(1, 2) for p in parts)
    attended = functional.scaled_dot_product_attention(
        query, key, value, mask, scale=(width // heads) ** -0.5
    )
    return attended.transpose(1, 2).reshape(lines, -1, width)


class Reader(nn.Module):
    """Word pieces to a state for each word, the scores of `WORD_HEADS`, and its sense."""

    def __init__(self, encoder: str) -> None:
        super().__init__()
        self.encoder = Encoder(encoder)
        self.project = nn.Linear(self.encoder.width, WIDTH)
        self.heads = nn.Sequential(nn.Dropout(DROPOUT), nn.Linear(WIDTH, sum(WORD_HEADS.values())))
        self.sense = nn.Linear(WIDTH, SENSE_WIDTH)

    def forward(
        self,
        pieces: Tensor,
        positions: Tensor,
        word_pieces: Tensor,
        shapes: Tensor,
        owners: Tensor | None = None,
    ) -> tuple[Tensor, Tensor, Tensor]:
        encoded = self.encoder(pieces, positions, shapes, owners)[word_pieces]
        states = functional.layer_norm(self.project(encoded).float(), (WIDTH,))
        return states, self.heads(states).float(), self.sense(states).float()

    def read(self, words: Sequence[Tensor]) -> Tensor:
        """The states of a batch's words."""
        with torch.autocast(words[0].device.type, torch.bfloat16):
            return self.forward(*words)[0]


class FeatureEmbedding(nn.Module):
    """The sum of one embedding for each column of small integers."""

    values: Tensor

    def __init__(self, columns: int, width: int = WIDTH) -> None:
        super().__init__()
        self.table = nn.Parameter(0.2 * torch.randn(columns * FEATURE_VALUES, width))
        self.register_buffer("values", torch.arange(FEATURE_VALUES), persistent=False)

    def forward(self, features: Tensor) -> Tensor:
        # One product is quicker than a sum of many look-ups, above all in learning.
        is_on = features.unsqueeze(-1) == self.values
        return is_on.flatten(-2).float() @ self.table


class Discourse(nn.Module):
    """Entities attend to each other, so that a mention can learn what was said of it far away."""

    def __init__(self) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(WIDTH)
        self.parts = nn.Linear(WIDTH, 3 * WIDTH)
        self.attended = nn.Linear(WIDTH, WIDTH)
        self.further = nn.Sequential(
            nn.LayerNorm(WIDTH), nn.Linear(WIDTH, WIDTH), nn.GELU(), nn.Linear(WIDTH, WIDTH)
        )
        self.dropout = nn.Dropout(DROPOUT)

    def forward(self, entities: Tensor, leanings: Tensor) -> Tensor:
        parts = self.parts(self.norm(entities)).chunk(3, 2)
        entities = entities + self.dropout(self.attended(_attend(parts, _HEADS, leanings)))
        return torch.add(entities, self.dropout(self.further(entities)))


class Context(nn.Module):
    """Each entity in the light of its document. Nothing depends on how far into it they lie."""

    def __init__(self) -> None:
        super().__init__()
        self.telling = nn.LSTM(WIDTH, WIDTH // 2, bidirectional=True)
        self.layers = nn.ModuleList([Discourse(), Discourse()])
        self.norm = nn.LayerNorm(WIDTH)
        # At first the heads differ in how near they look, and some look for the same stem.
        reach = torch.arange(-_REACH, _REACH + 1).abs()[:, None] * torch.tensor([1, 0.25, 0.05, 0])
        self.by_sentences = nn.Parameter(-reach / _BOLDNESS)
        self.by_likeness = nn.Parameter(torch.tensor([[1.0, 1, 1, 0], [0, 0, 2, 4]]) / _BOLDNESS)

    def forward(self, entities: Tensor, places: Tensor, counts: list[int] | None) -> Tensor:
        sentences, others = places[:, 0], places[:, 1:]
        apart = (sentences[:, None] - sentences).clamp(-_REACH, _REACH) + _REACH
        are_alike = (others[:, None] == others).float()
        leanings = functional.embedding(apart, self.by_sentences) + are_alike @ self.by_likeness
        leanings = _BOLDNESS * leanings.permute(2, 0, 1).contiguous()
        if counts is None:
            told = self.telling(entities[:, None])[0][:, 0]
        else:
            documents = _documents(counts).to(entities.device)
            leanings = leanings.masked_fill(documents[:, None] != documents, SHUT)
            rows = rnn.pack_sequence([*torch.split(torch.arange(len(places)), counts)], False)
            order = rows.data.to(entities.device)
            packed = rnn.PackedSequence(entities[order], rows.batch_sizes)
            told = self.telling(packed)[0].data[order.argsort()]
        entities = (entities + told)[None]
        for layer in self.layers:
            entities = layer(entities, leanings[None])
        normed: Tensor = self.norm(entities[0])
        return normed


def _documents(counts: list[int]) -> Tensor:
    """The number of each row's document."""
    return torch.repeat_interleave(torch.tensor(counts))


class Linker(nn.Module):
    """Word states to each entity's interval and state, and `PAIR_HEADS` for each pair."""

    def __init__(self) -> None:
        super().__init__()
        self.dropout = nn.Dropout(DROPOUT)
        self.entity = nn.Linear(3 * WIDTH, WIDTH)
        self.entity_features = FeatureEmbedding(3)
        self.context = Context()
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
        places: Tensor,
        lead_words: Tensor,
        counts: list[int] | None = None,
    ) -> tuple[Tensor, Tensor, Tensor]:
        """With `counts`, the rows are those of several documents."""
        in_text = (features[:, :1] > 0).float()
        # The words that lead up to an entity hold its signals: "after", "had", a comma.
        totals = states.cumsum(0)
        lead = totals[first_words] - totals[lead_words] + states[lead_words]
        lead = lead / (1 + first_words - lead_words).unsqueeze(1)
        words = torch.cat([states[first_words], states[last_words], lead], dim=1) * in_text
        entities = self.entity(self.dropout(words)) + self.entity_features(features)
        entities = self.dropout(self.context(entities, places, counts))

        start, duration, step = self.place(entities).unbind(1)
        # C-TLM's start, and how far the telling has moved on: a story can outlast any one range.
        told = (_STEP * functional.softplus(step - 2)).cumsum(0)
        ending = told[(torch.tensor(counts).cumsum(0) - 1)[_documents(counts)] if counts else -1]
        start = (start + told - ending) * in_text[:, 0]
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
    def __init__(self, encoder: str) -> None:
        super().__init__()
        self.reader = Reader(encoder)
        self.linker = Linker()
        self.dating = Pointer(DATE_FEATURES, COARSENINGS, width=128)
        self.joining = Pointer(MENTION_FEATURES, 1, width=64)

    @property
    def device(self) -> torch.device:
        return self.linker.place.weight.device
