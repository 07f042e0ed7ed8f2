"""Which of the proposed rows a chronology has by default."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, groupby

from timeloom_core import deadline
from timeloom_timeline.chronology.reading.borrowed import is_doubtful
from timeloom_timeline.chronology.reading.candidates import Candidate
from timeloom_timeline.chronology.reading.clauses import clauses, items, name_and_dates
from timeloom_timeline.chronology.reading.cues import cues_of
from timeloom_timeline.chronology.reading.decisions import decisions, precedents
from timeloom_timeline.chronology.reading.echoes import without_echoes
from timeloom_timeline.chronology.reading.leads import bare, lies_in
from timeloom_timeline.chronology.reading.passages import Passage, Passages
from timeloom_timeline.chronology.reading.proposals import Proposal, Proposals
from timeloom_timeline.chronology.reading.repeats import once_for_their_words, without_repeats
from timeloom_timeline.chronology.reading.scorer import RowScorer
from timeloom_timeline.drafting.draft import Draft


def chosen(
    draft: Draft, passages: Passages, events: Sequence[Candidate], scorer: RowScorer
) -> list[Candidate]:
    """The events, with those that make rows marked, and the rows for dates that none took."""
    proposals = Proposals(draft, passages, events)
    margins = list(map(scorer.margin, cues_of(draft, proposals)))
    rows = {
        index: _shown(draft, proposal)
        for index, proposal in enumerate(proposals.rows)
        if margins[index] >= 0 or proposal.is_of_a_life
    }
    for index in precedents(draft, passages, proposals):
        rows.pop(index, None)
    decided = dict(decisions(draft, proposals))
    # Of each kind of decision the last telling stays, since a conclusion is the fullest.
    lasts = {draft.tokens.lemmas[row.word]: n for n, row in decided.items()}.values()
    rows = {n: row for n, row in rows.items() if n not in decided} | {n: decided[n] for n in lasts}
    headed = _fill_entries(draft, passages, proposals, margins, rows)
    within: dict[Passage, list[Candidate]] = defaultdict(list)
    shown = {index: proposals.rows[index]._replace(row=row) for index, row in rows.items()}
    fresh = without_echoes(draft, list(without_repeats(draft, proposals, shown)))
    kept = groupby(fresh, key=lambda each: each.passage)
    cut = (_in_clauses(draft, passage, list(own)) for passage, own in kept)
    for row in chain(*(once_for_their_words(draft, own) for own in cut), headed):
        within[passages.at(row.word)].append(replace(row, is_key=True))
    for passage, own in proposals.events.items():
        deadline.check()
        within[passage] += _folded(own, within[passage])
    return [each for own in within.values() for each in own]


def _shown(draft: Draft, proposal: Proposal) -> Candidate:
    row = proposal.row
    return replace(row, when=None, label="") if is_doubtful(draft, proposal) else row


def _fill_entries(
    draft: Draft,
    passages: Passages,
    proposals: Proposals,
    margins: Sequence[float],
    rows: dict[int, Candidate],
) -> list[Candidate]:
    """A dated heading or line of a log is owed a row. Its best proposal is added to `rows`.

    For want of one, its first passage makes a new row, and those are returned.
    """
    entries = {s.dated_by: s for s in draft.segments if s.kind == "entry"}
    places = [proposal.passage for proposal in proposals.rows]
    made: list[Candidate] = []
    for date in reversed([date for date in proposals.dates if date.timex.id in entries]):
        deadline.check()
        heading = passages.at(date.first)
        end = bisect_left(draft.tokens.starts, entries[date.timex.id].end)
        inside = range(bisect_left(places, heading), bisect_left(places, (end,)))
        dated = [n for n in inside if lies_in(rows.get(n) or proposals.rows[n].row, date)]
        if any(n in rows for n in dated) or (made and made[-1].word < end):
            continue
        if dated:
            best = max(dated, key=margins.__getitem__)
            rows[best] = proposals.rows[best].row
        elif heading.end < end:
            first = passages.at(heading.end)
            made.append(
                replace(bare(draft, date, None), word=first.first, span=passages.span(first))
            )
            for n in inside:
                if places[n] == first and n in rows and rows[n].when is None:
                    del rows[n]
    return made


def _in_clauses(draft: Draft, passage: Passage, own: Sequence[Proposal]) -> list[Proposal]:
    cores = {
        row: Passage(min(row.word, date.first), max(row.word, date.last) + 1)
        for row, _, date in own
        if date and not date.stands_alone
    }
    quoted = dict(zip(cores, clauses(draft.tokens, passage, list(cores.values())), strict=True))
    dates = {row: Passage(date.first, date.last + 1) for row, _, date in own if date}
    quoted |= zip(dates, items(draft.tokens, passage, list(dates.values())), strict=False)
    for row, _, date in own:
        if date and date.stands_alone:
            quoted[row] = name_and_dates(draft.tokens, passage, date.first)
    return [each._replace(row=replace(each.row, clause=quoted.get(each.row))) for each in own]


def _folded(events: Sequence[Candidate], rows: Sequence[Candidate]) -> list[Candidate]:
    """Each other event of a passage goes to the row with its date, or else to the nearest."""
    leads = {row.event.id for row in rows if row.event}
    others = [each for each in events if each.event and each.event.id not in leads]
    for each in others if rows else ():
        each.part_of = min(rows, key=lambda r: (r.value != each.value, abs(r.word - each.word)))
        if (clause := each.part_of.clause) and clause.first <= each.word < clause.end:
            each.clause = clause
    return others
