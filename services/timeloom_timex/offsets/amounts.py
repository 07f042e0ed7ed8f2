"""The amount in a time expression: "ninety (90) days", "the 7th working day", "day 5", "T+2"."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from timeloom_core.english.lexicon import NOTHING, Word, typed_words
from timeloom_core.english.lists import roles, word_set
from timeloom_core.english.phrases import Piece, phrases
from timeloom_core.time.durations import length_of
from timeloom_core.wire.recognize import RecognizedTimex
from timeloom_timex.normalise.parsing.numbers import join_numbers
from timeloom_timex.normalise.parts import Amount
from timeloom_timex.normalise.resolving.durations import write_duration

_UNITS = roles("offsets.unit")
_BETWEEN = roles("offsets.count")
_SINGLE = roles("offsets.single")
_NAMED = {word for phrase in roles("offsets.counted") for word in phrase.split()}
_SETTLEMENT = word_set("offsets.like.trade")
_NUMERIC = ("number", "ordinal", "multiplier", "fraction")
_DATED = ("month", "weekday", "day_name", "holiday", "year_part")

# "3 days", "the third day", "day 3", "the next day".
Form = Literal["length", "ordinal", "numbered", "single"]


class Tally(NamedTuple):
    """An amount as it is written, in the words from `first` up to `end`."""

    form: Form
    length: tuple[Amount, ...]
    first: int
    end: int
    business: bool

    @property
    def unit(self) -> str:
        return self.length[-1].unit

    def duration(self, less: int = 0) -> str:
        number, unit = self.length[-1]
        return write_duration((*self.length[:-1], Amount((number or 0) - less, unit)))


@lru_cache(maxsize=4096)
def typed(word: str) -> Word:
    if word in _UNITS:
        return Word("unit", _UNITS[word], word)
    return next(iter(typed_words(word)), NOTHING)


def names_a_date(words: Sequence[Piece]) -> bool:
    return any(typed(word.text).kind in _DATED or typed(word.text).is_year for word in words)


def tally_of(timex: RecognizedTimex, words: list[Piece], inside: range) -> Tally | None:
    """`inside` indexes the expression's own words. A number may begin before them."""
    units = [index for index in inside if typed(words[index].text).kind == "unit"]
    if not units:
        return None
    # In "30 days after the last day of May" only the first counts; in "age 3 months", the last.
    unit = units[0]
    for other in units[1:]:
        if _start_of_number(words, other, unit + 1) == unit + 1 or words[unit + 1].text == ",":
            unit = other
    first = _start_of_number(words, units[0], inside.start)
    business = any(_BETWEEN.get(word.text) == "business" for word in words[first:unit])
    if length := _length(words[first : unit + 1]):
        is_ordinal = _is_ordinal(words[first:unit])
        if not is_ordinal and timex.type == "DURATION" and timex.value:
            # Let the normaliser's reading stand where more follows: "a year and a half".
            length = _with_tail(length, timex.value)
        return Tally("ordinal" if is_ordinal else "length", length, first, unit + 1, business)
    end = unit + 1
    while end < inside.stop and _is_of_number(words[end].text):
        end += 1
    if length := _length([*words[unit + 1 : end], words[unit]]):
        return Tally("numbered", length, first, end, words[unit].text in _SETTLEMENT)
    word = typed(words[unit].text)
    if first and words[first - 1].text in _SINGLE and not word.plural and unit == units[0]:
        return Tally("single", (Amount(1, word.meaning),), first, unit + 1, business)
    return None


def _with_tail(length: tuple[Amount, ...], value: str) -> tuple[Amount, ...]:
    read = length_of(value)
    if read is None or read == length_of(write_duration(length)) or len(length) > 1:
        return length
    number, unit = length[0]
    longer = (Amount((number or 0) + 0.5, unit),)
    return longer if length_of(write_duration(longer)) == read else length


def _is_of_number(word: str) -> bool:
    return word in _BETWEEN or word in _NAMED or typed(word).kind in _NUMERIC


def _start_of_number(words: list[Piece], unit: int, span_start: int) -> int:
    """Back from a unit over its number. Outside the span, only over more of a bracketed one."""
    first = unit
    while first > span_start and (
        _is_of_number(words[first - 1].text) or _is_fraction(words, first - 1)
    ):
        if typed(words[first - 1].text).kind == "ordinal" and _is_cardinal(words[first]):
            break  # the first two days
        first -= 1
    if first and words[first - 1].text == "(" and any(w.text == ")" for w in words[first:unit]):
        first -= 1
    if words[first].text == "(":
        while first and (word := words[first - 1].text).isalpha() and typed(word).kind in _NUMERIC:
            first -= 1
    while found := phrases("offsets.counted").before(words, first):
        first -= found.length
    return first


def _is_cardinal(word: Piece) -> bool:
    return typed(word.text).kind == "number"


def _is_fraction(words: list[Piece], index: int) -> bool:
    """Part of "two and a half", "half an" or "1/2"."""
    around = [typed(word.text) for word in words[max(index - 1, 0) : index + 2]]
    is_near = any(word.means("unit", "half", "quarter") for word in around)
    word = words[index].text
    return word == "/" or (is_near and typed(word).kind in ("article", "unit"))


def _numbers(words: Sequence[Piece]) -> list[Word]:
    """Joined, and with the units among them."""
    text = " ".join(_UNITS.get(word.text, word.text) for word in words).replace(" / ", "/")
    return join_numbers(typed_words(text))


def _length(words: Sequence[Piece]) -> tuple[Amount, ...]:
    """Of "ninety (90)" the last number counts."""
    length, number = [], None
    for word in _numbers(words):
        if word.kind in _NUMERIC:
            number = word.amount
        elif word.kind == "unit" and number is not None and number >= 0:
            length.append(Amount(number, word.meaning))
            number = None
    return tuple(length)


def _is_ordinal(words: Sequence[Piece]) -> bool:
    endings = phrases("offsets.words.ordinal_endings")
    return endings.among(words) or any(typed(word.text).kind == "ordinal" for word in words)
