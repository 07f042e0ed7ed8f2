"""Rows that would only tell again what another row of their document does."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from math import isfinite

from timeloom_core.english.lists import roles, word_set
from timeloom_core.time.moments import DAY
from timeloom_timeline.chronology.reading.candidates import Candidate
from timeloom_timeline.chronology.reading.passages import FINITE, Passage
from timeloom_timeline.chronology.reading.proposals import Proposal, Proposals, holds
from timeloom_timeline.chronology.reading.stated import JOINT, Stated
from timeloom_timeline.drafting.draft import Draft

_GRAINS = [len(value) for value in ("2024", "2024-03", "2024-03-13", "2024-03-13T09:00+00:00")]
_ENDS_OF_LIFE = roles("facts.life")
_SAYING, _RUNNING = word_set("facts.clause.saying"), word_set("facts.date.running")
_LOOSE = ("season", "decade", "century")
_MOST_COMPARED = 8  # dates of one passage
_NEAR = 6  # words from a verb to a date that is plainly its own


def without_repeats(
    draft: Draft, proposals: Proposals, rows: Mapping[int, Proposal]
) -> Iterator[Proposal]:
    shown = _lives_once(draft, _without_headings(proposals, [rows[n] for n in sorted(rows)]))
    uses = Counter(each.row.label for each in shown)
    for _, group in groupby(shown, key=lambda each: each.passage):
        own = list(group)
        idle = [len(own) > 1 and _is_background(draft, each, own[:_MOST_COMPARED]) for each in own]
        # The row that a sentence is surest of stays, whatever becomes of its others.
        main = max(range(len(own)), key=lambda n: (not idle[n], own[n].row.worth))
        for index, each in enumerate(own):
            is_told = uses[each.row.label] > 1 and _only_refers(each, own[index - 1])
            if index != main and (is_told or idle[index]):
                uses[each.row.label] -= 1
            else:
                yield each


def once_for_their_words(draft: Draft, own: Sequence[Proposal]) -> Iterator[Candidate]:
    """Of a passage's rows that quote the same words, the best stays, and those that are owed."""

    def merit(each: Proposal) -> tuple[float, ...]:
        row, _, date = each
        is_a_day = date is not None and date.stretch.length <= DAY
        is_imprint = date is not None and draft.tokens.words[date.first - 1] == "("
        is_named = date is not None and date.timex.offset is None
        return is_a_day, not _only_says(draft, row), is_named, is_imprint, row.worth

    # A life in brackets is owed its row anyway, and stands for none of the deeds within it.
    ranked = sorted(own, key=lambda each: (not each.is_of_a_life, merit(each)))
    bests = {each.row.clause: each for each in ranked}
    has_verb = any(tag[0] == "V" for tag in draft.tokens.tags[slice(*own[0].passage)])
    items = _listed(draft, [each.date for each in own if each.date]) if has_verb else set()
    for each in own:
        row, passage, date = each
        best = bests[row.clause]
        is_owed = each is best or each.is_of_a_life or _is_a_term(each)
        is_other = date is None or date.first in items or _has_own_deed(draft, row, passage, date)
        if is_owed or (is_other and not holds(row, best.row)):
            yield row


def _is_a_term(proposal: Proposal) -> bool:
    """A deadline that runs from nothing, "within the ten days", only recalls another."""
    row, _, date = proposal
    offset = date.timex.offset if date else None
    return row.kind == "deadline" and bool(row.when or (offset and offset.origin))


def _listed(draft: Draft, dates: Sequence[Stated]) -> set[int]:
    """The first words of dates in a row, "1971 and 1974", or in step: "A in 1971, B in 1974"."""
    words, tags = draft.tokens.lemmas, draft.tokens.tags
    found = set()
    for one, other in pairwise(sorted(dates, key=lambda date: date.first)):
        is_in_step = words[one.first - 1] == words[other.first - 1] and tags[one.first - 1] == "IN"
        is_item = one.grain == other.grain and words[one.last + 1] in (",", ")", *_RUNNING)
        if other.first - one.last <= JOINT or (is_in_step and is_item):
            found |= {one.first, other.first}
    return found


