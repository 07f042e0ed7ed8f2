"""Where English sentences start, from tagged tokens or, near one place, from the bare text."""

import re
from functools import lru_cache

from timeloom_core.english.folding import plain
from timeloom_core.english.lists import word_set
from timeloom_core.english.tokeniser import PUNCTUATION

MAX_TOKENS = 200
_SENTENCE = 240  # characters past which a sentence says little about an expression

_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_BEFORE_NUMBER = word_set("tokens.stop.before_number")
# Bare text is read in lower case and a word at a time, so "No. 5" cannot be told from "said no."
_ABBREVIATIONS = word_set("tokens.abbreviation.inner") | {"no"}
_CLOSERS = frozenset("\"')]") | {"''"}
# After "p.m." or "Inc.", a capital on a word of these classes can only open a sentence.
_OPENING_TAGS = frozenset({"DT", "PRP", "PRP$", "EX", "IN", "CC", "RB", "WRB", "WP", "MD"})


def may_end_sentence(word: str) -> bool:
    return word[-1] in ".!?"


def sentence_starts(
    stops: list[int], words: list[str], tags: list[str], starts: list[int], ends: list[int]
) -> list[int]:
    """The index of the token that follows each of `stops` that does end a sentence."""
    found = []
    for stop in stops:
        after = stop + 1
        while after < len(words) and words[after] in _CLOSERS and starts[after] == ends[after - 1]:
            after += 1
        if after == len(words):
            break
        mark, following = words[stop], words[after]
        if mark[0].isalnum():
            ended = following.istitle() and following != "I" and tags[after] in _OPENING_TAGS
        elif starts[after] == ends[after - 1]:
            ended = len(following) > 1 and following.istitle()  # not "example.com"
        elif mark == "." and following[0].isdigit():
            ended = not stop or words[stop - 1].lower() not in _BEFORE_NUMBER
        elif after > stop + 1 or mark.startswith(".."):
            ended = not following[0].islower()  # not '"Why?" she asked'
        else:
            ended = True
        if ended:
            found.append(after)
    return found


def bounded(firsts: list[int], count: int) -> list[int]:
    """Sort the sentences' first tokens, and cut whatever runs on past `MAX_TOKENS`."""
    firsts = sorted(set(firsts))
    if count <= MAX_TOKENS:
        return firsts
    return [
        first
        for start, end in zip(firsts, [*firsts[1:], count], strict=True)
        for first in range(start, end, MAX_TOKENS)
    ]


def paragraph_before(text: str, start: int) -> list[str]:
    """As many of the paragraph's words before an offset as a long sentence has."""
    window = plain(text[max(start - _SENTENCE, 0) : start])
    return (_BLANK_LINE.split(window)[-1] if "\n" in window else window).split()


def paragraph_after(text: str, end: int) -> list[str]:
    return _BLANK_LINE.split(plain(text[end : end + _SENTENCE]), 1)[0].split()


def in_one_sentence(text: str, end: int, start: int) -> bool:
    """Does the sentence that holds offset `end` run on to the later offset `start`?"""
    if start - end > _SENTENCE:
        return False
    gap = plain(text[end:start])
    return not (_BLANK_LINE.search(gap) or any(map(ends_sentence, gap.split())))


@lru_cache(maxsize=8192)
def ends_sentence(word: str) -> bool:
    word = word.rstrip("\"')]")
    if not word.endswith("."):
        return word.endswith(("!", "?"))
    stem = word[:-1].lstrip(PUNCTUATION)
    return not stem[-1:].isalpha() or not (len(stem) == 1 or "." in stem or stem in _ABBREVIATIONS)
