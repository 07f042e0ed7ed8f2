"""The dates of writing that users give for their texts, read as they would be in a text."""

import re
from contextlib import suppress
from datetime import date
from functools import lru_cache

from timeloom import engines
from timeloom_core.errors import InvalidInput
from timeloom_core.time.values import stretch_of
from timeloom_core.wire.recognize import RecognizeRequest, iso_time

_LONGEST = 100
_GAP, _MONTH, _WHOLE = "[-/. ] ?", "([A-Za-z]{3,9})", "(?<![^ ]){}(?:,?(?= )|$)"
# A field holds nothing but a date, so it can be spelled in ways that prose could mean otherwise.
_RESPELLINGS = [
    (re.compile(_WHOLE.format(pattern)), spelling)
    for pattern, spelling in [
        (r"\([^()]*\)", ""),  # a zone's name after its offset
        (r"(\d{8}) ?(\d{4}|\d{6})", r"\1T\2"),
        (r"(\d{4})(\d\d)(\d\d)", r"\1-\2-\3"),
        (r"^(\d\d)(\d\d)(\d\d)", r"\1/\2/\3"),
        (rf"(\d{{1,4}}){_GAP}(\d\d?){_GAP}(\d{{1,4}})", r"\1/\2/\3"),
        (rf"(\d{{4}}){_GAP}{_MONTH}{_GAP}(\d\d?)", r"\3 \2 \1"),
        (rf"(\d\d?){_GAP}{_MONTH}{_GAP}(\d{{4}}|\d\d)", r"\1 \2 \3"),
        (rf"{_MONTH}{_GAP}(\d\d?),?{_GAP}(\d{{4}}|\d\d)", r"\2 \1 \3"),
        (rf"(\d\d? {_MONTH}) (\d\d)", r"\1 '\3"),
        (r"([+-]\d{4}) (\d{4})", r"\2 \1"),
    ]
]
# Punctuation, or a zone that nobody knows.
_BESIDE_A_DATE = re.compile(r"[ .,;]*(?:[A-Z]{3,5})?")


def read_date(written: str, date_order: str | None) -> str:
    """A date as people and spreadsheets write it, in ISO 8601. An ambiguous one is refused."""
    return _read(" ".join(written.split()), date_order, date.today())


@lru_cache(maxsize=4096)
def _read(written: str, date_order: str | None, today: date) -> str:
    with suppress(ValueError):
        return iso_time(written)
    text = written if len(written) <= _LONGEST else ""
    for pattern, spelling in _RESPELLINGS:
        text = pattern.sub(spelling, text)
    # 2024/03/04 is never year, day, month.
    order = "MDY" if re.match(r"\d{4}", text) else date_order
    readings = {_reading(text, each, today) for each in ([order] if order else ["MDY", "DMY"])}
    reading = readings.pop()
    # Without an order, any part of 24/03/13 could be its year.
    if reading is None or not (order or re.search(r"\d{4}|[A-Za-z]{3}", text)):
        raise InvalidInput(f"Cannot read {written[:40]!r} as a whole date. Write it as 2024-03-13.")
    if readings:
        raise InvalidInput(f"{written[:40]!r} could be day or month first. Give --date-order.")
    return reading


def _reading(text: str, order: str, today: date) -> str | None:
    """Today settles the century of a two-digit year. A date that needs it for more is partial."""
    value, years_ago = (_value(text, order, day) for day in (today, date(today.year - 8, 1, 1)))
    stretch = stretch_of(value)
    if not (value and years_ago and stretch) or value[2:] != years_ago[2:]:
        return None
    if stretch.grain == "day":
        return stretch.low.clock.date().isoformat()
    return stretch.low.iso if stretch.grain in ("hour", "minute", "second") else None


def _value(text: str, order: str, today: date) -> str | None:
    """The value of the one expression that is the whole text."""
    fields = {"text": text, "date_order": order, "reference_time": today.isoformat()}
    match engines.recognizer().recognize(RecognizeRequest.model_validate(fields)).timexes:
        case [timex] if not timex.mod and _BESIDE_A_DATE.fullmatch(
            text[: timex.start] + text[timex.end :]
        ):
            return timex.value
    return None
