"""What a court's paper decides, which is owed one row, and the other cases that it retells."""

import re
from collections.abc import Iterator
from dataclasses import replace

from timeloom_core.documents.segmenting.words import any_of
from timeloom_core.english.lists import word_set
from timeloom_timeline.chronology.reading.candidates import Candidate, label_of
from timeloom_timeline.chronology.reading.documents import is_a_courts, when_written
from timeloom_timeline.chronology.reading.passages import Passages
from timeloom_timeline.chronology.reading.proposals import Proposals
from timeloom_timeline.drafting.draft import Draft

_DISPOSALS = word_set("facts.court.disposals")
_DECIDERS = word_set("facts.court.deciders")
_REACH = 3  # words
_FIRST_PARTY = re.compile(r"([A-Z][\w'’-]+)\.?,?\sv\.\s")
_IN_A_CASE = re.compile(r"\b[Ii]n\s([A-Z][\w'’-]+)(?:,|\sv\.)")
_IN_THAT_CASE = re.compile(any_of("court.that_case", file="facts"))


def decisions(draft: Draft, proposals: Proposals) -> Iterator[tuple[int, Candidate]]:
    """Each proposal that says it, as "we affirm" does, and its row with the paper's day."""
    for index, (_, passage, date) in enumerate(proposals.rows if is_a_courts(draft) else ()):
        event = next((each for each in proposals.events[passage] if _disposes(draft, each)), None)
        voice = event and draft.outline.voice(event.span[0])
        if event and voice and date is None and (when := when_written(draft, voice)):
            yield index, replace(event, when=when, label=label_of(draft, when))


def precedents(draft: Draft, passages: Passages, proposals: Proposals) -> Iterator[int]:
    """Each proposal that states no date, and tells of a cited case: "In Ames, we held"."""
    if not is_a_courts(draft):
        return
    cases = set(_FIRST_PARTY.findall(draft.text))
    for index, (_, passage, date) in enumerate(proposals.rows):
        start, end = passages.span(passage)
        named = _IN_A_CASE.findall(draft.text, start, end)
        if date is None and (_IN_THAT_CASE.match(draft.text, start) or cases.intersection(named)):
            yield index


def _disposes(draft: Draft, each: Candidate) -> bool:
    event, lemmas = each.event, draft.tokens.lemmas
    is_now = event is not None and (event.tense, event.aspect) == ("PRESENT", "NONE")
    before = slice(max(each.word - _REACH, 0), each.word)
    is_relative = any(tag.startswith("W") for tag in draft.tokens.tags[before])  # "who are denied"
    is_own = not (_DECIDERS.isdisjoint(lemmas[before]) or is_relative)
    return is_now and is_own and each.factuality == "asserted" and lemmas[each.word] in _DISPOSALS
