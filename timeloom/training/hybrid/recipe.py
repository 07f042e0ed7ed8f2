"""The whole of training: the teacher, its labels, the student, and the export."""

import hashlib
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import torch
from pydantic import BaseModel
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from torch import Tensor
from transformers import AutoTokenizer

from timeloom.training.hybrid.examples import Example
from timeloom.training.hybrid.export import export
from timeloom.training.hybrid.guard import refuse_test_documents
from timeloom.training.hybrid.loop import Rates, fit
from timeloom.training.hybrid.monitor import head_scores
from timeloom.training.hybrid.network import Network
from timeloom.training.hybrid.news import news_examples
from timeloom.training.hybrid.objective import Outputs, imitation_loss, label_loss
from timeloom.training.hybrid.passages import is_held_out, read_passages
from timeloom.training.hybrid.prose import passage_example
from timeloom.training.hybrid.teacher import Teacher
from timeloom.training.hybrid.unlabelled import excerpts
from timeloom_core.manifest import Manifest
from timeloom_core.progress import progress
from timeloom_core.timeml.corpus import read_split
from timeloom_timeline.assembly.builder import TimexSource
from timeloom_timeline.hybrid.network import FORMAT, KIND

TRAIN, DEV = "hybrid-train", "hybrid-dev"
DATA = [
    f"{TRAIN}: TimeBank, AQUAINT, TimeBank-Dense, Verb-Clause, MATRES, TDDiscourse, Event-Time",
    "model-labelled passages",
    "labelled by the teacher: TempEval-3 silver, WikiText-2, MASC, GUM, medical abstracts, filings",
]


class Settings(BaseModel, frozen=True):
    teacher: str = "FacebookAI/roberta-base"
    teacher_epochs: int = 5
    teacher_frozen_layers: int = 2
    teacher_rates: Rates = Rates(encoder=8e-5, heads=1e-3, layer_decay=0.9)
    student: str = "sentence-transformers/all-MiniLM-L6-v2"
    student_epochs: int = 12
    student_rates: Rates = Rates(encoder=4e-4, heads=5e-4, layer_decay=0.9)
    unlabelled_characters: int = 9_000_000
    unlabelled_share: float = 0.35  # of the unlabelled text, in each epoch
    seed: int = 0


@dataclass(frozen=True)
class Recipe:
    corpora: Path
    passages: Path
    checkpoints: Path
    settings: Settings
    report: Callable[[str], None]

    def train(self, timexes: TimexSource, out: Path) -> Manifest:
        refuse_test_documents(self.corpora, read_split(self.corpora, TRAIN))
        student, tokenizer = self.distil(self.teach(), timexes)
        export(student, tokenizer, self._news[0], out)
        manifest = Manifest(
            name=out.name,
            kind=KIND,
            format=FORMAT,
            data=DATA,
            settings=self.settings.model_dump(),
            scores=self._scores(student, tokenizer),
        )
        manifest.write(out)
        return manifest

    def teach(self) -> Teacher:
        settings = self.settings
        network, tokenizer = self._pretrained(settings.teacher, settings.teacher_frozen_layers)
        epochs = [self._news, *[self._news + self._prose[False]] * (settings.teacher_epochs - 1)]
        self._fit("teacher", network, tokenizer, epochs, label_loss, settings.teacher_rates)
        network.reader.encoder.bfloat16()
        return Teacher(network, tokenizer)

    def distil(self, teacher: Teacher, timexes: TimexSource) -> tuple[Network, Tokenizer]:
        settings = self.settings
        labelled = self._news + self._prose[False]
        documents = excerpts(self.corpora, settings.unlabelled_characters, settings.seed)
        refuse_test_documents(self.corpora, documents)
        unlabelled = [
            teacher.example(document, self._states(teacher, document.text), timexes)
            for document in progress(documents, "Labelling")
        ]
        answers = {
            id(example): teacher.answers(example, self._states(teacher, example.document.text))
            for example in progress(labelled + unlabelled, "Linking")
        }

        def loss(example: Example, outputs: Outputs) -> Tensor:
            return label_loss(example, outputs) + imitation_loss(outputs, answers[id(example)])

        network, tokenizer = self._pretrained(settings.student, frozen_layers=0)
        # The student learns the teacher's states, so it can start from the teacher's heads.
        network.linker.load_state_dict(teacher.network.linker.state_dict())
        network.reader.heads.load_state_dict(teacher.network.reader.heads.state_dict())
        # The teacher's soft answers regularise well enough, and dropout is slow on a processor.
        for module in network.modules():
            if isinstance(module, torch.nn.Dropout):
                module.p = 0.0
        random.Random(settings.seed).shuffle(unlabelled)
        size = round(settings.unlabelled_share * len(unlabelled))
        epochs = [
            labelled + [unlabelled[n % len(unlabelled)] for n in range(first, first + size)]
            for first in range(0, settings.student_epochs * size, size)
        ]
        self._fit("student", network, tokenizer, epochs, loss, settings.student_rates)
        return network, tokenizer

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

    def _states(self, teacher: Teacher, text: str) -> Tensor:
        file = self.checkpoints / "states" / hashlib.sha256(text.encode()).hexdigest()
        if not file.exists():
            file.parent.mkdir(exist_ok=True)
            save_file({"states": teacher.states(text)}, partial := file.with_suffix(".partial"))
            partial.replace(file)
        return load_file(file)["states"]

    def _scores(self, network: Network, tokenizer: Tokenizer) -> dict[str, float]:
        return {
            f"{name}_{head}": score
            for name, examples in (("news", self._dev), ("passages", self._prose[True]))
            for head, score in head_scores(network, tokenizer, examples).items()
        }

    @cached_property
    def _news(self) -> list[Example]:
        return list(news_examples(self.corpora, TRAIN))

    @cached_property
    def _dev(self) -> list[Example]:
        return list(news_examples(self.corpora, DEV))

    @cached_property
    def _prose(self) -> dict[bool, list[Example]]:
        """The passages, by whether they are held out."""
        examples: dict[bool, list[Example]] = {False: [], True: []}
        for passage in read_passages(self.passages):
            examples[is_held_out(passage)].append(passage_example(passage))
        return examples
