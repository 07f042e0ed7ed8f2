"""A trained pattern set: its token types and costed candidates, from which any ρ selects."""

import json
import sys
from functools import lru_cache
from pathlib import Path
from typing import Self

from pydantic import BaseModel, Field, NonNegativeInt, PositiveInt, ValidationError

from timeloom_core.errors import ModelError
from timeloom_core.manifest import Manifest
from timeloom_timex.ptime.extractor import Extractor
from timeloom_timex.ptime.selection import Candidate, Choice, Selector
from timeloom_timex.ptime.table import TypeTable
from timeloom_timex.ptime.tokens import Pattern, Typer

KIND = "ptime"
FORMAT = 2  # 1 had no `ambiguous` rules
FILE_NAME = "patterns.json"

_CACHED_SELECTIONS = 8


class SetSettings(BaseModel, frozen=True):
    """The `settings` of a set's manifest."""

    rho: float = Field(ge=0, le=1)
    analyser: str


class Learned(BaseModel, frozen=True):
    """What training found. A pattern is written as its types with spaces between them."""

    candidates: dict[str, tuple[NonNegativeInt, str]] = Field(min_length=1)  # cost, example
    expressions: dict[str, PositiveInt]
    frequencies: dict[str, int]
    table: TypeTable

    @classmethod
    def read(cls, folder: Path) -> Self:
        path = folder / FILE_NAME
        try:
            return cls.model_validate_json(path.read_bytes())
        except OSError as error:
            raise ModelError(f"Cannot read {path}: {error.strerror}.") from error
        except ValidationError as error:
            raise ModelError(f"{path} is not a pattern set. Restore it or train again.") from error

    def write(self, folder: Path) -> None:
        """Write one entry a line, so that a retrained set can be compared with the old one."""
        sections = []
        for name, entries in self.model_dump(exclude_defaults=True).items():
            lines = (json.dumps({key: entries[key]}, ensure_ascii=False)[1:-1] for key in entries)
            sections.append(f'"{name}": {{\n' + ",\n".join(lines) + "\n}")
        folder.mkdir(parents=True, exist_ok=True)
        (folder / FILE_NAME).write_text("{" + ",\n".join(sections) + "}\n", encoding="utf-8")


class PatternSet:
    def __init__(self, learned: Learned, typer: Typer, rho: float) -> None:
        self.typer = typer
        self._rho = rho
        self._frequencies = learned.frequencies
        self._selector = Selector(
            [Candidate(_pattern(key), *rest) for key, rest in learned.candidates.items()],
            {_pattern(key): count for key, count in learned.expressions.items()},
            learned.table.partial_credit,
        )
        self._extractor = lru_cache(_CACHED_SELECTIONS)(self._build_extractor)

    def selected(self, rho: float | None = None) -> list[Choice]:
        return self._selector.select(self._rho if rho is None else rho)

    def extractor(self, rho: float | None = None) -> Extractor:
        return self._extractor(self._rho if rho is None else rho)

    def _build_extractor(self, rho: float) -> Extractor:
        patterns = [choice.candidate.pattern for choice in self.selected(rho)]
        return Extractor(self.typer, patterns, self._frequencies)


def _pattern(written: str) -> Pattern:
    return tuple(map(sys.intern, written.split(" ")))


def read_manifest(folder: Path) -> tuple[Manifest, SetSettings]:
    manifest = Manifest.read(folder, {KIND: FORMAT})
    try:
        return manifest, SetSettings.model_validate(manifest.settings)
    except ValidationError as error:
        raise ModelError(f"The manifest in {folder} needs a `rho` and an `analyser`.") from error
