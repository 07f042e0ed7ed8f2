"""A sentence that makes several rows gives each its own clause, where one reads alone."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from timeloom_core.english.lists import word_set
from timeloom_core.tokens import Tokens
from timeloom_timeline.chronology.reading.passages import FINITE, Passage

_JOINING, _DEPENDENT, _SEQUELS = (
    word_set(f"facts.clause.{name}") for name in ("joining", "dependent", "sequels")
)
_LISTING = word_set("facts.date.running")
_LONGEST = 150  # words; anything longer is a list or a table
_SUBJECT = 14  # words before a clause's verb


def clauses(tokens: Tokens, passage: Passage, cores: Sequence[Passage]) -> list[Passage]:
    """For each core, which holds a row's event and date, the words to quote. They lose none."""
    if passage.end - passage.first > _LONGEST:
        return [passage] * len(cores)
    starts, ends = [passage.first], [passage.end]
    for left, right in pairwise(sorted(cores)):
        is_listed = _LISTING.issuperset(tokens.words[left.end : right.first])
        if is_listed and tokens.tags[right.first] in ("CD", "NNP"):  # "in 1971 and 1974"
            continue
        for joint in _joints(tokens, left.end, right.first):
            end = joint - (tokens.words[joint - 1] == ",")
            rest = Passage(joint + 1, passage.end)
            if _is_whole(tokens, Passage(starts[-1], end)) and not _resumes(tokens, rest):
                ends.append(end)
                if _opens_afresh(tokens, passage, joint):
                    starts.append(rest.first)
                break
    return [
        Passage(
            max(s for s in starts if s <= first),
            min((e for e in ends if e >= end), default=ends[0]),
        )
        for first, end in cores
    ]


def items(tokens: Tokens, passage: Passage, dates: Sequence[Passage]) -> list[Passage]:
    """The same for each date of a note's list with no verb: "hip repair 2009, stroke 2014"."""
    ends = sorted(date.end for date in dates)
    firsts = dict(zip(ends, [passage.first, *(end + 1 for end in ends)], strict=False))
    is_list = len(dates) > 1 and all(
        firsts[end] < first
        and tokens.tags[first - 1].startswith("NN")
        and (end >= passage.end - 1 or tokens.words[end] in (",", ";"))
        for first, end in dates
    )
    if not is_list or not set(FINITE).isdisjoint(tokens.tags[slice(*passage)]):
        return []
    return [Passage(firsts[date.end], date.end) for date in dates]


def name_and_dates(tokens: Tokens, passage: Passage, word: int) -> Passage:
    """A life in brackets dates its sentence only if that is about it. Else it stands alone."""
    before = range(word - 1, max(passage.first, word - _SUBJECT) - 1, -1)
    after = range(word, min(passage.end, word + 2 * _SUBJECT))
    first = next((n for n in before if tokens.words[n] == "("), passage.first)
    end = next((n + 1 for n in after if tokens.words[n] == ")"), passage.end)
    if set(FINITE).isdisjoint(tokens.tags[max(passage.first, first - _LONGEST) : first]):
        return passage
    while first > passage.first and tokens.words[first - 1][0].isupper():
        first -= 1
    return passage if tokens.words[first] == "(" else Passage(first, end)


def _joints(tokens: Tokens, first: int, end: int) -> Iterator[int]:
    """The words between two cores at which a clause may end, the surest first."""
    words, tags = tokens.words, tokens.tags
    ranked = []
    for word in range(first, end):
        is_paused, is_next = words[word - 1] == ",", set(words[first:word]) <= {")", ","}
        if words[word] == ";":
            ranked.append((0, word))
        elif words[word] in _JOINING:
            # Any other "and" may join two nouns.
            is_led = tags[word + 1] in (*FINITE, "PRP") or (
                word + 2 == end and tags[end - 1] == "IN"
            )
            if is_led or is_next:
                ranked.append((2 - is_paused, word))
            elif is_paused and _has_subject(tokens, word + 1):
                ranked.append((1, word))
        elif words[word] in _SEQUELS and (is_paused or is_next):
            ranked.append((3, word))
        elif words[first : word + 1] == [")", ","]:  # "Low Tide (1962), The Ferry (1968)"
            ranked.append((4, word))
    return (word for _, word in sorted(ranked))


def _is_whole(tokens: Tokens, clause: Passage) -> bool:
    """Whether it has a main verb, and leaves no bracket or quotation open."""
    words, tags = tokens.words[slice(*clause)], tokens.tags[slice(*clause)]
    lemmas = tokens.lemmas[slice(*clause)]
    dependents = sum(
        tag in ("WDT", "WP", "WP$", "WRB") or (tag == "IN" and lemma in _DEPENDENT)
        for lemma, tag in zip(lemmas, tags, strict=True)
    )
    is_closed = words.count("(") == words.count(")") and sum(w in '"“”' for w in words) % 2 == 0
    return is_closed and sum(tag in FINITE for tag in tags) > dependents


def _resumes(tokens: Tokens, rest: Passage) -> bool:
    """As in "and put in effect on Friday, was needed": the joint lay within an aside."""
    comma = next((word for word in range(rest.first, rest.end - 1) if tokens.words[word] == ","), 0)
    is_verb_next = comma > 0 and tokens.tags[comma + 1] in FINITE
    return is_verb_next or tokens.words[slice(*rest)].count("--") == 1


def _opens_afresh(tokens: Tokens, passage: Passage, joint: int) -> bool:
    """Whether what follows has its own subject, and is not part of what someone said."""
    words = tokens.words
    is_firm = words[joint] == ";" or words[joint - 1] == ","
    is_led = tokens.tags[joint + 1] in ("PRP", "IN")
    if words[joint] not in (";", *_JOINING) or not (is_firm or is_led):
        return False
    is_reported = not _DEPENDENT.isdisjoint(tokens.lemmas[passage.first : joint])
    rest = Passage(joint + 1, passage.end)
    return (
        (is_firm or not is_reported)
        and _has_subject(tokens, rest.first)
        and _is_whole(tokens, rest)
    )


def _has_subject(tokens: Tokens, first: int) -> bool:
    """Whether a noun that no preposition governs comes first, and then a finite verb."""
    is_governed = has_noun = False
    for word in range(first, min(first + _SUBJECT, len(tokens))):
        tag = tokens.tags[word]
        if tag in FINITE:
            return has_noun
        is_adjective = tokens.tags[word - 1] == "DT"  # "the following month"
        if (tag[0] in "VW." and not is_adjective) or tokens.lemmas[word] in _DEPENDENT:
            break
        is_governed = tag in ("IN", "TO") or (is_governed and tag not in (",", "PRP"))
        has_noun = has_noun or (tag.startswith(("NN", "PRP")) and not is_governed)
    return False
