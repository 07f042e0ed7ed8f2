"""`timeloom.recognize`, `timeline` and `chronology`: the endpoints, in this process."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeAlias, TypedDict, TypeVar, Unpack
from zoneinfo import ZoneInfo

from pydantic import BaseModel

from timeloom import engines
from timeloom.files import read_bytes
from timeloom_core.documents.files import request_fields, with_findings, without_findings
from timeloom_core.documents.readers import read_file
from timeloom_core.documents.types import Document
from timeloom_core.errors import InvalidInput, OverLimit
from timeloom_core.offsets import OffsetUnit
from timeloom_core.wire.faults import explained
from timeloom_core.wire.recognize import QueryWindow, Recognition, RecognizeRequest
from timeloom_core.wire.timeline import TimelineRequest

if TYPE_CHECKING:
    from timeloom.matter import Source
    from timeloom.results import Chronology, Timeline

Request = TypeVar("Request", bound=RecognizeRequest)
Annotations: TypeAlias = Sequence[BaseModel | Mapping[str, object]] | None


class TextOptions(TypedDict, total=False):
    reference_time: str | date | None
    timezone: str | None
    date_order: Literal["MDY", "DMY"] | None
    fiscal_year_start: int | None
    anchors: Mapping[str, str | date] | None
    holidays: str | None
    patterns: str | None
    rho: float | None
    offset_unit: OffsetUnit | None


class RecognizeOptions(TextOptions, total=False):
    id: str | None
    timexes: Annotations
    title: str | None
    segments: Annotations
    warnings: Sequence[str] | None


class TimelineOptions(RecognizeOptions, total=False):
    model: str | None
    events: Annotations
    tlinks: Annotations
    pairs: Annotations


class ChronologyOptions(TextOptions, total=False):
    model: str | None
    detail: Literal["key", "all"] | None
    corrections: Annotations
    filters: BaseModel | Mapping[str, object] | None
    include_text: bool | None


def read(path: str | PathLike[str], *, encoding: str | None = None) -> list[Document]:
    """The documents of a file: its own, then one for each attachment or message in it.

    `reference_time` is the date of a mail, a letter or a ruling; never that of saving the file.
    """
    file = Path(path)
    try:
        data = read_bytes(file)
        documents = read_file(data, file.name, encoding=encoding, limits=engines.file_limits())
        return [_segmented(document) for document in documents]
    except (InvalidInput, OverLimit) as error:
        raise type(error)(f"{file}: {error}") from None


def recognize(text: str | Document, **options: Unpack[RecognizeOptions]) -> Recognition:
    """Find the time expressions of a text, and their values.

    `reference_time` is when the text was written. Missing means unknown, never today.
    The options are the fields of `POST /recognize`.
    """
    request = _request(RecognizeRequest, text, options)
    return engines.recognizer().recognize(request)


def window(query: str, **options: Unpack[RecognizeOptions]) -> QueryWindow:
    """Part a search query into a half-open window of time and the words left over.

    The options are those of `recognize`. "Last month" needs a `reference_time`.
    """
    return engines.recognizer().window(_request(RecognizeRequest, query, options))


def timeline(text: str | Document, **options: Unpack[TimelineOptions]) -> "Timeline":
    """Find the events of a text, put them in order, and date those that the text allows.

    The options are the fields of `POST /timeline`. The models load on the first call.
    """
    from timeloom.results import Timeline

    request = _request(TimelineRequest, text, options)
    return Timeline.of(request, engines.builder().build(request))


def chronology(
    sources: "Source | Iterable[Source]", **options: Unpack[ChronologyOptions]
) -> "Chronology":
    """One table of cited facts from files, folders, documents, or dictionaries with a `text`.

    The options are the fields of `POST /chronology`. They fill in what a document leaves out.
    """
    from timeloom.matter import Matter, account
    from timeloom.results import Chronology
    from timeloom_timeline.chronology.compiler import compile_chronology
    from timeloom_timeline.chronology.requests import ChronologyRequest
    from timeloom_timeline.hybrid.recall import recalling

    matter = Matter.of(sources, options.get("offset_unit"))
    with explained():
        request = ChronologyRequest.model_validate(
            _fields({**options, "documents": matter.documents})
        )
    with recalling():
        accounts = [*matter.accounts, *map(account, request.filled_in())]
    compiled = compile_chronology(accounts, request, matter.warnings)
    return Chronology.of(compiled, {each.source.id: each.text for each in accounts})


def _segmented(document: Document) -> Document:
    try:
        found = recognize(document)
    except OverLimit:  # one huge document must not cost the file its others
        return document
    return with_findings(document, found.segments, found.warnings)


def _request(kind: type[Request], text: str | Document, options: Mapping[str, object]) -> Request:
    own: Mapping[str, object] = {"text": text}
    if isinstance(text, Document):
        own = request_fields(without_findings(text), options.get("offset_unit"))
    fields = _fields(options)
    fields |= {name: value for name, value in own.items() if fields.get(name) is None}
    with explained():
        return kind.model_validate(fields)


def _fields(options: Mapping[str, object]) -> dict[str, object]:
    fields = {name: _plain(option) for name, option in options.items()}
    # ISO 8601 keeps only a zone's offset on that day, which is wrong for half of the year.
    if isinstance(zone := getattr(options.get("reference_time"), "tzinfo", None), ZoneInfo):
        fields["timezone"] = fields.get("timezone") or zone.key
    return fields


def _plain(option: object) -> object:
    """An option as it would arrive in JSON."""
    match option:
        case date():
            return option.isoformat()
        case BaseModel():
            return option.model_dump()
        case Mapping():
            return {name: _plain(item) for name, item in option.items()}
        case list() | tuple():
            return [_plain(item) for item in option]
        case _:
            return option
