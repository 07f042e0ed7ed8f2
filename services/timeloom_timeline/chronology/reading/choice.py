"""Which of the proposed rows a chronology has by default."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from timeloom_core import deadline
from timeloom_core.english.lists import word_set
from timeloom_timeline.chronology.reading.borrowed import is_doubtful
from timeloom_timeline.chronology.reading.candidates import Candidate
from timeloom_timeline.chronology.reading.cues import cues_of
from timeloom_timeline.chronology.reading.decisions import decisions
from timeloom_timeline.chronology.reading.leads import bare, lies_in
from timeloom_timeline.chronology.reading.passages import Passage, Passages
from timeloom_timeline.chronology.reading.proposals import Proposal, Proposals
from timeloom_timeline.chronology.reading.scorer import RowScorer
from timeloom_timeline.drafting.draft import Draft

_GRAINS = [len(value) for value in ("2024", "2024-03", "2024-03-13", "2024-03-13T09:00+00:00")]
_ENDS_OF_LIFE = word_set("facts.life.ends")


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
    decided = dict(decisions(draft, proposals))
    # Of each kind of decision the last telling stays, since a conclusion is the fullest.
    lasts = {draft.tokens.lemmas[row.word]: n for n, row in decided.items()}.values()
    rows = {n: row for n, row in rows.items() if n not in decided} | {n: decided[n] for n in lasts}
    headed = _fill_entries(draft, passages, proposals, margins, rows)
    within: dict[Passage, list[Candidate]] = defaultdict(list)
    for row in (*_without_retold(draft, proposals, rows), *headed):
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


def _without_retold(
    draft: Draft, proposals: Proposals, rows: dict[int, Candidate]
) -> Iterator[Candidate]:
    """A heading yields to a sentence of its date. A birth or death is told once, at its finest."""
    headings = {n for n in rows if proposals.rows[n].passage in proposals.headings}
    brackets = {n for n in rows if proposals.rows[n].is_of_a_life}
    lemmas = draft.tokens.lemmas
    ends = {n for n, row in rows.items() if row.event and lemmas[row.word] in _ENDS_OF_LIFE}

    def values(indices: Iterable[int], grains: Sequence[int] = _GRAINS) -> set[str]:
        return {value[:n] for index in indices if (value := rows[index].value) for n in grains}

    told, lived = values(rows.keys() - headings), values(ends, _GRAINS[2:])
    bracketed = values(brackets, _GRAINS[1:2]) - values(brackets, _GRAINS[2:])
    for index, row in sorted(rows.items()):
        value = row.value or ""
        is_retold = (
            (index in headings and value in told)
            or (index in brackets and len(value) >= _GRAINS[2] and value in lived)
            or (index in ends and value in bracketed)
        )
        if not is_retold:
            yield row


def _folded(events: Sequence[Candidate], rows: Sequence[Candidate]) -> list[Candidate]:
    """Each other event of a passage goes to the row with its date, or else to the nearest."""
    leads = {row.event.id for row in rows if row.event}
    others = [each for each in events if each.event and each.event.id not in leads]
    for each in others if rows else ():
        each.part_of = min(rows, key=lambda r: (r.value != each.value, abs(r.word - each.word)))
    return others
