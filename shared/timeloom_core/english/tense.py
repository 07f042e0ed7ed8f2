"""Whether an expression's clause looks back or ahead.

Auxiliaries, irregular verbs and the past ending settle this at a small part of a tagger's cost.
"""

from typing import Literal

from timeloom_core.english.lists import listed, roles, word_set
from timeloom_core.english.sentences import ends_sentence, paragraph_after, paragraph_before
from timeloom_core.english.signals import PREPOSITIONS
from timeloom_core.english.tokeniser import PUNCTUATION
from timeloom_core.english.verbs import IRREGULAR_PAST, PAST_ENDINGS, UNCHANGING, is_past_form

# "anterior" is the past perfect. "reported" is a past verb that may well not govern the date:
# "said that output in June...", "agreed to meet in June". "modal" takes in hopes and duties.
# "planned" is the future as seen from the past: "was due to open".
ClauseTense = Literal[
    "anterior", "past", "reported", "stative", "modal", "present", "planned", "future"
]
PAST: tuple[ClauseTense, ...] = ("anterior", "past")
FUTURE: tuple[ClauseTense, ...] = ("planned", "future")
AHEAD: tuple[ClauseTense, ...] = ("stative", "modal", "present", *FUTURE)

VERB_ROLES = (
    dict.fromkeys(IRREGULAR_PAST, "past")
    | dict.fromkeys(UNCHANGING - word_set("verbs.past.likely"), "base_or_past")
    | roles("verbs.role")
)
HELPERS = roles("verbs.helper")
_PLANS = roles("verbs.plan")
_PERFECT = word_set("verbs.form.have")
_WAS = word_set("verbs.form.was")
_INFINITIVE = word_set("verbs.auxiliary.to")
_ON = word_set("verbs.timetable.preposition")
_TIMETABLED = word_set("verbs.timetable.infinitive")
_AFTERMATH = word_set("verbs.past.aftermath")
_PRESENT_ENDINGS = listed("verbs.ending.present")
_GERUND_ENDINGS = listed("verbs.ending.gerund")
_FUTURE_ENDINGS = listed("verbs.ending.future")
_ADVERB_ENDINGS = listed("verbs.ending.adverb")
# What a word needs if it is to have a tense. Most have none of these.
_KNOWN = {*VERB_ROLES, *_PLANS, *_WAS, *_AFTERMATH}
_BEFORE_ANY_VERB = ("subject", "singular", "sequel")
_TELLING_ENDINGS = (*_FUTURE_ENDINGS, *PAST_ENDINGS)
# The most words that stand between a verb and its own date.
_REACH, _REPORTING_REACH = 7, 3


def clause_tense(text: str, start: int, end: int) -> ClauseTense | None:
    """The tense of the nearest verb before the expression or, if it opens its clause, after."""
    before = paragraph_before(text, start)
    lead = before[-2:-1] if before and before[-1] in PREPOSITIONS else before[-1:]
    opens_clause = not lead or HELPERS.get(lead[0]) == "conjunction" or lead[0][-1] in ";:"
    tense = None if opens_clause else _tense_before(before)
    if tense in ("stative", "modal") and _is_before_past_verb(text, end):
        return "past"  # "The firm, which is Danish, on Monday declared"
    tense = tense or _tense_after(paragraph_after(text, end))
    if tense is None and opens_clause:
        return _tense_before(before)
    return tense or ("modal" if _has_present_ending(before) else None)


def _is_before_past_verb(text: str, end: int) -> bool:
    verb, following, *_ = [*paragraph_after(text, end), "", ""]
    is_past = VERB_ROLES.get(verb) in ("past", "reporting") or is_past_form(verb)
    return is_past and following not in PREPOSITIONS  # not "is Monday followed by lunch"


def _has_present_ending(words: list[str]) -> bool:
    """As in "The council votes on", where no word is known to be a verb."""
    for index in range(len(words) - 1, max(len(words) - _REACH, 0), -1):
        word = words[index]
        if ends_sentence(word):
            break
        is_content = word.isalpha() and word not in HELPERS and word not in PREPOSITIONS
        if is_content and word.endswith(_PRESENT_ENDINGS) and _helper(words, index) is None:
            return True
    return False


