"""A folder, JSON Lines or CSV, as a stream of records. A bad record is one that holds a fault."""

import csv
import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TextIO

from timeloom.files import read_bytes, undecodable
from timeloom_core.errors import InvalidInput
from timeloom_core.plain_text import refuse_utf16

SUFFIXES = (".txt", ".text", ".md", ".eml", ".tml", ".xml")

_DELIMITERS = ",;\t|"
# A spreadsheet may have a title and notes above its header.
_LINES_BEFORE_HEADER = 20
_LARGEST_CELL = 2**26
# Bytes that cannot be decoded are read as lone surrogates, so that they spoil one record only.
_UNDECODED = re.compile("[\ud800-\udfff]")


class Record(NamedTuple):
    """`content` is a text, or the bytes of a file."""

    id: str
    content: str | bytes = ""
    date: str | None = None
    fault: str | None = None


class Columns(NamedTuple):
    """The names that the user gave. Case and surrounding spaces do not matter."""

    text: str = "text"
    id: str | None = None
    date: str | None = None

    def record(self, fields: Mapping[str, object], line: int, encoding: str) -> Record:
        fields = {_key(name): value for name, value in fields.items()}
        own_id = fields.get(_key(self.id or "id"))
        name = f"line {line}" if own_id in (None, "") else _UNDECODED.sub("\ufffd", str(own_id))
        text = fields.get(_key(self.text))
        date = fields.get(_key(self.date or "date"), fields.get("reference_time"))
        if absent := self.absent_from(list(fields)):
            return Record(name, fault=f"Line {line} has no {absent!r}.")
        if not isinstance(text, str):
            return Record(name, fault=f"Line {line}: {self.text!r} is not text.")
        if _UNDECODED.search(text):
            return Record(name, fault=f"Line {line}: {undecodable(encoding)}")
        return Record(name, text, None if date is None else str(date).strip() or None)

    def absent_from(self, header: Sequence[str]) -> str | None:
        present = set(map(_key, header))
        return next((name for name in self if name and _key(name) not in present), None)


@dataclass(frozen=True)
class Corpus:
    path: Path
    columns: Columns
    encoding: str
    # The job's own output may lie in the folder, and is no part of the corpus.
    output: Path | None = None

    def __iter__(self) -> Iterator[Record]:
        if self.path.is_dir():
            yield from (_file(path, self.path) for path in self._documents())
            return
        with self.path.open(encoding=self.encoding, errors="surrogateescape", newline="") as file:
            read = _READERS.get(self.path.suffix.lower())
            if read is None:
                raise InvalidInput(f"{self.path} is not a folder, or a .jsonl, .csv or .tsv file.")
            try:
                refuse_utf16(file.readline(4096))
                _rewind(file)
                yield from read(file, self.columns, self.encoding)
            except UnicodeError:
                raise InvalidInput(f"{self.path}: {undecodable(self.encoding)}") from None

    def count(self) -> int:
        total = sum(1 for _ in (self._documents() if self.path.is_dir() else self))
        if not total:
            kinds = f": no {', '.join(SUFFIXES)} files" if self.path.is_dir() else ""
            raise InvalidInput(f"{self.path} holds no records{kinds}.")
        return total

    def count_other_files(self) -> int:
        files = self._files() if self.path.is_dir() else ()
        return sum(path.suffix.lower() not in SUFFIXES for path in files)

    def _documents(self) -> Iterator[Path]:
        return (path for path in self._files() if path.suffix.lower() in SUFFIXES)

    def _files(self) -> Iterator[Path]:
        output = self.output and self.output.resolve()
        for path in _walk(self.path):
            if not (output and path.name == output.name and path.resolve() == output):
                yield path


def _key(name: str) -> str:
    return name.strip().casefold()


def _rewind(file: TextIO) -> None:
    """To the first character that is not a byte-order mark."""
    file.seek(0)
    if file.read(1) != "\ufeff":
        file.seek(0)


def _walk(folder: Path) -> Iterator[Path]:
    """In the order of names, so that a second run meets the same records in the same order."""
    for name in sorted(os.listdir(folder)):  # noqa: PTH208  # a million names weigh less than paths
        path = folder / name
        if name.startswith("."):
            continue
        if path.is_dir() and not path.is_symlink():
            yield from _walk(path)
        else:
            yield path


def _file(path: Path, root: Path) -> Record:
    name = _UNDECODED.sub("\ufffd", path.relative_to(root).as_posix())
    try:
        return Record(name, read_bytes(path))
    except InvalidInput as error:
        return Record(name, fault=str(error))


def _json_lines(file: TextIO, columns: Columns, encoding: str) -> Iterator[Record]:
    for number, line in enumerate(file, 1):
        if line.isspace():
            continue
        try:
            # Files that were joined end to end have a byte-order mark at each seam.
            fields = json.loads(line.removeprefix("\ufeff"))
        except (ValueError, RecursionError):
            fields = None
        if isinstance(fields, dict):
            yield columns.record(fields, number, encoding)
        else:
            yield Record(f"line {number}", fault=f"Line {number} is not one whole JSON object.")


def _table(file: TextIO, columns: Columns, encoding: str) -> Iterator[Record]:
    csv.field_size_limit(_LARGEST_CELL)
    above, delimiter, header = _header(file, columns)
    rows = csv.reader(file, delimiter=delimiter, strict=True, skipinitialspace=True)
    while True:
        line = above + rows.line_num + 1
        try:
            cells = next(rows, None)
        except csv.Error:
            lines = f"Lines {line} to {above + rows.line_num}"
            yield Record(f"line {line}", fault=f"{lines} cannot be read: a quote is unbalanced.")
            continue
        if cells is None:
            return
        if not any(map(str.strip, cells)) or cells == header:
            continue
        record = columns.record(dict(zip(header, cells, strict=False)), line, encoding)
        if any(map(str.strip, cells[len(header) :])):
            fault = f"Line {line} has too many cells. Put quotes around text with {delimiter!r}."
            record = Record(record.id, fault=fault)
        yield record


def _header(file: TextIO, columns: Columns) -> tuple[int, str, list[str]]:
    """Read up to the line that names the text column: its number, delimiter and cells."""
    for number, line in enumerate(islice(file, _LINES_BEFORE_HEADER), 1):
        for delimiter in _DELIMITERS:
            header = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            if (found := list(map(_key, header)).count(_key(columns.text))) > 1:
                raise InvalidInput(f"{file.name} has {found} columns called {columns.text!r}.")
            if found and (absent := columns.absent_from(header)):
                raise InvalidInput(f"{file.name} has no column {absent!r}, only {header}.")
            if found:
                return number, delimiter, header
    raise InvalidInput(
        f"{file.name} has no column {columns.text!r}. Name the right one with --text-column."
    )


_READERS = {".jsonl": _json_lines, ".ndjson": _json_lines, ".csv": _table, ".tsv": _table}
