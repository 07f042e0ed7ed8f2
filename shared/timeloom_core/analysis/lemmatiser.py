"""Lemmas of nouns and verbs, by the longest known ending."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Self

from timeloom_core.errors import ModelError

_FILE_NAME = "lemmas.json"
# Tags that inflect alike share their rules, so that confusing them changes no lemma.
_PARADIGMS = {
    "NNS": "plural", "NNPS": "plural", "VBZ": "present", "VBD": "past", "VBN": "past",
    "VBG": "gerund", "VBP": "base", "MD": "base", "RB": "base",
}  # fmt: skip
INFLECTED = frozenset(_PARADIGMS)  # with any other tag, a word's lemma is its lower case

Edit = tuple[int, str]  # how many letters to drop, and what to add


class Lemmatiser:
    def __init__(self, rules: dict[str, dict[str, Edit]]) -> None:
        """`rules` maps a paradigm and an ending to an edit. A whole word starts with `^`."""
        self._rules = rules

    def lemma(self, word: str, tag: str) -> str:
        word = word.lower()
        if rules := self._rules.get(_PARADIGMS.get(tag, "")):
            for ending in _endings(word):
                if edit := rules.get(ending):
                    return word[: len(word) - edit[0]] + edit[1] or word
        return word

    @classmethod
    def learn(cls, examples: Iterable[tuple[str, str, str]]) -> Self:
        """Give each ending its commonest edit among (word, tag, lemma) examples."""
        lemmas: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for word, tag, lemma in examples:
            if tag in _PARADIGMS:
                lemmas[_PARADIGMS[tag], word.lower()][lemma.lower()] += 1
        votes: defaultdict[tuple[str, str], Counter[Edit]] = defaultdict(Counter)
        for (paradigm, word), counts in lemmas.items():
            [(lemma, _)] = counts.most_common(1)
            kept = max(n for n in range(len(word) + 1) if lemma.startswith(word[:n]))
            dropped = len(word) - kept
            for ending in _endings(word):
                edit = (dropped, lemma[kept:]) if dropped <= len(ending) else (0, "")
                votes[paradigm, ending][edit] += 1

        rules: defaultdict[str, dict[str, Edit]] = defaultdict(dict)
        for paradigm, ending in sorted(votes, key=lambda key: (len(key[1]), key)):
            [(edit, count)] = votes[paradigm, ending].most_common(1)
            known = rules[paradigm]
            shorter = (known[ending[i:]] for i in range(len(ending)) if ending[i:] in known)
            # A few irregular words must not teach an ending: "went" says nothing of "rent".
            if edit != next(shorter, (0, "")) and (count > 2 or ending.startswith("^")):
                known[ending] = edit
        return cls(dict(rules))

    @classmethod
    def read(cls, folder: Path) -> Self:
        try:
            return cls(json.loads((folder / _FILE_NAME).read_bytes()))
        except (OSError, ValueError) as error:
            raise ModelError(
                f"Cannot load {folder}: {error}. Restore it or train again."
            ) from error

    def write(self, folder: Path) -> None:
        (folder / _FILE_NAME).write_text(json.dumps(self._rules) + "\n", encoding="utf-8")


def _endings(word: str) -> list[str]:
    return [f"^{word}", *[word[-length:] for length in range(min(len(word), 6), 0, -1)]]
