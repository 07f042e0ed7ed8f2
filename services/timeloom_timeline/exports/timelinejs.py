"""The JSON that Knight Lab's TimelineJS reads. Its text fields are HTML, so all are escaped."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

from pydantic_core import to_json

from timeloom_core.time.moments import DAY, Moment
from timeloom_core.time.values import stretch_of
from timeloom_core.wire.timeline import When
from timeloom_core.wording import counted
from timeloom_timeline.exports.entries import Entry, Report
from timeloom_timeline.exports.labels import DateLabel

HEADLINE_LENGTH = 80
_HOUR = 3600


class Slide(NamedTuple):
    id: str
    when: When | None
    date: DateLabel
    group: str
    headline: str
    sentences: Sequence[str]


def as_timelinejs(report: Report) -> str:
    return write_slides(
        [_slide(order, entry) for order, entry in enumerate(report.entries, 1)],
        report.title,
        [f"{report.summary}.", *(f"Warning: {w}" for w in report.timeline.warnings)],
        noun="event",
        reference=report.timeline.reference.value,
    )


def write_slides(
    slides: Sequence[Slide],
    title: str,
    notices: Sequence[str],
    *,
    noun: str,
    reference: str | None = None,
) -> str:
    """Slides with no place on the calendar are left out, and counted after the first notice."""
    placed = [
        _placed(slide, slide.date.begin, slide.date.end)
        for slide in slides
        if slide.date.begin is not None and slide.date.end is not None
    ]
    missing = len(slides) - len(placed)
    absent = [f"Not shown, for want of a date: {counted(missing, noun)}."] if missing else []
    opening = _words(title, [*notices[:1], *absent, *notices[1:]])
    show = {"title": opening, "events": placed or [_placeholder(noun, reference)]}
    return to_json(show, indent=2).decode() + "\n"


def _slide(order: int, entry: Entry) -> Slide:
    caveat = f"[{entry.caveat}] " if entry.caveat else ""
    evidence = ", ".join(evidence.quote for evidence in entry.evidence)
    source = [f"(dated by {evidence})"] if evidence else []
    guesses = [f"Assumed: {'; '.join(entry.assumptions)}."] if entry.assumptions else []
    return Slide(
        f"event-{order}",
        entry.event.when,
        entry.date,
        group=entry.caveat or "asserted",
        headline=f"{caveat}{entry.clause.shortened(HEADLINE_LENGTH)}",
        sentences=[f"{caveat}{entry.clause}", *source, *guesses],
    )


def _words(headline: str, sentences: Iterable[str]) -> dict[str, object]:
    text = {"headline": escape(headline), "text": escape(" ".join(sentences))}
    return {"text": text, "autolink": False}


def _placed(slide: Slide, begin: float, end: float) -> dict[str, object]:
    last = _last(slide.when, end)
    # The viewer drops an end that equals the start in the fields that the start has.
    has_clock = bool(begin % DAY or (last > begin and last % DAY))
    fields: dict[str, object] = {
        "unique_id": slide.id,
        "start_date": _date(begin, has_clock=has_clock),
        "display_date": escape(slide.date.label),
        "group": slide.group,
    }
    if last > begin:
        fields["end_date"] = _date(last, has_clock=has_clock)
    return fields | _words(slide.headline, slide.sentences)


def _last(when: When | None, end: float) -> float:
    """The viewer's ends are inclusive: "to 5 pm" ends at 17:00, and 1945 on 31 December."""
    unit = when.end.stretch().length if when else DAY
    if unit in (1, 60, _HOUR):
        return end - unit
    return end if end % DAY else end - DAY


def _placeholder(noun: str, reference: str | None) -> dict[str, object]:
    """The viewer needs a slide with a date. Year 0, which never was, stands for none."""
    written = stretch_of(reference)
    return {
        "unique_id": "no-dates",
        "start_date": _date(written.low.local, has_clock=False) if written else {"year": 0},
        "display_date": "date of writing" if written else "undated",
    } | _words(f"No dated {noun}s", ["Nothing in the text could be placed on the calendar."])


def _date(seconds: float, *, has_clock: bool) -> dict[str, int]:
    moment = Moment.at(seconds)
    clock = moment.clock
    date = {"year": moment.era_year, "month": clock.month, "day": clock.day}
    if has_clock:
        date |= {"hour": clock.hour, "minute": clock.minute, "second": clock.second}
    return date
