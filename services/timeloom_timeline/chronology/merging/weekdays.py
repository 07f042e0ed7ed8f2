"""Weekdays that do not fit their dates, found when a document is read."""

import re
from bisect import bisect_left
from calendar import day_name
from collections.abc import Sequence
from dataclasses import replace

from timeloom_core.english.lists import roles
from timeloom_core.time.moments import DAY, Moment
from timeloom_core.time.values import stretch_of
from timeloom_core.wire.recognize import RecognizedTimex
from timeloom_timeline.chronology.accounts import Statement
from timeloom_timeline.drafting.draft import Draft
from timeloom_timeline.exports.names import name_value

_WEEKDAYS = roles("calendar.weekday.full") | roles("calendar.weekday.short")
_WORD = re.compile(r"[a-z]+")
_NUMBER = re.compile(r"(?<![\d:])0?(\d\d?)(?![\d:]|\s?[AaPp]\.?[Mm])")
_DAY = re.compile(r"(\d{4}|XXXX)(-\d\d-\d\d)")
_YEAR = re.compile(r"\d{4}|'\d\d|\d[/.-]\d\d?[/.-]\d\d")
# A weekday that fits only another year is a slip, if the date is this near the day of writing.
_NEAR = 90 * DAY
_LOOKED_AT = 20  # statements to each side


def with_misfits(statements: Sequence[Statement], draft: Draft) -> list[Statement]:
    """Each misfit is noted on the nearest statement that quotes it, which then makes a row."""
    noted = list(statements)
    starts = [each.own_words[0] for each in statements]
    for row, timex in draft.timexes.items():
        if not (misfit := _misfit(draft, row, timex)):
            continue
        place = bisect_left(starts, timex.start)
        near = range(max(place - _LOOKED_AT, 0), min(place + _LOOKED_AT, len(noted)))
        quoting = [
            n for n in near if noted[n].citation.start <= timex.start < noted[n].citation.end
        ]
        if quoting:
            _, _, index = min(
                (not noted[n].is_key, abs(starts[n] - timex.start), n) for n in quoting
            )
            noted[index] = replace(noted[index], misfit=misfit, is_key=True, part_of=None)
    return noted


def _misfit(draft: Draft, row: int, timex: RecognizedTimex) -> str:
    named = {_WEEKDAYS[w] for w in _WORD.findall(timex.text.lower()) if w in _WEEKDAYS}
    if len(named) != 1 or timex.type not in ("DATE", "TIME"):
        return ""
    day = _day_meant(draft, row, timex)
    if (found := stretch_of(day)) is None or str(found.low.clock.isoweekday()) in named:
        return ""
    words, actual = " ".join(timex.text.split()), day_name[found.low.clock.weekday()]
    return f"The source says “{words}”, but {name_value(day)} is a {actual}."


def _day_meant(draft: Draft, row: int, timex: RecognizedTimex) -> str:
    if timex.value is None:  # the recogniser gives no value, and names the day among its reasons
        refused = _DAY.search(" ".join(timex.assumptions))
        return refused[0] if refused else ""
    read, writing = _DAY.match(timex.value), draft.writing_days[row]
    if not read or str(int(read[2][-2:])) not in _NUMBER.findall(timex.text):
        return ""
    if not writing or _YEAR.search(timex.text) or not writing.stretch.is_closed:
        return ""
    anchor = draft.dates.by_row.get(draft.rows.get(timex.anchor or "", 0))
    return _near(read[2], (anchor or writing).stretch.low, writing.stretch.low)


def _near(month_and_day: str, anchor: Moment, writing: Moment) -> str:
    """That day near the day of writing, unless the text is telling of another time."""
    if abs(anchor.local - writing.local) > 2 * _NEAR:
        return ""
    for year in range(writing.year - 1, writing.year + 2):
        found = stretch_of(day := f"{year:04}{month_and_day}")
        if found and abs(found.low.local - writing.local) <= _NEAR:
            return day
    return ""
