"""Whether an expression's clause looks back or ahead."""

from collections.abc import Iterable
from typing import Literal

from timeloom_timex.normalise.lexicon import CONTEXT, context_words
from timeloom_timex.normalise.surroundings import PUNCTUATION, sentence_after, sentence_before

Tense = Literal["anterior", "past", "present", "future"]

_VERBS = CONTEXT["verb"]
_PREPOSITIONS = CONTEXT["preposition"]
_PAST_ENDINGS = context_words("ending", "past")
_FUTURE_ENDINGS = context_words("ending", "future")
_ADVERB_ENDINGS = context_words("ending", "adverb")
_NEAR_VERB = CONTEXT["near_verb"]


def clause_tense(text: str, start: int, end: int) -> Tense | None:
    """The tense of the nearest verb before the expression or, if it opens its clause, after."""
    before = sentence_before(text, start)
    lead = before[:-1] if before and before[-1] in _PREPOSITIONS else before
    opens_clause = not lead or _NEAR_VERB.get(lead[-1]) == "conjunction" or lead[-1][-1] in ";:"
    if not opens_clause and (tense := _first_tense(before, reversed(range(len(before))))):
        return tense
    after = sentence_after(text, end)
    tense = _first_tense(after, range(len(after)))
    if tense is None and opens_clause:
        return _first_tense(before, reversed(range(len(before))))
    return tense


def _first_tense(words: list[str], order: Iterable[int]) -> Tense | None:
    for index in order:
        word = words[index].strip(PUNCTUATION)
        if (
            word in CONTEXT["plan"]
            and index + 1 < len(words)
            and _NEAR_VERB.get(words[index + 1]) == "goal"
        ):
            return "future"
        role = _VERBS.get(word)
        if role == "future" or word.endswith(_FUTURE_ENDINGS):
            return "future"
        if role == "present":
            return "present"
        if role == "anterior":
            return "past"
        looks_past = role == "past" or (
            role is None and len(word) > 3 and word.endswith(_PAST_ENDINGS)
        )
        if looks_past:
            # Tell "they closed" from "had closed", "will be closed" and "the closed shop".
            helper = _word_before(words, index)
            if helper not in ("passive", "determiner", "goal"):
                return "anterior" if helper == "anterior" else "past"
    return None


def _word_before(words: list[str], index: int) -> str | None:
    """The role of the word before a verb, adverbs apart."""
    for word in reversed(words[:index]):
        role = _NEAR_VERB.get(word)
        if role != "adverb" and not word.endswith(_ADVERB_ENDINGS):
            return role
    return None
