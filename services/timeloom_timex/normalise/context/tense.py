"""Whether an expression's clause looks back or ahead.

Auxiliaries, irregular verbs and the past ending settle this at a small part of a tagger's cost.
"""

from typing import Literal

from timeloom_core.english.signals import PREPOSITIONS
from timeloom_core.english.tokeniser import PUNCTUATION
from timeloom_timex.normalise.context.surroundings import (
    ends_sentence,
    paragraph_after,
    paragraph_before,
)
from timeloom_timex.normalise.lexicon import CONTEXT, context_words

# "anterior" is the past perfect. "reported" is a past verb that may well not govern the date:
# "said that output in June...", "agreed to meet in June". "modal" takes in hopes and duties.
Tense = Literal["anterior", "past", "reported", "stative", "modal", "present", "future"]
PAST: tuple[Tense, ...] = ("anterior", "past")
AHEAD: tuple[Tense, ...] = ("stative", "modal", "present", "future")

_VERBS = CONTEXT["verb"]
_NEAR_VERB = CONTEXT["near_verb"]
_PAST_ENDINGS = context_words("ending", "past")
_PRESENT_ENDINGS = context_words("ending", "present")
_GERUND_ENDINGS = context_words("ending", "gerund")
_FUTURE_ENDINGS = context_words("ending", "future")
_ADVERB_ENDINGS = context_words("ending", "adverb")
# The most words that stand between a verb and its own date.
_REACH, _REPORTING_REACH = 7, 3


def clause_tense(text: str, start: int, end: int) -> Tense | None:
    """The tense of the nearest verb before the expression or, if it opens its clause, after."""
    before = paragraph_before(text, start)
    lead = before[-2:-1] if before and before[-1] in PREPOSITIONS else before[-1:]
    opens_clause = not lead or _NEAR_VERB.get(lead[0]) == "conjunction" or lead[0][-1] in ";:"
    tense = None if opens_clause else _tense_before(before)
    tense = tense or _tense_after(paragraph_after(text, end))
    if tense is None and opens_clause:
        return _tense_before(before)
    return tense or ("modal" if _has_present_ending(before) else None)


def _has_present_ending(words: list[str]) -> bool:
    """As in "The council votes on", where no word is known to be a verb."""
    for index in range(len(words) - 1, max(len(words) - _REACH, 0), -1):
        word = words[index]
        if ends_sentence(word):
            break
        is_content = word.isalpha() and word not in _NEAR_VERB and word not in PREPOSITIONS
        if is_content and word.endswith(_PRESENT_ENDINGS) and _helper(words, index) is None:
            return True
    return False


def _tense_before(words: list[str]) -> Tense | None:
    infinitive = False  # one stands between the verb and the expression
    resumed = False  # a comma, then what may be the main verb
    for distance, index in enumerate(range(len(words) - 1, -1, -1)):
        word = words[index]
        if not word.isalpha():
            if ends_sentence(word):
                break
            resumed = resumed or (
                distance > 0 and word.endswith(",") and _may_be_verb(words[index + 1])
            )
            word = word.strip(PUNCTUATION)
        helper = _helper(words, index)
        tense = _tense_of(word, helper, words, index)
        if tense is None:
            if helper == "nothing" and _VERBS.get(word) == "base":
                return "present"  # "See you on Friday"
            if helper == "goal":
                takes_object = distance > 0 and _NEAR_VERB.get(words[index + 1]) == "determiner"
                infinitive = infinitive or takes_object or _VERBS.get(word) == "base"
        elif tense in PAST and resumed and helper == "relative":
            continue  # "Ann, who joined in May, debuts on Friday"
        elif tense in PAST:
            reach = _REPORTING_REACH if _VERBS.get(word) == "reporting" else _REACH
            return "reported" if infinitive or distance > reach else tense
        else:
            return tense
    return "modal" if infinitive else None


def _may_be_verb(word: str) -> bool:
    return word in _VERBS or (word.endswith(_PRESENT_ENDINGS) and word not in PREPOSITIONS)


def _tense_after(words: list[str]) -> Tense | None:
    for index, word in enumerate(words):
        if tense := _tense_of(word.strip(PUNCTUATION), _helper(words, index), words, index):
            return tense
        if ends_sentence(word):
            break
    return None


def _tense_of(word: str, helper: str | None, words: list[str], index: int) -> Tense | None:
    """The tense that a word has if it is a finite verb."""
    role = _VERBS.get(word)
    next_word = words[index + 1] if index + 1 < len(words) else ""
    if word in CONTEXT["plan"] and _NEAR_VERB.get(next_word) == "goal":
        return "reported" if helper == "anterior" else "future"
    if CONTEXT["plan"].get(word) == "arranging" and _NEAR_VERB.get(next_word) == "determiner":
        return "modal"  # "has scheduled a briefing"
    if helper in ("determiner", "preposition", "goal"):
        return None  # "his will", "the closed shop"
    if role == "future" or word.endswith(_FUTURE_ENDINGS):
        return "future"
    if helper == "sequel" and word.endswith(_GERUND_ENDINGS):
        return "reported"
    if role == "stative":
        return "stative"
    if role == "modal" or (role == "modal_or_month" and _VERBS.get(next_word) == "base"):
        return "modal"
    is_past = role in ("past", "reporting") or (role is None and word.endswith(_PAST_ENDINGS))
    is_past = is_past or (role == "base" and index > 0 and words[index - 1] in CONTEXT["perfect"])
    if is_past or (role == "base_or_past" and helper in ("subject", "singular")):
        return None if helper == "auxiliary" else "anterior" if helper == "anterior" else "past"
    if role == "base_or_past" and helper is None and next_word and next_word not in PREPOSITIONS:
        return "reported"  # "the storm cut power"
    if role == "base" and helper is None and words[index - 1].endswith(_PRESENT_ENDINGS):
        return "modal"  # "tickets go on sale"
    if role == "base" and helper in ("subject", "relative"):
        return "present"
    if word in _NEAR_VERB or word.endswith(_ADVERB_ENDINGS):
        return None
    is_present = helper == "subject" or (helper == "singular" and word.endswith(_PRESENT_ENDINGS))
    return "present" if role == "present" or is_present else None


def _helper(words: list[str], index: int) -> str | None:
    """The role of the word before this one, adverbs apart; "nothing" if it begins a sentence."""
    while index:
        index -= 1
        word = words[index]
        role = _NEAR_VERB.get(word)
        if role is None and not word.isalpha():
            if ends_sentence(word):
                break
            if not any(map(str.isalnum, word)):
                continue
        if role != "adverb" and (role or not word.endswith(_ADVERB_ENDINGS)):
            return role
    return "nothing"
