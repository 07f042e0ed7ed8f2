"""The present tense that speaks of the future: "she leaves tomorrow", "the vote is on Friday"."""

import re

from timeloom_core.english.grammar import CUES, DATE_NAMES, WORDS
from timeloom_core.tokens import Tokens
from timeloom_timeline.events.syntax import Verb

_FARTHEST_DATE = 12
_YEAR = re.compile(r"\d{4}")


def is_timetabled(tokens: Tokens, verb: Verb) -> bool:
    group, lemma = verb.group, tokens.lemmas[verb.group.head]
    if "have" in group.auxiliaries or group.tag == "JJ":
        return False
    if lemma in WORDS["states"] or lemma in WORDS["sayings"] or lemma in CUES["clause"]:
        return False
    if CUES["infinitive"].get(lemma, "asserted") != "asserted":
        return False  # in "plans to leave tomorrow", the planning is now
    return is_dated_ahead(tokens, verb)


def is_dated_ahead(tokens: Tokens, verb: Verb) -> bool:
    """Whether a date that can lie ahead stands just after the verb or opens its clause."""
    group, clause, lemmas, tags = verb.group, verb.clause, tokens.lemmas, tokens.tags
    after = range(group.head + 1, min(clause.end, group.head + _FARTHEST_DATE))
    fronted = range(clause.start, min(group.first, clause.start + 4))
    is_fronted = lemmas[clause.start] in WORDS["fronted_dates"]
    for stretch in (after, fronted) if is_fronted else (after,):
        for index in stretch:
            lemma, before = lemmas[index], lemmas[index - 1]
            if lemma in WORDS["future"]:
                return before not in WORDS["definite"]  # not "the next day"
            if lemma in DATE_NAMES and tags[index] not in ("NNS", "NNPS", "MD"):
                # With a year it may be the historic present, which only the calendar can tell.
                has_year = any(map(_YEAR.fullmatch, lemmas[index : index + 4]))
                return not has_year and WORDS["not_ahead"].isdisjoint(lemmas[index - 2 : index])
            if tags[index][:1] in "MW," or (tags[index][:1] == "V" and index > group.head + 1):
                break
    return False
