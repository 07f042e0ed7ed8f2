"""The training procedure of section 3.1: Adam, one document a step, and early stopping."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from operator import itemgetter

import numpy as np
import torch
from pydantic import BaseModel
from torch import Tensor

from timeloom_timeline.paper.inputs import Vocabulary
from timeloom_timeline.paper.settings import Settings
from timeloom_timeline.paper.training.examples import Example
from timeloom_timeline.paper.training.losses import TimelineLoss
from timeloom_timeline.paper.training.network import Network
from timeloom_timeline.paper.training.vectors import WordVectors
from timeloom_timeline.solver.decode import read_codes
from timeloom_timeline.solver.links import Links

DECODING_MARGINS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.2, 0.4, 0.8)
# Shares of the minimum duration. See `Network.trim`.
TRIMS = (0.0, 0.5, 0.9)
# The authors' code waits this many links for a better score; the paper waits 100 epochs.
PATIENCE_LINKS = 100_000
PATIENCE_EPOCHS = 100
MAX_GRADIENT_NORM = 5.0


class Standing(BaseModel, frozen=True):
    """How far a run has come, and how its best epoch did on the development links."""

    epoch: int = 0
    best_epoch: int = 0
    accuracy: float = -1.0
    decoding_margin: float = 0.0


class Trainer:
    def __init__(
        self,
        settings: Settings,
        vectors: WordVectors,
        training: Sequence[Example],
        development: Sequence[Example],
    ) -> None:
        self.settings = settings
        self.standing = Standing()
        tags = sorted({tag for example in training for tag in example.tokens.tags})
        self.vocabulary = Vocabulary(words=vectors.words, tags=tags)

        torch.manual_seed(settings.seed)
        self._network, self._average, self.best = (
            Network(settings, vectors.table, len(tags)).eval() for _ in range(3)
        )
        self._networks = torch.nn.ModuleList([self._network, self._average, self.best])
        self._average.load_state_dict(self._network.state_dict())
        self._optimiser = torch.optim.Adam(
            self._network.parameters(), settings.learning_rate, fused=True
        )
        self._training = [(self.inputs(example), example.links) for example in training]
        self._development = [(self.inputs(example), example.links) for example in development]

    def inputs(self, example: Example) -> tuple[Tensor, ...]:
        contextual = self.settings.kind == "c-tlm"
        arrays = self.vocabulary.encode(example.document, example.tokens, contextual=contextual)
        return tuple(map(torch.from_numpy, arrays))

    @property
    def last_epoch(self) -> int:
        """Where the run ends unless the development score improves again."""
        links = sum(len(links) for _, links in self._training)
        patience = self.settings.patience or min(math.ceil(PATIENCE_LINKS / links), PATIENCE_EPOCHS)
        return min(self.settings.max_epochs, self.standing.best_epoch + patience)

    def run_epoch(self) -> None:
        epoch = self.standing.epoch + 1
        # Seeding each epoch by itself lets a resumed run end just as an unbroken one would.
        generator = np.random.default_rng([self.settings.seed, epoch])
        torch.manual_seed(generator.integers(2**32))
        batches = list(self._batches(generator))
        self._network.train()
        weights, averages = list(self._network.parameters()), list(self._average.parameters())
        for index in generator.permutation(len(batches)):
            inputs, loss = batches[index]
            self._optimiser.zero_grad()
            torch.autograd.backward(loss(self._network(*inputs)).sum())
            torch.nn.utils.clip_grad_norm_(weights, MAX_GRADIENT_NORM, foreach=True)
            self._optimiser.step()
            for average, weight in zip(averages, weights, strict=True):
                average.data.lerp_(weight.data, 1 - self.settings.averaging)

        accuracy, margin, trim = self._assess()
        if accuracy > self.standing.accuracy:
            self.best.load_state_dict(self._average.state_dict())
            self.best.trim.fill_(trim)
            self.standing = Standing(best_epoch=epoch, accuracy=accuracy, decoding_margin=margin)
        self.standing = self.standing.model_copy(update={"epoch": epoch})

    def state(self) -> dict[str, Tensor]:
        """All that `restore` needs besides the standing."""
        moments = self._optimiser.state_dict()["state"]
        return self._networks.state_dict() | {
            f"adam.{index}.{name}": tensor
            for index, tensors in moments.items()
            for name, tensor in tensors.items()
        }

    def restore(self, state: dict[str, Tensor], standing: Standing) -> None:
        self.standing = standing
        self._networks.load_state_dict({name: state[name] for name in self._networks.state_dict()})
        moments: dict[int, dict[str, Tensor]] = {}
        for key, tensor in state.items():
            if key.startswith("adam."):
                _, index, name = key.split(".")
                moments.setdefault(int(index), {})[name] = tensor
        self._optimiser.load_state_dict(self._optimiser.state_dict() | {"state": moments})

    def _batches(
        self, generator: np.random.Generator
    ) -> Iterator[tuple[tuple[Tensor, ...], TimelineLoss]]:
        settings = self.settings
        for inputs, links in self._training:
            count = math.ceil(len(links) / settings.batch_links)
            for chosen in np.array_split(generator.permutation(len(links)), count):
                margins = settings.margin, settings.ranking_margin
                yield inputs, TimelineLoss(links[chosen], settings.loss, *margins)

    @torch.no_grad()
    def _assess(self) -> tuple[float, float, float]:
        """The development links' accuracy at the best decoding margin and trim, and those two."""
        lines = [self._average(*inputs).numpy() for inputs, _ in self._development]
        firsts = np.cumsum([0, *map(len, lines[:-1])])
        links = Links.joined([links for _, links in self._development], firsts)
        intervals = np.concatenate(lines)
        trials = []
        for margin, share in product(DECODING_MARGINS, TRIMS if self.settings.trim else TRIMS[:1]):
            trim = share * self.settings.min_duration
            codes = read_codes(intervals - [0, trim], links.sources, links.targets, margin)
            trials.append((100 * float(np.mean(codes == links.codes)), margin, trim))
        return max(trials, key=itemgetter(0))
