"""Whether an expression's clause looks back or ahead.

Auxiliaries, irregular verbs and the past ending settle this at a small part of a tagger's cost.
"""

from collections.abc import Iterable
from typing import Literal

from timeloom_timex.normalise.lexicon import CONTEXT, context_words
from timeloom_timex.normalise.surroundings import PUNCTUATION, sentence_after, sentence_before

# "anterior" is the past perfect. "reported" is a past verb that may well not govern the date:
# "said that output in June...", "agreed to meet in June". "modal" takes in hopes, duties and "is".
Tense = Literal["anterior", "past", "reported", "modal", "present", "future"]

_VERBS = CONTEXT["verb"]
_NEAR_VERB = CONTEXT["near_verb"]
_PREPOSITIONS = CONTEXT["preposition"]
_PLANS = CONTEXT["plan"]
_PAST_ENDINGS = context_words("ending", "past")
_FUTURE_ENDINGS = context_words("ending", "future")
_ADVERB_ENDINGS = context_words("ending", "adverb")
_REPORTING_REACH = 3  # "told a briefing on Monday"


def clause_tense(text: str, start: int, end: int) -> Tense | None:
    """The tense of the nearest verb before the expression or, if it opens its clause, after."""
    before = sentence_before(text, start)
    lead = before[:-1] if before and before[-1] in _PREPOSITIONS else before
    opens_clause = not lead or _NEAR_VERB.get(lead[-1]) == "conjunction" or lead[-1][-1] in ";:"
    backwards = range(len(before) - 1, -1, -1)
    if not opens_clause and (tense := _first_tense(before, backwards)):
        return tense
    after = sentence_after(text, end)
    tense = _first_tense(after, range(len(after)))
    return _first_tense(before, backwards) if tense is None and opens_clause else tense


def _first_tense(words: list[str], order: Iterable[int]) -> Tense | None:
    loose = False  # an infinitive stands between the verb and the expression
    for distance, index in enumerate(order):
        word = words[index].strip(PUNCTUATION)
        role = _VERBS.get(word)
        if word in _PLANS and _role_at(words, index + 1) == "goal":
            return "future"
        if role == "future" or word.endswith(_FUTURE_ENDINGS):
            return "future"
        if role == "base" and _role_at(words, index - 1) == "goal":
            loose = True
        elif role == "modal":
            return "modal"
        elif role == "present" or (role == "base" and _has_no_auxiliary(words, index)):
            return "present"
        elif role in ("past", "reporting") or (role is None and word.endswith(_PAST_ENDINGS)):
            # Tell "they closed" from "had closed", "will be closed" and "the closed shop".
            helper = _role_before_adverbs(words, index)
            if helper in ("auxiliary", "determiner", "goal"):
                continue
            if loose or (role == "reporting" and distance > _REPORTING_REACH):
                return "reported"
            return "anterior" if helper == "anterior" else "past"
    return "modal" if loose else None


def _has_no_auxiliary(words: list[str], index: int) -> bool:
    """As in "we meet" and "See you"."""
    return _role_at(words, index - 1) == "subject" or not any(map(str.isalpha, words[:index]))


def _role_at(words: list[str], index: int) -> str | None:
    return _NEAR_VERB.get(words[index]) if 0 <= index < len(words) else None


def _role_before_adverbs(words: list[str], index: int) -> str | None:
    for word in reversed(words[:index]):
        role = _NEAR_VERB.get(word)
        if role != "adverb" and not word.endswith(_ADVERB_ENDINGS):
            return role
    return None
