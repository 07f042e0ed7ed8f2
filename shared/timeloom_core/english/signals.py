"""The small words that tie a time to its sentence. `data/signals.toml` explains each list."""

from collections.abc import Sequence

from timeloom_core.english.lists import roles, word_set
from timeloom_core.english.tokeniser import PUNCTUATION

SIGNALS = roles("signals.signal")
JOINTS = roles("signals.joint")
PREPOSITIONS = roles("signals.preposition")
ATTACHED = roles("signals.attached")
FOLLOWERS = roles("signals.follower")
RECORDS = word_set("signals.cue.record")
AWAITED = word_set("signals.cue.awaited")
LASTING = word_set("signals.cue.lasting")
CALENDAR_WEEK = word_set("signals.cue.calendar_week")

WITHIN = word_set("signals.dating.within")
OPENS_RANGE = word_set("signals.dating.opens_range")
SOMEWHERE_IN = word_set("signals.dating.somewhere_in")
POINTING_BACK = word_set("signals.dating.pointing_back")
THEN = word_set("signals.dating.then")
JOINS = word_set("signals.dating.joins")
CLAUSE_BREAKS = word_set("signals.dating.clause_breaks")

_SIGNAL_ENDS = {signal.split()[-1] for signal in SIGNALS}


def signal_ending(words: Sequence[str]) -> str | None:
    """The meaning of the longest signal that these lower-case words end with."""
    if not words or words[-1].lstrip(PUNCTUATION) not in _SIGNAL_ENDS:
        return None
    phrases = (" ".join(words[-count:]).lstrip(PUNCTUATION) for count in (3, 2, 1))
    return next(filter(None, map(SIGNALS.get, phrases)), None)
