"""What an analyser gives, whichever one it is."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True, slots=True)
class Tokens:
    """Tokens in text order, as parallel lists: far cheaper than an object for each."""

    starts: list[int]
    ends: list[int]
    words: list[str]
    lemmas: list[str]  # lower case
    tags: list[str]  # Penn tags, for English
    sentence_starts: list[int]  # the index of each sentence's, and each region's, first token

    def __len__(self) -> int:
        return len(self.starts)


class Analyser(Protocol):
    @property
    def name(self) -> str: ...

    def analyse(self, text: str, regions: Sequence[tuple[int, int]] | None = None) -> Tokens:
        """Analyse the text, or only its sorted, disjoint `regions`. Offsets are into the text."""
        ...
