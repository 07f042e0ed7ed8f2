"""One training run: seeded, with a checkpoint after every epoch to resume from."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import load_model, save_model
from tokenizers import Tokenizer
from torch import Tensor

from timeloom.training.hybrid.examples import Example
from timeloom.training.hybrid.network import Network
from timeloom.training.hybrid.objective import Outputs, run
from timeloom_core.progress import progress

_STEP_WORDS = 450
_WARM_UP = 0.06
# Windows of varied size put a document's seams in different places each time.
_WINDOW_SIZES = range(120, 230)


@dataclass(frozen=True, slots=True)
class Rates:
    encoder: float
    heads: float
    # Each layer learns this much more slowly than the one above it.
    layer_decay: float


def fit(
    network: Network,
    tokenizer: Tokenizer,
    epochs: Sequence[Sequence[Example]],
    loss: Callable[[Example, Outputs], Tensor],
    rates: Rates,
    folder: Path,
    seed: int,
) -> Iterator[int]:
    """Yield each epoch's number when it is done. A resumed run restarts Adam's averages."""
    folder.mkdir(parents=True, exist_ok=True)
    done = max((int(file.stem) for file in folder.glob("*.safetensors")), default=0)
    if done:
        load_model(network, folder / f"{done}.safetensors")
    groups = _parameter_groups(network, rates)
    optimiser = torch.optim.AdamW(
        [{"params": parameters} for parameters, _ in groups], betas=(0.9, 0.98), fused=True
    )
    for epoch in range(done, len(epochs)):
        generator = random.Random(f"{seed}-{epoch}")
        torch.manual_seed(generator.getrandbits(32))
        steps = _steps(epochs[epoch], generator)
        network.train()
        for number, examples in enumerate(progress(steps, f"Epoch {epoch + 1} of {len(epochs)}")):
            elapsed = (epoch + (number + 0.5) / len(steps)) / len(epochs)
            pace = min(elapsed / _WARM_UP, (1 - elapsed) / (1 - _WARM_UP))
            for group, (_, rate) in zip(optimiser.param_groups, groups, strict=True):
                group["lr"] = rate * pace
            outputs = run(network, tokenizer, examples, generator.choice(_WINDOW_SIZES))
            total = torch.stack(list(map(loss, examples, outputs))).sum() / _STEP_WORDS
            torch.autograd.backward(total)
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
            optimiser.step()
            optimiser.zero_grad()
        network.eval()
        partial = folder / "partial"
        save_model(network, str(partial))
        partial.replace(folder / f"{epoch + 1}.safetensors")
        (folder / f"{epoch}.safetensors").unlink(missing_ok=True)
        yield epoch + 1
    network.eval()


def _steps(examples: Sequence[Example], generator: random.Random) -> list[list[Example]]:
    steps: list[list[Example]] = []
    words = _STEP_WORDS
    for example in generator.sample(examples, len(examples)):
        if words >= _STEP_WORDS:
            steps.append([])
            words = 0
        steps[-1].append(example)
        words += len(example.tokens)
    return steps


def _parameter_groups(network: Network, rates: Rates) -> list[tuple[list[Tensor], float]]:
    encoder = network.reader.encoder
    in_encoder = set(map(id, encoder.pretrained.parameters()))
    groups: list[tuple[list[Tensor], float]] = [
        ([p for p in network.parameters() if id(p) not in in_encoder], rates.heads)
    ]
    for depth, layer in enumerate(reversed(encoder.pretrained.encoder.layer)):
        groups.append((list(layer.parameters()), rates.encoder * rates.layer_decay**depth))
    return groups
