"""The classifier's examples: labelled offsets, annotated corpora and stand-ins."""

import csv
import random
import re
import tomllib
import zlib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import regex

from timeloom_core.analysis.english import EnglishAnalyser
from timeloom_core.timeml.types import AnnotatedText
from timeloom_timex.ptime.index import RuleIndex
from timeloom_timex.ptime.lookalikes import REACH, window
from timeloom_timex.ptime.table import TypeTable
from timeloom_timex.ptime.text import Text
from timeloom_timex.ptime.tokens import Typer

_RANGE = re.compile(r"\{(\d+)-(\d+)\}")
_RECENT_YEAR = re.compile(r"\b(?!\d\d00)(?:1[89]\d|20[0-2])\d\b")
_CONTEXT = 100


class Example(NamedTuple):
    forms: list[str]
    is_time: bool


def is_held_out(name: str) -> bool:
    """One text in eight is never trained on."""
    return zlib.crc32(name.encode()) % 8 == 0


def labelled(path: Path, texts: Mapping[str, str]) -> Iterator[Example]:
    """The rows of a file of labels that point into these texts."""
    with path.open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if text := texts.get(row["text"]):
                forms = window(text, int(row["start"]), int(row["end"]))
                yield Example(forms, row["label"] == "time")


def annotated(documents: Iterable[AnnotatedText]) -> list[Example]:
    """Each question that the token types ask, answered by whether the token is marked."""
    examples = []
    marked: set[int] = set()

    def answer(text: str, start: int, end: int, _leaning: float) -> bool:
        examples.append(Example(window(text, start, end), start in marked))
        return start in marked

    typer = Typer(RuleIndex(TypeTable.load("english"), answer), EnglishAnalyser.load())
    for document in documents:
        marked = {offset for timex in document.timexes for offset in range(timex.start, timex.end)}
        typer.type(Text.of(document.text))
    return examples


def stand_ins(path: Path, texts: Iterable[str], chance: random.Random) -> Iterator[Example]:
    """Ambiguous tokens put in the place of unambiguous ones. The file explains itself."""
    text = "\n\n".join(texts)
    for label, recipes in tomllib.loads(path.read_text(encoding="utf-8")).items():
        for recipe in recipes:
            spans = [found.span() for found in regex.finditer(recipe["find"], text)]
            for start, end in chance.sample(spans, min(len(spans), recipe["most"])):
                token = _drawn(recipe["put"], chance) if "put" in recipe else text[start:end]
                left = text[max(0, start - _CONTEXT) : start]
                changed = left + token + text[end : end + _CONTEXT]
                yield Example(window(changed, len(left), len(left + token)), label == "time")


def redated(example: Example, chance: random.Random) -> Example:
    """With another year, if its token is one, so that a repeat teaches the context alone."""
    forms = list(example.forms)
    forms[REACH] = _RECENT_YEAR.sub(_drawn("{1800-2029} {1950-2029}", chance), forms[REACH])
    return Example(forms, example.is_time)


def _drawn(choices: str, chance: random.Random) -> str:
    return _RANGE.sub(
        lambda ends: str(chance.randint(int(ends[1]), int(ends[2]))).zfill(len(ends[1])),
        chance.choice(choices.split()),
    )
