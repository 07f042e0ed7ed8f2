"""A chronology's deadlines, as an iCalendar file."""

from datetime import UTC, date, datetime

from icalendar import Calendar, Event, Journal

from timeloom_core.time.moments import DAY, Moment
from timeloom_core.time.values import stretch_of
from timeloom_core.timeml.writer import xml_safe
from timeloom_core.wording import counted
from timeloom_timeline.exports.entries import opening
from timeloom_timeline.handover.table import Line, Table

# Every entry must say when it was made. The clock would make each run's file differ.
_MADE = datetime(2000, 1, 1, tzinfo=UTC)
_SUMMARY_LENGTH = 120
_UNPLACED = "Not in the calendar, for want of a date:"


def as_ics(table: Table) -> str:
    dues = _dues(table)
    dated = [(line, due) for line, due in dues if due]
    unplaced = [
        f"{_UNPLACED} ({line.date.label}) {' '.join(line.sentences)}"
        for line, due in dues
        if not due
    ]
    about = "\n".join([f"{contents(table)}.", *unplaced, *table.notices])
    # Few programs show a calendar's own description, so each entry tells what may be missing.
    shortfalls = list(filter(None, [table.filtering, omission(table)]))
    if table.warnings:
        shortfalls.append(
            f"The calendar's description has {counted(len(table.warnings), 'warning')}."
        )
    calendar = Calendar()
    calendar.add("prodid", "-//Timeloom//Chronology//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", "Deadlines")
    calendar.add("description", xml_safe(about))
    for line, due in dated:
        calendar.add_component(_event(line, due, shortfalls))
    if not dated:  # a calendar must hold something
        note = Journal()
        note.add("uid", "none@timeloom")
        note.add("dtstamp", _MADE)
        note.add("summary", "No dated deadlines")
        calendar.add_component(note)
    return str(calendar.to_ical().decode())


def contents(table: Table) -> str:
    return counted(sum(due is not None for _, due in _dues(table)), "deadline")


def omission(table: Table) -> str | None:
    """A sentence on the deadlines that no calendar can show, if there are any."""
    count = sum(due is None for _, due in _dues(table))
    return f"{_UNPLACED} {counted(count, 'deadline')}." if count else None


def _dues(table: Table) -> list[tuple[Line, date | None]]:
    return [(line, _due(line)) for line in table if line.fact.kind == "deadline"]


def _due(line: Line) -> date | None:
    """Its time if it has one, or else its last day."""
    stated = stretch_of(line.fact.when.value) if line.fact.when else None
    last = Moment.at(stated.high.local - 1) if stated else line.days[1]
    if last is None or last.cycles:
        return None
    if stated is None or stated.length >= DAY:
        return last.clock.date()
    if stated.grain == "daypart":
        return stated.low.clock.date()
    clock = stated.low.clock
    return clock.replace(tzinfo=stated.low.zone).astimezone(UTC) if stated.low.is_zoned else clock


def _event(line: Line, due: date, shortfalls: list[str]) -> Event:
    description = [f"Due: {line.date.label}.", *line.sentences, *shortfalls]
    properties = {
        # Two matters can share a contract's words, and one must not replace the other's entries.
        "uid": xml_safe(f"{line.fact.id}-{due:%Y%m%d}@timeloom"),
        "dtstamp": _MADE,
        "dtstart": due,
        "summary": xml_safe(opening(line.marked_text, _SUMMARY_LENGTH)),
        "description": xml_safe("\n".join(description)),
        "transp": "TRANSPARENT",
    }
    event = Event()
    for name, value in properties.items():
        event.add(name, value)
    return event
