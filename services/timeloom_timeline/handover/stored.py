"""The chronology file, which is the reply of `POST /chronology`, and files of corrections."""

import json
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, Field

from timeloom_core.errors import InvalidInput
from timeloom_core.plain_text import decoded
from timeloom_core.wire.chronology import FORMAT, Chronology, Correction
from timeloom_core.wire.faults import explained
from timeloom_core.wire.writing import json_pieces
from timeloom_timeline.handover.table import Table

_HINT = "It may be cut short, or have a comment or a comma after a last item."


class _Corrections(BaseModel):
    corrections: list[Correction] = Field(fail_fast=True)


def as_json(table: Table) -> str:
    return "".join(map(bytes.decode, _pieces(table.chronology)))


def chronology_file(chronology: Chronology) -> bytes:
    """As a string it would take up to four times the memory."""
    return b"".join(_pieces(chronology))


def _pieces(chronology: Chronology) -> Iterator[bytes]:
    yield from json_pieces(chronology, indent=1)
    yield b"\n"


def read_chronology(data: bytes) -> Chronology:
    fields = _parsed(data)
    if not isinstance(fields, dict) or not {"format", "facts", "documents"} <= fields.keys():
        raise InvalidInput("This is not a chronology file.")
    with explained():
        chronology = Chronology.model_validate(fields)
    for fact in (*chronology.facts, *chronology.hidden):
        try:
            for bounds in (fact.when.begin, fact.when.end) if fact.when else ():
                bounds.stretch()
        except ValueError:
            raise InvalidInput(f"The date of fact {fact.id} is damaged.") from None
    return chronology


def read_corrections(data: bytes) -> list[Correction]:
    """A list of them, or any object that has one, as a chronology file does."""
    fields = _parsed(data)
    listed = fields.get("corrections") if isinstance(fields, dict) else fields
    if not isinstance(listed, list):
        raise InvalidInput('Expected a list, such as [{"document": …, "quote": …, "date": …}].')
    with explained():
        return _Corrections(corrections=list(map(_placed, listed))).corrections


def _placed(place: Any) -> Any:
    """People quote words and do not count characters. An empty span leaves it to the quote."""
    if not isinstance(place, dict):
        return place
    unplaced = {"start": 0, "end": 0} if place.get("quote") else {}
    partner = {"merge_with": _placed(place["merge_with"])} if "merge_with" in place else {}
    return unplaced | place | partner


def _parsed(data: bytes) -> Any:
    try:
        fields = json.loads(decoded(data))
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InvalidInput(f"This is not valid JSON: {error.msg}, at {place}. {_HINT}") from None
    except RecursionError:
        raise InvalidInput("This JSON is nested too deeply.") from None
    version = fields.get("format") if isinstance(fields, dict) else None
    if isinstance(version, int) and version > FORMAT:
        raise InvalidInput(
            f"It has format {version}; this release reads up to {FORMAT}. Upgrade Timeloom."
        )
    return fields
