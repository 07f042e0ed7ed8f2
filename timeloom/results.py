"""The replies of the timeline service, with what Python users want to do with them."""

from collections.abc import Mapping
from typing import Any, Self, overload

from timeloom_core.offsets import OffsetUnit
from timeloom_core.wire import chronology as stored
from timeloom_core.wire import timeline as wire
from timeloom_core.wire.writing import json_pieces
from timeloom_timeline.exports import ExportFormat, export
from timeloom_timeline.exports.rows import Row, rows
from timeloom_timeline.handover import BinaryFormat, HandoverFormat, TextFormat, hand_over
from timeloom_timeline.handover.page import as_fragment
from timeloom_timeline.handover.rows import FactRow, fact_rows
from timeloom_timeline.handover.table import Table


class Timeline(wire.Timeline, frozen=True):
    """A timeline that remembers its text, and draws itself in a notebook."""

    _text: str = ""
    _offset_unit: OffsetUnit | None = None

    @classmethod
    def of(cls, request: wire.TimelineRequest, reply: wire.Timeline) -> Self:
        timeline = cls.model_construct(**vars(reply))
        timeline.__pydantic_private__ = {"_text": request.text, "_offset_unit": request.offset_unit}
        return timeline

    def model_dump_json(self, **options: Any) -> str:
        if options:
            return super().model_dump_json(**options)
        return "".join(map(bytes.decode, json_pieces(self)))

    def rows(self) -> list[Row]:
        """One flat row an event, in time order: `pandas.DataFrame(timeline.rows())`."""
        return rows(self, self._offset_unit)

    def export(self, format: ExportFormat) -> str:
        """The content of a `timeml`, `csv`, `svg`, `html` or `timelinejs` file."""
        return export(self, self._text, format, self._offset_unit).content

    def _repr_html_(self) -> str:
        return f'<div style="max-height: 40em; overflow: auto">{self._repr_svg_()}</div>'

    def _repr_svg_(self) -> str:
        return self.export("svg")


class Chronology(stored.Chronology, frozen=True):
    """A chronology that remembers its sources' texts, and is a table in a notebook."""

    _texts: Mapping[str, str] = {}

    @classmethod
    def of(cls, reply: stored.Chronology, texts: Mapping[str, str]) -> Self:
        chronology = cls.model_construct(**vars(reply))
        chronology.__pydantic_private__ = {"_texts": texts}
        return chronology

    def rows(self) -> list[FactRow]:
        """One flat row a fact, in date order: `pandas.DataFrame(chronology.rows())`."""
        return fact_rows(Table(self))

    @overload
    def export(self, format: BinaryFormat) -> bytes: ...
    @overload
    def export(self, format: TextFormat) -> str: ...
    def export(self, format: HandoverFormat) -> str | bytes:
        """The bytes of `xlsx` or `docx`; the text of `csv`, `html`, `timelinejs`, `ics`, `json`."""
        return hand_over(self, format, self._texts)

    def _repr_html_(self) -> str:
        return as_fragment(Table(self))
