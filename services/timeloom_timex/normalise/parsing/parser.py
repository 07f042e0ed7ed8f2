"""From a phrase to its parts. Each kind of word has one reader, and they compose in any order."""

from collections.abc import Callable
from functools import lru_cache
from typing import cast

from timeloom_core.english.folding import plain
from timeloom_core.english.lexicon import Word, typed_words
from timeloom_core.timeml.types import Mod
from timeloom_timex.normalise.parsing.clocks import take_clock
from timeloom_timex.normalise.parsing.groups import Group, group_words
from timeloom_timex.normalise.parsing.numbers import join_numbers
from timeloom_timex.normalise.parsing.numerals import (
    place_numbers,
    read_fiscal_year,
    read_numeric_date,
    set_year,
)
from timeloom_timex.normalise.parsing.units import POINTERS, pointer_of, read_unit
from timeloom_timex.normalise.parts import Amount, Parts, Pointer

# A caller's span can be any size, but a time expression says what it has to in its first words.
LONGEST_PHRASE = 160

_DIRECTIONS = {
    "ago": Pointer(-1), "hence": Pointer(1),
    **dict.fromkeys(("earlier", "before", "previous"), Pointer(-1, from_story=True)),
    **dict.fromkeys(("later", "after", "from", "following"), Pointer(1, from_story=True)),
}  # fmt: skip
# What a word means when it is all there is: "the past", "current", "earlier".
_ALONE = {-1: "PAST_REF", 0: "PRESENT_REF", 1: "FUTURE_REF"}
# The unit in which "three nights" or "two summers" measure.
_CYCLES = {"day_part": "day", "weekday": "week", "year_part": "year"}


@lru_cache(maxsize=8192)
def parse(phrase: str) -> Parts:
    parts = Parts()
    words = take_clock(join_numbers(typed_words(" ".join(plain(phrase).split()))), parts)
    return _read(group_words(words), parts)


def _read(groups: list[Group], parts: Parts) -> Parts:
    """Each reader is given the groups still to come, and removes any that it uses up."""
    numbers: list[Word] = []
    ends_in_number = len(groups) == 2 and groups[1].head.kind == "number"
    while groups:
        group = groups.pop(0)
        if group.head.kind in ("number", "ordinal"):
            numbers.append(group.head)
            parts.definite = parts.definite or group.definite
        elif reader := _READERS.get(group.head.kind):
            reader(group, groups, parts)
    if parts.place and parts.weekday and parts.is_duration:
        parts.length = ()  # "the fourth straight day Sunday"
    # The other numbers in a length are its range or its place: "two to three weeks", "day 3".
    if not parts.length or parts.recurs or parts.names_year_field:
        place_numbers(numbers, parts)
    elif ends_in_number and parts.length[0].number in (1, None) and numbers[-1:]:
        parts.place, parts.length = round(numbers[-1].amount), (Amount(1, parts.length[0].unit),)
    if parts.length and not parts.mod and _is_lower_end(numbers, parts.length[0]):
        parts.mod = "EQUAL_OR_LESS"
    if parts.names_date or parts.names_time or parts.length:
        parts.vague = None
    return parts


def _is_lower_end(numbers: list[Word], amount: Amount) -> bool:
    return any(word.kind == "number" and word.amount < (amount.number or 0) for word in numbers)


def _named(group: Group, rest: list[Group], parts: Parts) -> None:
    """A month, weekday, season, part of the day or holiday."""
    (kind, meaning, _, plural), count = group.head, group.quantity
    if (
        kind == "weekday"
        and count.kind == "number"
        and rest
        and rest[0].head.means("direction", "ago")
    ):
        # "Two Fridays ago" is a week before last Friday.
        parts.origin = Parts(weekday=meaning, pointer=POINTERS["last"])
        parts.length = (Amount(max(count.amount - 1, 0), "week"),)
        return
    if plural and count.meaning and not parts.recurs:
        read_unit(group._replace(head=Word("unit", _CYCLES[kind], plural=True)), rest, parts)
        if kind != "weekday":
            setattr(parts, kind, meaning)  # "two summers ago" is a summer
        return
    is_of = bool(rest) and rest[0].head.means("link", "of")
    pointer = pointer_of(group)
    if kind == "weekday" and (count.kind == "ordinal" or (group.pointer == "last" and is_of)):
        parts.nth, pointer = (int(count.meaning or -1), kind), None
    elif kind == "weekday" and count.kind == "number":
        parts.length = (Amount(count.amount, "week"),)  # "every other Friday"
    elif kind == "day_part" and count.meaning:
        pointer = POINTERS["that"]  # "one night" is in the story, if anywhere
    if meaning == "WE" and not parts.nth and (parts.holiday or (is_of and not group.pointer)):
        parts.around = "weekend"
    elif kind == "weekday" and parts.weekday and parts.recurs:
        parts.weekday += f",{meaning}"
    elif getattr(parts, kind) is None:
        setattr(parts, kind, int(meaning) if kind == "month" else meaning)
    parts.recurs = parts.recurs or (plural and not pointer)
    parts.pointer = parts.pointer or pointer
    parts.definite = parts.definite or (group.definite and not parts.unit)


