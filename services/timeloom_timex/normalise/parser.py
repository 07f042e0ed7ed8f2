"""From a phrase to its parts. Each kind of word has one reader, and they compose in any order."""

from collections.abc import Callable
from functools import lru_cache
from typing import cast

from timeloom_core.timeml.types import Mod
from timeloom_timex.normalise.clocks import take_clock
from timeloom_timex.normalise.lexicon import Word, plain, typed_words, word_at
from timeloom_timex.normalise.numbers import join_numbers
from timeloom_timex.normalise.numerals import place_numbers, read_numeric_date, set_year
from timeloom_timex.normalise.parts import Amount, Parts, Pointer

# A caller's span can be any size, but a time expression says what it has to in its first words.
LONGEST_PHRASE = 160

_POINTERS = {
    "last": Pointer(-1), "past": Pointer(-1), "latest": Pointer(-1), "this": Pointer(0),
    "next": Pointer(1), "coming": Pointer(1), "previous": Pointer(-1, from_story=True),
    "that": Pointer(0, from_story=True), "following": Pointer(1, from_story=True),
}  # fmt: skip
_DIRECTIONS = {
    "ago": Pointer(-1), "hence": Pointer(1), "earlier": Pointer(-1, from_story=True),
    "later": Pointer(1, from_story=True), "before": Pointer(-1, from_story=True),
    "after": Pointer(1, from_story=True), "from": Pointer(1, from_story=True),
    "previous": Pointer(-1, from_story=True), "following": Pointer(1, from_story=True),
}  # fmt: skip
# What a word means when it is all there is: "the past", "current", "earlier".
_ALONE = {-1: "PAST_REF", 0: "PRESENT_REF", 1: "FUTURE_REF"}
_CLOCK_UNITS = ("second", "minute", "hour")


@lru_cache(maxsize=8192)
def parse(phrase: str) -> Parts:
    return _Parser(join_numbers(typed_words(" ".join(plain(phrase).split())))).read()


