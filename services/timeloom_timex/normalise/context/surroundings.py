"""What the words around an expression say about it."""

import re
from typing import cast

from timeloom_core.english.names import NAMED_BY_YEAR, name_before_year
from timeloom_core.english.signals import JOINTS, PREPOSITIONS, signal_ending
from timeloom_core.english.tokeniser import PUNCTUATION
from timeloom_core.time.stretches import Grain
from timeloom_core.wire.recognize import Signal
from timeloom_timex.normalise.lexicon import CONTEXT, context_words, plain

_NEAR = 40  # characters that hold the three or four nearest words
_SENTENCE = 240  # characters past which a sentence says little about an expression

_PASSING = CONTEXT["passing"]
_BIRTH = set(context_words("passing", "birth"))
_PAST_ENDINGS = context_words("ending", "past")
_ABBREVIATIONS = CONTEXT["abbreviation"]
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")


def words_before(text: str, start: int) -> list[str]:
    """The few words before an offset, with their punctuation but without mail's quotation marks."""
    return plain(text[max(start - _NEAR, 0) : start]).replace(">", " ").split()


def words_after(text: str, end: int) -> list[str]:
    """The few words after an offset. The first is any punctuation that touches the expression."""
    return plain(text[end : end + _NEAR]).replace(">", " ").split(None, 2)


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


def ends_sentence(word: str) -> bool:
    word = word.rstrip("\"')]")
    if not word.endswith("."):
        return word.endswith(("!", "?"))
    stem = word[:-1].lstrip(PUNCTUATION)
    return not stem[-1:].isalpha() or not (len(stem) == 1 or "." in stem or stem in _ABBREVIATIONS)


def precedes_noun(after: list[str]) -> bool:
    """Is the next word anything but punctuation or a function word?"""
    word = after[0] if after else ""
    return word[:1].isalpha() and word not in PREPOSITIONS and word not in CONTEXT["near_verb"]


def signal(before: list[str]) -> Signal | None:
    return cast(Signal | None, signal_ending(before))


def is_birth(before: list[str]) -> bool:
    return not _BIRTH.isdisjoint([word.strip(PUNCTUATION) for word in before[-3:]])


def is_in_passing(before: list[str], after: list[str], grain: Grain | None) -> bool:
    """Is this date an aside, which leaves the story where it was?"""
    if not before:
        return False
    near = " ".join(before)
    if near.rfind("(") > near.rfind(")") or signal(before) == "since":
        return True
    if grain in ("year", "season") and (name_before_year(before) or _qualifies_noun(before, after)):
        return True
    if is_birth(before):
        # "She was born in 1902" begins a story; "DOB", ", born" and "who was born" do not.
        has_verb = any(
            CONTEXT["verb"].get(word) == "past" and word not in _PASSING for word in before[-4:]
        )
        return not has_verb or any(_PASSING.get(word) == "relative" for word in before[-5:])
    # "The firm, founded in 1990, ..."
    is_set_off = after[:1] == [","] and len(before) > 2 and before[-3].endswith(",")
    return is_set_off and before[-2].endswith(_PAST_ENDINGS)


def _qualifies_noun(before: list[str], after: list[str]) -> bool:
    """As in "the 1994 bombing"."""
    if after and after[0].strip(PUNCTUATION) in NAMED_BY_YEAR:
        return True
    last = before[-1]
    is_governed = last in PREPOSITIONS or last in JOINTS or not last.isalpha()
    return not is_governed and precedes_noun(after)
