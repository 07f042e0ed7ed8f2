"""What a worker does for a chronology: records in, their documents' accounts out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from timeloom import engines
from timeloom.corpus.job import Job, digest_of, problem_of
from timeloom.corpus.records import Record
from timeloom.matter import account
from timeloom_core.documents.files import request_fields
from timeloom_core.documents.readers import read_file
from timeloom_core.documents.readers.limits import FileLimits
from timeloom_core.errors import InvalidInput
from timeloom_core.wire.chronology import Source
from timeloom_core.wire.faults import explained
from timeloom_core.wire.timeline import TimelineRequest
from timeloom_timeline.chronology.requests import ChronologyRequest
from timeloom_timeline.hybrid.recall import Memory, recalling

# All of a chronology's documents are read alike, or their events could not be compared.
_OF_THE_RUN = ("model", "patterns", "rho")
# A thread of mail is longer than a chunk, so a worker keeps this from one to the next.
_LATELY_ENCODED = Memory()


class Outcome(NamedTuple):
    accounts: list[bytes]  # as JSON, which is how they are kept
    faults: dict[str, str]  # why each file or document is left out, by its id


@dataclass(frozen=True)
class AccountJob:
    """A record holds the bytes of a file or, as JSON, a source that an earlier run read."""

    job: Job

    @property
    def chunk_characters(self) -> int:
        return self.job.chunk_characters

    def check(self) -> None:
        self.job.check()

    def run(self, records: Sequence[Record]) -> list[Outcome]:
        with recalling(_LATELY_ENCODED):
            return [self._outcome(record) for record in records]

    def key(self, record: Record) -> str:
        """Of all that its accounts depend on."""
        if isinstance(record.content, str):
            return digest_of(record, self.job.models_digest)
        limits = [getattr(engines.file_limits(), name) for name in FileLimits.model_fields]
        return digest_of(record, (self.job, limits))

    def record(self, source: Source) -> Record:
        """To read a source again as it was read before, but for the options of this run."""
        before = source.read_with
        if before is None:
            before = source.model_dump(include={"title", "reference_time"}, exclude_none=True)
        fields: dict[str, object] = {
            name: value for name, value in before.items() if name not in _OF_THE_RUN
        }
        fields |= {**self.job.options, "id": source.id, "text": source.text}
        if written := before.get("reference_time"):
            fields["reference_time"] = written
        anchors = before.get("anchors"), self.job.options.get("anchors")
        if isinstance(anchors[0], dict) and isinstance(anchors[1], dict):
            fields["anchors"] = anchors[0] | anchors[1]
        with explained():
            return Record(source.id, TimelineRequest.model_validate(fields).model_dump_json())

    def _requests(self, record: Record) -> list[TimelineRequest]:
        if record.fault:
            raise InvalidInput(record.fault)
        if isinstance(record.content, str):
            return [TimelineRequest.model_validate_json(record.content)]
        documents = read_file(
            record.content,
            record.id,
            suffix=record.suffix,
            encoding=self.job.encoding,
            limits=engines.file_limits(),
        )
        fields = {**self.job.options, "documents": list(map(request_fields, documents))}
        with explained():
            return ChronologyRequest.model_validate(fields).filled_in()

    def _outcome(self, record: Record) -> Outcome:
        try:
            requests = self._requests(record)
        except Exception as error:
            return Outcome([], {record.id: problem_of(error).detail})
        outcome = Outcome([], {})
        for request in requests:
            try:
                outcome.accounts.append(account(request).model_dump_json().encode())
            except Exception as error:
                name = request.id or record.id
                outcome.faults[name] = problem_of(error).detail.removeprefix(f"{name}: ")
        return outcome
