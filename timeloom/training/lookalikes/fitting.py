"""Fits several networks, and teaches their average to one, which is as quick as any of them."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from timeloom.training.lookalikes.examples import Example
from timeloom.training.lookalikes.network import Network, Settings
from timeloom_core.analysis.window import Matrix, WindowNetwork
from timeloom_core.progress import progress
from timeloom_timex.ptime.lookalikes import REACH, features

Knowledge = Sequence[Mapping[str, Matrix]]


def fit(examples: Sequence[Example], knowledge: Knowledge, settings: Settings) -> WindowNetwork:
    """Words that only the first table of `knowledge` holds are in the vocabulary too."""
    torch.manual_seed(settings.seed)
    forms = Counter(form for example in examples for form in example.forms)
    counts: Counter[str] = Counter()
    for form, count in forms.items():
        counts.update(dict.fromkeys(filter(None, features(form)), count))
    learned = [name for name, count in counts.items() if count >= settings.min_count]
    inherited = [name for name in counts if any(name in table for table in knowledge)]
    names = list(dict.fromkeys(["", *learned, *inherited, *knowledge[0]]))
    rows = {name: row for row, name in enumerate(names)}
    known = _known(names, knowledge)
    form_rows = nn.utils.rnn.pad_sequence(
        [torch.tensor([rows.get(name, 0) for name in features(form)]) for form in forms], True
    )
    numbers = {form: number for number, form in enumerate(forms)}
    windows = torch.tensor([[numbers[form] for form in example.forms] for example in examples])
    labels = torch.tensor([float(example.is_time) for example in examples])
    labels = labels * (1 - settings.smoothing) + settings.smoothing / 2

    teachers = [Network(form_rows, known, len(learned), settings) for _ in range(settings.teachers)]
    for teacher in teachers:
        _descend(teacher, windows, labels, settings.epochs)
    lessons = torch.cat([windows, _crossed(windows)])
    verdicts = torch.stack([_verdicts(teacher, lessons) for teacher in teachers]).mean(0)
    verdicts[: len(labels)] = (verdicts[: len(labels)] + labels) / 2
    student = teachers[0]
    _descend(student, lessons, verdicts, settings.student_epochs)
    return student.folded(names[1:])


def _known(names: list[str], knowledge: Knowledge) -> Tensor:
    columns = []
    for table in knowledge:
        nothing = np.zeros_like(next(iter(table.values())))
        columns.append(np.stack([table.get(name, nothing) for name in names]))
    return torch.from_numpy(np.hstack(columns)) * 0.3


def _crossed(windows: Tensor) -> Tensor:
    """Each window with the end of another of its token. Seeds differ most on what is unseen."""
    shuffled = windows[torch.randperm(len(windows))]
    crossed = shuffled[shuffled[:, REACH].argsort(stable=True)]
    crossed[:, REACH + 1 :] = crossed[:, REACH + 1 :].roll(1, 0)
    return crossed


@torch.no_grad()
def _verdicts(network: Network, windows: Tensor) -> Tensor:
    network.eval()
    return torch.cat([network(batch) for batch in torch.split(windows, 4096)]).sigmoid()


def _descend(network: Network, windows: Tensor, labels: Tensor, epochs: int) -> None:
    settings = network.train().settings
    steps = epochs * -(-len(labels) // settings.batch)
    optimiser = torch.optim.AdamW(
        network.parameters(), weight_decay=settings.weight_decay, fused=True
    )
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, settings.rate, total_steps=steps)
    for _ in progress(range(epochs), "Training"):
        for batch in torch.split(torch.randperm(len(labels)), settings.batch):
            optimiser.zero_grad()
            scores = network(windows[batch])
            loss = functional.binary_cross_entropy_with_logits(scores, labels[batch])
            torch.autograd.backward(loss)
            optimiser.step()
            schedule.step()
