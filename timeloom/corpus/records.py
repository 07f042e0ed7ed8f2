"""A folder, JSON Lines or CSV, as a stream of records. A bad record is one that holds a fault."""

import csv
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from timeloom.corpus.folders import files_under
from timeloom.corpus.tables import rows
from timeloom.files import read_bytes
from timeloom_core.documents.readers.formats import SUFFIXES
from timeloom_core.documents.readers.mbox import messages
from timeloom_core.errors import InvalidInput, OverLimit
from timeloom_core.plain_text import decoded, encoding_of, refuse_utf16

_DELIMITERS = ",;\t|"
# A spreadsheet may have a title and notes above its header.
_LINES_BEFORE_HEADER = 20
# Bytes that cannot be decoded are read as lone surrogates, so that they spoil one record only.
_SURROGATE = re.compile("[\ud800-\udfff]")
_HALF_A_CHARACTER = "The text has a lone surrogate, the half of a character that was cut in two."


class Record(NamedTuple):
    """`content` is a text, or the bytes of a file."""

    id: str
    content: str | bytes = ""
    date: str | None = None
    fault: str | None = None
    suffix: str = ""  # of a file whose id has none


class Columns(NamedTuple):
    """The names that the user gave. Case and surrounding spaces do not matter."""

    text: str = "text"
    id: str | None = None
    date: str | None = None

    def record(self, fields: Mapping[str, object], line: int, surrogate: str) -> Record:
        """`surrogate` says what one in the text would mean."""
        fields = {_key(name): value for name, value in fields.items()}
        own_id = fields.get(_key(self.id or "id"))
        name = f"line {line}" if own_id in (None, "") else _SURROGATE.sub("\ufffd", str(own_id))
        text = fields.get(_key(self.text))
        dates = (fields.get(_key(column)) for column in (self.date or "date", "reference_time"))
        date = next(filter(None, (str(d).strip() for d in dates if d is not None)), None)
        if absent := self.absent_from(list(fields)):
            return Record(name, fault=f"Line {line} has no {absent!r}.")
        if not isinstance(text, str):
            return Record(name, fault=f"Line {line}: {self.text!r} is not text.")
        if _SURROGATE.search(text):
            return Record(name, fault=f"Line {line}: {surrogate}")
        return Record(name, text, date)

    def absent_from(self, header: Sequence[str]) -> str | None:
        present = set(map(_key, header))
        return next((name for name in self if name and _key(name) not in present), None)


