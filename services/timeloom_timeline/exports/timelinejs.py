"""The JSON that Knight Lab's TimelineJS reads. Its text fields are HTML, so all are escaped."""

from collections.abc import Iterable
from html import escape

from pydantic_core import to_json

from timeloom_core.time.moments import DAY, Moment
from timeloom_core.time.values import stretch_of
from timeloom_core.wording import counted
from timeloom_timeline.exports.entries import Entry, Report

Slide = dict[str, object]

_HEADLINE_LENGTH = 80
_HOUR = 3600


def as_timelinejs(report: Report) -> str:
    slides = [
        _slide(order, entry, entry.date.begin, entry.date.end)
        for order, entry in enumerate(report.entries, 1)
        if entry.date.begin is not None and entry.date.end is not None
    ]
    summary = f"{report.summary}."
    if missing := len(report.entries) - len(slides):
        summary += f" Not shown, for want of a date: {counted(missing, 'event')}."
    warnings = (f"Warning: {warning}" for warning in report.timeline.warnings)
    title = _words(report.title, [summary, *warnings])
    return (
        to_json({"title": title, "events": slides or [_notice(report)]}, indent=2).decode() + "\n"
    )


def _words(headline: str, sentences: Iterable[str]) -> Slide:
    text = {"headline": escape(headline), "text": escape(" ".join(sentences))}
    return {"text": text, "autolink": False}


def _slide(order: int, entry: Entry, begin: float, end: float) -> Slide:
    caveat = f"[{entry.caveat}] " if entry.caveat else ""
    evidence = ", ".join(evidence.quote for evidence in entry.evidence)
    last = _last(entry, end)
    # The viewer drops an end that equals the start in the fields that the start has.
    has_clock = bool(begin % DAY or (last > begin and last % DAY))
    slide: Slide = {
        "unique_id": f"event-{order}",
        "start_date": _date(begin, has_clock=has_clock),
        "display_date": escape(entry.date.label),
        "group": entry.caveat or "asserted",
    }
    if last > begin:
        slide["end_date"] = _date(last, has_clock=has_clock)
    headline = f"{caveat}{entry.clause.shortened(_HEADLINE_LENGTH)}"
    source = [f"(dated by {evidence})"] if evidence else []
    guesses = [f"Assumed: {'; '.join(entry.assumptions)}."] if entry.assumptions else []
    return slide | _words(headline, [f"{caveat}{entry.clause}", *source, *guesses])


def _last(entry: Entry, end: float) -> float:
    """The viewer's ends are inclusive: "to 5 pm" ends at 17:00, and 1945 on 31 December."""
    unit = entry.event.when.end.stretch().length if entry.event.when else DAY
    if unit in (1, 60, _HOUR):
        return end - unit
    return end if end % DAY else end - DAY


def _notice(report: Report) -> Slide:
    """The viewer needs a slide with a date. Year 0, which never was, stands for none."""
    written = stretch_of(report.timeline.reference.value)
    return {
        "unique_id": "no-dates",
        "start_date": _date(written.low.local, has_clock=False) if written else {"year": 0},
        "display_date": "date of writing" if written else "undated",
    } | _words("No dated events", ["Nothing in the text could be placed on the calendar."])


def _date(seconds: float, *, has_clock: bool) -> dict[str, int]:
    moment = Moment.at(seconds)
    clock = moment.clock
    date = {"year": moment.era_year, "month": clock.month, "day": clock.day}
    if has_clock:
        date |= {"hour": clock.hour, "minute": clock.minute, "second": clock.second}
    return date
