"""The values that TempEval-3's schema allows, and the nearest of them to any other."""

import re

from timeloom_core.timeml.types import TimexType

_YEAR, _PAIR = "[0-9X]{1,4}", "[0-9X]{1,2}"
_DAYPART = "MO|MI|AF|EV|NI|DT"
_AMOUNT = r"(?:[0-9]+(?:\.[0-9]+)?|XX?)"


def _amounts(*units: str) -> str:
    return "".join(f"({_AMOUNT}({unit}))?" for unit in units)


_VALUE = re.compile(
    rf"""(BC|-)?{_YEAR}(-{_PAIR}){{0,2}}
    | ({_YEAR}-{_PAIR}-{_PAIR})?T([0-9X]{{2}}(:[0-9X]{{2}}){{0,2}}Z?|{_DAYPART})
    | {_YEAR}-W{_PAIR}(-WE|-[1-7X](T([0-9]{{2}}(:[0-9]{{2}}){{0,2}}Z?|{_DAYPART}))?)?
    | {_YEAR}-(SP|SU|WI|FA|H[12X]|[QT][1-4X])
    | (PAST|PRESENT|FUTURE)_REF
    | P(?=..)( {_amounts("ML?", "CE?", "DE", *"YTQMD")}(T{_amounts(*"HMS")}(NI)?)?
             | {_AMOUNT}[WLECQ] | XX )""",
    re.VERBOSE,
)
_FREQUENCY = re.compile("([0-9]+|X)([CYXWDHS]|SP|SU|FA|WI)")
_WEEKS = re.compile(r"(?<![\d.])(\d{1,9}(?:\.\d+)?)W(?:(\d{1,9}(?:\.\d+)?)D)?", re.ASCII)
_FRACTION = re.compile(r"(?<=:\d\d:\d\d)[.,]\d+")
_UTC = re.compile(r"(T[\d:]+)[+-]00(?::?00)?$")
_FINEST_PART = re.compile(r"[-+:T][^-+:T]*\Z")
_UNKNOWN = {"DATE": "XXXX-XX-XX", "TIME": "XXXX-XX-XXTXX:XX", "DURATION": "PXX", "SET": "PXX"}
_LONGEST_VALUE = 64


def allowed_value(value: str | None, type: TimexType) -> str:
    """The value itself, the same said in another way, or else a coarser one that holds it."""
    if not value or len(value) > _LONGEST_VALUE:
        return _UNKNOWN[type]
    if value.startswith("P"):
        spellings = (value, _WEEKS.sub(_in_days, value))
        return next(filter(_VALUE.fullmatch, spellings), _UNKNOWN[type])
    # A time in another zone stays on its own clock: in UTC it could fall on another day.
    value = _UTC.sub(r"\1Z", _FRACTION.sub("", value))
    while not _VALUE.fullmatch(value):
        value, was_cut = _FINEST_PART.subn("", value)
        if not was_cut:
            return _UNKNOWN[type]
    return value


def allowed_frequency(freq: str | None) -> str | None:
    return freq if freq and _FREQUENCY.fullmatch(freq) else None


def _in_days(weeks: re.Match[str]) -> str:
    return f"{7 * float(weeks[1]) + float(weeks[2] or 0):.12g}D"
