"""Whether two dates can both hold."""

from functools import lru_cache

import numpy as np

from timeloom_core.time.values import stretch_of
from timeloom_timeline.chronology.accounts import Statement
from timeloom_timeline.chronology.merging.arrays import Reals

# When it begins and ends: on its own clock, in UTC, and within any year.
Extent = tuple[float, ...]
UNKNOWN: Extent = (np.nan,) * 6

_DUSK = 3 * 3600  # people differ by this much over when an evening or a night begins
_DAWN = 6 * 3600  # the small hours are the morning too
_ANY_YEAR = "2000"  # a leap year


@lru_cache(maxsize=16_384)
def extent_of(value: str | None) -> Extent:
    """What a date without a year cannot give is NaN."""
    whole = stretch_of(value)
    has_month = value and value[4:5] == "-" and value[5:7].isdigit()
    yearly = stretch_of(_ANY_YEAR + value[4:]) if value and has_month else None
    extent: list[float] = []
    for found, clock in ((whole, "local"), (whole, "seconds"), (yearly, "local")):
        if found is None:
            extent += UNKNOWN[:2]
        else:
            slack = _DUSK * (found.grain == "daypart")
            early = _DAWN if value and value.endswith("TMO") else slack
            extent += getattr(found.low, clock) - early, getattr(found.high, clock) + slack
    return tuple(extent)


def is_zoned(value: str | None) -> bool:
    found = stretch_of(value)
    return found is not None and found.low.is_zoned


def gaps(one: Reals, other: Reals) -> Reals:
    """The seconds between extents: negative if they meet, and NaN if they cannot be compared.

    Either reading of the clocks may do, since one of two writers often leaves out the zone.
    """
    between = np.maximum(one, other)[..., ::2] - np.minimum(one, other)[..., 1::2]
    whole = np.minimum(between[..., 0], between[..., 1])
    return np.where(np.isnan(whole), between[..., 2], whole)


def lengths(extents: Reals) -> Reals:
    """Infinite without a year, so that any whole date is more exact."""
    return np.nan_to_num(extents[..., 1] - extents[..., 0], nan=np.inf, posinf=np.inf)


def date_words(statement: Statement) -> str:
    """Those of its own sentence that give its date, if any do."""
    cited = statement.citation
    if cited.value and cited.evidence and cited.start <= cited.evidence[0].start < cited.end:
        return " ".join(cited.evidence[0].text.lower().split())
    return ""
