"""A chronology as an Excel workbook: its facts, their citations, and its notices."""

import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from xlsxwriter import Workbook

from timeloom_core.errors import OverLimit
from timeloom_core.time.moments import Moment
from timeloom_core.time.values import stretch_of
from timeloom_core.timeml.writer import xml_safe
from timeloom_core.wording import counted
from timeloom_timeline.exports.entries import opening
from timeloom_timeline.exports.names import name_moment, name_value
from timeloom_timeline.handover.signatures import repacked
from timeloom_timeline.handover.table import TITLE, Line, Table

# Excel has no dates before 1900, and is a day out until March of that year.
_FIRST_DATE = Moment.of(datetime(1900, 3, 1))
_LONGEST_CELL = 32_767 // 2  # Excel counts UTF-16 units, of which a character may take two
_MOST_ROWS = 1_048_575
_MOST_REFERENCES = 10
_LINE_HEIGHT, _TALLEST_ROW = 15, 409  # points
_DAY = "d mmm yyyy"
_PATTERNS = {
    "day": _DAY, "hour": f"{_DAY}, hh:mm", "minute": f"{_DAY}, hh:mm", "second": f"{_DAY}, hh:mm:ss"
}  # fmt: skip

# Headings, with their widths in characters.
_FACTS = {
    "No.": 6, "Date": 25, "What happened": 60, "Who": 22, "Marks": 12, "Sources": 36,
    "Remarks": 36, "First day": 13, "Last day": 13, "Confidence": 13,
}  # fmt: skip
_CITATIONS = {
    "Fact": 7, "Document": 30, "Page": 7, "Author": 20, "Words": 80, "Date given": 25, "Told as": 11
}  # fmt: skip


class _Date(NamedTuple):
    clock: datetime
    pattern: str


Cell: TypeAlias = str | float | _Date | None


def as_xlsx(table: Table) -> bytes:
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        # The clock would make each run's file differ.
        book.set_properties({"title": TITLE, "created": datetime(2000, 1, 1)})
        sheets = _Sheets(book)
        name = f"{TITLE} (filtered)" if table.filtering else TITLE
        sheets.add(name, _FACTS, map(_fact, table))
        sheets.add("Citations", _CITATIONS, (row for line in table for row in _citations(line)))
        name = counted(len(table.warnings), "warning") if table.warnings else "About"
        notices = [table.summary, *table.notices]
        sheets.add(name, {"About this chronology": 120}, ([notice] for notice in notices))
    return repacked(file)


class _Sheets:
    def __init__(self, book: Any) -> None:
        self._book = book
        cell = {"valign": "top", "align": "left", "text_wrap": True}
        cell |= {"bottom": 1, "bottom_color": "#DFE3EA"}
        self._heading = book.add_format(cell | {"bold": True, "bg_color": "#E3ECFF"})
        # With this prefix, text stays text even when someone edits its cell.
        self._text = book.add_format(cell | {"quote_prefix": True})
        self._number = cache(lambda pattern: book.add_format(cell | {"num_format": pattern}))

    def add(self, name: str, widths: Mapping[str, int], rows: Iterable[Sequence[Cell]]) -> None:
        sheet = self._book.add_worksheet(name)
        for column, (heading, width) in enumerate(widths.items()):
            sheet.set_column(column, column, width)
            sheet.write_string(0, column, heading, self._heading)
        row = 0
        for row, cells in enumerate(rows, 1):
            if row > _MOST_ROWS:
                raise OverLimit(f"Excel holds {_MOST_ROWS:,} rows at most. Filter, or use CSV.")
            for column, cell in enumerate(cells):
                self._write(sheet, row, column, cell)
            # Not every program fits a row to its wrapped text.
            lines = max(map(_lines, cells, widths.values()))
            sheet.set_row(row, min(lines * _LINE_HEIGHT + 3, _TALLEST_ROW))
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, row, len(widths) - 1)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        sheet.set_margins(left=0.4, right=0.4)
        sheet.repeat_rows(0)
        sheet.set_footer("&L&A&RPage &P of &N")

    def _write(self, sheet: Any, row: int, column: int, cell: Cell) -> None:
        if isinstance(cell, _Date):
            sheet.write_datetime(row, column, cell.clock, self._number(cell.pattern))
        elif isinstance(cell, int | float):
            pattern = "0" if isinstance(cell, int) else "0%"
            sheet.write_number(row, column, cell, self._number(pattern))
        elif cell:
            text = xml_safe(opening(cell, _LONGEST_CELL))
            # XlsxWriter takes what lies between <r> and </r> for its own markup.
            sheet.write_string(row, column, text + " " * text.endswith("</r>"), self._text)
        else:
            sheet.write_blank(row, column, None, self._text)


def _lines(cell: Cell, width: int) -> int:
    """An estimate that errs on the tall side."""
    parts = cell.split("\n") if isinstance(cell, str) else [""]
    return sum(1 + int(len(part) / (0.9 * width)) for part in parts)


def _fact(line: Line) -> list[Cell]:
    fact, references = line.fact, line.references
    if rest := references[_MOST_REFERENCES:]:
        references[_MOST_REFERENCES:] = [f"and {len(rest):,} more, under Citations"]
    return [
        line.number,
        _date(fact.when.value if fact.when else None, line.date.label),
        fact.text,
        "; ".join(fact.who),
        ", ".join(line.marks),
        "\n".join(references),
        "\n".join(f"{heading}: {words}" for heading, words in line.remarks),
        *map(_day, line.days),
        fact.when.confidence if fact.when else None,
    ]


def _citations(line: Line) -> Iterator[list[Cell]]:
    for cited in line.fact.citations:
        date = cited.value and _date(cited.value, name_value(cited.value))
        place = cited.document, cited.page, cited.author
        yield [line.number, *place, cited.text, date, cited.factuality]


def _date(value: str | None, label: str) -> Cell:
    """A date only if it is one day or time: a month, a range or "about" stays in words."""
    stated = stretch_of(value)
    if not value or not stated or stated.grain not in _PATTERNS or not _is_held(stated.low):
        return label
    if label.removeprefix("by ") != name_value(value):
        return label
    by = '"by "' if label.startswith("by ") else ""
    zone = f'" {stated.low.zone}"' if stated.low.zone else ""
    return _Date(stated.low.clock, by + _PATTERNS[stated.grain] + zone)


def _day(moment: Moment | None) -> Cell:
    if moment is None or not _is_held(moment):
        return name_moment(moment, "day") if moment else None
    return _Date(moment.clock.replace(hour=0, minute=0, second=0, microsecond=0), _DAY)


def _is_held(moment: Moment) -> bool:
    return moment.local >= _FIRST_DATE.local and not moment.cycles