@dataclass(frozen=True)
class Corpus:
    path: Path
    columns: Columns
    encoding: str | None
    # The job's own output may lie in the folder, and is no part of the corpus.
    output: Path | None = None

    def __iter__(self) -> Iterator[Record]:
        suffix = self.path.suffix.lower()
        if self.path.is_dir():
            for path in self._documents():
                yield from file_records(path, self._name(path))
            return
        self.path.stat()  # a path that names nothing is the job's failure, not a record's
        if suffix in (".jsonl", ".ndjson"):
            yield from self._json_lines()
        elif suffix in (".csv", ".tsv"):
            yield from self._table()
        elif suffix in SUFFIXES:
            yield from file_records(self.path, self.path.name)
        else:
            raise InvalidInput(f"{self.path} is not a folder, or a .jsonl, .csv or .tsv file.")

    def count(self) -> int:
        if self.path.is_dir():
            total = sum(map(count_records, self._documents()))
        else:
            total = sum(1 for _ in self)
        if not total:
            kinds = f": no {', '.join(SUFFIXES)} files" if self.path.is_dir() else ""
            raise InvalidInput(f"{self.path} holds no records{kinds}.")
        return total

    def other_files(self) -> list[str]:
        files = self._files() if self.path.is_dir() else ()
        return [self._name(path) for path in files if path.suffix.lower() not in SUFFIXES]

    def _name(self, path: Path) -> str:
        return path.relative_to(self.path).as_posix()

    def _documents(self) -> Iterator[Path]:
        return (path for path in self._files() if path.suffix.lower() in SUFFIXES)

    def _files(self) -> Iterator[Path]:
        output = self.output and self.output.resolve()
        for path in files_under(self.path):
            if not (output and path.name == output.name and path.resolve() == output):
                yield path

    @property
    def _undecodable(self) -> str:
        return f"This is not {self.encoding or 'UTF-8'} text. Name its encoding with --encoding."

    def _lines(self) -> Iterator[str]:
        """Each is decoded by itself, so that one in Windows-1252 garbles none in UTF-8."""
        with self.path.open("rb") as start:
            head = start.read(4096)
        encoding = self.encoding or (encoding_of(head) if b"\0" in head[:16] else "utf-8")
        with self.path.open(encoding=encoding, errors="surrogateescape", newline="") as file:
            try:
                for number, line in enumerate(file):
                    if not number:
                        refuse_utf16(line)
                    if encoding == "utf-8" and not self.encoding and _SURROGATE.search(line):
                        with suppress(InvalidInput):
                            line = decoded(line.encode(errors="surrogateescape"))
                    # Files that were joined end to end have a byte-order mark at each seam.
                    yield line.removeprefix("\ufeff") or "\n"
            except UnicodeError:
                raise InvalidInput(f"{self.path}: {self._undecodable}") from None

    def _json_lines(self) -> Iterator[Record]:
        for number, line in enumerate(self._lines(), 1):
            if line.isspace():
                continue
            try:
                fields = json.loads(line)
            except (ValueError, RecursionError):
                fields = None
            if isinstance(fields, dict):
                cause = self._undecodable if _SURROGATE.search(line) else _HALF_A_CHARACTER
                yield self.columns.record(fields, number, cause)
            else:
                yield Record(f"line {number}", fault=f"Line {number} is not one whole JSON object.")

    def _table(self) -> Iterator[Record]:
        lines = self._lines()
        above, delimiter, header = self._header(lines)
        text = list(map(_key, header)).index(_key(self.columns.text))
        for line, cells, fault in rows(lines, above, delimiter, len(header), text):
            if fault or (any(map(str.strip, cells)) and cells != header):
                fields = dict(zip(header, cells, strict=False))
                record = self.columns.record(fields, line, self._undecodable)
                yield Record(record.id, fault=fault) if fault else record

    def _header(self, lines: Iterator[str]) -> tuple[int, str, list[str]]:
        """Read up to the line that names the text column: its number, delimiter and cells."""
        path, text = self.path, self.columns.text
        delimiters = f"\t{_DELIMITERS}" if path.suffix.lower() == ".tsv" else _DELIMITERS
        for number, line in enumerate(islice(lines, _LINES_BEFORE_HEADER), 1):
            for delimiter in delimiters:
                header = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
                if (found := list(map(_key, header)).count(_key(text))) > 1:
                    raise InvalidInput(f"{path} has {found} columns called {text!r}.")
                if found and (absent := self.columns.absent_from(header)):
                    raise InvalidInput(f"{path} has no column {absent!r}, only {header}.")
                if found:
                    return number, delimiter, header
        raise InvalidInput(f"{path} has no column {text!r}. Name the right one with --text-column.")


def file_records(path: Path, name: str) -> Iterator[Record]:
    """A file's bytes, for a worker to read. A mailbox of any size goes a message at a time."""
    name = _SURROGATE.sub("\ufffd", name)
    try:
        if path.exists() and not path.is_file():
            raise InvalidInput("This is not a regular file.")
        if not _is_mailbox(path):
            yield Record(name, read_bytes(path))
            return
        with path.open("rb") as file:
            for number, message in enumerate(messages(file), 1):
                yield Record(f"{name}/{number}", message, suffix=".eml")
    except (InvalidInput, OverLimit) as error:
        yield Record(name, fault=str(error))


def count_records(path: Path) -> int:
    return sum(1 for _ in file_records(path, "")) if _is_mailbox(path) else 1


def _is_mailbox(path: Path) -> bool:
    with suppress(OSError):
        if path.suffix.lower() == ".mbox" and path.is_file():
            with path.open("rb") as file:
                return file.read(5) == b"From "
    return False


def _key(name: str) -> str:
    return name.strip().casefold()
