"""Whether the text presents a verb's event as a fact. The cues are in `factuality.toml`."""

from timeloom_core.english.grammar import CUES, WORDS, cue_at
from timeloom_core.english.verb_groups import is_negator
from timeloom_core.timeml.types import Factuality
from timeloom_core.tokens import Tokens
from timeloom_timeline.events.polarity import is_negative, is_only_delayed
from timeloom_timeline.events.syntax import Clause, Verb
from timeloom_timeline.events.timetable import is_timetabled

_FARTHEST_REPORTER = 3  # tokens from "told" to its clause, in "told the court that"
_FARTHEST_MODAL = 24  # tokens from "had she known" to "would"


def verb_factuality(tokens: Tokens, verb: Verb) -> Factuality:
    if verb.factuality is None:
        verb.factuality = "asserted"  # two verbs may each lean on the other
        verb.factuality = _judge(tokens, verb)
    return verb.factuality


def governed(cue: Factuality | None, outer: Factuality) -> Factuality:
    """Combine what a governor says of its event with the governor's own factuality."""
    if cue is None or cue == "asserted":
        return outer
    if outer == "negated":
        return "asserted" if cue == "negated" else "negated"  # "did not fail to"
    return cue if outer in ("asserted", "planned") else outer


def _judge(tokens: Tokens, verb: Verb) -> Factuality:
    group, mood = verb.group, _mood(tokens, verb)
    if mood == "questioned" or not is_negative(tokens, verb):
        nearly = not WORDS["near_misses"].isdisjoint(tokens.lemmas[group.first : group.head])
        return "negated" if nearly and mood == "asserted" and group.tag != "JJ" else mood
    looks_back = group.modal is not None and "have" in group.auxiliaries
    if looks_back and group.modal == "should":
        return "asserted"  # "should not have gone"
    if mood == "possible" and (
        looks_back or group.modal == "may" or verb.clause.kind == "conditional"
    ):
        return mood
    if is_only_delayed(tokens, verb):
        return "asserted" if mood == "asserted" else "planned"
    return "negated"


def _mood(tokens: Tokens, verb: Verb) -> Factuality:
    """The factuality that the verb would have if it were not negated."""
    while verb.link == "conjunct" and verb.governor:
        if not verb.group.auxiliaries and verb.governor.link == "finite":
            break
        verb = verb.governor
    group = verb.group
    for lemma in tokens.lemmas[group.first : group.head]:
        if lemma in CUES["adverb"]:
            return CUES["adverb"][lemma]
    match verb.link:
        case "finite" | "conjunct":
            return _of_finite(tokens, verb)
        case "infinitive":
            return _of_infinitive(tokens, verb)
        case "gerund":
            return _of_gerund(tokens, verb)
        case "participle":
            return _of_participle(tokens, verb)
        case "imperative":
            return "planned"


def _of_finite(tokens: Tokens, verb: Verb) -> Factuality:
    clause, group = verb.clause, verb.group
    if clause.kind == "question" or clause.asked:
        return "questioned"
    if clause.kind == "conditional" or (group.inverted and _opens_condition(tokens, verb)):
        return "possible"
    if hedge := CUES["adverb"].get(tokens.lemmas[clause.start]):
        return hedge
    reported = _of_complement(tokens, verb) if clause.kind == "complement" else "asserted"
    if group.modal:
        own = _of_modal(tokens, verb, group.modal)
        return reported if own == "planned" and reported != "asserted" else own
    if reported != "asserted" or group.tense != "PRESENT":
        return reported
    return _of_time_clause(tokens, clause) or (
        "planned" if is_timetabled(tokens, verb) else reported
    )


def _opens_condition(tokens: Tokens, verb: Verb) -> bool:
    """As in "Had she known" and "Should it rain"."""
    group = verb.group
    return group.modal == "should" or (
        group.auxiliaries[0] == "have"
        and "MD" in tokens.tags[group.head : group.head + _FARTHEST_MODAL]
    )


def _of_modal(tokens: Tokens, verb: Verb, modal: str) -> Factuality:
    group, clause, lemmas = verb.group, verb.clause, tokens.lemmas
    if clause.conditioned:
        return "possible"
    if "have" in group.auxiliaries:
        return CUES["perfect_modal"][modal]
    if modal == "would":
        looks_back = not WORDS["hindsight"].isdisjoint(lemmas[clause.start : group.head])
        if looks_back and clause.kind != "complement":
            return "asserted"
        if clause.kind != "main":
            return "planned"
    if modal == "could" and lemmas[clause.start] in WORDS["before"]:
        return "negated"
    if modal in ("can", "could") and lemmas[group.head] in WORDS["perceptions"]:
        return "asserted"
    return CUES["modal"][modal]


