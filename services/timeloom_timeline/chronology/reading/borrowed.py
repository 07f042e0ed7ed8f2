"""Dates that an event has from outside its own sentence, and which of them a row may show."""

from timeloom_core.time.moments import DAY
from timeloom_core.timeml.types import REFERENCE_ID
from timeloom_timeline.chronology.reading.candidates import Candidate
from timeloom_timeline.chronology.reading.passages import Passage
from timeloom_timeline.drafting.draft import Draft

_SURE = 0.8  # confidence
_NEAR = 40  # words between a sentence and a day that it may go on telling of


def is_doubtful(draft: Draft, passage: Passage, row: Candidate) -> bool:
    if row.when is None or row.event is None or row.value is None:
        return False
    names = [name for name in row.when.evidence if name != REFERENCE_ID]
    words = [int(draft.first_words[draft.rows[name]]) for name in names]
    if not words or any(passage.first <= word < passage.end for word in words):
        return False
    voice = draft.outline.voice(row.span[0])
    # A letter or a court's paper recounts what happened long before the day that it bears.
    if voice and voice.kind == "letter" and voice.dated_by in names and row.event.tense == "PAST":
        return True
    is_near = any(passage.first - _NEAR <= word < passage.end + _NEAR for word in words)
    if is_near and row.when.begin.stretch().length <= DAY:
        return False
    return (row.when.confidence or 1) < _SURE