def _direction(group: Group, rest: list[Group], parts: Parts) -> None:
    """Read "ago" or "later", or "before" with whatever it counts from."""
    name = group.head.meaning
    direction = _DIRECTIONS.get(name)
    is_bare = not parts.length and not parts.names_date
    if direction is None or (is_bare and not (parts.day_part and name in ("before", "after"))):
        parts.vague = parts.vague or _ALONE[(direction or POINTERS[name]).step]
        return
    if not parts.length and not is_bare:
        if parts.weekday and not rest and name in ("before", "after"):
            parts.pointer = direction  # "the Friday before"
        return
    parts.length = parts.length or (Amount(1, "day"),)  # "the night before"
    if rest and name not in ("earlier", "later", "hence"):
        origin = _read(rest, Parts())
        is_no_point = origin.recurs or origin.year_part or (origin.unit and not origin.pointer)
        if origin.names_date and not is_no_point:
            parts.origin = origin
        elif name != "ago":
            return  # an offset from something undated is only a length
    parts.direction = direction


def _link(group: Group, rest: list[Group], parts: Parts) -> None:
    if group.head.meaning == "of" and parts.is_duration:
        rest.clear()  # "the first ten months of 1916" is a length, whatever follows


def _fraction(group: Group, rest: list[Group], parts: Parts) -> None:
    if parts.length:  # "a year and a half"
        *others, (number, unit) = parts.length
        parts.length = (*others, Amount((number or 1) + group.head.amount, unit))


def _day_name(group: Group, rest: list[Group], parts: Parts) -> None:
    parts.unit, parts.pointer = "day", Pointer(int(group.head.meaning))
    if parts.is_duration and parts.length == ((1, "day"),):
        parts.length = ()  # "all day tomorrow"


def _decade(group: Group, rest: list[Group], parts: Parts) -> None:
    year = int(group.head.meaning)
    if year % 100 == 0 and 100 <= year < 1900:
        parts.epoch = f"{year // 100:02}"
    else:
        parts.decade, parts.no_century = year, year < 100


def _times(group: Group, rest: list[Group], parts: Parts) -> None:
    times = group.quantity.meaning if group.head.meaning == "X" else group.head.meaning
    if times == "1" and not (rest or parts.recurs):
        parts.vague = "PAST_REF"  # "once"
    elif times:
        parts.recurs, parts.freq = True, f"{times}X" if times.isdigit() else "XX"


def _mark(group: Group, rest: list[Group], parts: Parts) -> None:
    """The words that set their field whatever stands around them."""
    kind, meaning, *_ = group.head
    match kind:
        case "mod":
            parts.mod = parts.mod or cast(Mod, meaning)
        case "each":
            parts.recurs, parts.quant = True, meaning
        case "calendar":
            setattr(parts, meaning, True)
        case "era" | "vague":
            setattr(parts, kind, meaning)
        case "numbered_part":
            parts.year_part = "".join(sorted(meaning.upper(), reverse=True))  # 3Q is Q3
        case "short_year":
            set_year(meaning, parts)
        case "pair" if parts.fiscal or any(
            later.head.means("calendar", "fiscal") for later in rest
        ):
            read_fiscal_year(meaning, parts)
        case _:
            read_numeric_date(group.head, parts)


_READERS: dict[str, Callable[[Group, list[Group], Parts], None]] = {
    **dict.fromkeys(("month", "weekday", "year_part", "day_part", "holiday"), _named),
    **dict.fromkeys(("mod", "each", "calendar", "era", "vague", "numbered_part"), _mark),
    **dict.fromkeys(("short_year", "date", "pair", "iso_week"), _mark),
    **dict.fromkeys(("direction", "pointer"), _direction),
    "unit": read_unit,
    "link": _link,
    "fraction": _fraction,
    "day_name": _day_name,
    "decade": _decade,
    "times": _times,
}
