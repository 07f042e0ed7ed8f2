"""Which of a document's events and dates make rows."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from timeloom_core import deadline
from timeloom_core.time.moments import DAY
from timeloom_core.wire.recognize import Bounds
from timeloom_timeline.chronology.reading.borrowed import is_doubtful
from timeloom_timeline.chronology.reading.candidates import Candidate
from timeloom_timeline.chronology.reading.deadlines import due, is_deadline
from timeloom_timeline.chronology.reading.leads import bare, best_taker, lies_in, meant, nearest
from timeloom_timeline.chronology.reading.passages import Passage, Passages
from timeloom_timeline.chronology.reading.stated import Stated, stated_dates
from timeloom_timeline.chronology.reading.substance import Substance
from timeloom_timeline.drafting.draft import Draft


class Thresholds(NamedTuple):
    """The least worth that makes a row. `benchmarks/facts.py` chooses them."""

    spoken: float = 0.1  # with a date in words such as "tomorrow" or "three days later"
    inferred: float = 0.2  # with a date from elsewhere in the document
    undated: float = 0.5
    in_message: float = 0.4  # for either of those, where the message has a row of its own
    background: float = 0.05  # with only a month, season or year, which may just set the scene


THRESHOLDS = Thresholds()
# For the steps of worth that stand in where a model has no such head.
PLAIN_THRESHOLDS = Thresholds(spoken=0.1, inferred=0.3, undated=0.4, in_message=0.4, background=0)


class Chooser:
    """One row for each date that a passage states, or else one for its best event, if any."""

    def __init__(self, draft: Draft, passages: Passages, thresholds: Thresholds) -> None:
        self._draft = draft
        self._passages = passages
        self._least = thresholds
        self._substance = Substance(draft)
        self._entries = {s.dated_by: s for s in draft.segments if s.kind == "entry"}
        self._within: dict[Passage, list[Candidate]] = defaultdict(list)

    def chosen(self, events: Sequence[Candidate]) -> list[Candidate]:
        """The events, marked, and with them the dates that none of them took."""
        for event in sorted(events, key=lambda event: event.span):
            self._within[self._passages.at(event.word)].append(event)
        dates: dict[Passage, list[Stated]] = defaultdict(list)
        headings = []
        for date in stated_dates(self._draft):
            deadline.check()
            passage = self._passages.at(date.first)
            if self._substance.ties(passage, date):
                dates[passage].append(date)
            elif date.timex.id in self._entries:
                headings.append((self._entries[date.timex.id], date))
        for passage in sorted(self._within.keys() | dates.keys()):
            deadline.check()
            if not self._substance.is_apparatus(passage):
                self._choose(passage, dates[passage])
        passages = list(self._passages)
        for entry, date in reversed(headings):
            deadline.check()
            end = bisect_left(self._draft.tokens.starts, entry.end)
            first, last = (bisect_left(passages, (word,)) for word in (date.last + 1, end))
            self._choose_under(date, passages[first:last])
        for own in self._within.values():
            _fold(own)
        return [each for own in self._within.values() for each in own]

    def _choose(self, passage: Passage, dates: Sequence[Stated]) -> None:
        own = self._within[passage]
        events = list(own)
        rows: list[Candidate] = []
        has_dateline = any(map(self._substance.is_dateline, dates))
        # The surest and finest first, since a vaguer date may only repeat one of them.
        for date in sorted(dates, key=lambda d: (not d.is_on_calendar, d.stretch.length)):
            is_dateline_again = has_dateline and date.stretch == date.today
            if (rows and is_dateline_again) or self._is_background(passage, date, events):
                continue
            row = self._row_for(passage, date, events, is_first=not rows)
            if row and not any(_repeats(row, other) for other in rows):
                for day in [other for other in rows if _is_day_of(other, row)]:
                    day.is_key = False
                    rows.remove(day)
                row.is_key = True
                rows.append(row)
        own += [row for row in rows if row.event is None]
        if not rows and events and self._substance.is_sentence(passage):
            self._choose_best(passage, events)

    def _choose_best(self, passage: Passage, events: Sequence[Candidate]) -> None:
        best = max(events, key=lambda event: self._margin(passage, event))
        if self._margin(passage, best) < 0 or self._substance.is_chatter(passage):
            return
        row = meant(self._draft, best, events)
        row.is_key = True
        if self._is_doubtful(passage, row):
            row.when, row.label = None, ""

    def _is_doubtful(self, passage: Passage, event: Candidate) -> bool:
        evidence = event.when.evidence if event.when else ()
        is_under_heading = not self._entries.keys().isdisjoint(evidence)
        return not is_under_heading and is_doubtful(self._draft, passage, event)

    def _is_background(self, passage: Passage, date: Stated, events: Sequence[Candidate]) -> bool:
        """Whether a month or a year only sets the scene for what nobody would list."""
        if not (date.is_broad and events) or date.stands_alone:
            return False
        if is_deadline(self._draft, passage, date, nearest(date, events)):
            return False
        if not date.is_on_calendar and self._substance.is_chatter(passage):
            return True
        is_bracketed = self._draft.tokens.words[date.first - 1] == "("
        if is_bracketed or not date.is_bare:
            return False
        return max(event.worth for event in events) < self._least.background

    def _margin(self, passage: Passage, event: Candidate) -> float:
        if event.label and not event.when:
            return event.worth - self._least.spoken
        voice = self._draft.outline.voice(event.span[0])
        is_own_day = voice and event.when and voice.dated_by in event.when.evidence
        if voice and (voice.kind == "message" or (voice.kind == "letter" and is_own_day)):
            return event.worth - self._least.in_message
        is_dated = event.value and not self._is_doubtful(passage, event)
        return event.worth - (self._least.inferred if is_dated else self._least.undated)

    def _row_for(
        self, passage: Passage, date: Stated, events: Sequence[Candidate], *, is_first: bool
    ) -> Candidate | None:
        if date.stands_alone:
            return bare(self._draft, date, None)
        lead = best_taker(self._draft, date, [event for event in events if not event.is_key])
        subject = lead or nearest(date, events)
        # The nearest event may stand for the date, unless it has a row or a date of its own.
        spare = lead or (subject if subject and not (subject.is_key or subject.value) else None)
        if is_deadline(self._draft, passage, date, subject):
            row = spare or bare(self._draft, date, None)
            row.kind, row.factuality = "deadline", "planned"
            row.when, row.label = due(date)
            return row
        # "Today" fills many an idle sentence, but another day is named for a reason.
        is_another_day = date.is_a_day and (date.is_ahead or date.is_behind)
        has_happened = "VBD" in self._draft.tokens.tags[slice(*passage)]
        if date.is_on_calendar or (is_another_day and (lead or (is_first and has_happened))):
            return lead or bare(self._draft, date, subject)
        is_today = date.is_a_day and not is_another_day and date.today is not None
        least = self._least.inferred if is_today else self._least.spoken
        if max((event.worth for event in events), default=0) < least:
            return None
        if is_today and not is_first and lead and lead.worth < self._least.in_message:
            return None
        if not is_first and date.is_broad and lead and lead.worth < self._least.undated:
            return None  # "a year earlier" is there for comparison
        if lead or not is_first or subject is None:
            return lead
        if date.when:
            is_sure = date.is_a_day or subject.worth >= self._least.inferred
            return bare(self._draft, date, subject) if is_sure else None
        if spare and date.timex.offset and not spare.label:
            # Only the event that the offset placed can be put in order by it.
            placed = [each for each in events if each.label and not each.when]
            spare = nearest(date, placed) or spare
        if spare:
            spare.when, spare.label = None, (not spare.when and spare.label) or date.label
        return spare

    def _choose_under(self, date: Stated, under: Sequence[Passage]) -> None:
        """A date that stands alone, as a heading, dates what is written under it."""
        dated = [e for passage in under for e in self._within.get(passage, ()) if lies_in(e, date)]
        if not under or any(each.is_key for each in dated):
            return
        if (row := max(dated, key=lambda each: each.worth, default=None)) is None:
            row = bare(self._draft, date, None)
            row.word, row.span = under[0].first, self._passages.span(under[0])
            for other in self._within[under[0]]:
                other.is_key &= other.when is not None
            self._within[under[0]].append(row)
        row.is_key = True


def _repeats(row: Candidate, other: Candidate) -> bool:
    """Whether another row of its passage already shows its date."""
    if row.label == other.label or (
        row.kind == other.kind and _bounds(row) == _bounds(other) != ()
    ):
        return True
    if row.event:
        return _is_day_of(row, other)
    return _holds(row, other)


def _is_day_of(row: Candidate, other: Candidate) -> bool:
    """As "on Monday" is of "at noon" in its sentence."""
    is_short = row.when is not None and row.when.begin.stretch().length <= DAY
    return is_short and row.kind == other.kind and _holds(row, other)


def _holds(row: Candidate, other: Candidate) -> bool:
    if row.when is None or other.when is None:
        return False
    mine, theirs = row.when.begin.stretch(), other.when.begin.stretch()
    return row.value is not None and mine.is_closed and theirs.is_closed and mine.holds(theirs)


def _bounds(row: Candidate) -> tuple[Bounds, ...]:
    return (row.when.begin, row.when.end) if row.when and row.when.begin != Bounds() else ()


def _fold(own: Sequence[Candidate]) -> None:
    """Each other event of a passage goes to the row with its date, or else to the nearest."""
    rows = [each for each in own if each.is_key]
    for each in own:
        if rows and not each.is_key:
            each.part_of = min(rows, key=lambda r: (r.value != each.value, abs(r.word - each.word)))