def _tense_before(words: list[str]) -> ClauseTense | None:
    infinitive = False  # one stands between the verb and the expression
    sequel = False  # "after a crash" does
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
            if helper == "goal" and distance <= _REPORTING_REACH and _is_timetabled(words, index):
                return "planned"
            sequel = sequel or (helper == "sequel" and HELPERS.get(word) == "determiner")
            if helper == "nothing" and VERB_ROLES.get(word) == "base":
                return "present"  # "See you on Friday"
            if helper == "goal":
                takes_object = distance > 0 and HELPERS.get(words[index + 1]) == "determiner"
                infinitive = infinitive or takes_object or VERB_ROLES.get(word) == "base"
        elif tense in PAST and resumed and helper == "relative":
            continue  # "Ann, who joined in May, debuts on Friday"
        elif tense in PAST:
            reach = _REPORTING_REACH if VERB_ROLES.get(word) == "reporting" else _REACH
            return "reported" if infinitive or distance > reach else tense
        else:
            return "reported" if sequel and tense == "stative" else tense
    return "modal" if infinitive else None


def _is_timetabled(words: list[str], index: int) -> bool:
    """As in "a motion to be debated" and "racing to resume", but not "it failed to open"."""
    head = words[index - 2] if index > 1 else ""
    is_governed = head in _PLANS or VERB_ROLES.get(head) == "past" or is_past_form(head)
    return words[index] in _TIMETABLED and not is_governed


def _may_be_verb(word: str) -> bool:
    return word in VERB_ROLES or (word.endswith(_PRESENT_ENDINGS) and word not in PREPOSITIONS)


def _tense_after(words: list[str]) -> ClauseTense | None:
    for index, word in enumerate(words):
        if tense := _tense_of(word.strip(PUNCTUATION), _helper(words, index), words, index):
            return tense
        if ends_sentence(word):
            break
    return None


def _tense_of(word: str, helper: str | None, words: list[str], index: int) -> ClauseTense | None:
    """The tense that a word has if it is a finite verb."""
    if (
        word not in _KNOWN
        and helper not in _BEFORE_ANY_VERB
        and not word.endswith(_TELLING_ENDINGS)
    ):
        return None
    role = VERB_ROLES.get(word)
    next_word = words[index + 1] if index + 1 < len(words) else ""
    if word in _AFTERMATH:
        return "reported"
    is_linking = role == "stative" and next_word not in _INFINITIVE  # "the figures are for May"
    if word in _PLANS and HELPERS.get(next_word) == "goal" and not is_linking:
        was = not _WAS.isdisjoint(words[max(index - 2, 0) : index])
        return "reported" if helper == "anterior" else "planned" if was else "future"
    if word in _WAS and next_word in _INFINITIVE:
        return "planned"
    if _PLANS.get(word) == "arranging" and next_word in _ON and helper is None:
        return "modal"  # "a final scheduled on 8 August"
    if _PLANS.get(word) == "arranging" and HELPERS.get(next_word) == "determiner":
        return "modal"  # "has scheduled a briefing"
    if helper in ("determiner", "preposition", "goal"):
        return None  # "his will", "the closed shop"
    if role == "future" or word.endswith(_FUTURE_ENDINGS):
        return "future"
    if helper == "sequel" and word.endswith(_GERUND_ENDINGS):
        return "reported"
    if role == "stative":
        return "stative"
    if role == "modal" or (role == "modal_or_month" and VERB_ROLES.get(next_word) == "base"):
        return "modal"
    is_past = role in ("past", "reporting") or (role is None and is_past_form(word))
    is_past = is_past or (role == "base" and index > 0 and words[index - 1] in _PERFECT)
    if is_past or (role == "base_or_past" and helper in ("subject", "singular")):
        return None if helper == "auxiliary" else "anterior" if helper == "anterior" else "past"
    if role == "base_or_past" and helper is None and next_word and next_word not in PREPOSITIONS:
        return "reported"  # "the storm cut power"
    if role == "base" and helper is None and words[index - 1].endswith(_PRESENT_ENDINGS):
        return "modal"  # "tickets go on sale"
    if role == "base" and helper in ("subject", "relative"):
        return "present"
    if word in HELPERS or word.endswith(_ADVERB_ENDINGS):
        return None
    is_present = helper == "subject" or (helper == "singular" and word.endswith(_PRESENT_ENDINGS))
    return "present" if role == "present" or is_present else None


def _helper(words: list[str], index: int) -> str | None:
    """The role of the word before this one, adverbs apart; "nothing" if it begins a sentence."""
    while index:
        index -= 1
        word = words[index]
        role = HELPERS.get(word)
        if role is None and not word.isalpha():
            if ends_sentence(word):
                break
            if not any(map(str.isalnum, word)):
                continue
        if role != "adverb" and (role or not word.endswith(_ADVERB_ENDINGS)):
            return role
    return "nothing"
