"""The rows that a document could have: one for each date of a passage, or for its best event."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from timeloom_core import deadline
from timeloom_core.time.moments import DAY
from timeloom_core.wire.recognize import Bounds
from timeloom_timeline.chronology.reading.candidates import Candidate
from timeloom_timeline.chronology.reading.deadlines import due, is_deadline, rescheduled
from timeloom_timeline.chronology.reading.documents import is_mail
from timeloom_timeline.chronology.reading.leads import bare, best_taker, meant, nearest
from timeloom_timeline.chronology.reading.passages import Passage, Passages
from timeloom_timeline.chronology.reading.stated import Stated, stated_dates
from timeloom_timeline.chronology.reading.substance import Substance
from timeloom_timeline.drafting.draft import Draft

_MONTH = 28 * DAY


class Proposal(NamedTuple):
    row: Candidate  # as it would be shown
    passage: Passage
    date: Stated | None  # that it is proposed for

    @property
    def is_of_a_life(self) -> bool:
        return self.date is not None and self.date.stands_alone


class Proposals:
    def __init__(self, draft: Draft, passages: Passages, events: Sequence[Candidate]) -> None:
        self._draft = draft
        self._substance = Substance(draft)
        self._is_mail = is_mail(draft)
        self.events: dict[Passage, list[Candidate]] = defaultdict(list)
        for event in sorted(events, key=lambda event: event.span):
            self.events[passages.at(event.word)].append(event)
        firsts = (
            bisect_left(draft.tokens.starts, s.start) for s in draft.segments if s.kind == "heading"
        )
        self.headings = set(map(passages.at, firsts))
        self.dates = [
            date
            for date in stated_dates(draft)
            if not self._substance.is_clocked(passages.at(date.first), date)
        ]
        tied: dict[Passage, list[Stated]] = defaultdict(list)
        for date in self.dates:
            deadline.check()
            if self._substance.ties(passage := passages.at(date.first), date):
                tied[passage].append(date)
        of_years = (p for p, own in tied.items() if all(map(_names_years, own)))
        self.headings |= {p for p in of_years if self._substance.is_heading(p, passages.at(p.end))}
        self.rows: list[Proposal] = []  # by passage, in text order
        for passage in sorted(self.events.keys() | tied.keys()):
            deadline.check()
            if not self._substance.is_apparatus(passage):
                dates = self._substance.outside_titles(passage, tied[passage])
                self.rows += self._for_dates(passage, dates) or self._for_best(passage)

    def _for_dates(self, passage: Passage, dates: Sequence[Stated]) -> list[Proposal]:
        found: list[Proposal] = []
        has_dateline = any(map(self._substance.is_dateline, dates))
        # The surest and finest first, since a vaguer date may only repeat one of them.
        for date in sorted(dates, key=lambda d: (not d.is_on_calendar, d.stretch.length)):
            deadline.check()
            if found and has_dateline and date.stretch == date.today:
                continue
            row = self._row_for(passage, date, {each.row.span for each in found})
            if row and not any(_repeats(row, other.row) for other in found):
                found = [other for other in found if not _is_day_of(other.row, row)]
                found.append(Proposal(row, passage, date))
        return found

    def _for_best(self, passage: Passage) -> Iterator[Proposal]:
        events, substance = self.events[passage], self._substance
        if events and substance.is_sentence(passage) and not substance.is_torn(passage):
            best = max(events, key=lambda event: event.worth)
            yield Proposal(meant(self._draft, best, events), passage, None)

    def _row_for(
        self, passage: Passage, date: Stated, taken: set[tuple[int, int]]
    ) -> Candidate | None:
        draft, events = self._draft, self.events[passage]
        if date.stands_alone:
            return bare(draft, date, None)
        if moved := rescheduled(draft, passage, date):
            return moved
        lead = best_taker(draft, date, [event for event in events if event.span not in taken])
        subject = lead or nearest(date, events)
        # The nearest event may stand for the date, unless it has a row or a date of its own.
        is_spare = subject and not (subject.span in taken or subject.value)
        spare = lead or (subject if is_spare else None)
        if is_deadline(draft, passage, date, subject):
            when, label = due(draft, date)
            row = spare or bare(draft, date, None)
            return replace(row, kind="deadline", factuality="planned", when=when, label=label)
        if lead:
            is_own = _says_it_better(draft, date, lead)
            return replace(lead, when=date.when, label=date.label) if is_own else lead
        if self._is_mail and _is_a_label(date):
            return None
        if date.is_on_calendar:
            return bare(draft, date, subject)
        if taken or subject is None:  # "a year earlier" is there for comparison
            return None
        if date.when:
            return bare(draft, date, subject)
        if spare and date.timex.offset and not spare.label:
            # Only the event that the offset placed can be put in order by it.
            spare = nearest(date, [e for e in events if e.label and not e.when]) or spare
        return spare and replace(
            spare, when=None, label=(not spare.when and spare.label) or date.label
        )


def _names_years(date: Stated) -> bool:
    return date.grain in ("year", "decade")


def _is_a_label(date: Stated) -> bool:
    """In mail, a long period that no event took only names a thing: "our summer 1999 prices"."""
    is_limit = date.timex.signal is not None or date.timex.range is not None
    return date.stretch.length >= _MONTH and not (date.is_in_full or date.is_joined or is_limit)


def _says_it_better(draft: Draft, date: Stated, lead: Candidate) -> bool:
    """Whether the words round a date tell more than what was worked out for its event."""
    if date.is_joined or lead.when is None or lead.value is None:
        return date.is_joined or date.timex.offset is None
    if date.when and (date.when.value or "").startswith(f"{lead.value}-"):
        return True
    # Listed dates are no span, unless they adjoin: "during 1904 and 1905".
    begin, end, evidence = lead.when.begin, lead.when.end, lead.when.evidence
    timexes = [draft.timexes.get(draft.rows[name]) for name in evidence]
    are_listed = all(t and t.type == "DATE" and not (t.range or t.signal) for t in timexes)
    return are_listed and len(timexes) > 1 and begin != end and begin.ends_before != end.begins_at


def _repeats(row: Candidate, other: Candidate) -> bool:
    """Whether another row of its passage already shows its date."""
    if row.label == other.label or (
        row.kind == other.kind and _bounds(row) == _bounds(other) != ()
    ):
        return True
    if row.event:
        return _is_day_of(row, other)
    return holds(row, other)


def _is_day_of(row: Candidate, other: Candidate) -> bool:
    """As "on Monday" is of "at noon" in its sentence."""
    is_short = row.when is not None and row.when.begin.stretch().length <= DAY
    return is_short and row.kind == other.kind and holds(row, other)


def holds(row: Candidate, other: Candidate) -> bool:
    if row.when is None or other.when is None:
        return False
    mine, theirs = row.when.begin.stretch(), other.when.begin.stretch()
    return row.value is not None and mine.is_closed and theirs.is_closed and mine.holds(theirs)


def _bounds(row: Candidate) -> tuple[Bounds, ...]:
    return (row.when.begin, row.when.end) if row.when and row.when.begin != Bounds() else ()
