"""The word lists of `data/`, as the sets and tables that the rules consult."""

import tomllib
from pathlib import Path
from typing import cast

from timeloom_core.timeml.types import Factuality

Cues = dict[str, Factuality]


def _read(name: str) -> dict[str, dict[str, str]]:
    return tomllib.loads((Path(__file__).parent / "data" / f"{name}.toml").read_text("utf-8"))


def _by_word(lists: dict[str, str]) -> dict[str, str]:
    return {word: name for name, words in lists.items() for word in words.split()}


_GRAMMAR, _FACTUALITY = _read("grammar"), _read("factuality")

AUXILIARIES = _by_word(_GRAMMAR["auxiliaries"])
OPENERS = _by_word(_GRAMMAR["openers"])
WORDS = {
    name: frozenset(words.split())
    for name, words in (_GRAMMAR["words"] | _FACTUALITY.pop("words")).items()
}
CUES = {place: cast(Cues, _by_word(lists)) for place, lists in _FACTUALITY.items()}


def cue_at(cues: Cues, lemmas: list[str], index: int) -> Factuality | None:
    """The cue of the two-word phrase that ends at `index`, or else of the word there."""
    return cues.get(f"{lemmas[index - 1]}_{lemmas[index]}") or cues.get(lemmas[index])