def _of_complement(tokens: Tokens, verb: Verb) -> Factuality:
    """What the word that introduces a clause says of it: "feared that", "the claim that"."""
    clause, governor = verb.clause, verb.clause.governor
    cue = CUES["clause"].get(tokens.lemmas[clause.start - 1]) if clause.start else None
    vouched = clause.start and tokens.lemmas[clause.start - 1] in WORDS["warrants"]
    if vouched and any(
        is_negator(tokens, i) for i in range(max(0, clause.start - 4), clause.start)
    ):
        return "negated"
    if governor and clause.start - governor.group.head <= _FARTHEST_REPORTER:
        cue = cue or CUES["clause"].get(tokens.lemmas[governor.group.head])
        if cue == "negated" and is_negative(tokens, governor):
            return "asserted"
    return "asserted" if cue is None or (cue == "planned" and verb.group.tense == "PAST") else cue


def _of_time_clause(tokens: Tokens, clause: Clause) -> Factuality | None:
    """In "When it opens, we will go", the opening is as unreal as the going."""
    if clause.parent is None or tokens.lemmas[clause.start] not in WORDS["times"]:
        return None
    main = clause.parent.verb
    if main and main.group.head < clause.start:
        main = clause.governor
    outer = verb_factuality(tokens, main) if main else "asserted"
    if outer == "negated" and main and main.group.modal:
        return "planned"  # "we will not pay until it arrives"
    return outer if outer in ("planned", "possible") else None


def _of_infinitive(tokens: Tokens, verb: Verb) -> Factuality:
    cues, lemmas, governor = CUES["infinitive"], tokens.lemmas, verb.governor
    if verb.clause.kind == "question":
        return "questioned"
    before = max(verb.group.first - 1, 0)
    # The group's first word may be an adverb that is a cue: "has yet to reply".
    words = lemmas[verb.group.first], tokens.words[before].lower(), lemmas[before]
    cue = next(filter(None, map(cues.get, words)), None)
    if before and lemmas[before - 1] in WORDS["excess"]:
        cue = "negated"
    if governor is None:
        return cue or "planned"
    outer, above = verb_factuality(tokens, governor), governor.group
    lemma = lemmas[above.head]
    if (
        lemma in CUES["obligation"]
        and above.head == governor.clause.start
        and above.tense == "PAST"
        and tokens.tags[before] == "PRP"
    ):
        return "possible"  # "were she to resign"
    if above.head == before and lemma in CUES["obligation"]:
        was_done = lemma in WORDS["necessities"] and above.tense == "PAST"
        return governed(cue or (None if was_done else CUES["obligation"][lemma]), outer)
    cue = cue or cues.get(lemma)
    if cue is None and outer == "asserted" and above.tense == "PRESENT":
        return outer if "have" in above.auxiliaries else "planned"  # a purpose, not yet met
    return governed(cue, outer)


def _of_gerund(tokens: Tokens, verb: Verb) -> Factuality:
    cues, lemmas, governor = CUES["gerund"], tokens.lemmas, verb.governor
    before = verb.group.first - 1
    if before < 0:
        return "asserted"
    cue = cue_at(cues, lemmas, before)
    if governor is None:
        return cue or _of_time_clause(tokens, verb.clause) or "asserted"
    outer, head = verb_factuality(tokens, governor), governor.group.head
    if head == before and outer == "negated" and lemmas[head] in WORDS["restraints"]:
        return "asserted"
    if head == before or (cue and head == before - 1 and lemmas[before] not in cues):
        return governed(cue, outer)
    if cue:
        return cue
    if lemmas[before] in WORDS["complementising"]:
        cue = cues.get(f"{lemmas[head]} {lemmas[before]}") or cues.get(lemmas[before - 1])
        if cue := cue or cues.get(lemmas[head]):
            return governed(cue, outer)
    is_part_of_plan = outer == "planned" and lemmas[before] != ","
    return outer if is_part_of_plan and "have" not in verb.group.auxiliaries else "asserted"


def _of_participle(tokens: Tokens, verb: Verb) -> Factuality:
    """In "will have it mended" and "with nobody hurt", the participle is a clause of its own."""
    governor, first = verb.governor, verb.group.first
    if tokens.lemmas[first - 1] in WORDS["negative_pronouns"]:
        return "negated"
    if governor and first - governor.group.head <= _FARTHEST_REPORTER:
        lemma = tokens.lemmas[governor.group.head]
        if lemma in WORDS["arrangers"]:
            return governed(CUES["infinitive"].get(lemma), verb_factuality(tokens, governor))
    return "asserted"
