"""Dates by which something is to be done."""

from dataclasses import replace
from math import isfinite

from dateutil.relativedelta import relativedelta

from timeloom_core.english.lists import keys, word_set
from timeloom_core.time.moments import DAY, Moment
from timeloom_core.time.values import stretch_of, write
from timeloom_core.wire.recognize import Bounds
from timeloom_core.wire.timeline import When
from timeloom_timeline.chronology.reading.candidates import Candidate
from timeloom_timeline.chronology.reading.leads import bare, dates_a_thing
from timeloom_timeline.chronology.reading.passages import Passage
from timeloom_timeline.chronology.reading.stated import Stated, relative_label
from timeloom_timeline.dating.ranges import is_moved_from
from timeloom_timeline.drafting.draft import Draft
from timeloom_timeline.exports.names import name_value

_WORDS = {name: word_set(f"facts.deadline.{name}") for name in keys("facts.deadline")}
_ONE = word_set("facts.date.one")
_MONTH = 31 * DAY
_LOOSE = ("week", "month", "season")
_REACH = 12  # words from "due" or "deadline" to its date


def is_deadline(draft: Draft, passage: Passage, date: Stated, subject: Candidate | None) -> bool:
    """`subject` is the event that the date is most likely said of."""
    lemmas, tags = draft.tokens.lemmas, draft.tokens.tags
    before = range(
        max(passage.first, _after_last_date(draft, date), date.first - _REACH), date.first
    )
    is_owed = not _WORDS["obligations"].isdisjoint(lemmas[passage.first : passage.end])
    is_open = subject is not None and subject.factuality not in ("asserted", "negated")
    is_to_come = is_owed or is_open or "MD" in tags[passage.first : passage.end]
    if (offset := date.timex.offset) and offset.limit != "exactly":
        ends_a_wait = (offset.limit, offset.direction) == ("at_least", "after")
        # "Lasting up to a decade" is a length, and runs from nothing.
        is_a_length = date.timex.mod is not None and offset.origin is None and not is_owed
        is_allowed = lemmas[date.first - 1] in _WORDS["allowances"]
        return (is_to_come or is_allowed) and not (ends_a_wait or is_a_length)
    if date.timex.type == "DURATION" and not offset:  # "in the next ten days"
        return is_owed or any(_sets_a_term(draft, word, date) for word in before)
    if date.timex.range or date.is_joined:
        return False
    if subject and subject.seems_due and subject.factuality != "asserted":
        is_name = date.stretch.length > _MONTH and dates_a_thing(draft, date)  # "the 2021 review"
        return not is_name
    if any(_sets_a_term(draft, word, date) for word in reversed(before)):
        return True
    match date.timex.signal:
        case "by":  # "sales will double by 2030" is a forecast
            is_near = date.stretch.length < 365 * DAY or not date.stretch.is_closed
            return is_owed or (is_near and (is_to_come or date.is_ahead))
        case "before":
            return is_owed and (is_open or date.is_ahead)
        case "until":
            return not _WORDS["allowances"].isdisjoint(lemmas[n] for n in before[-3:])
        case "after":  # "no bid will be accepted after Friday"
            return is_to_come and subject is not None and subject.factuality == "negated"
        case _:
            return not _WORDS["nouns"].isdisjoint(lemmas[date.last + 1 : date.last + 5])


def rescheduled(draft: Draft, passage: Passage, date: Stated) -> Candidate | None:
    """The row for either date of "put off from 3 May to 9 June". Only the new one is due."""
    row = draft.rows[date.timex.id]
    if not ((is_new := is_moved_from(draft, row - 1)) or is_moved_from(draft, row)):
        return None
    plan = replace(bare(draft, date, None), factuality="planned")
    lemmas = draft.tokens.lemmas[passage.first : date.first]
    if not is_new or (_WORDS["nouns"] | _WORDS["due"]).isdisjoint(lemmas):
        return plan
    when, label = due(draft, date)
    return replace(plan, kind="deadline", when=when, label=label)