class _Parser:
    """Reads left to right. Numbers, articles and pointers wait for the word that they qualify."""

    def __init__(self, words: list[Word]) -> None:
        self.parts = Parts()
        self.words = take_clock(words, self.parts)
        self.index = 0
        self.numbers: list[Word] = []
        self.count: Word | None = None  # the number, "a" or "several" that a unit would take
        self.pointer: str | None = None
        self.definite = False

    def read(self) -> Parts:
        while self.index < len(self.words):
            word = self.words[self.index]
            self.index += 1
            if reader := _READERS.get(word.kind):
                reader(self, word)
        parts = self.parts
        place_numbers(self.numbers, parts)
        if parts.names_date or parts.names_time or parts.length:
            parts.vague = None
            parts.definite = parts.definite or (self.definite and not parts.unit)
        elif self.pointer and not parts.vague:
            parts.vague = _ALONE[_POINTERS[self.pointer].step]
        return parts

    def peek(self, ahead: int = 0) -> Word:
        return word_at(self.words, self.index + ahead)

    def stop(self) -> None:
        self.index = len(self.words)

    def number(self, word: Word) -> None:
        self.numbers.append(word)
        self.count = word

    def quantifier(self, word: Word) -> None:
        if word.kind == "fraction" and self.parts.length and self.peek().kind != "unit":
            # "a year and a half"
            *others, (number, unit) = self.parts.length
            self.parts.length = (*others, Amount((number or 1) + word.amount, unit))
        else:
            self.count = word

    def article(self, word: Word) -> None:
        if word.meaning == "the":
            self.definite = True
        elif self.count is None:
            self.count = word

    def link(self, word: Word) -> None:
        parts = self.parts
        if word.meaning == "of" and parts.length and not (parts.recurs or parts.direction):
            self.stop()  # "the first ten months of 1916" is a length, whatever follows
        elif word.meaning == "of":
            self.count = None

    def point(self, word: Word) -> None:
        if self.parts.length and word.meaning in _DIRECTIONS:
            self.direction(word)  # "two days prior"
        elif self.pointer != "that":
            self.pointer = word.meaning

    def unit(self, word: Word) -> None:
        parts, unit, count = self.parts, word.meaning, self.count
        self.count = None
        if unit == "half" and self.peek().kind == "unit":
            self.count = Word("fraction", "0.5")
            return
        if count and count.kind == "number" and _is_year(count) and not word.plural:
            count = None  # "the 1988 quarter"
        if count and self.numbers and self.numbers[-1] is count:
            self.numbers.pop()
        if count and count.kind == "ordinal" and not (word.plural or parts.recurs):
            self.ordinal_unit(int(count.meaning), unit)
        elif self.pointer == "last" and not (count or word.plural) and self.is_within(unit):
            self.ordinal_unit(-1, unit)
        elif (
            word.plural
            or parts.recurs
            or (count and not (count.kind == "article" and self.pointer))
        ):
            vague = count.kind == "several" if count else word.plural
            number = (
                1 if count is None or count.kind in ("article", "several") else abs(count.amount)
            )
            vague = vague or (word.plural and count is not None and count.kind == "ordinal")
            self.measure(Amount(None if vague else number, unit))
        else:
            self.single_unit(unit)

    def is_within(self, unit: str) -> bool:
        """Is "the last ..." the final one of a longer period, and not the one before this?"""
        return self.peek().means("link", "of") or (self.definite and unit == "half")

    def measure(self, amount: Amount) -> None:
        parts = self.parts
        if parts.direction or parts.nth or (parts.recurs and (parts.weekday or parts.day)):
            parts.unit = parts.unit or (None if parts.direction else amount.unit)
        elif parts.length and self.words[self.index - 2].means("article", "a"):
            parts.recurs = parts.recurs or False  # "eight hours a day" stays eight hours
        elif not parts.length or (amount.number and parts.length[-1].number and parts.length[-1].unit != amount.unit):
            parts.length += (amount,)
        # The numbers before a length are the other end of its range: "two to three weeks".
        self.numbers = [word for word in self.numbers if _is_year(word)]
        parts.definite = parts.definite or self.definite or self.pointer is not None
        self.pointer = None

    def ordinal_unit(self, place: int, unit: str) -> None:
        parts = self.parts
        self.pointer = self.pointer if place > 0 else None
        if unit == "century" and place > 0:
            parts.century = place - 1
        elif unit == "quarter" and place <= 4:
            parts.year_part = f"Q{place % 5}"
        elif unit == "half" and place <= 2:
            parts.year_part = f"H{place % 3}"
        elif unit in ("day", "week") and self.peek().means("link", "of") and self.dates_follow():
            parts.nth = (place, unit)
        else:
            self.measure(Amount(1, unit))

    def dates_follow(self) -> bool:
        rest = self.words[self.index :]
        return any(word.kind in ("month", "unit") or _is_year(word) for word in rest)

    def single_unit(self, unit: str) -> None:
        """A unit with no count: "last year", "the day before", "week 12", "day"."""
        parts, pointer, after = self.parts, self.pointer, self.peek()
        self.pointer = None
        if (
            unit == "week"
            and after.kind == "number"
            and self.peek(1).kind != "unit"
            and (self.dates_follow() or parts.year)
        ):
            parts.year_part = f"W{after.meaning:0>2}"
            self.index += 1
        elif unit == "week" and after.means("link", "of") and self.dates_follow():
            parts.nth = (0, unit)
        elif (
            unit == "year"
            and (_is_year(after) or (parts.fiscal and after.kind in ("number", "short_year")))
        ) or (unit == "month" and self.peek(1).kind == "month"):
            pass  # "the year 2000", "the month of May"
        elif parts.names_year_field and unit in ("day", "week", "quarter") and not pointer:
            parts.nth = (0, unit) if unit == "week" else parts.nth  # "Easter week"
        elif parts.unit or parts.direction:
            # "last year's quarter", "the year-ago quarter"
            parts.nth = parts.nth or ((0, unit) if unit == "quarter" else None)
        elif after.kind == "direction" and not pointer:
            self.measure(Amount(1, unit))
        elif self.is_period(pointer, unit):
            parts.unit, parts.definite = unit, self.definite or not pointer
            parts.pointer = self.pointed(pointer) if pointer else None
        else:
            self.measure(Amount(1, unit))

    def is_period(self, pointer: str | None, unit: str) -> bool:
        """Tell "last week" and "the week" from the lengths "the past week" and "week"."""
        if unit in ("fortnight", *_CLOCK_UNITS):
            return False
        if pointer is None:
            return (
                self.definite
                or self.parts.mod in ("START", "MID", "END")
                or self.parts.fiscal
                or unit == "quarter"
            )
        if pointer == "last":
            return unit != "day" and (
                not self.definite or unit in ("quarter", "century") or self.parts.fiscal
            )
        return pointer != "past" and not (
            pointer in ("next", "coming") and self.definite and unit == "decade"
        )

    def pointed(self, pointer: str) -> Pointer:
        # "Next day" and "the next year" go on from the story; "next year" from today.
        told = pointer == "next" and (
            self.definite or self.words[self.index - 1].meaning in ("day", "MO")
        )
        return Pointer(1, from_story=True) if told else _POINTERS[pointer]

    def direction(self, word: Word) -> None:
        parts, direction = self.parts, _DIRECTIONS[word.meaning]
        rest = self.words[self.index :]
        if not parts.length:
            if parts.day_part and not parts.names_date and word.meaning in ("before", "after"):
                parts.length = (Amount(1, "day"),)  # "the night before"
            elif parts.weekday and not rest and word.meaning in ("before", "after"):
                parts.pointer = direction
                return
            else:
                parts.vague = parts.vague or (None if rest else _ALONE[direction.step])
                return
        if rest and word.meaning not in ("earlier", "later", "hence"):
            origin = _Parser(rest).read()
            if (
                origin.names_date
                and not (origin.definite and not origin.pointer)
                and not origin.year_part
            ) or origin.clock:
                parts.direction, parts.origin = direction, origin
                self.stop()
                return
            if word.meaning != "ago":
                parts.length = () if parts.day_part else parts.length
                self.stop()  # an offset from something undated is only a length
                return
        parts.direction = direction

    def named(self, word: Word) -> None:
        parts, count = self.parts, self.count
        counted = count is not None and (
            count.kind == "several" or (count.kind == "number" and not _is_year(count))
        )
        if word.plural and counted and count and not parts.recurs:
            # "three nights", "two summers"
            self.unit(
                Word(
                    "unit",
                    {"day_part": "day", "weekday": "week"}.get(word.kind, "year"),
                    plural=True,
                )
            )
            return
        if word.kind == "weekday" and (self.peek().means("link", "of") or parts.recurs):
            place = int(count.meaning) if count and count.kind == "ordinal" else None
            if place or self.pointer == "last":
                parts.nth, self.pointer = (place or -1, "weekday"), None
                self.numbers = self.numbers[:-1] if place else self.numbers
        if parts.recurs and counted and count and word.kind == "weekday":
            parts.length = (
                Amount(self.numbers.pop().amount if count.kind == "number" else None, "week"),
            )
        if word.kind == "weekday" and parts.weekday and parts.recurs:
            parts.weekday += f",{word.meaning}"
        elif getattr(parts, word.kind) is None:
            setattr(parts, word.kind, int(word.meaning) if word.kind == "month" else word.meaning)
        parts.recurs = parts.recurs or (word.plural and not self.pointer)
        if self.pointer and not parts.pointer:
            parts.pointer = self.pointed(self.pointer)
        self.pointer = self.count = None

    def day_name(self, word: Word) -> None:
        if self.parts.length and not self.parts.recurs:
            return
        self.parts.unit, self.parts.pointer = "day", Pointer(int(word.meaning))

    def decade(self, word: Word) -> None:
        year = int(word.meaning)
        if year % 100 == 0 and 100 <= year < 1900:
            self.parts.century = year // 100
        else:
            self.parts.decade, self.parts.no_century = year, year < 100

    def numbered_part(self, word: Word) -> None:
        self.parts.year_part = "".join(sorted(word.meaning.upper(), reverse=True))

    def each(self, word: Word) -> None:
        self.parts.recurs, self.parts.quant = True, word.meaning

    def times(self, word: Word) -> None:
        parts = self.parts
        if len(self.words) == 1:
            parts.vague = "PAST_REF" if word.meaning == "1" else None
        elif word.meaning != "X":
            parts.recurs, parts.freq = True, f"{word.meaning}X"
        elif self.count:
            count = self.numbers.pop().meaning if self.count.kind == "number" else ""
            parts.recurs, parts.freq, self.count = True, f"{count}X", None

    def mark(self, word: Word) -> None:
        """Words that set one field, whatever stands around them."""
        parts = self.parts
        match word.kind:
            case "mod":
                parts.mod = parts.mod or cast(Mod, word.meaning)
            case "era":
                parts.era = word.meaning
            case "vague":
                parts.vague = word.meaning
            case "calendar":
                setattr(parts, word.meaning, True)
            case "short_year":
                set_year(word.meaning, parts)
            case _:
                read_numeric_date(word, parts)


def _is_year(word: Word) -> bool:
    return (
        word.kind == "number"
        and len(word.text) == 4
        and "1100" < word.text < "2200"
        and word.text.isdigit()
    )


_READERS: dict[str, Callable[[_Parser, Word], None]] = {
    **dict.fromkeys(("number", "ordinal"), _Parser.number),
    **dict.fromkeys(("several", "fraction"), _Parser.quantifier),
    **dict.fromkeys(("month", "weekday", "year_part", "day_part", "holiday"), _Parser.named),
    **dict.fromkeys(("mod", "era", "vague", "calendar", "short_year"), _Parser.mark),
    **dict.fromkeys(("date", "pair", "stamp", "iso_week"), _Parser.mark),
    "article": _Parser.article,
    "link": _Parser.link,
    "pointer": _Parser.point,
    "unit": _Parser.unit,
    "direction": _Parser.direction,
    "day_name": _Parser.day_name,
    "decade": _Parser.decade,
    "numbered_part": _Parser.numbered_part,
    "each": _Parser.each,
    "times": _Parser.times,
}
