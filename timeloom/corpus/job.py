"""What a worker does: a chunk of records in, their lines of output out."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from timeloom import __version__, engines
from timeloom.corpus.records import Record
from timeloom.dates import read_date
from timeloom.files import Source, read_sources
from timeloom.tasks import Options, recognize_request, timeline_request
from timeloom_core.documents.types import Document
from timeloom_core.errors import InvalidInput, OverLimit
from timeloom_core.wire.problem import Problem
from timeloom_core.wire.recognize import Recognition
from timeloom_core.wire.timeline import Timeline

FORMAT = 1
# On every line of a record but its last, so that a later run can tell a whole record from a part.
MORE = b'"more":true,'
Task = Literal["timeline", "recognize"]


class Line(NamedTuple):
    json: bytes
    complaints: list[str]


@dataclass(frozen=True)
class Job:
    task: Task
    options: Options
    encoding: str | None
    # Of the user's own pattern set and model, which can change while their names stay.
    models_digest: str = ""

    @property
    def chunk_characters(self) -> int:
        """About a second of timelines, or a tenth of one of recognition: enough to pay the trip."""
        return 100_000 if self.task == "recognize" else 20_000

    def stamp(self, record: Record) -> bytes:
        """What follows the id on each of a record's lines, and tells what they were made from."""
        return f',"format":{FORMAT},"digest":"{digest_of(record, self)}",'.encode()

    def check(self) -> None:
        """Fail once, before anything is written, on an option that would fail every record."""
        self.reply(Document(text="It began today."))

    def run(self, records: Sequence[Record]) -> list[list[Line]]:
        """For each record, a line for each of its documents."""
        return [self._lines(record) for record in records]

    def reply(self, source: Source) -> Recognition | Timeline:
        if self.task == "recognize":
            return engines.recognizer().recognize(recognize_request(source, self.options))
        return engines.builder().build(timeline_request(source, self.options))

    def sources(self, record: Record) -> Sequence[Source]:
        if record.fault:
            raise InvalidInput(record.fault)
        given, order = (self.options.get(name) for name in ("reference_time", "date_order"))
        written = str(given) if given else None
        if isinstance(record.content, bytes):
            found = read_sources(
                record.content,
                record.id,
                self.encoding,
                written,
                suffix=record.suffix,
                outranks=False,
            )
            named = {"id": record.id}
            return [s if isinstance(s, Document) else s.model_copy(update=named) for s in found]
        if record.date:
            written = read_date(record.date, str(order) if order else None)
        return [Document(id=record.id, text=record.content, reference_time=written)]

    def _lines(self, record: Record) -> list[Line]:
        try:
            outcomes = [(s.id or record.id, self._outcome(s)) for s in self.sources(record)]
        except Exception as error:
            outcomes = [(record.id, problem_of(error))]
        stamp = self.stamp(record)
        return [
            _line(id, stamp + MORE if number < len(outcomes) else stamp, outcome)
            for number, (id, outcome) in enumerate(outcomes, 1)
        ]

    def _outcome(self, source: Source) -> Recognition | Timeline | Problem:
        try:
            return self.reply(source)
        except Exception as error:
            return problem_of(error)


def digest_of(record: Record, settings: object) -> str:
    """Of a record, and of the version and settings that it is worked on with."""
    digest = hashlib.blake2b(digest_size=8)
    digest.update(repr((__version__, settings, record._replace(content=""))).encode())
    digest.update(record.content.encode() if isinstance(record.content, str) else record.content)
    return digest.hexdigest()


def problem_of(error: Exception) -> Problem:
    """Even a fault of ours on one record must not block a million others."""
    if isinstance(error, InvalidInput | OverLimit):
        return Problem.of(error)
    return Problem.with_status(500, f"Timeloom failed here: {type(error).__name__}.")


def _line(id: str, stamp: bytes, outcome: Recognition | Timeline | Problem) -> Line:
    if isinstance(outcome, Problem):
        result, error, complaints = "null", outcome.model_dump_json(), [outcome.detail]
    else:
        result, error, complaints = outcome.model_dump_json(), "null", outcome.warnings
    ending = f'"result":{result},"error":{error}}}\n'
    line = f'{{"id":{json.dumps(id)}'.encode() + stamp + ending.encode()
    return Line(line, [f"{id}: {complaint}" for complaint in complaints])
