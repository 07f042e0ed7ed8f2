"""The dates that a text states, each of which a chronology owes a row."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from timeloom_core.english.lists import word_set
from timeloom_core.english.names import name_before_year
from timeloom_core.english.origins import name_of
from timeloom_core.english.sentences import paragraph_before
from timeloom_core.time.stretches import Grain, Stretch
from timeloom_core.time.values import stretch_of
from timeloom_core.wire.recognize import Bounds, Offset, RecognizedTimex
from timeloom_core.wire.timeline import When
from timeloom_timeline.chronology.reading.asides import is_an_aside, is_of_a_life, is_of_the_subject
from timeloom_timeline.chronology.reading.candidates import label_of
from timeloom_timeline.chronology.reading.passages import tidied
from timeloom_timeline.dating.claims import Claim, Dating
from timeloom_timeline.dating.ranges import range_claim
from timeloom_timeline.dating.resolver import whens
from timeloom_timeline.dating.wording import SIGNALLED, signal_of
from timeloom_timeline.drafting.dates import Date
from timeloom_timeline.drafting.draft import Draft
from timeloom_timeline.exports.names import name_offset

# How often a date that no event took is the one that its row should have.
_SCORE = 0.9
_LONGEST_ORIGIN = 60
JOINT = 3  # words from one date of a list to the next
_RUNNING, _EITHER = word_set("facts.date.running"), word_set("facts.date.either")
_RUNS = ("day", "month", "decade")  # two years are more often two happenings
_NAMING = word_set("facts.date.naming")
_OPENING = word_set("offsets.words.opening")
_MONTHS = word_set("calendar.month")
_FIGURES = re.compile(r"\d[-/.]\d\d?[-/.]\d|\d/\d")
_ANY = word_set("facts.date.any")
_BETWEEN = word_set("facts.date.between")
_WEEKDAYS = word_set("calendar.weekday.full")


class Stated(NamedTuple):
    timex: RecognizedTimex
    first: int  # its words
    last: int
    when: When | None  # None for a count from something undated
    label: str
    stretch: Stretch
    today: Stretch | None  # the day on which it was written
    is_on_calendar: bool = False  # "3 May" or "Friday", and not "these days"
    stands_alone: bool = False  # it dates no event of its sentence
    is_joined: bool = False  # it stands for several that are listed: "on 11 and 12 May"

    @property
    def grain(self) -> Grain | None:
        return _grain(self.timex)

    @property
    def is_a_day(self) -> bool:
        return self.grain == "day"

    @property
    def is_in_full(self) -> bool:
        """A day or a month by its name or in figures: "3 May", "May 2021" or "3/5/21"."""
        words = self.timex.text.lower().replace(".", " ").split()
        has_month = not _MONTHS.isdisjoint(words) or _FIGURES.search(self.timex.text) is not None
        return has_month and any(map(str.isdigit, self.timex.text))

    @property
    def is_ahead(self) -> bool:
        return self.today is not None and self.stretch.low >= self.today.high

    @property
    def is_behind(self) -> bool:
        return self.today is not None and self.stretch.high <= self.today.low


def stated_dates(draft: Draft) -> Iterator[Stated]:
    """Those in prose, in text order. A run is one, and so is any range but its subject's life."""
    last = None
    for date in _each_stated(draft):
        joined = last and _joined(draft, last, date)
        if last and not joined:
            yield last
        last = joined or date
    if last:
        yield last


def _joined(draft: Draft, one: Stated, other: Stated) -> Stated | None:
    """As "11 and 12 May" and "July and August" are one happening's, and "2002 or 2003" too."""
    if not (one.when and other.when and 0 < other.first - one.last <= JOINT):
        return None
    between = {word.lower() for word in draft.tokens.words[one.last + 1 : other.first]}
    if one.timex.offset and other.is_in_full and between <= _NAMING:  # "a week later, on 4 May"
        return other
    if one.is_a_day and one.timex.value == other.timex.value:  # "by 4 May (next Monday)"
        return one._replace(last=other.last)
    early, late = one.stretch, other.stretch
    if one.timex.range or other.timex.range or not (early.is_closed and late.is_closed):
        return None
    if one.grain != other.grain or late.low < early.high:
        return None
    whole, evidence = Stretch(early.low, late.high), [one.timex.id, other.timex.id]
    if between == _EITHER and one.timex.signal is None:
        fields = {"value": None, "begin": Bounds.of(whole), "end": Bounds.of(whole)}
    elif between <= _RUNNING and late.low == early.high and one.grain in _RUNS:
        fields = {"end": other.when.end} if one.when.value else {}
    else:
        return None
    when = one.when.model_copy(update={**fields, "evidence": evidence})
    label = label_of(draft, when)
    joined = one._replace(last=other.last, when=when, label=label, stretch=whole, is_joined=True)
    return joined if fields else None


