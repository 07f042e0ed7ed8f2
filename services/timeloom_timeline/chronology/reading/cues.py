"""What the scorer knows of a proposed row: its worth to the encoder, its words, date and place."""

import re
from collections import defaultdict
from collections.abc import Iterator
from math import log, log1p
from statistics import fmean

from timeloom_core import deadline
from timeloom_core.english.lists import roles
from timeloom_core.time.moments import DAY
from timeloom_timeline.chronology.reading.borrowed import is_doubtful
from timeloom_timeline.chronology.reading.candidates import Candidate
from timeloom_timeline.chronology.reading.documents import is_a_paper, is_mail
from timeloom_timeline.chronology.reading.earlier import Earlier
from timeloom_timeline.chronology.reading.leads import dates_a_thing
from timeloom_timeline.chronology.reading.passages import FINITE, Passage
from timeloom_timeline.chronology.reading.proposals import Proposal, Proposals, holds
from timeloom_timeline.drafting.draft import Draft

Cues = dict[str, float]
WORD = "word "

_PRONOUNS = roles("facts.pronoun")
_GRAINS = {"hour": DAY - 1, "day": DAY, "month": 100 * DAY, "year": 366 * DAY}
# The tags of words that are cues themselves. Nouns would teach it the topics of its examples.
_TELLING = ("VB", "MD", "RB", "IN", "PRP", "UH", "W", "DT", "EX")
_ADDRESS = re.compile(r"://|www\.|\w@\w|\d{3}[-/.]\d{4}")
_CITATION = re.compile(r"\sv\.\s|§|\bsupra\b")
_VARYING = ("worth", "stated", "worth before")  # in weight, from one kind of text to another
_BRIEF = 100  # words
_IN_A_TITLE = 0.4  # the share of words that have capitals
_LEAST_WORTH = 0.005
_NEIGHBOURS = 3  # proposals on each side
_MOST_COMPARED = 8  # dates of one passage


def cues_of(draft: Draft, proposals: Proposals) -> Iterator[Cues]:
    """For each of its rows. A cue that does not apply is left out, and counts as 0."""
    rows = proposals.rows
    ranked = [sorted((e.worth for e in proposals.events[p.passage]), reverse=True) for p in rows]
    best = [_odds(worths[0] if worths else 0) for worths in ranked]
    together: dict[Passage, list[Proposal]] = defaultdict(list)
    for proposal in rows:
        together[proposal.passage].append(proposal)
    earlier = Earlier(draft)
    genre = _genre(draft)
    for index, proposal in enumerate(rows):
        deadline.check()
        row, passage, date = proposal
        worths, own = ranked[index], together[passage]
        cues: Cues = {
            "any": 1,
            genre: 1,
            "no event": not worths,
            "worth": best[index] if worths else 0,
            "own worth": _odds(row.worth) if row.event else 0,
            "next worth": worths[1] if worths[1:] else 0,
            "worth around": fmean(best[max(index - _NEIGHBOURS, 0) : index + _NEIGHBOURS + 1]),
            "heading": passage in proposals.headings,
            "place": log1p(index) / 3,
        }
        cues |= _of_words(draft, passage) | _of_event(row) | _of_place(draft, passage)
        cues |= _of_stated(draft, proposal, own) if date else _of_unstated(draft, proposal)
        cues |= earlier.cues(proposal)
        if proposal is own[-1]:
            earlier.add(own)
        setting = "entry" if cues["entry"] else genre
        cues |= {f"{name} in {setting}": cues.get(name, 0) for name in _VARYING}
        cues |= _of_debt(cues)
        yield {name: float(value) for name, value in cues.items() if value}


def _odds(chance: float) -> float:
    chance = min(max(chance, _LEAST_WORTH), 1 - _LEAST_WORTH)
    return log(chance / (1 - chance)) / 2


