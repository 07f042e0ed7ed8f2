"""Whether a verb's own clause negates it."""

from timeloom_core.english.grammar import WORDS
from timeloom_core.english.verb_groups import BASE_TAGS, NOUN_PHRASE_TAGS, is_negator
from timeloom_core.tokens import Tokens
from timeloom_timeline.events.syntax import Verb

_FARTHEST_UNTIL = 12


def is_negative(tokens: Tokens, verb: Verb) -> bool:
    if verb.group.negated or _has_negative_object(tokens, verb):
        return True
    while verb.governor and verb.link == "conjunct" and _shares_negation(verb):
        verb = verb.governor
        if verb.group.negated:
            return True
    return verb is verb.clause.verb and _has_negative_subject(tokens, verb)


def is_only_delayed(tokens: Tokens, verb: Verb) -> bool:
    """Whether it is like "did not leave until noon", which says that she left."""
    group = verb.group
    if group.negated and group.modal != "could":
        for lemma in tokens.lemmas[group.head : min(verb.clause.end, group.head + _FARTHEST_UNTIL)]:
            if lemma in WORDS["until"]:
                return True
            if lemma == "," or lemma in WORDS["coordinators"]:
                break
    return False


def _shares_negation(conjunct: Verb) -> bool:
    if conjunct.joiner in WORDS["alternatives"]:
        return True
    if conjunct.joiner in WORDS["contrasts"]:
        return False
    return conjunct.group.tag in BASE_TAGS or conjunct.joiner == ","


def _has_negative_subject(tokens: Tokens, verb: Verb) -> bool:
    clause, first, lemmas = verb.clause, verb.group.first, tokens.lemmas
    if clause.kind == "relative" and lemmas[clause.start + 1] in WORDS["of"]:
        return is_negator(tokens, clause.start)  # "none of whom"
    if clause.subject >= first:
        return False
    if is_negator(tokens, clause.subject) or lemmas[first - 1] in WORDS["negative_pronouns"]:
        return True
    # The subject may follow an adverbial with no comma: "on Monday no one came".
    while first > clause.subject and tokens.tags[first - 1] in NOUN_PHRASE_TAGS:
        first -= 1
        if tokens.tags[first] in ("DT", "PRP"):
            in_adverbial = first > clause.subject and tokens.tags[first - 1] == "IN"
            return is_negator(tokens, first) and (verb.group.inverted or not in_adverbial)
    return False


def _has_negative_object(tokens: Tokens, verb: Verb) -> bool:
    head = verb.group.head
    if head + 1 >= verb.clause.end or not is_negator(tokens, head + 1):
        return False
    if verb.opens_clause:  # "said nobody was hurt"
        return False
    if tokens.lemmas[head + 1] in WORDS["negative_pronouns"]:
        return True
    return tokens.tags[head + 1] == "DT" and tokens.lemmas[head] not in WORDS["findings"]
