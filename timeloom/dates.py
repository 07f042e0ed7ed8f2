"""The dates of writing that users give for their texts."""

import re
from datetime import date, datetime

from dateutil import parser

from timeloom_core.errors import InvalidInput

_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d(T\S+)?")


def read_date(written: str, date_order: str | None) -> str:
    """A date as people and spreadsheets write it, in ISO 8601. An ambiguous one is refused."""
    written = written.strip()
    if _ISO_DATE.fullmatch(written):
        return written
    # 2024/03/04 is never year, day, month.
    order = "MDY" if re.match(r"\d{4}", written) else date_order
    orders = [order] if order else ["MDY", "DMY"]
    readings = {_reading(written, day_first=order == "DMY") for order in orders}
    reading = readings.pop()
    if reading is None or not (order or re.search(r"\d{4}|[A-Za-z]{3}", written)):
        raise InvalidInput(f"Cannot read {written[:40]!r} as a whole date. Write it as 2024-03-13.")
    if readings:
        raise InvalidInput(f"{written[:40]!r} could be day or month first. Give --date-order.")
    return reading.isoformat()


def _reading(written: str, *, day_first: bool) -> date | None:
    """Parsed against two defaults, so that a part that is missing shows up as a difference."""
    try:
        one, other = (
            parser.parse(
                written[:80], default=default, dayfirst=day_first, tzinfos=lambda _, shift: shift
            )
            for default in (datetime(2000, 1, 1, 0), datetime(2004, 3, 31, 1))
        )
    except (ValueError, OverflowError):
        return None
    if one.date() != other.date():
        return None
    return one if one == other else one.date()
