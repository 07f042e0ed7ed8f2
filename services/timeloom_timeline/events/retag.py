"""Mend the tags of event words: one that is known to be an event is often a mistagged verb."""

from collections.abc import Iterable
from dataclasses import replace

from timeloom_core.english.grammar import CUES, OPENERS, WORDS
from timeloom_core.english.verb_groups import BASE_TAGS, NOUN_PHRASE_TAGS, is_adverb
from timeloom_core.english.verbs import AMBIGUOUS_PAST, AUXILIARIES, UNCHANGING, is_past_form
from timeloom_core.tokens import Tokens

_TRUSTED = frozenset({"VBD", "VBN", "VBZ", "MD"})
_FINITE = _TRUSTED | {"VBP"}
_AGREEING_SUBJECTS = {"NNS": ("NN", "NNP"), "NN": ("NNS", "NNPS")}
_PHRASE_OPENERS = ("DT", "PRP", "PRP$")
_FARTHEST = 10


def retag(tokens: Tokens, heads: Iterable[int]) -> Tokens:
    tags = tokens.tags.copy()
    mended = replace(tokens, tags=tags)
    for head in heads:
        if _reports_a_clause(mended, head):
            tags[head : head + 2] = "VBZ", "IN"
        elif tags[head] not in _TRUSTED:
            tags[head] = _verb_tag(mended, head) or tags[head]
            if head and tags[head] == "VB" and AUXILIARIES.get(tokens.lemmas[head - 1]) == "to":
                tags[head - 1] = "TO"
    return mended


def _reports_a_clause(tokens: Tokens, head: int) -> bool:
    """As in "the plaintiff alleges that Holm lied", and not "insurance claims that failed"."""
    around = tokens.tags[max(head - 1, 0) : head + 3]
    return (
        len(around) == 4
        and around[:2] in (["NN", "NNS"], ["NNP", "NNS"])
        and tokens.lemmas[head] in CUES["clause"]
        and tokens.lemmas[head + 1] in WORDS["that"]
        and around[3] in NOUN_PHRASE_TAGS
    )


def _verb_tag(tokens: Tokens, head: int) -> str | None:
    tags, lemmas, word = tokens.tags, tokens.lemmas, tokens.words[head].lower()
    if is_past_form(word):
        return "VBN"
    before = head - 1
    while before >= max(0, head - 3) and is_adverb(tokens, before):
        before -= 1
    tag, previous = tags[head], tags[before] if before >= 0 else "."
    auxiliary = AUXILIARIES.get(lemmas[before]) if before >= 0 else None

    if word in AMBIGUOUS_PAST and (previous in ("CC", "PRP") or auxiliary == "have"):
        return "VBD"
    if tag in BASE_TAGS:
        if auxiliary in ("be", "have"):
            return "VBN"
        return "VBD" if word in UNCHANGING and previous.startswith("NN") else None
    if auxiliary == "be":
        return "VBG" if word.endswith("ing") and tag != "JJ" else None
    if tag != "NNS" and (previous == "MD" or (auxiliary == "do" and before < head - 1)):
        return "VB"
    if tag == "VBG":
        return "NN" if _ends_noun_phrase(tokens, head) else None
    if auxiliary == "to" and tag != "NNS":
        expects_verb = CUES["infinitive"].get(lemmas[before - 1]) in ("negated", "possible")
        return "VB" if previous == "TO" or expects_verb else None
    if previous in (".", ":"):
        opens_command = head + 1 < len(tags) and tags[head + 1] in _PHRASE_OPENERS
        return ("VBZ" if tag == "NNS" else "VB") if opens_command else None
    if previous == "NNS" and CUES["noun"].get(lemmas[before]) == "negated":
        return None  # in "patient denies nausea", the mistagged verb is the word before
    after_noun = previous.startswith("NN") or previous == "PRP"
    if after_noun and _follows_subject(tokens, before, head) and _is_only_verb(tokens, head):
        return "VBZ" if tag == "NNS" else "VBP"
    return None


def _ends_noun_phrase(tokens: Tokens, head: int) -> bool:
    """As in "no sign of bleeding" and "denies pain, vomiting or fever"."""
    tags = tokens.tags
    before = head - 2 - (tags[head - 2 : head] == [",", "CC"])
    if before < 0 or not tags[before].startswith(("NN", "JJ")):
        return False
    if tokens.lemmas[before] in WORDS["transparent"] and tags[head - 1] == "IN":
        return True
    return tags[head - 1] in (",", "CC") and tags[head + 1 : head + 2] in ([], ["."], [","], ["CC"])


def _follows_subject(tokens: Tokens, last: int, head: int) -> bool:
    """Whether the noun phrase that ends at `last` opens a clause."""
    tags, first = tokens.tags, last
    while first > max(0, head - _FARTHEST) and tags[first - 1] in NOUN_PHRASE_TAGS:
        first -= 1
    before, tag = (tokens.lemmas[first - 1], tags[first - 1]) if first else ("", ".")
    asks = (tag == "MD" or AUXILIARIES.get(before) == "do") and (
        first == 1 or tags[first - 2] in (".", "``", "WRB", "WP")
    )
    if asks or OPENERS.get(before, "temporal") != "temporal":
        return True
    # Elsewhere, "chest pain" is likelier a noun phrase than a clause.
    agrees = tags[last] == "PRP" or tags[last] in _AGREEING_SUBJECTS.get(tags[head], ())
    return agrees and (
        tag == "." or before in OPENERS or (tag in (",", "CC") and tags[first] in _PHRASE_OPENERS)
    )


def _is_only_verb(tokens: Tokens, head: int) -> bool:
    for index in range(head + 1, min(len(tokens), head + _FARTHEST)):
        if tokens.tags[index] in _FINITE:
            return False
        if tokens.tags[index] in (".", ",", ":", "CC") or tokens.lemmas[index] in OPENERS:
            break
    return True
