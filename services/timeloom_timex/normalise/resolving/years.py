"""Years, decades and centuries, and the guesses that abbreviated dates need."""

from timeloom_core.english.tense import PAST
from timeloom_timex.normalise.context.discourse import Discourse
from timeloom_timex.normalise.context.expression import Expression
from timeloom_timex.normalise.context.surroundings import is_birth
from timeloom_timex.normalise.parts import Date, Parts, Year

# How far ahead of its anchor a two-digit year may lie, as the date on a card or a lease does.
_YEARS_AHEAD = 15
_YEARS_PLANNED = 50  # in a clause about the future
# With no anchor, POSIX's rule: 69 is 1969 and 68 is 2068.
_LATEST_YEAR = 2068


def full_year(stated: Year, discourse: Discourse, expression: Expression) -> int:
    """The astronomical year: 0 is 1 BC."""
    year = stated.number or 0
    if stated.era == "BC":
        return 1 - year
    if stated.era:
        return year
    focus = discourse.focus
    if stated.no_century:
        year = _with_century(year, discourse, expression)
        expression.assumptions.append(f"the two-digit year is {year}")
    elif (
        year < 1000
        and focus
        and focus.year is not None
        and abs(1 - year - focus.year) < abs(year - focus.year)
    ):
        expression.assumptions.append("the year is BC, like the date before it")
        return 1 - year
    return year


def write_span_of_years(stated: Year, discourse: Discourse, expression: Expression) -> str:
    era, year = "BC" if stated.era == "BC" else "", stated.number or 0
    if stated.span != "decade":
        return f"{era}{year // 100:02}" if stated.span == "century" else f"{era}{year // 1000}"
    if stated.no_century:
        year = _with_century(year + 5, discourse, expression, ahead=0) - 5
        expression.assumptions.append(f"the decade is the {year}s")
    elif year % 100 == 0:
        expression.assumptions.append("the decade, not the century")
    return f"{era}{year // 10:03}"


def _with_century(
    year: int, discourse: Discourse, expression: Expression, ahead: int = _YEARS_AHEAD
) -> int:
    reference, focus = discourse.reference, discourse.focus
    now = reference.year if reference else None
    latest = _LATEST_YEAR - _YEARS_AHEAD + ahead
    if now is not None:
        years_ahead = (year - now) % 100
        if is_birth(expression.before) or (years_ahead <= ahead and expression.tense in PAST):
            ahead = 0
        elif (
            ahead < years_ahead <= _YEARS_PLANNED
            and ahead
            and expression.tense in ("future", "present")
        ):
            ahead = _YEARS_PLANNED
        latest = now + ahead
    if focus and focus.year is not None and discourse.is_narrative and focus.year < 1900:
        latest = min(latest, focus.year + 50)
    return latest - (latest - year) % 100


def with_date_order(parts: Parts, discourse: Discourse, assumptions: list[str]) -> Parts:
    """Settle a date such as 04/07/2021, which the parser has read month-first."""
    if discourse.date_order:
        day_first = discourse.date_order == "DMY"
    elif len(discourse.proven_orders) == 1:
        day_first = True in discourse.proven_orders
        assumptions.append(f"read {_order(day_first)}, like other dates in the text")
    else:
        day_first = parts.date.numeric == "."  # those who write dates with dots put the day first
        assumptions.append(f"read {_order(day_first)}")
    return parts | Date(month=parts.date.day, day=parts.date.month) if day_first else parts


def _order(day_first: bool) -> str:
    return "day-first" if day_first else "month-first"