def _of_words(draft: Draft, passage: Passage) -> Cues:
    tokens, span = draft.tokens, slice(*passage)
    words, tags, lemmas = tokens.words[span], tokens.tags[span], tokens.lemmas[span]
    text = draft.text[tokens.starts[passage.first] : tokens.ends[passage.end - 1]]
    speakers = {_PRONOUNS.get(word.lower()) for word in words}
    telling = (w for w, tag in zip(lemmas, tags, strict=True) if tag.startswith(_TELLING))
    return {f"{WORD}{lemma}": 1.0 for lemma in telling if lemma.isalpha()} | {
        "length": log(len(words) / 20),
        "short": len(words) < 8,
        "no finite verb": set(FINITE).isdisjoint(tags),
        "past verb": "VBD" in tags,
        "present verb": "VBZ" in tags or "VBP" in tags,
        "modal": "MD" in tags,
        # A stop before the mark shows a character that was lost, and no question.
        "question": words[-1] == "?" and words[-2:-1] != ["."],
        "colon": words[-1] == ":",
        "lower case": words[0].islower(),
        "opens with conjunction": tags[0] in ("CC", "RB"),
        "quotation": words[0] in '"“',
        "capitals": fmean(not word.islower() and word.isalpha() for word in words),
        "names": log1p(tags.count("NNP")),
        "writer": "writer" in speakers,
        "reader": "reader" in speakers,
        "address": _ADDRESS.search(text) is not None,
        "citation": _CITATION.search(text) is not None,
    }


def _of_event(row: Candidate) -> Cues:
    if (event := row.event) is None:
        return {}
    return {
        f"tense {event.tense}": 1,
        f"class {event.event_class}": 1,
        f"aspect {event.aspect}": 1,
        event.factuality: 1,
    }


def _of_debt(cues: Cues) -> Cues:
    """A calendar date is owed a row where it is first tied to something.

    In mail, a bare year, month or weekday is as often small talk, and only counts in its favour.
    """
    is_title = cues["no finite verb"] and cues["capitals"] > _IN_A_TITLE
    is_tied = cues["first on calendar"] and not is_title
    is_owed = cues["first in full"] or (is_tied and "mail" not in cues)
    return {
        "owed": is_owed and not cues["question"],
        "first in mail": is_tied
        and "mail" in cues
        and not (cues["further date"] or cues["question"]),
    }


def _genre(draft: Draft) -> str:
    """A letter within a mail counts as mail, and a text that only has a date as a report."""
    if is_mail(draft):
        return "mail"
    if is_a_paper(draft):
        return "paper"
    if len(draft.tokens) < _BRIEF:
        return "brief"
    is_dated = draft.reference_time or any(s.kind == "letter" for s in draft.segments)
    return "report" if is_dated else "story"


def _of_place(draft: Draft, passage: Passage) -> Cues:
    start = draft.tokens.starts[passage.first]
    voice, entry = draft.outline.voice(start), draft.outline.entry(start)
    return {
        "entry": entry is not None,
        "timed entry": entry is not None and "T" in (entry.date or ""),
        "place in voice": log1p((start - voice.start) / 500) if voice else 0,
        "place in entry": log1p((start - entry.start) / 200) if entry else 0,
    }


def _of_stated(draft: Draft, proposal: Proposal, together: list[Proposal]) -> Cues:
    row, date = proposal.row, proposal.date
    assert date
    others = together[:_MOST_COMPARED]
    return {
        "stated": 1,
        f"stated {_grain(row)}": 1,
        "worth if stated": _odds(row.worth) if row.event else 0,
        "on calendar": date.is_on_calendar,
        "in full": date.is_in_full,
        "deadline": row.kind == "deadline",
        "today": date.today is not None and date.today.holds(date.stretch),
        "ahead": date.is_ahead,
        "behind": date.is_behind,
        "range": date.timex.range is not None,
        "of a thing": dates_a_thing(draft, date),
        "untaken": row.event is None,
        "further date": proposal is not together[0],
        "further date in words": proposal is not together[0] and not date.is_on_calendar,
        "counted": date.timex.anchor is not None and not date.is_on_calendar,
        "holds another": any(holds(row, o.row) for o in others if o is not proposal),
    }


def _of_unstated(draft: Draft, proposal: Proposal) -> Cues:
    row = proposal.row
    if row.when is None:
        return {"relative": bool(row.label)}
    return {"doubtful" if is_doubtful(draft, proposal) else "surely dated": 1}


def _grain(row: Candidate) -> str:
    if row.when is None or row.value is None:
        return "no value"
    if not (stretch := row.when.begin.stretch()).is_closed:
        return "no year"
    return next((name for name, most in _GRAINS.items() if stretch.length <= most), "years")
