"""One flat row an event, for data frames and spreadsheets."""

import csv
import io
import re
from collections.abc import Iterable
from typing import TypedDict

from timeloom_core.offsets import OffsetUnit
from timeloom_core.timeml.writer import xml_safe
from timeloom_core.wire.timeline import Timeline
from timeloom_timeline.exports.entries import Entry, Report, entries

_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")


class Row(TypedDict):
    order: int
    date: str | None
    factuality: str
    context: str
    evidence: str | None
    text: str
    value: str | None
    earliest_start: str | None
    starts_before: str | None
    earliest_end: str | None
    ends_before: str | None
    assumptions: str | None
    event_class: str
    id: str
    start: int
    end: int


def rows(timeline: Timeline, offset_unit: OffsetUnit | None = None) -> list[Row]:
    return [_row(order, entry) for order, entry in enumerate(entries(timeline, offset_unit), 1)]


def as_csv(report: Report) -> str:
    found = (_row(order, entry).values() for order, entry in enumerate(report.entries, 1))
    return write_csv(Row.__annotations__, found)


def write_csv(header: Iterable[str], table: Iterable[Iterable[object]]) -> str:
    file = io.StringIO()
    # Without a byte-order mark, Excel does not read the file as UTF-8.
    file.write("\ufeff")
    csv.writer(file).writerow(header)
    # Quoting all text keeps it in one cell where spreadsheets also split at semicolons.
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in table)
    return file.getvalue()


def _row(order: int, entry: Entry) -> Row:
    event, when = entry.event, entry.event.when
    return Row(
        order=order,
        date=entry.date.label if when or event.relative else None,
        factuality=entry.caveat or "asserted",
        context=str(entry.clause),
        evidence=", ".join(evidence.quote for evidence in entry.evidence) or None,
        text=event.text,
        value=when.value if when else None,
        earliest_start=when.begin.begins_at if when else None,
        starts_before=when.begin.ends_before if when else None,
        earliest_end=when.end.begins_at if when else None,
        ends_before=when.end.ends_before if when else None,
        assumptions=" ".join(entry.assumptions) or None,
        event_class=event.event_class,
        id=event.id,
        start=event.start,
        end=event.end,
    )


def _cell(value: object) -> object:
    """An apostrophe makes a spreadsheet show as text what it would otherwise run."""
    if not isinstance(value, str):
        return value
    text = xml_safe(value)
    return f"'{text}" if _FORMULA.match(text) else text