def _each_stated(draft: Draft) -> Iterator[Stated]:
    of_writing = {s.dated_by for s in draft.segments if s.kind in ("message", "letter")}
    entries = {s.dated_by: s for s in draft.segments if s.kind == "entry"}
    offsets = (timex.offset for timex in draft.timexes.values() if timex.offset)
    spans = {(o.origin.start, o.origin.end) for o in offsets if o.origin and o.bounds}
    origins = {(t.start, t.end): t for t in draft.timexes.values() if (t.start, t.end) in spans}
    for row, timex in draft.timexes.items():
        if timex.id in of_writing or draft.outline.aside(timex.start):
            continue
        first, last = int(draft.first_words[row]), int(draft.last_words[row])
        today = day.stretch if (day := draft.writing_days[row]) else None
        date = draft.dates.of_segment(entries.get(timex.id)) or draft.dates.by_row.get(row)
        if date is None and timex.offset:
            named = timex.offset.origin
            origin = origins.get((named.start, named.end)) if named else None
            if not (origin and origin.range):  # which says it all
                counted = _counted(draft, timex, timex.offset)
                yield Stated(timex, first, last, *counted, today, is_on_calendar=bool(origin))
        elif date is None and timex.bounds and today and timex.bounds.stretch().high > today.high:
            yield Stated(timex, first, last, *_bounded(draft, timex, timex.bounds), today)
        if (timex.start, timex.end) in origins and not _opens_a_period(draft, timex, first):
            continue
        if date is None or is_an_aside(draft, timex) or _names_no_time(draft, timex):
            continue
        is_life = is_of_a_life(draft, timex)
        is_two = is_life and is_of_the_subject(draft.tokens, first)
        whole = None if is_two else range_claim(draft, row, "pointer", _SCORE)
        if whole and timex.range and timex.id != timex.range.first:
            continue
        if whole and timex.range:
            last = int(draft.last_words[draft.rows[timex.range.last]])
        when = whens({row: whole or _claim(date, signal_of(draft, row))})[row]
        is_named = timex.id in entries or _is_on_calendar(draft, timex, row)
        label = label_of(draft, when)
        yield Stated(timex, first, last, when, label, date.stretch, today, is_named, is_life)


def _opens_a_period(draft: Draft, timex: RecognizedTimex, first: int) -> bool:
    """As in "a year starting on 1 March". "30 days after 1 March" tells of one day only."""
    return timex.range is not None or draft.tokens.words[max(first - 2, 0)].lower() in _OPENING


def _claim(date: Date, signal: str | None) -> Claim:
    dating = SIGNALLED.get(signal or "") if date.stretch.is_closed else None
    strictly = signal not in ("by", "not before")
    return Claim.of(dating or Dating.WITHIN, date, "pointer", _SCORE, strictly=strictly)


def _counted(
    draft: Draft, timex: RecognizedTimex, offset: Offset
) -> tuple[When | None, str, Stretch]:
    if offset.bounds is None:
        return None, relative_label(timex), Stretch()
    return _bounded(draft, timex, offset.bounds)


def _bounded(draft: Draft, timex: RecognizedTimex, bounds: Bounds) -> tuple[When, str, Stretch]:
    when = When(begin=bounds, end=bounds, evidence=[timex.id], confidence=_SCORE)
    return when, label_of(draft, when), draft.dates.stretch(bounds)


def relative_label(timex: RecognizedTimex) -> str:
    """In words that need no calendar: "within 30 days after delivery"."""
    offset = timex.offset
    if offset is None or offset.origin is None or len(offset.origin.text) > _LONGEST_ORIGIN:
        label = tidied(timex.text[:_LONGEST_ORIGIN])
    else:
        amount = offset.amount if offset.direction == "after" else f"-{offset.amount}"
        is_implied = timex.start <= offset.origin.start < timex.end  # as by "POD 2"
        origin = name_of(offset.origin.text) if is_implied else tidied(offset.origin.text)
        label = name_offset(amount, origin)
        label = label.replace(" day", " business day", offset.business_days)
    limit = offset.limit.replace("_", " ") if offset and offset.limit != "exactly" else ""
    return label if limit in label else f"{limit} {label}"


def _is_on_calendar(draft: Draft, timex: RecognizedTimex, row: int) -> bool:
    first, last = draft.first_words[row], draft.last_words[row]
    words = [word.lower() for word in draft.tokens.words[first : last + 1]]
    if not _MONTHS.isdisjoint(words):  # a lone "may" or "march" is more often a verb
        return len(words) > 1 or not timex.text.islower()
    if _grain(timex) in ("century", "millennium"):
        return False
    if not _WEEKDAYS.isdisjoint(words):  # unless it is part of a name: Super Tuesday
        return first == 0 or draft.tokens.tags[first - 1] not in ("NNP", "JJ")
    is_counted = timex.anchor is not None and (timex.type == "TIME" or timex.offset is not None)
    return not is_counted and any(character.isdigit() for character in timex.text)


def _grain(timex: RecognizedTimex) -> Grain | None:
    return stretch.grain if (stretch := stretch_of(timex.value)) else None


def _names_no_time(draft: Draft, timex: RecognizedTimex) -> bool:
    """As in "the Securities Act of 1933" and "it feels like a Monday"."""
    before = paragraph_before(draft.text, timex.start)
    *lead_in, last = [word.lower() for word in timex.text.split()] or [""]
    first = int(draft.first_words[draft.rows[timex.id]])
    # "A Saturday, Sunday or holiday" has one article for them all.
    words = [*(word.lower() for word in draft.tokens.words[max(first - 5, 0) : first]), *lead_in]
    lead_in = [word for word in words if word not in _WEEKDAYS | _BETWEEN]
    if last in _WEEKDAYS and not _ANY.isdisjoint(lead_in[-1:]):
        following = draft.last_words[draft.rows[timex.id]] + 1
        return not "".join(draft.tokens.tags[following : following + 1]).startswith("NN")
    if last in _MONTHS and timex.text.isalpha() and first > 0:  # "Ann January is away"
        tags, name = draft.tokens.tags[first - 1 : first + 2], draft.tokens.lemmas[first - 1]
        return tags[0] == "NNP" and name not in _MONTHS and tags[-1] in ("VBZ", "VBD", "MD")
    return timex.text.isdigit() and name_before_year(before) is not None
