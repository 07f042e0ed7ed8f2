"""Labels for the names of people and organisations, from a tagger that knows them."""

import hashlib
import json
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import AutoModelForTokenClassification, AutoTokenizer

from timeloom.training.hybrid.examples import Example, Target
from timeloom_timeline.hybrid.labels import Name

_NAMES = {
    "B-PER": Name.PERSON,
    "I-PER": Name.IN_PERSON,
    "B-ORG": Name.ORGANISATION,
    "I-ORG": Name.IN_ORGANISATION,
}
_WINDOW_PIECES = 256
_WEIGHT = 0.25


@dataclass(frozen=True)
class NameTagger:
    model: str
    cache: Path

    def labelled(self, example: Example) -> Example:
        tags = dict(self.tags(example.text))
        names = np.array([tags.get(start, Name.NONE) for start in example.tokens.starts])
        allowed = np.eye(len(Name), dtype=bool)[names]
        target = Target(np.arange(len(names)), allowed, np.full(len(names), _WEIGHT, np.float32))
        return replace(example, targets=example.targets | {"name": target})

    def tags(self, text: str) -> list[tuple[int, int]]:
        """The offset and `Name` of each word piece that is part of one."""
        file = self.cache / hashlib.sha256(text.encode()).hexdigest()
        if not file.exists():
            self.cache.mkdir(parents=True, exist_ok=True)
            file.with_suffix(".partial").write_text(json.dumps(self._tag(text)))
            file.with_suffix(".partial").replace(file)
        return [(start, name) for start, name in json.loads(file.read_text())]

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        network = AutoModelForTokenClassification.from_pretrained(self.model, dtype=torch.bfloat16)
        return AutoTokenizer.from_pretrained(self.model), network.eval()

    @torch.no_grad()
    def _tag(self, text: str) -> list[tuple[int, int]]:
        tokenizer, network = self._loaded
        names = np.array([_NAMES.get(tag, 0) for _, tag in sorted(network.config.id2label.items())])
        windows = tokenizer(
            text, max_length=_WINDOW_PIECES, truncation=True, return_overflowing_tokens=True
        ).encodings
        tags = []
        for window in windows:
            best = names[network(torch.tensor([window.ids])).logits[0].argmax(1)].tolist()
            tags += [
                (start, n)
                for (start, end), n in zip(window.offsets, best, strict=True)
                if n and end
            ]
        return tags
