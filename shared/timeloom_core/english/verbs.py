"""The forms of verbs. Tense is read from these, with tags (`verb_groups`) or without (`tense`)."""

from functools import lru_cache

from timeloom_core.english.lists import keyed, listed, roles, word_set

AUXILIARIES = roles("verbs.auxiliary")
IRREGULAR_PAST = word_set("irregular.past")
# Their past is spelt like their base form.
UNCHANGING = frozenset(form for form, lemma in keyed("irregular.past") if form == lemma)
AMBIGUOUS_PAST = word_set("verbs.past.ambiguous")
PAST_ENDINGS = listed("verbs.ending.past")

_SURELY_PAST = IRREGULAR_PAST - UNCHANGING - AMBIGUOUS_PAST
_LOOKALIKES = word_set("verbs.past.lookalike")


@lru_cache(maxsize=8192)
def is_past_form(word: str) -> bool:
    """Whether a lower-case word is a past tense or participle, wherever it stands."""
    return word in _SURELY_PAST or (word.endswith(PAST_ENDINGS) and word not in _LOOKALIKES)
