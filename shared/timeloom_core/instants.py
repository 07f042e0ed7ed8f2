"""The ISO 8601 strings of `Bounds`, as numbers that can be compared and drawn."""

import re
from datetime import UTC, datetime

DAY = 86_400
# The Gregorian calendar repeats every 400 years, so `datetime` can stand in for any year.
CYCLE_YEARS = 400
CYCLE_DAYS = 146_097

_YEAR = re.compile(r"([+-]\d{6}|\d{4})(-.*)")


def seconds(bound: str) -> float:
    """Seconds since 1970. A bound with no offset is read as UTC."""
    match = _YEAR.fullmatch(bound)
    if match is None:
        raise ValueError("expected an ISO 8601 date or date-time")
    cycles, year = divmod(int(match[1]) - 2000, CYCLE_YEARS)
    moment = datetime.fromisoformat(f"{2000 + year}{match[2]}")
    if moment.tzinfo is None:
        moment = moment.replace(tzinfo=UTC)
    return moment.timestamp() + cycles * CYCLE_DAYS * DAY
