"""A teacher's reading of texts, which the student learns to imitate."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from torch import Tensor

from timeloom.training.hybrid.batches import Batch, packed
from timeloom.training.hybrid.examples import Example
from timeloom.training.hybrid.loop import READING_WORDS, grouped
from timeloom.training.hybrid.network import Network
from timeloom.training.hybrid.objective import Outputs, link
from timeloom_core.progress import progress
from timeloom_core.tokens import Tokens
from timeloom_timeline.hybrid.labels import WORD_HEADS
from timeloom_timeline.hybrid.pieces import Framing

# Lower than in service, so that the student also learns to date the events that it is unsure of.
_LEAST_FOR_EVENT = 0.3


@dataclass(frozen=True)
class Teacher:
    network: Network
    tokenizer: Tokenizer
    framing: Framing
    cache: Path
    _states: dict[str, Tensor] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.cache.mkdir(exist_ok=True)
        for file in self.cache.glob("*.safetensors"):
            self._states.update(load_file(file, str(self.network.device)))

    @torch.no_grad()
    def read(self, texts: Sequence[Tokens]) -> None:
        """Keep each word's state. This is the costly part, and all else follows from it."""
        named = {_name(tokens): tokens for tokens in texts}
        unread = [tokens for name, tokens in named.items() if name not in self._states]
        groups = grouped([len(tokens) for tokens in unread], range(len(unread)), READING_WORDS)
        for numbers in progress(groups, "Reading"):
            own = [unread[number] for number in numbers]
            words = [p.to(self.network.device) for p in packed(own, self.tokenizer, self.framing)]
            parts = torch.split(self.network.reader.read(words), [len(tokens) for tokens in own])
            states = {_name(tokens): part.half() for tokens, part in zip(own, parts, strict=True)}
            save_file(states, unfinished := self.cache / "partial")
            unfinished.replace(self.cache / f"{_name(own[0])}.safetensors")
            self._states.update(states)

    @torch.no_grad()
    def events(self, tokens: Tokens) -> dict[int, str]:
        """An id for each word that is an event."""
        scores = self.network.reader.heads(self._states[_name(tokens)].float())
        chances = 1 - scores[:, : WORD_HEADS["event"]].softmax(1)[:, 0]
        return {word: f"e{word}" for word in (chances > _LEAST_FOR_EVENT).nonzero()[:, 0].tolist()}

    @torch.no_grad()
    def answers(self, examples: Sequence[Example], batch: Batch) -> Outputs:
        states = torch.cat([self._states[_name(example.tokens)] for example in examples])
        return link(self.network, batch, states.float())


def _name(tokens: Tokens) -> str:
    return hashlib.sha256(" ".join(tokens.words).encode()).hexdigest()
