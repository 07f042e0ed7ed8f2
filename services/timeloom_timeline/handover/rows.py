"""One flat row a fact, for data frames and CSV."""

from typing import TypedDict

from timeloom_core.time.moments import Moment
from timeloom_timeline.exports.rows import write_csv
from timeloom_timeline.handover.table import Line, Table


class FactRow(TypedDict):
    order: int
    date: str | None
    text: str
    who: str | None
    marks: str | None
    sources: str
    conflicts: str | None
    corrected: str | None
    note: str | None
    tags: str | None
    value: str | None
    first_day: str | None
    last_day: str | None
    confidence: float | None
    assumptions: str | None
    kind: str
    factuality: str
    id: str


def fact_rows(table: Table) -> list[FactRow]:
    return list(map(_row, table))


def as_csv(table: Table) -> str:
    """CSV has no place but a row for notices, so the first has them in a last column."""
    columns = FactRow.__annotations__
    rows: list[list[object]] = [[*_row(line).values(), None] for line in table]
    if table.notices or table.chronology.hidden:
        rows = rows or [[None] * (len(columns) + 1)]
        rows[0][-1] = " ".join([table.summary, *table.notices])
    return write_csv([*columns, "notices"], rows)


def _iso_day(moment: Moment | None) -> str | None:
    return moment.iso.partition("T")[0] if moment and moment.iso else None


def _row(line: Line) -> FactRow:
    fact, (first, last) = line.fact, line.days
    return FactRow(
        order=line.number,
        date=fact.label or None,
        text=fact.text,
        who="; ".join(fact.who) or None,
        marks="; ".join(line.marks) or None,
        sources="; ".join(line.references),
        conflicts=" ".join(conflict.detail for conflict in fact.conflicts) or None,
        corrected=line.changes or None,
        note=fact.note,
        tags="; ".join(fact.tags) or None,
        value=fact.when.value if fact.when else None,
        first_day=_iso_day(first),
        last_day=_iso_day(last),
        confidence=fact.when.confidence if fact.when else None,
        assumptions=" ".join(line.assumptions) or None,
        kind=fact.kind,
        factuality=fact.factuality,
        id=fact.id,
    )