def due(draft: Draft, date: Stated) -> tuple[When | None, str]:
    """Its last day, and its label. An hour that it names stays in the bounds and the label."""
    if date.when is None:
        return None, relative_label(date.timex)
    stretch, value = date.stretch, date.timex.value or ""
    if counted := _day_counted_to(draft, date):
        stretch, value = draft.dates.date(counted).stretch, counted
    if date.timex.type != "DURATION" and not stretch.is_closed:
        return date.when, f"by {name_value(value)}"
    is_hour = stretch.length < DAY and date.timex.type == "TIME"
    end = stretch.low if date.timex.signal == "before" and not is_hour else stretch.high
    if not isfinite(end.seconds):
        return None, relative_label(date.timex)
    last = stretch.low if is_hour else Moment.at(end.local - 1)
    day = write(last.clock, "day", last.cycles) or value
    bounds = Bounds.of(stretch if is_hour else (stretch_of(day) or stretch).in_zone(end.zone))
    when = date.when.model_copy(update={"value": day, "begin": bounds, "end": bounds})
    # Nobody who says "by the summer" has its last day in mind.
    # Nor is it known whether the end of a week is its Friday or its Sunday.
    is_its_end = date.timex.mod and date.grain != "week"
    is_exact = date.timex.signal == "before" or date.timex.offset or is_its_end
    is_loose = date.grain in _LOOSE and not is_exact
    return when, f"by {name_value(value if is_hour or is_loose else day)}"


def _day_counted_to(draft: Draft, date: Stated) -> str | None:
    """TimeML gives "in three weeks" a whole week, whose end would be too late."""
    row, timex = draft.rows[date.timex.id], date.timex
    is_from_today = draft.rows.get(timex.anchor or "") == draft.writing_rows[row]
    if not (is_from_today and date.today and date.is_ahead) or timex.mod or timex.offset:
        return None
    tags, lemmas = draft.tokens.tags, draft.tokens.lemmas
    counts = (w for w in range(date.first, date.last) if tags[w] == "CD" or lemmas[w] in _ONE)
    if not any(tags[word + 1].startswith("NN") for word in counts):  # not "week 2 of May"
        return None
    today = date.today.low.clock
    same_place = {
        "week": relativedelta(weekday=today.weekday()),
        "month": relativedelta(day=today.day),
        "year": relativedelta(month=today.month, day=today.day),
    }.get(date.grain or "")
    return write(date.stretch.low.clock + same_place, "day") if same_place else None


def _sets_a_term(draft: Draft, word: int, date: Stated) -> bool:
    lemmas, tags = draft.tokens.lemmas, draft.tokens.tags
    if lemmas[word] in _WORDS["nouns"]:
        # In "missed the deadline on Friday" and "moved the deadline from Friday", it is not.
        lead_in = date.first - 1
        is_predicate = lemmas[lead_in - 1] in _WORDS["be"]
        return tags[lead_in] != "IN" or is_predicate or lemmas[lead_in] in _WORDS["joiners"]
    if lemmas[word] in _WORDS["lapses"]:
        return tags[word] not in ("VBD", "VBN")
    if lemmas[word] not in _WORDS["due"]:
        return False
    if word + 1 == date.first:
        return True
    if lemmas[word + 1] not in _WORDS["to"]:
        return tags[word + 1] != "NN" or lemmas[word + 1] in _WORDS["labelled"]
    # "Due to" more often gives a cause, or with a verb a plan.
    is_predicate = word > 0 and lemmas[word - 1] in _WORDS["be"] and tags[word - 1] != "VBD"
    return is_predicate and tags[word + 2] != "VB" and not date.is_behind


def _after_last_date(draft: Draft, date: Stated) -> int:
    """A word that makes one date a deadline is used up by it."""
    row = draft.rows[date.timex.id]
    earlier = [n for n in range(max(row - _REACH, 1), row) if n in draft.dates.by_row]
    return int(draft.last_words[earlier[-1]]) + 1 if earlier else 0
