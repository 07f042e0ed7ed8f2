"""The whole of training: the teacher, its labels, the student, and the export."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import torch
from pydantic import BaseModel
from tokenizers import Tokenizer
from torch import Tensor
from transformers import AutoTokenizer

from timeloom.training.hybrid.batches import Batch
from timeloom.training.hybrid.calibration import calibrate
from timeloom.training.hybrid.data import SOURCES, Data, in_parallel
from timeloom.training.hybrid.examples import Example
from timeloom.training.hybrid.export import export
from timeloom.training.hybrid.loop import Course, Loss, fit
from timeloom.training.hybrid.monitor import head_scores
from timeloom.training.hybrid.names import NameTagger
from timeloom.training.hybrid.network import Network
from timeloom.training.hybrid.objective import Outputs, imitation_loss, label_loss
from timeloom.training.hybrid.teacher import Teacher
from timeloom.training.hybrid.unlabelled import taught_example
from timeloom_core.manifest import Manifest
from timeloom_timeline.hybrid.network import FORMAT, KIND
from timeloom_timeline.hybrid.pieces import Framing


class Settings(BaseModel, frozen=True):
    names: str = "dslim/bert-base-NER"
    teacher: str = "FacebookAI/roberta-base"
    teaching: Course = Course(epochs=3, encoder_rate=8e-5, heads_rate=1e-3)
    student: str = "sentence-transformers/all-MiniLM-L6-v2"
    distilling: Course = Course(epochs=3, encoder_rate=4e-4, heads_rate=4e-4)
    settling: Course = Course(epochs=2, encoder_rate=8e-5, heads_rate=2e-4)
    # How far the weights go from the distilled toward the settled. Chosen on development data.
    settled_share: float = 0.75
    invented_share: float = 0.2  # of the passages, in each epoch
    seed: int = 0


@dataclass(frozen=True)
class Recipe:
    corpora: Path
    labels: Path
    cases: Path
    checkpoints: Path
    settings: Settings
    report: Callable[[str], None]

    @cached_property
    def data(self) -> Data:
        names = NameTagger(self.settings.names, self.checkpoints / "names")
        return Data(self.corpora, self.labels, self.cases, names)

    def train(self, out: Path) -> Manifest:
        network, tokenizer = self.distil(self.teach())
        self.settle(network, tokenizer)
        return self.write(network, tokenizer, out)

    def teach(self) -> Teacher:
        course = self.settings.teaching
        network, tokenizer = self._pretrained(self.settings.teacher)
        self._fit("teacher", network, tokenizer, self.data.real, _from_labels, course)
        framing = Framing(course.windows[1], is_steady=False)
        return Teacher(network, tokenizer, framing, self.checkpoints / "states")

    def taught(self, teacher: Teacher) -> list[Example]:
        """The unlabelled texts, with the recogniser's time expressions and the teacher's events."""
        drafts = self.data.unlabelled
        teacher.read([draft.tokens for draft in drafts])
        return in_parallel(taught_example, drafts, [teacher.events(d.tokens) for d in drafts])

    def distil(self, teacher: Teacher) -> tuple[Network, Tokenizer]:
        settings, data, taught = self.settings, self.data, self.taught(teacher)
        teacher.read([example.tokens for example in data.real + data.invented])

        def loss(examples: Sequence[Example], batch: Batch, outputs: Outputs) -> Tensor:
            answers = teacher.answers(examples, batch)
            return label_loss(batch, outputs) + imitation_loss(outputs, answers)

        network, tokenizer = self._pretrained(settings.student)
        # The student learns the teacher's states, so it can start from all that reads them.
        for part in ("linker", "dating", "joining", "reader.heads", "reader.sense"):
            network.get_submodule(part).load_state_dict(
                teacher.network.get_submodule(part).state_dict()
            )
        # Soft answers regularise well enough, and dropout is slow on a processor.
        for module in network.modules():
            if isinstance(module, torch.nn.Dropout):
                module.p = 0.0
        # Only the news has TimeML's relations, so the student sees it twice an epoch.
        examples = data.real + data.news + taught
        self._fit("student", network, tokenizer, examples, loss, settings.distilling)
        return network, tokenizer

    def settle(self, network: Network, tokenizer: Tokenizer) -> None:
        """Go on with the labels alone, and keep a blend of the weights before and after."""
        distilled = [parameter.detach().clone() for parameter in network.parameters()]
        settings = self.settings
        self._fit("settled", network, tokenizer, self.data.real, _from_labels, settings.settling)
        for parameter, before in zip(network.parameters(), distilled, strict=True):
            parameter.data.lerp_(before, 1 - settings.settled_share)

    def write(self, network: Network, tokenizer: Tokenizer, out: Path) -> Manifest:
        manifest = Manifest(
            name=out.name,
            kind=KIND,
            format=FORMAT,
            data=SOURCES,
            settings=self.settings.model_dump(),
            scores=self._scores(network, tokenizer),
        )
        export(network, tokenizer, self.data.real[0], out)
        manifest = calibrate(out, manifest, self.data.dated)
        manifest.write(out)
        return manifest

    def _fit(
        self,
        name: str,
        network: Network,
        tokenizer: Tokenizer,
        examples: list[Example],
        loss: Loss,
        course: Course,
    ) -> None:
        seed = self.settings.seed
        invented = random.Random(seed).sample(self.data.invented, len(self.data.invented))
        size = round(self.settings.invented_share * len(invented))

        def examples_of(epoch: int) -> list[Example]:
            return examples + [invented[(epoch * size + n) % len(invented)] for n in range(size)]

        for epoch in fit(
            network, tokenizer, examples_of, loss, course, self.checkpoints / name, seed
        ):
            scores = self._scores(network, tokenizer)
            self.report(f"{name}, epoch {epoch}: {scores}")

    def _scores(self, network: Network, tokenizer: Tokenizer) -> dict[str, float]:
        return {
            f"{name}_{head}": score
            for name, examples in self.data.development.items()
            for head, score in head_scores(network, tokenizer, examples).items()
        }

    def _pretrained(self, encoder: str) -> tuple[Network, Tokenizer]:
        torch.manual_seed(self.settings.seed)
        # Attention's least weights are so small that a processor would crawl over them.
        torch.set_flush_denormal(True)
        tokenizer = AutoTokenizer.from_pretrained(encoder).backend_tokenizer
        tokenizer.no_truncation()
        tokenizer.no_padding()
        return Network(encoder).to("cuda" if torch.cuda.is_available() else "cpu"), tokenizer


def _from_labels(_: Sequence[Example], batch: Batch, outputs: Outputs) -> Tensor:
    return label_loss(batch, outputs)
