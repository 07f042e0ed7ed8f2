"""The words that matter on each side of an amount, past those that only pad it."""

from timeloom_core.english.phrases import Piece, phrases
from timeloom_timex.offsets.amounts import Tally

_ASIDE = 30  # the most words in brackets


def lead_of(words: list[Piece], tally: Tally, following: int) -> tuple[str | None, int]:
    """The role of the limit or preposition before the amount, or of an "or more" after it.

    Also the index at which that word ends.
    """
    end = tally.first
    for index in range(tally.end, following):
        if phrases("offsets.words.or_more").at(words, index):
            return "at_least", end
        if phrases("offsets.words.or_less").at(words, index):
            return "within", end
    while not (lead := phrases("offsets.lead").before(words, end)):
        padding = phrases("offsets.words.padding").before(words, end)
        if padding is None:
            return None, end
        end -= padding.length
    return lead.key, end


def next_word(words: list[Piece], tally: Tally) -> int:
    """The index past "period", "or more" and an aside in brackets."""
    index = _past_own_bracket(words, tally)
    while True:
        start = index
        for name in ("trailing", "or_more", "or_less"):
            index = phrases(f"offsets.words.{name}").skip(words, index)
        aside = [word.text for word in words[index : index + _ASIDE]]
        if aside[:1] == ["("] and (length := _bracketed(aside)):
            index += length
        if index == start:
            return index


def _past_own_bracket(words: list[Piece], tally: Tally) -> int:
    """In "45 days (or 90 days for a year) after", the second amount has the direction too."""
    for index in range(max(tally.first - 2, 0), tally.first):
        aside = [word.text for word in words[index : index + _ASIDE]]
        if aside[0] == "(" and (end := index + _bracketed(aside)) > tally.end:
            directions = phrases("offsets.direction.with_origin")
            if directions.at(words, end) and not directions.among(words[tally.end : end]):
                return end
    return tally.end


def _bracketed(words: list[str]) -> int:
    """How many words the opening bracket holds, itself and its partner included; 0 if unclosed."""
    depth = 0
    for length, word in enumerate(words, 1):
        depth += (word == "(") - (word == ")")
        if not depth:
            return length
    return 0
