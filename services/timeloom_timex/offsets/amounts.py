"""The amount in a time expression: "ninety (90) days", "the 7th working day", "day 5", "T+2"."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from timeloom_core.english.lexicon import NOTHING, Word, typed_words
from timeloom_core.english.lists import roles, word_set
from timeloom_core.english.phrases import Piece, phrases
from timeloom_core.memo import Memo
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


def tally_of(words: list[Piece], inside: range) -> Tally | None:
    """`inside` indexes the expression's own words. A number may begin before them."""
    units = [index for index in inside if _is_unit(words, index)]
    if not units:
        return None
    # In "30 days after the last day of May" only the first counts; in "age 3 months", both.
    unit = units[0]
    for other in units[1:]:
        if _start_of_number(words, other, unit + 1) == unit + 1 or words[unit + 1].text == ",":
            unit = other
    first, end = _start_of_number(words, units[0], inside.start), unit + 1
    business = any(_BETWEEN.get(word.text) == "business" for word in words[first:unit])
    length = _length(words[first:end])
    form: Form = "ordinal" if _is_ordinal(words[first:unit]) else "length"
    if not length:
        while end < inside.stop and _is_of_number(words[end].text):
            end += 1
        if numbered := _length([*words[unit + 1 : end], words[unit]]):
            tally = Tally("numbered", numbered, first, end, words[unit].text in _SETTLEMENT)
            return None if names_a_date(words[first:end]) else tally
        word, end = typed(words[unit].text), unit + 1
        if word.plural or not phrases("offsets.single").before(words, first):
            return None
        form, length = "single", (Amount(1, word.meaning),)
    if half := phrases("offsets.words.half").at(words, end):
        number, name = length[-1]
        length, end = (*length[:-1], Amount((number or 0) + 0.5, name)), end + half.length
    return Tally(form, length, first, end, business)


def _is_unit(words: list[Piece], index: int) -> bool:
    """Not the "half" of "half a day", or the "s" of "1950s"."""
    word = typed(words[index].text)
    is_ending = phrases("offsets.words.plural_ending").at(words, index)
    return word.kind == "unit" and word.meaning != "half" and not is_ending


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


def _length(words: Sequence[Piece]) -> tuple[Amount, ...]:
    return _LENGTHS[" ".join([_UNITS.get(word.text, word.text) for word in words])]


def _read_length(text: str) -> tuple[Amount, ...]:
    """Of "ninety (90)" the last number counts."""
    length, number = [], None
    for word in join_numbers(typed_words(text.replace(" / ", "/"))):
        if word.kind in _NUMERIC:
            number = word.amount
        elif word.kind == "unit" and number is not None and number >= 0:
            length.append(Amount(number, word.meaning))
            number = None
    return tuple(length)


_LENGTHS = Memo(_read_length, size=4096)


def _is_ordinal(words: Sequence[Piece]) -> bool:
    endings = phrases("offsets.words.ordinal_endings")
    return endings.among(words) or any(typed(word.text).kind == "ordinal" for word in words)
