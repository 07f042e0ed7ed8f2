"""Time expressions as a table."""

from collections.abc import Iterator

from timeloom.terminal.table import Cell, footnotes, heading, table
from timeloom_core.wire.recognize import Offset, Recognition, RecognizedTimex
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
    notes += [_counted(timex, timex.offset) for timex in timexes if timex.offset]
    if any((timex.value or "").startswith("XXXX") for timex in timexes):
        notes.append("X marks what is not known. --reference-time says when the text was written.")
    yield from footnotes(notes)


def _counted(timex: RecognizedTimex, offset: Offset) -> str:
    """11-26: within P3D of business days after "Closing": from 2024-07-02, before 2024-07-09."""
    words = [offset.limit.replace("_", " "), offset.amount]
    words += ["of business days"] * offset.business_days + [offset.direction]
    words.append(f'"{" ".join(offset.origin.text.split())}"' if offset.origin else "something")
    ends = offset.bounds and {"from": offset.bounds.begins_at, "before": offset.bounds.ends_before}
    dates = [f"{side} {at.replace('T00:00:00', '')}" for side, at in (ends or {}).items() if at]
    return f"{timex.start}-{timex.end}: {' '.join(words)}: {', '.join(dates) or 'undated'}."


def _row(timex: RecognizedTimex) -> list[Cell]:
    value = Cell(timex.value, fg="blue", bold=True) if timex.value else Cell("unknown", dim=True)
    return [
        Cell(f"{timex.start}-{timex.end}", dim=True),
        Cell(" ".join(timex.text.split()), fg="yellow"),
        Cell(timex.type),
        value + Cell(f" {timex.mod}" if timex.mod else "") + Cell("*" * bool(timex.assumptions)),
        Cell(" ".join(timex.pattern), dim=True),
    ]
