"""From a phrase to its parts, whole or not at all.

Every time word and number must be taken by a rule, and no rule may contradict another. Otherwise
the parts hold nothing but a `fault`.
"""

import re
from functools import lru_cache
from typing import cast

from timeloom_core.english.folding import plain
from timeloom_core.english.lexicon import Word, typed_words, word_at
from timeloom_core.timeml.types import Mod, TimexType
from timeloom_timex.normalise.parsing.numbers import join_numbers
from timeloom_timex.normalise.parsing.patterns import Patterns, Shapes, shapes_of
from timeloom_timex.normalise.parsing.rules import RULES
from timeloom_timex.normalise.parsing.wholes import counted_from, whole
from timeloom_timex.normalise.parts import Count, Fault, Parts, Unreadable, Year

Words = tuple[Word, ...]

LONGEST_PHRASE = 160

# These say nothing of time by themselves, so no rule need take them.
_IDLE = frozenset({"other", "article", ":of", ":at", ":on", ":and"})
_DESCRIBED = ("unit", "day_part", "weekday", "year_part")
_DATED = ("month", "date", "pair", "weekday", "holiday", "day_name", "iso_ordinal")
_HYPHENED_DATE = re.compile(r"\d\d?-\d\d?(?:$| at)")  # elsewhere, "4-22" is a range
_AT = Word("link", "at")
_RULES = Patterns((rule.pattern, rule.produce) for rule in RULES)


@lru_cache(maxsize=8192)
def parse(phrase: str) -> Parts:
    text = phrase[:LONGEST_PHRASE]
    words = list(words_of(text.replace("-", "/", 1) if _HYPHENED_DATE.match(text) else text))
    try:
        if len(phrase) > LONGEST_PHRASE:
            raise Unreadable(f"it is longer than {LONGEST_PHRASE} characters")
        return whole(_read(words))
    except Unreadable as error:
        names_date = any(word.kind in _DATED or word.is_year for word in words)
        return Parts(fault=Fault(error.reason, _apparent_type(words), names_date))


@lru_cache(maxsize=8192)
def words_of(phrase: str) -> Words:
    return tuple(join_numbers(typed_words(" ".join(plain(phrase).split()))))


def _read(words: list[Word]) -> Parts:
    parts, words = _take_asides(words)
    shapes, at = shapes_of(words), 0
    while at < len(words):
        parts, at = _step(parts, words, shapes, at)
        if parts.count.direction and not parts.count.origin:
            return counted_from(parts, words[at - 1], _read_object(words[at:]))
        if parts.is_duration and _opens_frame(words, at):
            break  # "the first ten months of 1916" is a length, whatever follows
    return parts


def _step(parts: Parts, words: list[Word], shapes: Shapes, at: int) -> tuple[Parts, int]:
    for fit, produce in _RULES.fitting(shapes, at):
        if (read := produce(parts, *fit.words(words))) is not None:
            return read, fit.end
    if words[at].kind in ("mod", "calendar"):
        return _aside(parts, words[at]), at + 1
    if _IDLE.isdisjoint(shapes[at]):
        raise Unreadable(f'"{words[at].text or words[at].meaning}" fits nowhere in it')
    return parts, at + 1


def _read_object(words: list[Word]) -> Parts | None:
    """What follows "before" or "ago". It need not be a time at all: "the second vote"."""
    try:
        return _read(words) if words else None
    except Unreadable:
        if words[-1].kind == "other":
            return Parts()
        raise


def _opens_frame(words: list[Word], at: int) -> bool:
    return word_at(words, at).means("link", "of") and word_at(words, at + 1).kind != "day_part"


def _take_asides(words: list[Word]) -> tuple[Parts, list[Word]]:
    """Lift out what may stand anywhere, as in "about five full business days"."""
    parts = Parts()
    kept: list[Word] = []
    for index, word in enumerate(words):
        after = word_at(words, index + 1)
        if word.takes_object:
            return parts, kept + words[index:]  # the rest is another phrase
        if word.kind in ("mod", "calendar"):
            parts = _aside(parts, word)
            is_hour = word.meaning == "APPROX" and after.kind == "number" and not after.is_year
            if kept and (is_hour or (word.meaning == "APPROX" and kept[-1].kind != "month")):
                kept.append(_AT)  # "tonight around 9"
        elif word.kind != "other" or not _describes(word, words[index + 1 :]):
            kept.append(word)
    return parts, kept


def _describes(word: Word, rest: list[Word]) -> bool:
    """Is it a word like "full" or "rainy", between a count and what that counts?"""
    head = next((later for later in rest if later.kind not in ("other", "calendar")), None)
    return bool(head and (word.meaning or head.kind in _DESCRIBED))


def _aside(parts: Parts, word: Word) -> Parts:
    if word.kind == "mod":
        return parts._replace(mod=parts.mod or cast("Mod", word.meaning))
    return parts & (Year(fiscal=True) if word.meaning == "fiscal" else Count(business=True))


def _apparent_type(words: list[Word]) -> TimexType:
    kinds = {word.kind for word in words}
    if kinds & {"clock", "meridiem", "named_time"}:
        return "TIME"
    if kinds & {"each", "times"}:
        return "SET"
    is_length = "direction" not in kinds and any(word.plural for word in words)
    return "DURATION" if is_length else "DATE"
