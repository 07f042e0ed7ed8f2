"""Reads the texts that a pattern set is trained on, in any of three formats."""

import re
from collections.abc import Callable
from pathlib import Path

from pydantic import BaseModel, ValidationError

from timeloom_core.errors import InvalidInput
from timeloom_core.offsets import Offsets
from timeloom_core.timeml.corpus import SUFFIXES, read_corpus
from timeloom_core.timeml.types import AnnotatedText, Span, Timex

_INSIDE_WORD = re.compile(r"(?<=[^\W\d_])[^\W\d_]|(?<=\d)\d")


class _Span(Span, frozen=True):
    text: str | None = None


class _Record(BaseModel):
    text: str
    timexes: list[_Span]


def read_annotations(path: Path) -> list[AnnotatedText]:
    """Read `.jsonl` spans, `.marked` sentences, a folder of either, or any TimeML corpus."""
    files = sorted(path.rglob("*")) if path.is_dir() else [path]
    own = [file for file in files if file.suffix.lower() in _PARSERS]
    documents = [document for file in own for document in _read_lines(file)]
    if not own or any(file.suffix.lower() in SUFFIXES for file in files):
        documents += read_corpus(path)
    return documents


def _read_lines(path: Path) -> list[AnnotatedText]:
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except OSError as error:
        raise InvalidInput(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise InvalidInput(f"{path} is not UTF-8. Save it as UTF-8.") from error
    parse = _PARSERS[path.suffix.lower()]
    documents = []
    for number, line in enumerate(lines, 1):
        if line.strip() and not line.startswith("#"):
            try:
                documents.append(_document(parse(line)))
            except InvalidInput as error:
                raise InvalidInput(f"{path}, line {number}: {error}") from error
    return documents


def _parse_json(line: str) -> _Record:
    try:
        return _Record.model_validate_json(line)
    except ValidationError as error:
        problem = error.errors()[0]
        raise InvalidInput(
            f"{' '.join([*map(str, problem['loc']), problem['msg']])}. Write one object a line, "
            'such as {"text": "See you Friday.", "timexes": [{"start": 8, "end": 14}]}.'
        ) from error


def _parse_marked(line: str) -> _Record:
    """A passage with each time expression in braces: `See you {Friday}.`"""
    text, spans = "", []
    for index, part in enumerate(re.split(r"\{([^{}]+)\}", line)):
        if "{" in part or "}" in part:
            raise InvalidInput("A brace has no partner.")
        if index % 2:
            spans.append(_Span(start=len(text), end=len(text) + len(part)))
        text += part
    return _Record(text=text, timexes=spans)


def _document(record: _Record) -> AnnotatedText:
    timexes = []
    for number, span in enumerate(sorted(record.timexes, key=lambda span: span.start), 1):
        start, end = Offsets(record.text, None).inward("a time expression", span.start, span.end)
        text = record.text[start:end]
        cuts_word = any(_INSIDE_WORD.match(record.text, edge) for edge in (start, end))
        if cuts_word or span.text not in (None, text):
            fault = "which cuts a word" if cuts_word else f"not {span.text!r}"
            raise InvalidInput(
                f"Characters {start} to {end} are {text!r}, {fault}. "
                "Count code points from 0, and end after the last one."
            )
        # Patterns are learned from extents alone, so the type is never read.
        timexes.append(Timex(id=f"t{number}", start=start, end=end, text=text, type="DATE"))
    return AnnotatedText(text=record.text, timexes=timexes)


_PARSERS: dict[str, Callable[[str], _Record]] = {".jsonl": _parse_json, ".marked": _parse_marked}
