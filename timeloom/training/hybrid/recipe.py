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

from timeloom.training.hybrid.calibration import calibrate
from timeloom.training.hybrid.data import SOURCES, Data
from timeloom.training.hybrid.examples import Example
from timeloom.training.hybrid.export import export
from timeloom.training.hybrid.loop import Rates, fit
from timeloom.training.hybrid.monitor import head_scores
from timeloom.training.hybrid.names import NameTagger
from timeloom.training.hybrid.network import Network
from timeloom.training.hybrid.objective import Outputs, imitation_loss, label_loss
from timeloom.training.hybrid.teacher import Teacher
from timeloom_core.manifest import Manifest
from timeloom_core.progress import progress
from timeloom_timeline.hybrid.network import FORMAT, KIND


class Settings(BaseModel, frozen=True):
    names: str = "dslim/bert-base-NER"
    teacher: str = "FacebookAI/roberta-base"
    teacher_epochs: int = 3
    teacher_frozen_layers: int = 3
    teacher_rates: Rates = Rates(encoder=8e-5, heads=1e-3, layer_decay=0.9)
    student: str = "sentence-transformers/all-MiniLM-L6-v2"
    student_epochs: int = 6
    student_rates: Rates = Rates(encoder=4e-4, heads=4e-4, layer_decay=0.9)
    unlabelled_characters: int = 3_600_000
    # Of the unlabelled text and of the invented passages, in each epoch.
    unlabelled_share: float = 0.45
    invented_share: float = 0.3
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
        return self.write(*self.distil(self.teach()), out)

    def teach(self) -> Teacher:
        settings = self.settings
        network, tokenizer = self._pretrained(settings.teacher, settings.teacher_frozen_layers)
        invented = self._shares(
            self.data.invented, settings.invented_share, settings.teacher_epochs
        )
        epochs = [self.data.real + share for share in invented]
        self._fit("teacher", network, tokenizer, epochs, label_loss, settings.teacher_rates)
        network.reader.encoder.bfloat16()
        return Teacher(network, tokenizer, self.checkpoints / "states")

    def distil(self, teacher: Teacher) -> tuple[Network, Tokenizer]:
        settings, data = self.settings, self.data
        documents = data.unlabelled(settings.unlabelled_characters, settings.seed)
        unlabelled = [teacher.example(document) for document in progress(documents, "Labelling")]
        unlabelled = [example for example in unlabelled if len(example.layout) > 1]
        answers = {
            id(example): teacher.answers(example)
            for example in progress(data.real + data.invented + unlabelled, "Linking")
        }

        def loss(example: Example, outputs: Outputs) -> Tensor:
            return label_loss(example, outputs) + imitation_loss(outputs, answers[id(example)])

        network, tokenizer = self._pretrained(settings.student, frozen_layers=0)
        # The student learns the teacher's states, so it can start from all that reads them.
        for part in ("linker", "dating", "joining", "reader.heads", "reader.sense"):
            network.get_submodule(part).load_state_dict(
                teacher.network.get_submodule(part).state_dict()
            )
        # The teacher's soft answers regularise well enough, and dropout is slow on a processor.
        for module in network.modules():
            if isinstance(module, torch.nn.Dropout):
                module.p = 0.0
        shares = zip(
            self._shares(data.invented, settings.invented_share, settings.student_epochs),
            self._shares(unlabelled, settings.unlabelled_share, settings.student_epochs),
            strict=True,
        )
        # Only the news has TimeML's relations, so the student sees it twice an epoch.
        epochs = [data.real + data.news + invented + taught for invented, taught in shares]
        self._fit("student", network, tokenizer, epochs, loss, settings.student_rates)
        return network, tokenizer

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

    def _shares(self, examples: list[Example], share: float, epochs: int) -> list[list[Example]]:
        """For each epoch the next share of the examples, going round them as often as need be."""
        mixed = random.Random(self.settings.seed).sample(examples, len(examples))
        size = round(share * len(mixed))
        return [
            [mixed[(epoch * size + n) % len(mixed)] for n in range(size)] for epoch in range(epochs)
        ]

    def _pretrained(self, encoder: str, frozen_layers: int) -> tuple[Network, Tokenizer]:
        torch.manual_seed(self.settings.seed)
        tokenizer = AutoTokenizer.from_pretrained(encoder).backend_tokenizer
        tokenizer.no_truncation()
        tokenizer.no_padding()
        device = "cuda" if torch.cuda.is_available() else "cpu"
        return Network(encoder, frozen_layers).to(device), tokenizer

    def _fit(
        self,
        name: str,
        network: Network,
        tokenizer: Tokenizer,
        epochs: Sequence[Sequence[Example]],
        loss: Callable[[Example, Outputs], Tensor],
        rates: Rates,
    ) -> None:
        folder = self.checkpoints / name
        for epoch in fit(network, tokenizer, epochs, loss, rates, folder, self.settings.seed):
            self.report(f"The {name} after epoch {epoch}: {self._scores(network, tokenizer)}")

    def _scores(self, network: Network, tokenizer: Tokenizer) -> dict[str, float]:
        return {
            f"{name}_{head}": score
            for name, examples in self.data.development.items()
            for head, score in head_scores(network, tokenizer, examples).items()
        }
