"""Whether two dates can both hold."""

from functools import lru_cache

import numpy as np

from timeloom_core.time.moments import DAY
from timeloom_core.time.values import stretch_of
from timeloom_timeline.chronology.accounts import Statement
from timeloom_timeline.chronology.merging.arrays import Reals

# When it begins and ends on its own clock, then in UTC.
Extent = tuple[float, float, float, float]
UNKNOWN: Extent = (np.nan,) * 4

_DUSK = 3 * 3600  # people differ by this much over when an evening or a night begins
# A date without a year is put in a leap year that no other date is in.
_NO_YEAR = "9996"
_YEARLESS = 8000 * 365 * DAY


@lru_cache(maxsize=4096)
def extent_of(value: str | None) -> Extent:
    found = stretch_of(value and value.replace("XXXX-", f"{_NO_YEAR}-"))
    if found is None:
        return UNKNOWN
    low, high, slack = found.low, found.high, _DUSK * (found.grain == "daypart")
    return low.local - slack, high.local + slack, low.seconds - slack, high.seconds + slack


def gaps(one: Reals, other: Reals) -> Reals:
    """The seconds between extents: negative if they meet, and NaN if they cannot be compared.

    Either reading of the clocks may do, since one of two writers often leaves out the zone.
    """
    between = np.maximum(one, other)[..., ::2] - np.minimum(one, other)[..., 1::2]
    is_comparable = (one[..., 0] > _YEARLESS) == (other[..., 0] > _YEARLESS)
    return np.where(is_comparable, np.minimum(between[..., 0], between[..., 1]), np.nan)


def date_words(statement: Statement) -> str:
    """Those of its own sentence that give its date, if any do."""
    cited = statement.citation
    if cited.value and cited.evidence and cited.start <= cited.evidence[0].start < cited.end:
        return " ".join(cited.evidence[0].text.lower().split())
    return ""
