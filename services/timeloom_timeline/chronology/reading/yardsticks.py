"""Dates that something is only measured against, which tell of no happening."""

from itertools import takewhile

from timeloom_core.english.lists import listed, word_set
from timeloom_core.english.signals import RECORDS
from timeloom_core.tokens import Tokens
from timeloom_core.wire.recognize import RecognizedTimex
from timeloom_timeline.chronology.reading.passages import FINITE
from timeloom_timeline.drafting.draft import Draft

_THAN = word_set("facts.yardstick.than")
_AGAINST = listed("facts.yardstick.against")
_ECHOES = word_set("facts.yardstick.echoes")
_REACH = 10  # words


def is_a_yardstick(draft: Draft, timex: RecognizedTimex) -> bool:
    if timex.range or timex.type == "TIME":
        return False
    tokens, first = draft.tokens, int(draft.first_words[draft.rows[timex.id]])
    before = range(first - 1, max(first - _REACH, 0) - 1, -1)
    phrase = list(takewhile(lambda word: _is_within_a_phrase(tokens, word), before))
    if timex.signal == "since":  # "the lowest price since 1987"
        is_a_record = any(tokens.tags[n] == "JJS" or tokens.words[n] in RECORDS for n in phrase)
        return is_a_record and all(tokens.tags[word] != "VBN" for word in phrase)
    for word in phrase:
        between = tokens.tags[word + 1 : first]
        if tokens.words[word] in _THAN:  # "than in 1999", "than it was a year ago"
            return between[:1] == ["PRP"] or between in (["IN"], ["IN", "DT"])
        if " ".join(tokens.words[max(word - 1, 0) : word + 1]).lower() in _AGAINST:
            return len(between) < 2 or "CD" in between  # "up from 30 in 1999"
    return False


def _is_within_a_phrase(tokens: Tokens, word: int) -> bool:
    """A new clause has a date of its own."""
    tag = tokens.tags[word]
    is_deed = tag in FINITE and tokens.lemmas[word] not in _ECHOES
    return not is_deed and tokens.words[word] not in ",;.()" and tag not in ("WDT", "WP", "WRB")
