"""Words outside a span that belong to its phrase: "Orthodox" Easter, "two days" later."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import filterfalse

from timeloom_core.english.folding import plain
from timeloom_core.english.lexicon import is_ordinary, is_time_word, runs_into, typed_words
from timeloom_core.english.lists import word_set
from timeloom_core.english.signals import ATTACHED, FOLLOWERS, PREPOSITIONS
from timeloom_core.english.tokeniser import PUNCTUATION
from timeloom_timex.normalise.parsing.parser import Words, parse, words_of
from timeloom_timex.normalise.parsing.patterns import Pattern, Patterns, shapes_of
from timeloom_timex.normalise.parts import Amount, Count, Parts

_REACH = 5  # words
_BINDING = (
    "number",
    "ordinal",
    "multiplier",
    "fraction",
    "pair",
    "date",
    "short_year",
    "meridiem",
    "week_of",
)
_OF = word_set("modifiers.link.of")
_PARTS_LEAD = word_set("signals.cue.parts_lead")
_PARTS_TRAIL = word_set("signals.cue.parts_trail")
_DIVISIBLE = ("month", "unit")
_APOSTROPHES = ("'", "’")
# Each takes the words outside, and looks at those inside. A sure one stands even if the phrase
# then cannot be read; the others hold only if it can.
_LEADING = Patterns(
    (Pattern(text), is_sure)
    for text, is_sure in [
        (":a? spelled|:quarter|:half :past|:to|:after|:before / clock|hour|named_time", False),
        ("small :minutes? :past / clock|hour|named_time", True),
        ("small :minutes :to / clock|hour|named_time", True),
        ("spelled / spelled meridiem", True),
        (":the? ordinal :day? :of? / month !small", False),
        (":on small :of? / month !small", True),
        ("ordinal / weekday :of", False),
        ("week_of / :the? month|small|date|pair|weekday", False),
    ]
)
_TRAILING = Patterns(
    (Pattern(text), is_sure)
    for text, is_sure in [
        ("<small|month large / $|:at|:on", True),
        ("<month :of two_digits|short_year / $|:at|:on|:and", False),
        ("<month no_day / $|:at|:on", False),
        ("<weekday :the? small / $|:at", False),
        ("<weekday :the ordinal / direction", False),
        ("<clock|dial meridiem", False),
        ("<unit|weekday|month|year_part|day_part :after :next / $|:at|:on|:and", True),
        ("<unit|weekday|month|year_part|day_part :before :last / $|:at|:on|:and", True),
    ]
)
# Figures that run on past the span. A hyphen may mark a range, so it takes two to count.
_GLUED_BEFORE = re.compile(r"(?:\d+[/:]|\d+-\d+-)+$")
_GLUED_AFTER = re.compile(r"(?:[/:]\d+|-\d+-\d+)+")


def is_led(phrase: str, before: Sequence[str]) -> bool:
    """A quick test, which most spans fail, of whether words on that side could add anything."""
    if not (before and _runs_on(before[-1])):
        return False
    first = _words(phrase)[0]
    # Only a part reaches over "of": "the 5th of" May and "a third of" an hour, not "5 of" 1990.
    is_cut_off = before[-1] in _PARTS_LEAD or (before[-1] in _OF and not _is_divisible(first))
    return (not is_cut_off and _any_may_bind(before[-3:])) or runs_into(before[-1], first)


def is_followed(phrase: str, after: Sequence[str]) -> bool:
    if not after or is_ordinary(after[0]):
        return False
    if _may_bind(after[0]) or runs_into(_words(phrase)[-1], after[0]):
        return True
    is_open = after[0] not in _PARTS_TRAIL and _runs_on(after[0])
    return is_open and _any_may_bind(" ".join(after[1:]).split()[:2])


def _words(phrase: str) -> list[str]:
    return phrase.lower().split() or [""]


@lru_cache(maxsize=4096)
def _is_divisible(word: str) -> bool:
    return any(
        typed.kind in _DIVISIBLE or typed.means("article", "a") for typed in typed_words(word)
    )


def _any_may_bind(words: Sequence[str]) -> bool:
    return any(map(_may_bind, filterfalse(is_ordinary, words)))


@lru_cache(maxsize=4096)
def _may_bind(word: str) -> bool:
    return any(
        typed.kind in _BINDING or typed.meaning in ("half", "quarter", "last", "next")
        for typed in typed_words(word)
    )


def whole_phrase(phrase: str, lead: str, trail: str) -> str:
    """`lead` and `trail` are the text on each side, as far as the nearest other expression."""
    if phrase[:1].isdigit() and (glued := _GLUED_BEFORE.search(lead)):
        return glued[0] + phrase
    if phrase[-1:].isdigit() and (glued := _GLUED_AFTER.match(trail)):
        return phrase + glued[0]
    before = _leading_words(lead) if lead else ()
    after = _trailing_words(trail) if trail and trail[0] not in _APOSTROPHES else ()
    # The word that seemed to bind may belong to another expression, or lie past a plain word.
    wider = _with_leading(before, phrase) if is_led(phrase, before) else phrase
    return _with_trailing(wider, after) if is_followed(phrase, after) else wider


def _leading_words(lead: str) -> tuple[str, ...]:
    words = plain(lead).rsplit(None, _REACH)[-_REACH:]
    count = 0
    while count < len(words) and _runs_on(words[-1 - count]):
        count += 1
    return tuple(words[len(words) - count :])


def _trailing_words(trail: str) -> tuple[str, ...]:
    """The time words that follow, with the first word that is none."""
    words = plain(trail).split(None, _REACH)[:_REACH]
    for count, word in enumerate(words):
        if not (_runs_on(word) or (word == "," and not count)):
            if word in PREPOSITIONS and count > 1:  # "the 23rd by noon" ends as at a stop
                return tuple(words[:count])
            is_last = is_time_word(word.rstrip(PUNCTUATION))
            return tuple(words[: count + 1]) if is_last or count > (words[0] == ",") else ()
    return tuple(words)


def _runs_on(word: str) -> bool:
    return word[-1] not in '.,;:!?)"' and is_time_word(word)


@lru_cache(maxsize=8192)
def _with_leading(before: tuple[str, ...], phrase: str) -> str:
    inside = words_of(phrase)
    if parse(phrase).vague:
        return phrase  # "to choose from now"
    for count in range(1, len(before) + 1):
        text = " ".join(before[-count:])
        outside, wider = words_of(text), f"{text} {phrase}"
        # The first two words of "after this week" do not mean "later".
        is_fused = _fuse(text, phrase) and words_of(wider)[0].kind != "direction"
        if is_fused or _binds(_LEADING, wider, outside + inside, 0, len(outside)):
            return _with_leading(before[:-count], wider)
    return phrase


@lru_cache(maxsize=8192)
def _with_trailing(phrase: str, after: tuple[str, ...]) -> str:
    inside, parts = words_of(phrase), parse(phrase)
    words = inside + words_of(" ".join(after))
    is_complete = parts.year.number is not None or (after[:1] == (",",) and not parts.date.day)
    for count in range(1, len(after) + 1):
        text = " ".join(after[:count])
        wider, end = f"{phrase} {text}", len(inside) + len(words_of(text))
        is_fused = _fuse(phrase, text) and words_of(wider)[-1].kind != "mod"  # "dawn" of 5 May
        if is_fused or (not is_complete and _binds(_TRAILING, wider, words, len(inside), end)):
            return _with_trailing(wider, after[count:])
    return phrase


def _fuse(left: str, right: str) -> bool:
    """Does a number or a name run from one into the other?"""
    return words_of(f"{left} {right}") != words_of(left) + words_of(right)


def _binds(patterns: Patterns[bool], wider: str, words: Words, start: int, end: int) -> bool:
    for fit, is_sure in patterns.fitting(shapes_of(words), start):
        if fit.end == end and (is_sure or not parse(wider).fault):
            return True
    return False


def with_attached(phrase: str, before: list[str], after: list[str]) -> Parts:
    """Parse a phrase with any hedge or direction that its span leaves out."""
    parts = parse(phrase)
    role = ATTACHED.get(before[-1]) if before else None
    if role and _is_attached(role, parts):
        count = before[-2:-1] if role == "frequency" else []
        parts = parse(phrase := " ".join((*count, before[-1], phrase)))
    if after and (role := ATTACHED.get(word := after[0].rstrip(PUNCTUATION))):
        ends_clause = word != after[0] or len(after) == 1
        has_object = not ends_clause and (
            role == "final_direction" or FOLLOWERS.get(after[1]) == "comparison"
        )
        is_direction = role in ("direction", "final_direction") and not has_object
        pointer, unit, definite = parts.period
        if role != "after" and unit and definite and not (pointer or parts.mod or parts.date.nth):
            parts = Parts(count=Count((Amount(1, unit),)))  # "the day" before something
        if role == "after" or (is_direction and parts.is_duration):
            parts = parse(f"{phrase} {word}")
    return parts


def _is_attached(role: str, parts: Parts) -> bool:
    if role in ("frequency", "length_hedge"):
        return bool(parts.count.length)
    return role in ("before", "hedge") or (role == "year_hedge" and parts.year.number is not None)
