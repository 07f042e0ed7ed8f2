"""Several examples as one: their words, entities, pairs and labels laid end to end."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from tokenizers import Tokenizer
from torch import Tensor

from timeloom.training.hybrid.examples import Example
from timeloom_core.tokens import Tokens
from timeloom_timeline.hybrid.choices import Choices
from timeloom_timeline.hybrid.labels import PAIR_HEADS, WORD_HEADS
from timeloom_timeline.hybrid.pieces import Framing, Window, windows

_ROUND = 64

Tensors = tuple[Tensor, ...]


class Batch(NamedTuple):
    """The arguments of the network's parts, and each head's rows, allowed answers and weights."""

    words: Tensors
    entities: Tensors
    entity_counts: list[int]
    event_words: Tensor
    dates: Tensors
    mentions: Tensors
    targets: dict[str, Tensors]

    @classmethod
    def of(cls, examples: Sequence[Example], tokenizer: Tokenizer, framing: Framing) -> "Batch":
        word_at = _starts([len(example.tokens) for example in examples])
        row_at = _starts(counts := [len(example.layout) for example in examples])
        entities = []
        for example, word, row in zip(examples, word_at, row_at, strict=True):
            first, last, features, pairs, *rest, lead = example.layout.inputs(example.pairs)
            entities.append((first + word, last + word, features, pairs + row, *rest, lead + word))
        linked = tuple(map(_joined, zip(*entities, strict=True)))
        dates = _choices([example.dates for example in examples], row_at)
        mentions = _choices([example.mentions for example in examples], row_at)
        widths = {"date": _columns(dates), "mention": _columns(mentions), "alike": len(dates[0])}
        return cls(
            packed([example.tokens for example in examples], tokenizer, framing),
            linked,
            counts,
            linked[1][dates[0]],
            dates,
            mentions,
            _targets(examples, WORD_HEADS | PAIR_HEADS | widths),
        )

    def to(self, device: torch.device) -> "Batch":
        def moved(parts: Tensors) -> Tensors:
            return tuple(part.to(device, non_blocking=True) for part in parts)

        return Batch(
            moved(self.words),
            moved(self.entities),
            self.entity_counts,
            self.event_words.to(device, non_blocking=True),
            moved(self.dates),
            moved(self.mentions),
            {head: moved(target) for head, target in self.targets.items()},
        )


def packed(texts: Sequence[Tokens], tokenizer: Tokenizer, framing: Framing) -> Tensors:
    """The reader's arguments. Windows share lines of one length, so that little is padding."""
    every = [window for tokens in texts for window in windows(tokens, tokenizer, framing)]
    # Kernels are compiled for each size of matrix, so there should be few sizes.
    line = _ROUND * -(-max(len(window.pieces) for window in every) // _ROUND)
    starts, end = _shelved(every, line)
    pieces, positions, shapes, owners = np.zeros((4, end), np.int64)
    for number, (window, start) in enumerate(zip(every, starts, strict=True), 1):
        own = slice(start, start + len(window.pieces))
        pieces[own], shapes[own], owners[own] = window.pieces, window.shapes, number
        positions[own] = np.arange(len(window.pieces))
    word_pieces = np.concatenate([w.word_pieces + at for w, at in zip(every, starts, strict=True)])
    columns = (pieces, positions, word_pieces, shapes, owners.reshape(-1, line))
    return tuple(map(torch.from_numpy, columns))


def _shelved(every: Sequence[Window], room: int) -> tuple[list[int], int]:
    """Where each window starts, the longest first in the first line with room; and the end."""
    starts, used = [0] * len(every), list[int]()
    for number in sorted(range(len(every)), key=lambda n: -len(every[n].pieces)):
        length = len(every[number].pieces)
        line = next((n for n, full in enumerate(used) if full + length <= room), len(used))
        used += [0] * (line == len(used))
        starts[number] = line * room + used[line]
        used[line] += length
    return starts, len(used) * room


def _choices(every: Sequence[Choices], row_at: Sequence[int]) -> Tensors:
    """Events with fewer candidates than others are given shut ones."""
    moved = [
        own._replace(events=own.events + row, rows=own.rows + row)
        for own, row in zip(every, row_at, strict=True)
    ]
    events, *tables = zip(*moved, strict=True)
    width = max(own.rows.shape[1] for own in every)
    return _joined(events), *(_joined([_widened(part, width) for part in t]) for t in tables)


def _targets(examples: Sequence[Example], widths: dict[str, int]) -> dict[str, Tensors]:
    parts = defaultdict(list)
    words = pairs = events = 0
    for example in examples:
        for head, target in example.targets.items():
            start = words if head in WORD_HEADS else pairs if head in PAIR_HEADS else events
            # The answers of `alike` are events too.
            allowed = _widened(target.allowed, widths[head], events * (head == "alike"))
            parts[head].append((target.rows + start, allowed, target.weights))
        words += len(example.tokens)
        pairs += len(example.pairs)
        events += len(example.dates.events)
    return {head: tuple(map(_joined, zip(*own, strict=True))) for head, own in parts.items()}


def _columns(choices: Tensors) -> int:
    _, candidates, ways = choices[-1].shape
    return 1 + candidates * ways


def _widened(table: NDArray[np.generic], width: int, start: int = 0) -> NDArray[np.generic]:
    wide = np.zeros((len(table), width, *table.shape[2:]), table.dtype)
    wide[:, start : start + table.shape[1]] = table
    return wide


def _joined(parts: Sequence[NDArray[np.generic]]) -> Tensor:
    return torch.from_numpy(np.concatenate(parts))


def _starts(lengths: list[int]) -> list[int]:
    starts: list[int] = np.cumsum([0, *lengths[:-1]]).tolist()
    return starts
