"""What a worker does: a chunk of records in, their lines of output out."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from timeloom import __version__, engines
from timeloom.corpus.records import Record
from timeloom.dates import read_date
from timeloom.files import read_document
from timeloom.tasks import Options, recognize_request, timeline_request
from timeloom_core.errors import InvalidInput, OverLimit
from timeloom_core.timeml.types import AnnotatedText
from timeloom_core.wire.problem import Problem
from timeloom_core.wire.recognize import Recognition
from timeloom_core.wire.timeline import Timeline

FORMAT = 1
Task = Literal["timeline", "recognize"]


class Line(NamedTuple):
    json: bytes
    complaint: str | None


@dataclass(frozen=True)
class Job:
    task: Task
    options: Options
    encoding: str

    def opening(self, record: Record) -> bytes:
        """How the record's line begins. The digest tells a later run what it was made from."""
        made_from = repr((__version__, self, *record)).encode()
        digest = hashlib.blake2b(made_from, digest_size=8).hexdigest()
        return f'{{"id":{json.dumps(record.id)},"format":{FORMAT},"digest":"{digest}",'.encode()

    def check(self) -> None:
        """Fail once, before anything is written, on an option that would fail every record."""
        self._result(Record("check", "It began today."))

    def run(self, records: Sequence[Record]) -> list[Line]:
        return [self._line(record) for record in records]

    def _line(self, record: Record) -> Line:
        try:
            result = self._result(record).model_dump_json()
        except (InvalidInput, OverLimit) as error:
            problem = Problem.of(error)
        except Exception as error:  # a fault of ours on one record must not block a million others
            problem = Problem.with_status(500, f"Timeloom failed here: {type(error).__name__}.")
        else:
            return Line(self.opening(record) + f'"result":{result},"error":null}}\n'.encode(), None)
        ending = f'"result":null,"error":{problem.model_dump_json()}}}\n'
        return Line(self.opening(record) + ending.encode(), f"{record.id}: {problem.detail}")

    def _result(self, record: Record) -> Recognition | Timeline:
        if record.fault:
            raise InvalidInput(record.fault)
        if isinstance(record.content, bytes):
            document = read_document(record.content, self.encoding)
        else:
            document = AnnotatedText(text=record.content)
        options = {**self.options, "id": record.id[-256:]}
        if record.date:
            order = self.options.get("date_order")
            options["reference_time"] = read_date(record.date, str(order) if order else None)
        elif document.reference_time:
            options["reference_time"] = document.reference_time
        if self.task == "recognize":
            return engines.recognizer().recognize(recognize_request(document, options))
        return engines.builder().build(timeline_request(document, options))
