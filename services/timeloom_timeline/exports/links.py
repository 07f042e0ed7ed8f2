"""The TLINKs of an export. A reply gives dates and second mentions as fields, TimeML as links."""

from collections.abc import Iterator
from itertools import count

from timeloom_core import deadline
from timeloom_core.time.moments import Moment
from timeloom_core.time.stretches import Stretch
from timeloom_core.time.values import stretch_of, write
from timeloom_core.timeml.types import REFERENCE_ID, Relation, TLink
from timeloom_core.wire.timeline import Timeline, TimelineEvent, When
from timeloom_timeline.exports.names import grain_of

_APART = ("BEFORE", "AFTER", "IBEFORE", "IAFTER", "VAGUE")


class ExportedLinks:
    """`implied` holds the dates that were worked out, and so have no expression to link to."""

    def __init__(self, timeline: Timeline) -> None:
        self._timexes = {timex.id: timex for timex in timeline.timexes}
        self._reference = timeline.reference.value
        self._day = stretch_of(self._reference and self._reference.partition("T")[0])
        taken = {entity.id for entity in (*timeline.events, *timeline.timexes)}
        self._free_ids = (name for number in count(1) if (name := f"t{number}") not in taken)
        self._implied_ids: dict[str, str] = {}

        same = {frozenset((e.id, e.same_as)): e for e in timeline.events if e.same_as in taken}
        # Two mentions of one event cannot also be apart, unless the caller says so.
        self.tlinks = [
            TLink(source=link.source, target=link.target, relation=link.relation)
            for link in timeline.tlinks
            if link.origin == "given"
            or link.relation in ("SIMULTANEOUS", "IDENTITY")
            or frozenset((link.source, link.target)) not in same
        ]
        self._relations = {frozenset((t.source, t.target)): t.relation for t in self.tlinks}
        for pair, event in same.items():
            if event.same_as and self._relations.get(pair) != "IDENTITY":
                self._add(event, "IDENTITY", event.same_as)
        for event in timeline.events:
            deadline.check()
            if event.when:
                self._date(event, event.when)

    @property
    def implied(self) -> dict[str, str]:
        return {name: value for value, name in self._implied_ids.items()}

    def _date(self, event: TimelineEvent, when: When) -> None:
        is_said = False
        for name in when.evidence:
            if name != REFERENCE_ID and name not in self._timexes:
                continue
            value, stretch = self._time(name)
            relation = self._relations.get(frozenset((event.id, name)))
            if relation is None and (found := _relation(when, value, stretch)):
                relation = self._add(event, found, name)
            # The writing is one moment of its day, and a state that holds then spans it.
            if relation is None and name == REFERENCE_ID and _holds_in(when, self._day):
                relation = self._add(event, "INCLUDES", name)
            if relation:
                is_said |= not when.value or (value == when.value and relation not in _APART)
        if is_said:
            return
        # Being after 1 March does not say that "three days later" is 4 March.
        for found, value in _implied(when):
            if value not in self._implied_ids:
                self._implied_ids[value] = next(self._free_ids)
            self._add(event, found, self._implied_ids[value])

    def _time(self, name: str) -> tuple[str | None, Stretch | None]:
        if name == REFERENCE_ID:
            return self._reference, stretch_of(self._reference)
        timex = self._timexes[name]
        return timex.value, timex.bounds.stretch() if timex.bounds else stretch_of(timex.value)

    def _add(self, event: TimelineEvent, relation: Relation, target: str) -> Relation:
        self.tlinks.append(TLink(source=event.id, target=target, relation=relation))
        self._relations[frozenset((event.id, target))] = relation
        return relation


def _relation(when: When, value: str | None, time: Stretch | None) -> Relation | None:
    """What the event's bounds prove of it and a time. None if several relations could hold."""
    if time is None or not time.is_closed:
        return "IS_INCLUDED" if value and value == when.value else None
    begin, end = when.begin.stretch(), when.end.stretch()
    begins_within, ends_within = (
        _by(time.low, edge.low) and _by(edge.high, time.high) for edge in (begin, end)
    )
    if begins_within:
        return "IS_INCLUDED" if ends_within else "BEGUN_BY"
    if ends_within:
        return "ENDED_BY"
    if _by(end.high, time.low):
        return "BEFORE"
    if _by(time.high, begin.low):
        return "AFTER"
    return "INCLUDES" if _by(begin.high, time.low) and _by(time.high, end.low) else None


def _holds_in(when: When, time: Stretch | None) -> bool:
    """Whether the event is under way at some moment of a time."""
    if time is None or not time.is_closed:
        return False
    return _by(when.begin.stretch().high, time.high) and _by(time.low, when.end.stretch().low)


def _by(one: Moment, other: Moment) -> bool:
    """Whether one is no later than the other. A time in no zone is on the other's clock."""
    if one.is_zoned and other.is_zoned:
        return one.seconds <= other.seconds
    return one.local <= other.local


def _implied(when: When) -> Iterator[tuple[Relation, str]]:
    """The event's own value, or else the times just outside its limits."""
    if when.value and (relation := _relation(when, when.value, stretch_of(when.value))):
        yield relation, when.value
        return
    begin, end = when.begin.stretch(), when.end.stretch()
    if value := _beside(begin.low, -1):
        yield "AFTER", value
    if value := _beside(end.high, 0):
        yield "BEFORE", value


def _beside(limit: Moment, seconds: int) -> str | None:
    """The largest unit of the calendar that ends (-1) or begins (0) at a limit."""
    if limit.iso is None:
        return None
    moment = Moment.at(limit.local + seconds)
    return write(moment.clock, grain_of(limit), moment.cycles)
