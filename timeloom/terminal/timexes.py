"""Time expressions as a table."""

from collections.abc import Iterator

from timeloom.terminal.table import Cell, footnotes, heading, table
from timeloom_core.wire.recognize import Recognition, RecognizedTimex
from timeloom_core.wording import counted


def timex_lines(title: str, recognition: Recognition) -> Iterator[str]:
    timexes = recognition.timexes
    yield heading(title, counted(len(timexes), "time expression"))
    if not timexes:
        return
    yield ""
    rows = [_row(timex) for timex in timexes]
    yield from table(["Span", "Expression", "Type", "Value", "Pattern"], rows, widths=[40] * 5)
    notes = [f"* {guess}" for timex in timexes for guess in timex.assumptions]
    if any((timex.value or "").startswith("XXXX") for timex in timexes):
        notes.append("X marks what is not known. --reference-time says when the text was written.")
    yield from footnotes(notes)


def _row(timex: RecognizedTimex) -> list[Cell]:
    value = Cell(timex.value, fg="blue", bold=True) if timex.value else Cell("unknown", dim=True)
    return [
        Cell(f"{timex.start}-{timex.end}", dim=True),
        Cell(" ".join(timex.text.split()), fg="yellow"),
        Cell(timex.type),
        value + Cell(f" {timex.mod}" if timex.mod else "") + Cell("*" * bool(timex.assumptions)),
        Cell(" ".join(timex.pattern), dim=True),
    ]
