"""What might become a row: each event, with how likely a person is to list it."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf

from timeloom_core.english.lists import word_set
from timeloom_core.english.verbs import UNCHANGING
from timeloom_core.offsets import OffsetUnit
from timeloom_core.time.moments import DAY, Moment
from timeloom_core.time.stretches import Grain
from timeloom_core.timeml.types import REFERENCE_ID, Factuality
from timeloom_core.wire.chronology import FactKind
from timeloom_core.wire.recognize import Bounds, RecognizedTimex
from timeloom_core.wire.timeline import TimelineEvent, When
from timeloom_timeline.assembly.assembler import Assembly
from timeloom_timeline.chronology.reading.asides import is_an_aside, is_of_a_life
from timeloom_timeline.chronology.reading.passages import Passage
from timeloom_timeline.dating.delays import delays
from timeloom_timeline.drafting.draft import Draft
from timeloom_timeline.exports.entries import entries
from timeloom_timeline.exports.labels import UNDATED, date_label
from timeloom_timeline.exports.names import name_moment, name_value
from timeloom_timeline.hybrid.labels import Worth

ACTS = ("OCCURRENCE", "I_ACTION", "ASPECTUAL")
_ROUGH: dict[Grain, float] = {"minute": DAY - 1, "day": 27 * DAY, "month": 364 * DAY, "year": inf}
_BY_TENSE: dict[str, Factuality] = {"PAST": "asserted", "FUTURE": "planned"}
_NAME_REACH = 6  # words before a verb
_CLAUSE = 20  # words
_WOULD, _IFS = word_set("facts.clause.hindsight"), word_set("facts.clause.conditions")


@dataclass(slots=True, eq=False)
class Candidate:
    word: int
    span: tuple[int, int]  # of its own word, or of its date
    when: When | None
    label: str
    factuality: Factuality
    event: TimelineEvent | None = None  # None for a date that no event took
    worth: float = 0
    seems_due: bool = False  # to the model
    kind: FactKind = "event"
    is_key: bool = False
    clause: Passage | None = None  # its share of a sentence that makes several rows
    part_of: "Candidate | None" = None

    @property
    def value(self) -> str | None:
        return self.when.value if self.when else None


def event_candidates(assembly: Assembly, offset_unit: OffsetUnit | None) -> Iterator[Candidate]:
    timeline, draft, sightings = assembly
    worth = sightings.worth if sightings else None
    voices = (s.dated_by for s in draft.segments if s.kind in ("message", "letter"))
    asides = {timex.id for timex in draft.timexes.values() if is_an_aside(draft, timex)}
    idle = {REFERENCE_ID, *voices, *asides}
    lives = {timex.id for timex in draft.timexes.values() if is_of_a_life(draft, timex)}
    delayed = delays(draft)
    for event, date, *_ in entries(timeline, offset_unit):
        row = draft.rows[event.id]
        word, own, when = int(draft.last_words[row]), draft.events[row], event.when
        # A cited case does not date it, nor does lying before or after the day of writing.
        if when and when.evidence and set(when.evidence) <= (asides if when.value else idle):
            when = None
        if when and len(lives.intersection(when.evidence)) > 1:  # nor does somebody's whole life
            when = None
        label = label_of(draft, when) if when else ""
        if not when and event.relative and date.precision == "undated" and date != UNDATED:
            label = date.label
        found = Candidate(word, (own.start, own.end), when, label, event.factuality, event)
        if any(test(draft, found) for test in (_is_logged, _is_hindsight, _is_noted)):
            found.factuality = "asserted"
        if row in delayed and event.factuality == "negated":
            found.factuality = _once_delayed(draft, row, delayed[row])
        if worth is None:
            found.worth = _plain_worth(event, draft.tokens.tags[max(word - _NAME_REACH, 0) : word])
        else:
            found.worth = float(1 - worth[word, Worth.PASSING])
            found.seems_due = bool(worth[word].argmax() == Worth.DEADLINE)
        yield found


def label_of(draft: Draft, when: When) -> str:
    rows = (draft.rows[name] for name in when.evidence)
    evidence = [draft.timexes[row] for row in rows if row]
    if when.value is None and len(evidence) == 2 and _is_between(when, *evidence):
        return "between " + " and ".join(name_value(timex.value or "") for timex in evidence)
    named = date_label(when, evidence, draft.reference_time)
    if named.precision == "bounded" and named.begin is not None and named.end is not None:
        dates = (draft.dates.by_row.get(draft.rows[name]) for name in when.evidence)
        is_exact = all(date.stretch.length <= DAY for date in dates if date)
        return _roughly(named.begin, named.end, is_exact=is_exact and not when.assumptions)
    return named.label


def _roughly(begin: float, end: float, *, is_exact: bool) -> str:
    """Limits that were counted from a vague date are no finer than it was."""
    grain = next(grain for grain, most in _ROUGH.items() if end - begin <= most)
    grain = "day" if is_exact and grain != "minute" else grain
    first, last = (name_moment(Moment.at(edge), grain) for edge in (begin, end - 1))
    return first if first == last else f"between {first} and {last}"


def _is_between(when: When, first: RecognizedTimex, last: RecognizedTimex) -> bool:
    """Whether it lies somewhere from the start of one date to the end of the other."""
    if not (first.bounds and last.bounds and when.begin == when.end):
        return False
    return when.begin == Bounds(
        begins_at=first.bounds.begins_at, ends_before=last.bounds.ends_before
    )


def _is_logged(draft: Draft, event: Candidate) -> bool:
    """Under a log's time of day, "Restart the server" tells what was done, and asks nothing."""
    entry, tokens = draft.outline.entry(event.span[0]), draft.tokens
    if event.factuality != "planned" or entry is None or "T" not in (entry.date or ""):
        return False
    row = draft.rows[event.event.id] if event.event else 0
    today, date = draft.writing_days[row], draft.dates.of_segment(entry)
    if today and date and date.stretch.high > today.stretch.low:  # an agenda
        return False
    gap = draft.text[tokens.ends[event.word - 1] : event.span[0]]
    opens_line = tokens.words[event.word].istitle() or "\n\n" in gap
    return opens_line and tokens.tags[event.word] != "VBN"


