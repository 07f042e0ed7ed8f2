"""The JSON that Knight Lab's TimelineJS reads. Its text fields are HTML, so all are escaped."""

from html import escape

from pydantic_core import to_json

from timeloom_core.time.moments import DAY, Moment
from timeloom_core.wording import counted
from timeloom_timeline.exports.entries import Entry, Report

_HEADLINE_LENGTH = 80


def as_timelinejs(report: Report) -> str:
    slides = [
        _slide(order, entry, *entry.date.stretch)
        for order, entry in enumerate(report.entries, 1)
        if entry.date.stretch
    ]
    text = f"{report.summary}."
    if missing := len(report.entries) - len(slides):
        text += f" Not shown, for want of a date: {counted(missing, 'event')}."
    title = {"text": {"headline": escape(report.title), "text": text}, "autolink": False}
    return to_json({"title": title, "events": slides}, indent=2).decode() + "\n"


def _slide(order: int, entry: Entry, begin: float, end: float) -> dict[str, object]:
    caveat = f"[{entry.caveat}] " if entry.caveat else ""
    evidence = ", ".join(evidence.quote for evidence in entry.evidence)
    slide: dict[str, object] = {
        "unique_id": f"event-{order}",
        "start_date": _date(begin),
        "display_date": escape(entry.date.label),
        "group": entry.caveat or "asserted",
        "autolink": False,
        "text": {
            "headline": escape(f"{caveat}{entry.clause.shortened(_HEADLINE_LENGTH)}"),
            "text": escape(f"{caveat}{entry.clause} (dated by {evidence})"),
        },
    }
    if end - begin > DAY:
        slide["end_date"] = _date(end - (DAY if end % DAY == 0 else 0))
    return slide


def _date(seconds: float) -> dict[str, int]:
    moment = Moment.at(seconds)
    clock = moment.clock
    date = {"year": moment.era_year, "month": clock.month, "day": clock.day}
    return date | {"hour": clock.hour, "minute": clock.minute} if seconds % DAY else date
