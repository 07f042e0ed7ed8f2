"""The factuality of events that are not verbs: "no sign of bleeding", "the vote was put off"."""

from timeloom_core.english.grammar import CUES, DATE_NAMES, WORDS, cue_at
from timeloom_core.english.verb_groups import NOUN_PHRASE_TAGS, is_negator
from timeloom_core.english.verbs import AUXILIARIES
from timeloom_core.timeml.types import Factuality
from timeloom_core.tokens import Tokens
from timeloom_timeline.events.factuality import governed, verb_factuality
from timeloom_timeline.events.syntax import Noun, Verb
from timeloom_timeline.events.timetable import is_dated_ahead

_LIST_TAGS = NOUN_PHRASE_TAGS | {",", "CC", "VBG", "VBN", "SYM", "RP", "RB", "``"}
_LONGEST_LIST = 24


def noun_factuality(tokens: Tokens, head: int, noun: Noun) -> Factuality:
    clause, verb = noun.clause, noun.after
    floor = verb.group.head + 1 if verb and verb.group.head < head else clause.start
    start, definite, cue = _read_phrase(tokens, head, max(floor, head - _LONGEST_LIST))
    if cue and not (verb and start == floor and _verb_cue(tokens, verb, "noun")):
        factuality = cue
    else:
        factuality = _of_role(tokens, head, noun, start, start == floor, definite)
    if factuality == "planned" and verb is None and clause.verb:
        # "The planned launch was cancelled."
        return "negated" if _of_subject(tokens, clause.verb, True) == "negated" else factuality
    return factuality


def _of_role(
    tokens: Tokens, head: int, noun: Noun, start: int, follows_verb: bool, definite: bool
) -> Factuality:
    """Judge a noun by its place in the clause."""
    clause, verb = noun.clause, noun.after
    if cue := _following_cue(tokens, head, clause.end):
        return cue
    if verb and verb.group.head < head:
        if follows_verb:
            return _of_object(tokens, verb, definite)
        return _of_adjunct(tokens, verb, start, definite)
    if clause.verb and (start <= clause.subject or verb):
        return _of_subject(tokens, clause.verb, definite)
    if clause.kind == "temporal" and clause.parent and clause.parent.verb:
        return _of_adjunct(tokens, clause.parent.verb, start, definite)
    return "questioned" if clause.asked and not definite else "asserted"


def _read_phrase(tokens: Tokens, head: int, floor: int) -> tuple[int, bool, Factuality | None]:
    """Read back over the noun's phrase or list: its start, whether it is definite, and its cue."""
    lemmas, tags = tokens.lemmas, tokens.tags
    definite = False
    for index in range(head - 1, floor - 1, -1):
        lemma, tag = lemmas[index], tags[index]
        cue = cue_at(CUES["noun"], lemmas, index)
        # In "the block party" and "no doubt the vote", the cue word governs nothing.
        if (
            cue
            and not (tag == "NN" and index > floor)
            and not (tag == "DT" and (definite or not is_negator(tokens, index)))
        ):
            return index, definite, cue
        definite |= lemma in WORDS["definite"] or tag in ("PRP$", "POS")
        ends_list = definite or lemma in WORDS["contrasts"] or tags[index + 1] == "DT"
        if (tag in (",", "CC") and ends_list) or (
            tag not in _LIST_TAGS and lemmas[index - 1] not in WORDS["transparent"]
        ):
            return index + 1, definite, None
    return floor, definite, None


def _following_cue(tokens: Tokens, head: int, end: int) -> Factuality | None:
    """As in "a hearing due on Friday", "a march for Saturday" and "the vote tomorrow"."""
    after = tokens.lemmas[head + 1 : min(end, head + 4)]
    if not after:
        return None
    if tokens.tags[head + 1] in ("VBN", "JJ") and (cue := CUES["predicate"].get(after[0])):
        return cue
    appointed = after[0] in WORDS["appointments"] and not DATE_NAMES.isdisjoint(after)
    return "planned" if appointed or after[0] in WORDS["future"] else None


def _of_object(tokens: Tokens, verb: Verb, definite: bool) -> Factuality:
    """ "Did not need surgery" denies the surgery; "did not see the crash" leaves the crash."""
    cue = _verb_cue(tokens, verb, "noun")
    if cue or not definite or tokens.lemmas[verb.group.head] in WORDS["stagings"]:
        return _under(tokens, verb, cue)
    return "asserted"


def _of_subject(tokens: Tokens, verb: Verb, definite: bool) -> Factuality:
    cue = _verb_cue(tokens, verb, "predicate")
    group = verb.group
    is_set = group.tense == "PRESENT" and AUXILIARIES.get(tokens.lemmas[group.head]) == "be"
    if is_set and not group.auxiliaries and is_dated_ahead(tokens, verb):
        cue = cue or "planned"
    occurs = tokens.lemmas[verb.group.head] in WORDS["occurrences"]
    if cue or occurs or not definite:
        return _under(tokens, verb, cue)
    return "asserted"


def _of_adjunct(tokens: Tokens, verb: Verb, start: int, definite: bool) -> Factuality:
    preposition = tokens.lemmas[max(0, start - 2) : start]
    phrase = " ".join([tokens.lemmas[verb.group.head], *preposition[-1:]])
    if cue := CUES["noun"].get(phrase) or (None if definite else CUES["gerund"].get(phrase)):
        return _under(tokens, verb, cue)
    ahead = not WORDS["ahead"].isdisjoint(preposition) or (
        not definite and tokens.tags[start] == "DT"
    )
    return "planned" if ahead and verb_factuality(tokens, verb) == "planned" else "asserted"


def _under(tokens: Tokens, verb: Verb, cue: Factuality | None) -> Factuality:
    outer, group = verb_factuality(tokens, verb), verb.group
    if cue == "negated" and group.modal:
        if outer == "negated" and tokens.lemmas[group.head] in WORDS["exclusions"]:
            return "possible"
        if "have" in group.auxiliaries and outer != "asserted":
            return "asserted"  # "the attack could have been prevented"
    return governed(cue, outer)


def _verb_cue(tokens: Tokens, verb: Verb, place: str) -> Factuality | None:
    """The cue of the verb with its particle, or else of the verb alone."""
    head = verb.group.head
    phrase = " ".join(tokens.lemmas[head : head + 2])
    return CUES[place].get(phrase) or CUES[place].get(tokens.lemmas[head])
