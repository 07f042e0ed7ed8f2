"""Rows with no date of their own that sum up, or say again, what other rows tell."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from timeloom_core import deadline
from timeloom_core.english.lists import word_set
from timeloom_core.timeml.types import Factuality
from timeloom_timeline.chronology.reading.documents import is_mail
from timeloom_timeline.chronology.reading.proposals import Proposal
from timeloom_timeline.drafting.draft import Draft

_EMPTY, _CAUSES = word_set("facts.clause.empty"), word_set("facts.clause.causes")
_LOG = 3  # lines with a time of day
_RECALLED = 8  # rows with one word, among which an echo is looked for
# The share of its words that another row must have: if that tells of the same act, and if not.
_SAME_ACT, _ANY_ACT = 0.45, 0.75
_FEWEST = 3  # words in common


class _Wording(NamedTuple):
    words: set[str]
    names: set[str]
    act: str
    footing: tuple[int, Factuality]  # where its voice starts, and how sure it is


def without_echoes(draft: Draft, rows: Sequence[Proposal]) -> list[Proposal]:
    rows = list(_without_summary(draft, rows))
    wordings = [_wording(draft, each) for each in rows]
    uses: dict[str, list[int]] = defaultdict(list)
    for index, wording in enumerate(wordings):
        for word in wording.words:
            uses[word].append(index)
    gone: set[int] = set()
    # Of two that echo each other, the fuller stays.
    for index in sorted(range(len(rows)), key=lambda n: len(wordings[n].words)):
        deadline.check()
        if rows[index].date or rows[index].row.label:
            continue
        own = wordings[index]
        others = {n for word in own.words for n in uses[word][:_RECALLED]} - {index} - gone
        if any(_echoes(own, wordings[other]) for other in others):
            gone.add(index)
    return [each for index, each in enumerate(rows) if index not in gone]


def _without_summary(draft: Draft, rows: Sequence[Proposal]) -> Iterator[Proposal]:
    """A report's summary retells its log. Only causes are new."""
    log = [s for s in draft.segments if s.kind == "entry" and "T" in (s.date or "")]
    is_report = len(log) >= _LOG and not is_mail(draft)
    times = {line.dated_by for line in log}
    for each in rows:
        row, start = each.row, each.row.span[0]
        is_outside = is_report and each.date is None and draft.outline.entry(start) is None
        is_logged = row.when is not None and not times.isdisjoint(row.when.evidence)
        lemmas = draft.tokens.lemmas[slice(*each.passage)]
        if not (is_outside and is_logged and _CAUSES.isdisjoint(lemmas)):
            yield each


def _wording(draft: Draft, proposal: Proposal) -> _Wording:
    tokens, row = draft.tokens, proposal.row
    full = [n for n in range(*proposal.passage) if tokens.tags[n][0] in "NVJC"]
    full = [n for n in full if tokens.tags[n] != "CC" and tokens.lemmas[n] not in _EMPTY]
    names = (n for n in full if not tokens.words[n].islower() or tokens.tags[n] == "CD")
    voice = draft.outline.voice(row.span[0])
    return _Wording(
        words={tokens.lemmas[n].lower() for n in full},
        names={tokens.lemmas[n].lower() for n in names},
        act=tokens.lemmas[row.word].lower(),
        footing=(voice.start if voice else 0, row.factuality),
    )


def _echoes(own: _Wording, other: _Wording) -> bool:
    """Other names or numbers make another fact, and names alone make no echo."""
    shared = own.words & other.words
    if own.footing != other.footing or not own.names <= shared or len(shared) < _FEWEST:
        return False
    least = _SAME_ACT if own.act == other.act else _ANY_ACT
    return bool(shared - own.names - {own.act}) and len(shared) >= least * len(own.words)
