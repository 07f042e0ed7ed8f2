"""A timeline as people read it. Every export, the page and the terminal show these entries."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from timeloom_core import deadline
from timeloom_core.offsets import Offsets, OffsetUnit
from timeloom_core.timeml.types import REFERENCE_ID, Entity
from timeloom_core.wire.timeline import Timeline, TimelineEvent, TimelineTimex
from timeloom_core.wording import counted
from timeloom_timeline.exports.labels import (
    DateLabel,
    common_offset,
    date_label,
    on_clock,
    relative_label,
)
from timeloom_timeline.exports.names import name_value

_SPACES = re.compile(r"\s+")
# One long expression that many events cite must not make an export quadratic.
_LONGEST_QUOTE = 80
_LONGEST_ORIGIN = 30


class Clause(NamedTuple):
    """An event's own word with the words around it, on one line."""

    before: str
    word: str
    after: str

    def __str__(self) -> str:
        return "".join(self)

    def shortened(self, length: int) -> "Clause":
        word = opening(self.word, length)
        room = length - len(word)
        before = opening(self.before[::-1], max(room * 2 // 5, room - len(self.after)))[::-1]
        return Clause(before, word, opening(self.after, room - len(before)))


class Evidence(NamedTuple):
    id: str
    quote: str


class Entry(NamedTuple):
    event: TimelineEvent
    date: DateLabel
    clause: Clause
    evidence: list[Evidence]

    @property
    def caveat(self) -> str | None:
        """The word that must be shown with an event that the text does not state as a fact."""
        if self.event.factuality == "asserted":
            return "negated" if self.event.polarity == "NEG" else None
        return self.event.factuality

    @property
    def assumptions(self) -> list[str]:
        return self.event.when.assumptions if self.event.when else []


@dataclass(frozen=True)
class Report:
    timeline: Timeline
    text: str
    offset_unit: OffsetUnit | None = None

    @cached_property
    def entries(self) -> list[Entry]:
        return list(entries(self.timeline, self.offset_unit))

    @cached_property
    def _offsets(self) -> Offsets:
        return Offsets(self.text, self.offset_unit)

    def span(self, entity: Entity) -> tuple[int, int]:
        """Where an entity lies in the text, in code points."""
        return self._offsets.inward(entity.id, entity.start, entity.end)

    @property
    def title(self) -> str:
        return self.timeline.id or "Timeline"

    @property
    def summary(self) -> str:
        events = counted(len(self.entries), "event")
        dated = sum(entry.date.stretch is not None for entry in self.entries)
        timexes = counted(len(self.timeline.timexes), "time expression")
        reference = self.timeline.reference.value
        written = f"written {name_value(reference)}" if reference else "date of writing unknown"
        return f"{events}, {dated:,} dated · {timexes} · {written}"


def entries(timeline: Timeline, offset_unit: OffsetUnit | None = None) -> Iterator[Entry]:
    timexes = {timex.id: timex for timex in timeline.timexes}
    events = {event.id: event for event in timeline.events}
    utc_offset = common_offset((e.when for e in timeline.events), timeline.reference.value)
    for event in timeline.events:
        deadline.check()
        cited = event.when.evidence if event.when else []
        expressions = [timexes[name] for name in cited if name in timexes]
        evidence = [_quoted(timex) for timex in expressions]
        date = date_label(event.when, expressions, timeline.reference.value)
        if event.when and utc_offset is not None:
            date = on_clock(date, event.when, utc_offset)
        is_unplaced = date.precision == "undated" and not (event.when and event.when.value)
        if is_unplaced and event.relative and (origin := events.get(event.relative.event)):
            date = relative_label(event.relative, _named(origin))
        if REFERENCE_ID in cited and date.precision != "undated":
            evidence.append(Evidence(REFERENCE_ID, "date of writing"))
        yield Entry(event, date, _clause(event, offset_unit), evidence)


def _named(event: TimelineEvent) -> str:
    """A noun can follow "before" as it is, and a verb is quoted."""
    word = _SPACES.sub(" ", opening(event.text, _LONGEST_ORIGIN))
    return word if event.tense == "NONE" else f"“{word}”"


def _quoted(timex: TimelineTimex) -> Evidence:
    return Evidence(timex.id, f"“{_SPACES.sub(' ', opening(timex.text, _LONGEST_QUOTE))}”")


def _clause(event: TimelineEvent, offset_unit: OffsetUnit | None) -> Clause:
    context = event.context
    before, after = "", ""
    if context.text and context.start <= event.start and event.end <= context.end:
        start, end = Offsets(context.text, offset_unit).inward(
            event.id, event.start - context.start, event.end - context.start
        )
        before, after = context.text[:start].lstrip(), context.text[end:].rstrip()
    return Clause(*(_SPACES.sub(" ", part) for part in (before, event.text, after)))


def opening(text: str, length: int) -> str:
    """The whole words that fit in `length` characters, with an ellipsis if any are left out."""
    if len(text) <= length:
        return text
    cut = text[: max(length - 1, 0)]
    return f"{cut.rpartition(' ')[0] if ' ' in cut else cut}…"
