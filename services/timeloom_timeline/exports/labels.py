"""An event's `when`, as words to print and a stretch of the calendar to draw."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from timeloom_core.time.moments import DAY, Moment
from timeloom_core.time.stretches import Grain
from timeloom_core.time.values import stretch_of
from timeloom_core.timeml.types import REFERENCE_ID
from timeloom_core.wire.recognize import Bounds, RecognizedTimex
from timeloom_core.wire.timeline import Relative, When
from timeloom_timeline.exports.names import name_moment, name_offset, name_value

Precision = Literal["dated", "approximate", "bounded", "undated"]
Edges = tuple[float | None, float | None]

_HEDGES = {"APPROX": "about", "START": "early", "MID": "mid", "END": "late"}
_GRAINS: dict[float, Grain] = {1: "second", 60: "minute", DAY: "day"}


class DateLabel(NamedTuple):
    """`begin` and `end` are seconds on the local clock; None is an open end."""

    label: str
    precision: Precision
    begin: float | None = None
    end: float | None = None

    @property
    def stretch(self) -> tuple[float, float] | None:
        """Where the event lies on the calendar, if the text says more than its limits."""
        if self.precision == "bounded" or self.begin is None or self.end is None:
            return None
        return self.begin, self.end


UNDATED = DateLabel("undated", "undated")


def date_label(
    when: When | None, evidence: Sequence[RecognizedTimex], reference: str | None
) -> DateLabel:
    if when is None:
        return UNDATED
    names = _Names(evidence, reference)
    first, last = _edges(when.begin)
    end_first, end_last = _edges(when.end)
    ending = None if end_first is None or end_last is None else names.within(end_first, end_last)
    if when.value and first is not None and last is not None:
        hedges = (_HEDGES.get(timex.mod or "") for timex in evidence if timex.value == when.value)
        hedge = next(filter(None, hedges), None)
        on = "on" if hedge in ("early", "late") and last - first == DAY else None
        label = " ".join(filter(None, [hedge, on, _name_of(when.value, evidence)]))
        if end_first is not None and end_first >= last:
            ending = ending or _name_unit(end_first, end_last)
            label, last = (f"{label} – {ending}", end_last) if ending else (f"from {label}", last)
        return DateLabel(label, "approximate" if hedge else "dated", first, last)
    if first is None and ending:
        return DateLabel(f"until {ending}", "bounded", None, end_last)
    if last is not None and end_first is not None and (spanned := names.within(last, end_first)):
        return DateLabel(f"as of {spanned}", "approximate", last, end_first)
    last = end_last if last is None else last
    if first is None and last is None:
        return DateLabel(name_value(when.value), "undated") if when.value else UNDATED
    if when.evidence == [REFERENCE_ID] and None in (first, last):
        # "Before 19 Oct 2023" is true of Caesar's death, but it is no date for it.
        return DateLabel("past, undated" if first is None else "future, undated", "undated")
    return DateLabel(names.limits(first, last), "bounded", first, last)


def relative_label(relative: Relative, origin: str) -> DateLabel:
    """For an event that has no date. `origin` is the words of the event that it counts from."""
    return DateLabel(name_offset(relative.offset, origin), "undated")


def common_offset(whens: Iterable[When | None], reference: str | None = None) -> float | None:
    """The clock that all times are drawn on: that of writing, or else the commonest."""
    written = stretch_of(reference)
    if written and written.low.is_zoned:
        moments = [written.low]
    else:
        moments = [moment for when in whens if when for moment in _zoned_moments(when)]
    offsets = Counter(moment.local - moment.seconds for moment in moments)
    return max(offsets, key=offsets.__getitem__, default=None)


def _zoned_moments(when: When) -> list[Moment]:
    bounds = (iso for edge in (when.begin, when.end) for iso in (edge.begins_at, edge.ends_before))
    return [moment for iso in bounds if iso and (moment := Moment.read(iso)).is_zoned]


def on_clock(date: DateLabel, when: When, utc_offset: float) -> DateLabel:
    """The same label, placed on another zone's clock. Whole days stay where they are."""
    if all(edge is None or edge % DAY == 0 for edge in (date.begin, date.end)):
        return date
    moved: dict[float | None, float] = {
        m.local: m.seconds + utc_offset for m in _zoned_moments(when)
    }
    return date._replace(begin=moved.get(date.begin, date.begin), end=moved.get(date.end, date.end))


def _name_of(value: str, evidence: Sequence[RecognizedTimex]) -> str:
    """Where the text names no year, "winter 2024" could be taken for either of two."""
    year, _, part = value.partition("-")
    if part != "WI" or not year.isdigit() or any(year in timex.text for timex in evidence[:1]):
        return name_value(value)
    return f"{name_value(f'{int(year) - 1:04}-{part}')}–{year[-2:]}"


def _name_unit(first: float, last: float | None) -> str | None:
    """An end that was worked out, if it is known to the day or better."""
    grain = None if last is None else _GRAINS.get(last - first)
    return name_moment(Moment.at(first), grain) if grain else None


def _edges(bounds: Bounds) -> Edges:
    begin, end = bounds.begins_at, bounds.ends_before
    return (Moment.read(begin).local if begin else None, Moment.read(end).local if end else None)


class _Names:
    """Bounds in the terms of the values behind them: "after 1990", not "1 Jan 1991 or later"."""

    def __init__(self, evidence: Sequence[RecognizedTimex], reference: str | None) -> None:
        self._beginning: dict[float, str] = {}
        self._ending: dict[float, str] = {}
        for value in [reference, *(timex.value for timex in evidence)]:
            if value and (found := stretch_of(value)):
                self._beginning[found.low.local] = self._ending[found.high.local] = value

    def within(self, first: float, last: float) -> str | None:
        value = self._beginning.get(first)
        return name_value(value) if value and value == self._ending.get(last) else None

    def limits(self, first: float | None, last: float | None) -> str:
        words = [self._limit(first, "after", "not before"), self._limit(last, "by", "before")]
        return ", ".join(filter(None, words))

    def _limit(self, time: float | None, at_an_end: str, at_a_beginning: str) -> str | None:
        if time is None:
            return None
        if value := self._ending.get(time):
            return f"{at_an_end} {name_value(value)}"
        value = self._beginning.get(time)
        return f"{at_a_beginning} {name_value(value) if value else name_moment(Moment.at(time))}"
