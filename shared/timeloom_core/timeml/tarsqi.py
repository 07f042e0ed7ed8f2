"""TimeML as TARSQI writes it: a `<DOC>` whose times have `TYPE` and a `VAL` without separators."""

import re

from lxml import etree

from timeloom_core.timeml.types import REFERENCE_ID

Element = etree._Element

ROOT = "DOC"

_DATELINES = ("DATE_TIME", "DATETIME", "DATE")
_COMPACT = re.compile(
    r"""(?P<year>[\dX]{4})
    (?: (?P<month>[\dX]{2}|W[\dX]{2}|SP|SU|FA|WI|[QH]\d) (?P<day>[\dX]{1,2}|WE)? )
    (?: T(?P<hour>\d\d|[A-Z]{2}) (?P<minute>\d\d)? (?P<second>\d\d)? )? (?P<rest>[-+:.Z].*)?""",
    re.VERBOSE | re.ASCII,
)


def standardise(root: Element) -> None:
    """Respell the tags as the standard has them."""
    for timex in root.iter("TIMEX3"):
        if (kind := timex.get("TYPE")) and not timex.get("type"):
            timex.set("type", kind)
        value = timex.get("value")
        if compact := (value if root.tag == ROOT else None) if value else timex.get("VAL"):
            timex.set("value", _separated(compact))


def dateline(root: Element) -> Element | None:
    """The time in the header of a `<DOC>`, which is when it was written."""
    if root.tag != ROOT:
        return None
    for field in root.iter(*_DATELINES):
        if next(field.iterancestors("TEXT"), None) is None:
            timex = next(field.iter("TIMEX3"), None)
            if timex is not None:
                return timex
            # The tagger's input has the bare date.
            written = _separated("".join(map(str, field.itertext())).strip())
            if re.fullmatch(r"\d{4}-\d\d-\d\d(T[\d:]+)?", written):
                return etree.Element("TIMEX3", tid=REFERENCE_ID, value=written)
    return None


def _separated(value: str) -> str:
    """19980108T0930 as 1998-01-08T09:30."""
    if (match := _COMPACT.fullmatch(value)) is None:
        return value
    date = "-".join(filter(None, match.group("year", "month", "day")))
    clock = ":".join(filter(None, match.group("hour", "minute", "second")))
    return "T".join(filter(None, [date, clock])) + (match["rest"] or "")
