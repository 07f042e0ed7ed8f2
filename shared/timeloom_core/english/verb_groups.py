"""Verb groups, such as "had not been told", with their TimeML tense and aspect."""

from dataclasses import dataclass

from timeloom_core.english.grammar import CUES, WORDS
from timeloom_core.english.verbs import AUXILIARIES, is_past_form
from timeloom_core.timeml.types import Aspect, Tense
from timeloom_core.tokens import Tokens

TENSES: dict[str, Tense] = {
    "VB": "PRESENT", "VBP": "PRESENT", "VBZ": "PRESENT", "VBD": "PAST", "VBN": "PAST",
    "VBG": "PRESPART", "MD": "NONE", "TO": "INFINITIVE",
}  # fmt: skip
BASE_TAGS = ("VB", "VBP")
PAST_TAGS = ("VBD", "VBN")  # the tagger often confuses these, so no rule leans on the difference
NOUN_PHRASE_TAGS = frozenset(
    {"DT", "PDT", "PRP", "PRP$", "POS", "CD", "JJ", "JJR", "JJS", "HYPH", "EX", "$"}
    | {"NN", "NNS", "NNP", "NNPS"}
)

# The tags that can follow an auxiliary. The others take a base form, however it was tagged.
_GOVERNED = {"be": (*PAST_TAGS, "VBG", "JJ"), "have": PAST_TAGS, "get": PAST_TAGS, "to": BASE_TAGS}
_ANY_VERB = (*BASE_TAGS, *PAST_TAGS)
_LONGEST_INTERRUPTION = 8


@dataclass(slots=True)
class VerbGroup:
    first: int
    head: int  # the main verb, or the adjective after "be"
    tag: str  # the head's
    auxiliaries: list[str]
    modal: str | None
    tense: Tense
    negated: bool
    inverted: bool  # the subject follows the first auxiliary

    @property
    def aspect(self) -> Aspect:
        perfect = "have" in self.auxiliaries
        if self.auxiliaries.count("be") > (self.tag != "VBG"):
            return "PERFECTIVE_PROGRESSIVE" if perfect else "PROGRESSIVE"
        return "PERFECTIVE" if perfect else "NONE"


def read_group(tokens: Tokens, opening: int, start: int, end: int, may_invert: bool) -> VerbGroup:
    """The group whose first verb is at `opening`, in the sentence from `start` to `end`."""
    lemmas, tags = tokens.lemmas, tokens.tags
    first = head = opening
    tense, inverted = TENSES[tags[opening]], False
    auxiliaries: list[str] = []
    while auxiliary := AUXILIARIES.get(lemmas[head]):
        following = _skip_adverbs(tokens, head + 1, end)
        if tokens.words[head] == "'d" and following < end and tags[following] in PAST_TAGS:
            auxiliary, tense = "have", "PAST"
        if not _governs(tokens, auxiliary, following, end):
            inverts = (
                may_invert and not auxiliaries and following < end and lemmas[following] != ","
            )
            following = (_after_subject if inverts else _after_aside)(tokens, following, end)
            if auxiliary == "to" or not _governs(tokens, auxiliary, following, end):
                break
            inverted |= inverts
        auxiliaries.append(auxiliary)
        head = following

    while first > start and is_adverb(tokens, first - 1):
        first -= 1
    modal = auxiliaries[0] if auxiliaries and auxiliaries[0] in CUES["modal"] else None
    if modal:
        tense = "FUTURE" if modal == "will" else "NONE"
    # "Was not at home" has its negator after the main verb.
    last = head + (head + 1 < end and lemmas[head] in AUXILIARIES)
    negated = last > first and any(is_negator(tokens, i) for i in range(first, last + 1))
    return VerbGroup(first, head, tags[head], auxiliaries, modal, tense, negated, inverted)


def is_negator(tokens: Tokens, index: int) -> bool:
    lemmas = tokens.lemmas
    if lemmas[index] not in WORDS["negators"]:
        return False
    is_numbering = tokens.tags[index + 1 : index + 3] == [".", "CD"]  # "No. 2"
    return not is_numbering and WORDS["not_negations"].isdisjoint(lemmas[index + 1 : index + 2])


def is_adverb(tokens: Tokens, index: int) -> bool:
    lemma = tokens.lemmas[index]
    if tokens.tags[index] == "RB":
        return lemma not in WORDS["negative_pronouns"]
    return lemma in WORDS["interjected"] and (
        tokens.tags[index] not in TENSES or lemma in WORDS["negators"]
    )


def _governs(tokens: Tokens, auxiliary: str, index: int, end: int) -> bool:
    if index >= end or tokens.tags[index] not in _GOVERNED.get(auxiliary, _ANY_VERB):
        return False
    if auxiliary not in _GOVERNED:
        return not is_past_form(tokens.words[index].lower())
    return (
        tokens.tags[index] != "JJ"
        or index + 1 == end
        or tokens.tags[index + 1] not in ("NN", "NNS")
    )


def _skip_adverbs(tokens: Tokens, index: int, end: int) -> int:
    while index < end and is_adverb(tokens, index):
        index += 1
    return index


def _after_aside(tokens: Tokens, index: int, end: int) -> int:
    """Skip the commas of "will, of course, attend"."""
    words = tokens.words[index : min(end, index + _LONGEST_INTERRUPTION)]
    if words[:1] != [","] or "," not in words[1:]:
        return index
    closing = index + words.index(",", 1)
    has_verb = any(tag in TENSES for tag in tokens.tags[index:closing])
    return index if has_verb else _skip_adverbs(tokens, closing + 1, end)


def _after_subject(tokens: Tokens, index: int, end: int) -> int:
    limit = min(end, index + _LONGEST_INTERRUPTION)
    while index < limit and tokens.tags[index] in NOUN_PHRASE_TAGS:
        index += 1
        if tokens.tags[index - 1] == "PRP":
            break
    return _skip_adverbs(tokens, index, end)
