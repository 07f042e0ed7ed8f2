"""Rows that would only tell again what another row of their document does."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from timeloom_core.english.lists import roles, word_set
from timeloom_timeline.chronology.reading.candidates import Candidate
from timeloom_timeline.chronology.reading.passages import Passage
from timeloom_timeline.chronology.reading.proposals import Proposal, Proposals
from timeloom_timeline.chronology.reading.stated import JOINT, Stated
from timeloom_timeline.chronology.reading.substance import FINITE
from timeloom_timeline.drafting.draft import Draft

_GRAINS = [len(value) for value in ("2024", "2024-03", "2024-03-13", "2024-03-13T09:00+00:00")]
_ENDS_OF_LIFE = roles("facts.life")
_COMPARING = word_set("facts.date.comparing")
_LOOSE = ("season", "decade", "century")
_MOST_COMPARED = 8  # dates of one passage
_REACH = 12  # words from "compared" to its date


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


def once_for_their_words(genre: str, own: Sequence[Proposal]) -> Iterator[Candidate]:
    """Of a passage's rows that quote the same words, the best stays, and those that are owed."""
    bests = {each.row.clause: each for each in sorted(own, key=lambda each: each.row.worth)}
    for index, each in enumerate(own):
        row, _, date = each
        if each is bests[row.clause] or date is None or date.stands_alone or row.kind == "deadline":
            yield row
            continue
        # In mail, a bare year is as often small talk.
        is_dated = genre != "mail" and any(map(str.isdigit, date.timex.text))
        beside = (other.date for other in own[max(index - 1, 0) : index + 2] if other.date)
        is_listed = any(0 < max(d.first - date.last, date.first - d.last) <= JOINT for d in beside)
        is_its_own = row.event is not None and (date.is_a_day or date.timex.range is not None)
        if date.is_in_full or is_dated or is_listed or is_its_own or genre == "brief":
            yield row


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
    row, passage, date = proposal
    if date is None or row.kind == "deadline" or date.stands_alone or date.is_a_day:
        return False
    others = [each.date for each in together if each is not proposal and each.date]
    is_loose = date.grain in _LOOSE or draft.tokens.tags[date.first - 1] in ("DT", "PRP$")
    return (
        # "A month after her 1984 trial"
        bool(date.timex.offset and row.when and row.value is None)
        # "In the 1960s she made Low Tide (1962)"
        or (is_loose and any(date.stretch.holds(each.stretch) for each in others))
        or _is_in_a_title(draft, passage, date, others)
        or _is_a_yardstick(draft, passage, date)
    )


def _is_in_a_title(draft: Draft, passage: Passage, date: Stated, others: Sequence[Stated]) -> bool:
    """As in "Poems 1950-1970 (1972)" and "(1972) Art of the 1950s"."""
    words = draft.tokens.words

    def is_imprint(each: Stated) -> bool:
        is_first = each.first == passage.first + 1 and words[passage.first] == "("
        is_last = each.last + 2 == passage.end and words[passage.end - 1] == ")"
        return not each.timex.range and (is_first or is_last)

    is_own = words[date.first - 1] == "(" and not date.timex.range
    has_verb = not set(FINITE).isdisjoint(draft.tokens.tags[slice(*passage)])
    return any(map(is_imprint, others)) and not (is_own or is_imprint(date) or has_verb)


def _is_a_yardstick(draft: Draft, passage: Passage, date: Stated) -> bool:
    """As in "higher than in 1999"."""
    words = draft.tokens.words[max(passage.first, date.first - _REACH) : date.first]
    clause = " ".join(words).lower().rpartition(" , ")[2]
    return any(f" {cue} " in f" {clause} " for cue in _COMPARING)


def _without_headings(proposals: Proposals, rows: Sequence[Proposal]) -> list[Proposal]:
    """A heading yields to a sentence of its date."""
    values = (each.row.value or "" for each in rows if each.passage not in proposals.headings)
    told = {value[:grain] for value in values for grain in _GRAINS}
    return [r for r in rows if r.passage not in proposals.headings or r.row.value not in told]


def _lives_once(draft: Draft, rows: Sequence[Proposal]) -> list[Proposal]:
    """A birth or death in brackets yields to a sentence that tells of it, and lends it its date."""
    brackets: dict[tuple[str, str], Proposal] = {}
    for each in rows:
        if each.is_of_a_life and each.date and (ends := each.date.timex.range) and each.row.value:
            end = "birth" if ends.first == each.date.timex.id else "death"
            brackets.setdefault((end, each.row.value[: _GRAINS[0]]), each)
    found, told = [], set()
    for each in rows:
        row, value = each.row, each.row.value or ""
        end = _ENDS_OF_LIFE.get(draft.tokens.lemmas[row.word], "") if row.event else ""
        own = brackets[key].row if (key := (end, value[: _GRAINS[0]])) in brackets else None
        if own and own.value and (own.value.startswith(value) or value.startswith(own.value)):
            told.add(own)
            if own.value.startswith(value) and own.label != row.label:
                row = replace(row, when=own.when, label=own.label)
        found.append(each._replace(row=row))
    return [each for each in found if each.row not in told]