def _is_noted(draft: Draft, event: Candidate) -> bool:
    """Nor does a note's "quit smoking 2010", whose past is spelt like a command."""
    if event.factuality != "planned" or event.event is None or event.when is None:
        return False
    today, tokens = draft.writing_days[draft.rows[event.event.id]], draft.tokens
    is_behind = today is not None and event.when.begin.stretch().high <= today.stretch.low
    opens = not event.word or not tokens.words[event.word - 1].isalpha()
    return is_behind and opens and tokens.words[event.word].lower() in UNCHANGING


def _is_hindsight(draft: Draft, event: Candidate) -> bool:
    """A history's "she would sail on 6 June 1940" tells what came to pass."""
    if event.factuality != "possible" or event.event is None or event.value is None:
        return False
    lemmas, word = draft.tokens.lemmas, event.word
    if draft.writing_days[draft.rows[event.event.id]] or _WOULD.isdisjoint(lemmas[word - 2 : word]):
        return False
    return _IFS.isdisjoint(lemmas[max(word - _CLAUSE, 0) : word + _CLAUSE])


def _once_delayed(draft: Draft, verb: int, row: int) -> Factuality:
    """What is "not until May" is not denied, but done or planned."""
    today, date = draft.writing_days[verb], draft.dates.by_row.get(row)
    if today and date and date.stretch.is_closed:
        return "planned" if date.stretch.low >= today.stretch.high else "asserted"
    return _BY_TENSE.get(draft.events[verb].tense or "", "negated")


def _plain_worth(event: TimelineEvent, tags_before: list[str]) -> float:
    """For models that have not learned it: deeds before states, above all a named actor's."""
    if event.event_class not in ACTS or event.factuality in ("possible", "questioned"):
        return 0.05
    if event.tense not in ("PAST", "FUTURE"):
        return 0.1 if event.tense == "NONE" else 0.15
    return 0.5 if event.tense == "PAST" and "NNP" in tags_before else 0.3
