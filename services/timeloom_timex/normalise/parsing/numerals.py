"""Which number is the day, which the month and which the year."""

import re

from timeloom_core.english.lexicon import Word
from timeloom_timex.normalise.parts import Parts


def read_numeric_date(word: Word, parts: Parts) -> None:
    """2021-04-07, 04/07/21, 09/2021, 4/7, 2021-W14-3 or 20210407."""
    if word.meaning.isdigit():
        parts.year, parts.month, parts.day = (
            int(word.meaning[:4]),
            int(word.meaning[4:6]),
            int(word.meaning[6:]),
        )
        return
    if word.kind == "iso_week":
        digits = re.sub(r"\D", "", word.meaning)
        parts.year, parts.year_part = int(digits[:4]), f"W{digits[4:6]}"
        parts.weekday = digits[6:] or None
        return
    first, mark, second, *rest = re.split(r"(\D)", word.meaning)
    third = rest[-1] if rest else None
    if len(first) > 2 or (third and int(first) > 31):
        set_year(first, parts)
        if third:
            parts.month, parts.day = int(second), int(third)
        elif 1 <= int(second) <= 12:
            parts.month = int(second)
    elif not third and (len(second) > 2 or int(second) > 31):
        parts.month = int(first)
        set_year(second, parts)
    else:
        if third:
            set_year(third, parts)
        parts.month, parts.day = int(first), int(second)
        if parts.month > 12 >= parts.day:
            parts.month, parts.day, parts.day_first = parts.day, parts.month, True
        elif parts.day > 12 >= parts.month:
            parts.day_first = False
        elif parts.day != parts.month:
            parts.numeric = mark


def read_fiscal_year(years: str, parts: Parts) -> None:
    """2023/24 is named after the year in which it ends."""
    first, last = re.split(r"\D", years)
    set_year(first[: -len(last)] + last, parts)
    if parts.year is not None and parts.year < int(first):
        parts.year += 10 ** len(last)  # 1999/00


def place_numbers(numbers: list[Word], parts: Parts) -> None:
    """Give the numbers that no unit or clock has claimed their roles as day and year."""
    small = []
    for word in numbers:
        digits = word.meaning
        if not digits.isdigit():
            parts.number = digits if len(numbers) == 1 and word.kind == "number" else None
        elif word.kind == "ordinal":
            if parts.day is None and int(digits) <= 39:
                parts.day = int(digits)
        elif len(digits) in (3, 4) and parts.year is None:
            set_year(digits, parts)
            parts.number = digits if len(numbers) == 1 else None
        elif len(digits) <= 2:
            small.append(digits)
    if parts.era and parts.year is None and small:
        parts.year = int(small.pop())
    for digits in small:
        dated = parts.month is not None or parts.weekday is not None
        if dated and parts.day is None and (int(digits) <= 31 or parts.year is not None):
            parts.day = int(digits)
        elif parts.year is None and len(digits) == 2 and (parts.names_year_field or parts.fiscal):
            set_year(digits, parts)
        elif parts.number is None or parts.year is not None:
            parts.number = digits


def set_year(digits: str, parts: Parts) -> None:
    parts.year, parts.no_century = int(digits), len(digits) <= 2
