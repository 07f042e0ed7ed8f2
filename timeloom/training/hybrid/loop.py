"""One training run: seeded, with a checkpoint after every epoch to resume from."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import torch
from safetensors.torch import load_model, save_model
from tokenizers import Tokenizer
from torch import Tensor
from torch.utils.data import DataLoader

from timeloom.corpus.workers import cores
from timeloom.training.hybrid.batches import Batch
from timeloom.training.hybrid.examples import Example
from timeloom.training.hybrid.network import Network
from timeloom.training.hybrid.objective import Outputs, run
from timeloom_core.progress import progress
from timeloom_timeline.hybrid.pieces import Framing

READING_WORDS = 2000  # at a time, when nothing is being learned
_WARM_UP = 0.06


@dataclass(frozen=True, slots=True)
class Course:
    epochs: int
    encoder_rate: float
    heads_rate: float
    layer_decay: float = 0.9  # each layer learns this much more slowly than the one above it
    step_words: int = 900
    # The least and most pieces. Windows of varied size put the seams in new places each time.
    windows: tuple[int, int] = (150, 190)


class Step(NamedTuple):
    numbers: list[int]  # of its examples
    batch: Batch


Loss = Callable[[Sequence[Example], Batch, Outputs], Tensor]


def fit(
    network: Network,
    tokenizer: Tokenizer,
    examples_of: Callable[[int], Sequence[Example]],
    loss: Loss,
    course: Course,
    folder: Path,
    seed: int,
) -> Iterator[int]:
    """Yield each epoch's number when it is done. A resumed run restarts Adam's averages."""
    folder.mkdir(parents=True, exist_ok=True)
    done = max((int(file.stem) for file in folder.glob("*.safetensors")), default=0)
    if done:
        load_model(network, folder / f"{done}.safetensors")
    groups = _parameter_groups(network, course)
    optimiser = torch.optim.AdamW(
        [{"params": parameters} for parameters, _ in groups], betas=(0.9, 0.98), fused=True
    )
    parameters = [parameter for own, _ in groups for parameter in own]
    for epoch in range(done, course.epochs):
        generator = random.Random(f"{seed}-{epoch}")
        torch.manual_seed(generator.getrandbits(32))
        examples = examples_of(epoch)
        steps = _steps(examples, tokenizer, course, generator)
        network.train()
        for number, step in enumerate(progress(steps, f"Epoch {epoch + 1} of {course.epochs}")):
            elapsed = (epoch + (number + 0.5) / len(steps)) / course.epochs
            pace = min(elapsed / _WARM_UP, (1 - elapsed) / (1 - _WARM_UP))
            for group, (_, rate) in zip(optimiser.param_groups, groups, strict=True):
                group["lr"] = rate * pace
            batch = step.batch.to(network.device)
            outputs = run(network, batch)
            total = loss([examples[n] for n in step.numbers], batch, outputs)
            torch.autograd.backward(total / course.step_words)
            torch.nn.utils.clip_grad_norm_(parameters, 1.0, foreach=True)
            optimiser.step()
            optimiser.zero_grad()
        network.eval()
        unfinished = folder / "partial"
        save_model(network, str(unfinished))
        unfinished.replace(folder / f"{epoch + 1}.safetensors")
        (folder / f"{epoch}.safetensors").unlink(missing_ok=True)
        yield epoch + 1
    network.eval()


def grouped(lengths: Sequence[int], order: Sequence[int], words: int) -> list[list[int]]:
    """The numbers in `order`, in groups whose lengths come to about so many words."""
    groups: list[list[int]] = []
    size = words
    for number in order:
        if size >= words:
            groups.append([])
            size = 0
        groups[-1].append(number)
        size += lengths[number]
    return groups


def _steps(
    examples: Sequence[Example], tokenizer: Tokenizer, course: Course, generator: random.Random
) -> DataLoader[Any]:
    order = generator.sample(range(len(examples)), len(examples))
    groups = grouped([len(example.tokens) for example in examples], order, course.step_words)
    plans: Any = [(numbers, generator.getrandbits(32)) for numbers in groups]
    prepare = partial(_step, examples, tokenizer, course)
    return DataLoader(plans, None, collate_fn=prepare, num_workers=cores() // 5)


def _step(examples: Sequence[Example], tokenizer: Tokenizer, course: Course, plan: Any) -> Step:
    numbers, generator = plan[0], random.Random(plan[1])
    framing = Framing(generator.randint(*course.windows), is_steady=False)
    return Step(numbers, Batch.of([examples[number] for number in numbers], tokenizer, framing))


def _parameter_groups(network: Network, course: Course) -> list[tuple[list[Tensor], float]]:
    encoder = network.reader.encoder
    in_encoder = set(map(id, encoder.pretrained.parameters()))
    groups: list[tuple[list[Tensor], float]] = [
        ([p for p in network.parameters() if id(p) not in in_encoder], course.heads_rate)
    ]
    for depth, layer in enumerate(reversed(encoder.pretrained.encoder.layer)):
        groups.append((list(layer.parameters()), course.encoder_rate * course.layer_decay**depth))
    return groups
