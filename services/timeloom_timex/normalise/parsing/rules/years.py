"""Years, decades and centuries, and the numbers that stand alone."""

from timeloom_core.english.lexicon import Word
from timeloom_timex.normalise.parsing.figures import year_from_digits
from timeloom_timex.normalise.parsing.rules.rule import Rules
from timeloom_timex.normalise.parts import Parts, Year

RULES = Rules()

_YEARS_IN = {"century": 100, "millennium": 1000}


@RULES.reads(
    (
        ":the? (ordinal|:last) :decade :of :the? (ordinal) :century",
        "the last decade of the 19th century",
    )
)
def _nth_decade(parts: Parts, place: Word, century: Word) -> Parts | None:
    decade = 10 if place.kind == "pointer" or place.amount < 0 else int(place.meaning)
    if not (0 < decade <= 10 and 0 < century.amount <= 100):
        return None
    return parts & Year(100 * (int(century.meaning) - 1) + 10 * (decade - 1), "decade")


@RULES.reads((":the? (ordinal) (:century|:centurys|:millennium|:millenniums)", "the 18th century"))
def _nth_century(parts: Parts, place: Word, unit: Word) -> Parts | None:
    first = (int(place.meaning) - 1) * _YEARS_IN[unit.meaning]
    return parts & Year(first, unit.meaning) if 0 <= first < 10_000 else None


@RULES.reads(("(decade)", "the 1990s"))
def _decade(parts: Parts, word: Word) -> Parts:
    year = int(word.meaning)
    if year % 100 == 0 and 100 <= year < 1900:
        return parts & Year(year, "century")
    return parts & Year(year, "decade", no_century=year < 100)


@RULES.reads(("(era)", "44 BC"))
def _era(parts: Parts, word: Word) -> Parts:
    return parts & Year(era=word.meaning)


@RULES.reads(("(whole) / era", "44 BC"), ("<era (whole)", "AD 70"))
def _year_of_era(parts: Parts, word: Word) -> Parts:
    return parts & Year(int(word.meaning))


@RULES.reads(("<^|:the|:at|:of|:on (number) $", "17"), ("<^ (small) / year $", "17, 2022"))
def _alone(parts: Parts, word: Word) -> Parts | None:
    """It waits for a neighbour to give it a role, though it may serve as a year."""
    if parts.names_date or parts.names_time or parts.count.length or parts.year.fiscal:
        return None
    is_year = word.meaning.isdigit() and len(word.meaning) in (3, 4)
    return (parts & Year(int(word.meaning)) if is_year else parts)._replace(number=word.meaning)


@RULES.reads(("calendar_year? (year|short_year)", "May 1998"))
def _year(parts: Parts, word: Word) -> Parts:
    return parts & year_from_digits(word.meaning)


@RULES.reads(
    ("(two_digits) :year?", "June of 94"),
    (":year (two_digits)", "fiscal year 22"),
)
def _short_year(parts: Parts, word: Word) -> Parts | None:
    if parts.year.number is not None or not (parts.date.is_yearly or parts.year.fiscal):
        return None
    return parts & year_from_digits(word.meaning)


@RULES.reads(
    ("(two_digits) / month|numbered_part", "98-Jan-05"), ("calendar_year (two_digits)", "CY18")
)
def _short_year_first(parts: Parts, word: Word) -> Parts:
    return parts & year_from_digits(word.meaning)
