"""Gathering each word with the article, pointer and count that qualify it."""

from typing import NamedTuple

from timeloom_core.english.lexicon import NOTHING, Word, word_at

_COUNTS = ("number", "ordinal", "several", "fraction")
# These may stand between a count and its unit: "five full business days".
_ASIDES = ("other", "calendar", "mod")
_POINTED_AT = ("unit", "month", "weekday", "year_part", "day_part", "holiday")


class Group(NamedTuple):
    """As in "the next three days". A number that counts nothing heads a group of its own."""

    head: Word
    quantity: Word = NOTHING
    pointer: str | None = None
    definite: bool = False


END = Group(NOTHING)


def group_words(words: list[Word]) -> list[Group]:
    groups: list[Group] = []
    count, pointer, definite = NOTHING, None, False
    for index, word in enumerate(words):
        if word.kind in _ASIDES:
            # An unknown word matters only as what "before" or "after" counts from.
            if word.kind != "other" or (groups and groups[-1].head.takes_object):
                groups.append(Group(word))
            continue
        if word.kind == "article":
            definite = definite or word.meaning == "the"
            count = word if word.meaning == "a" and count is NOTHING else count
            continue
        if count is not NOTHING and not _counts(count, words, index):
            if count.kind in _COUNTS:
                groups.append(Group(count, definite=definite))
            count = NOTHING
        if word.kind == "pointer":
            # In "the same period last year" the article is not the year's.
            pointer, definite = word.meaning, definite and pointer is None
        elif word.kind in _COUNTS:
            count = word
        else:
            if pointer and word.kind not in _POINTED_AT:
                groups.append(Group(Word("pointer", pointer)))
            groups.append(Group(word, count, pointer, definite))
            count, pointer, definite = NOTHING, None, False
    # "The past" and "the second" stand alone, but not in "last season" and "the second trimester".
    is_last = bool(words) and words[-1].kind != "other"
    if count.kind in _COUNTS and (is_last or groups or count.kind != "ordinal"):
        groups.append(Group(count, definite=definite))
    if pointer and is_last:
        groups.append(Group(Word("pointer", pointer)))
    return groups


def _counts(count: Word, words: list[Word], index: int) -> bool:
    """Does the count belong to the word at `index`, and not to a date as in "May 4 last year"?"""
    word, after = words[index], word_at(words, index + 1)
    if word.kind == "pointer":
        return after.plural  # "the two previous weeks"
    if word.plural or word.kind == "times":
        return True
    if word.kind == "unit":
        # "the 1988 quarter", "the 22 financial year"
        is_fiscal = (
            words[index - 1].means("calendar", "fiscal")
            and len(count.text) == 2
            and count.text.isdigit()
        )
        return not (count.is_year or is_fiscal)
    if word.kind == "day_part":
        return count.kind == "ordinal" or count.meaning == "1"  # "the third night", "one night"
    # "the first Monday of May", "every third Monday"
    return word.kind == "weekday" and (
        word_at(words, 0).kind == "each" or (count.kind == "ordinal" and after.means("link", "of"))
    )