def _has_own_deed(draft: Draft, row: Candidate, passage: Passage, date: Stated) -> bool:
    """A day needs little. A year or a month more often qualifies a thing: "the 2019 season"."""
    if _only_says(draft, row):
        return False
    if date.stretch.length <= DAY:
        return date.is_in_full or (row.event is not None and date.is_a_day)
    tags = draft.tokens.tags
    is_deed = row.event is not None and (date.is_in_full or tags[row.word] in ("VB", "VBD", "VBN"))
    is_near = min(abs(date.first - row.word), abs(row.word - date.last)) <= _NEAR
    is_near = is_near or date.timex.signal == "until"  # which only a verb takes
    is_told = not set(FINITE).isdisjoint(tags[slice(*passage)]) and tags[date.first - 1] == "IN"
    return is_deed and is_near and is_told and date.is_on_calendar


def _only_says(draft: Draft, row: Candidate) -> bool:
    """In "she said on Friday that it sank on Monday", the sinking is the fact."""
    return row.event is not None and draft.tokens.lemmas[row.word] in _SAYING


def _only_refers(proposal: Proposal, previous: Proposal) -> bool:
    """As "the previous day" and "the 3 May order" do, when that day has its row elsewhere."""
    row, _, date = proposal
    if date is None or date.stands_alone or row.kind == "deadline":
        return False
    if previous.row.event and previous.date and 0 < date.first - previous.date.last <= JOINT:
        return False  # "ruled on 3 May and 9 May"
    return not date.is_on_calendar or (row.event is None and date.is_a_day)


def _is_background(draft: Draft, proposal: Proposal, together: Sequence[Proposal]) -> bool:
    """Whether its date marks no happening besides those of its passage's other rows."""
    row, _, date = proposal
    if date is None or row.kind == "deadline" or date.stands_alone or date.is_a_day:
        return False
    others = [each.date for each in together if each is not proposal and each.date]
    is_loose = date.grain in _LOOSE or draft.tokens.tags[date.first - 1] in ("DT", "PRP$")
    return (
        # "A month after her 1984 trial"
        bool(date.timex.offset and row.when and row.value is None)
        # "In the 1960s she made Low Tide (1962)"
        or (is_loose and any(date.stretch.holds(each.stretch) for each in others))
    )


def _without_headings(proposals: Proposals, rows: Sequence[Proposal]) -> list[Proposal]:
    """A heading yields to a sentence of its date, or of its years."""
    values = (each.row.value or "" for each in rows if each.passage not in proposals.headings)
    told = {value[:grain] for value in values for grain in _GRAINS}

    def is_told(row: Candidate) -> bool:
        if row.when is None or not (row.value or "").isdigit():
            return row.value in told
        low, high = row.when.begin.stretch().low, row.when.end.stretch().high
        last = high.clock.year - 1 if isfinite(high.seconds) else low.clock.year
        return not told.isdisjoint(map(str, range(low.clock.year, last + 1)))

    return [r for r in rows if r.passage not in proposals.headings or not is_told(r.row)]


def _lives_once(draft: Draft, rows: Sequence[Proposal]) -> list[Proposal]:
    """A birth or death in brackets yields to a sentence that tells of it, and lends it its date."""
    brackets: dict[tuple[str, str], Proposal] = {}
    for each in rows:
        row, _, date = each
        is_one_end = row.when is not None and row.when.begin == row.when.end
        if date and date.stands_alone and (ends := date.timex.range) and row.value and is_one_end:
            end = "birth" if ends.first == date.timex.id else "death"
            brackets.setdefault((end, row.value[: _GRAINS[0]]), each)
    # Whatever else is told of the very day is told of that.
    days = {
        each.row.value
        for each in rows
        if each.date and each.date.is_a_day and not each.is_of_a_life
    }
    found, told = [], {each.row for each in brackets.values() if each.row.value in days}
    for each in rows:
        row, value = each.row, each.row.value or ""
        end = _ENDS_OF_LIFE.get(draft.tokens.lemmas[row.word], "") if row.event else ""
        own = brackets[key].row if (key := (end, value[: _GRAINS[0]])) in brackets else None
        if own and own.value and (own.value.startswith(value) or value.startswith(own.value)):
            told.add(own)
            if own.value.startswith(value) and own.value != value:
                row = replace(row, when=own.when, label=own.label)
        found.append(each._replace(row=row))
    return [each for each in found if each.row not in told]
