"""Dates that follow from another event's: "on 1 November, three days after talks failed"."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from timeloom_core import deadline
from timeloom_core.english.origins import name_of
from timeloom_core.english.phrases import phrases, pieces
from timeloom_core.time.counting import Calendar, Count
from timeloom_core.time.durations import shift
from timeloom_core.time.stretches import Grain, Stretch
from timeloom_core.time.values import stretch_of, write
from timeloom_core.wire.recognize import Bounds
from timeloom_timeline.dating.claims import Claim, Claims, Dating
from timeloom_timeline.dating.counting.steps import Step, Steps
from timeloom_timeline.drafting.draft import Draft

# How often an offset joins the right two events. docs/evaluation.md has the measure.
_RELIABILITY = 0.8
_GRAINS: tuple[Grain, ...] = ("second", "minute", "day", "month", "year")
# Each step adds to the evidence, and to the doubt.
_LONGEST_CHAIN = 12
_CHOICE_REACH = 100  # characters
ANCHORED = "this is the anchor {!r}"


class Counted(NamedTuple):
    """An event's place from another."""

    origin: int  # a row
    offset: str  # an ISO 8601 duration, with a minus if it lies earlier


class Carried(NamedTuple):
    claims: Claims
    counted: dict[int, Counted]
    barred: set[int]  # rows whose date is an offset's to give, so no other may claim them


def carry(draft: Draft, known: Mapping[int, Claim], firsts: Mapping[int, int]) -> Carried:
    """`firsts` gives the first mention of each repeated event."""
    if not (draft.anchors or any(timex.offset for timex in draft.timexes.values())):
        return Carried([], {}, set())
    reader = Steps(draft, known, firsts)
    counted: dict[int, Counted] = {}
    barred: set[int] = set()
    aged: set[int] = set()
    steps = []
    for step in reader.steps:
        offset = step.offset
        if step.origin and offset.limit == "exactly" and not offset.business_days:
            amount = f"-{offset.amount}" if offset.direction == "before" else offset.amount
            counted |= dict.fromkeys(step.placed, Counted(step.origin, amount))
        if _is_already_counted(draft, step, barred):
            continue
        steps.append(step)
        # An age is often an aside to a date that stands elsewhere, so it only outranks that date.
        overruled = aged if step.kind == "birth" else barred
        overruled.update(row for row in step.placed if not reader.has_own_date(row))
        if step.mention and _is_misdated(draft, step, known):
            barred.add(step.mention)
    unsure = barred | aged
    chains = _Chains(draft, {row: claim for row, claim in known.items() if row not in unsure})
    for name, value in (draft.anchors or {}).items():
        if row := reader.tellings.only(name_of(name)):
            date = draft.dates.date(value)._replace(assumptions=(ANCHORED.format(name),))
            chains.claim(row, Claim.of(Dating.WITHIN, date, "offset", _RELIABILITY))
    return Carried(chains.along(steps), counted, barred)


def _is_misdated(draft: Draft, step: Step, known: Mapping[int, Claim]) -> bool:
    """Has the origin's mention a date that is only its neighbour's, or is it yet to happen?"""
    claim = known.get(step.mention or 0)
    if claim is None or not claim.value or step.origin_date:
        return False
    return any(
        draft.events[row].factuality != "asserted"
        or (
            row in known
            and known[row].evidence == claim.evidence
            and step.offset.limit == "exactly"
        )
        for row in step.placed
    )


def _is_already_counted(draft: Draft, step: Step, barred: set[int]) -> bool:
    """The value of "three days later" stands, unless an offset has since moved the story on."""
    return bool(step.kind == "story" and draft.timexes[step.timex].bounds) and (
        step.origin not in barred
    )


class _Chains:
    """Spreads dates along steps, either way. A date gives way only to a finer one within it."""

    def __init__(self, draft: Draft, known: dict[int, Claim]) -> None:
        self._draft, self._calendar = draft, Calendar(draft.dates.zone, draft.holidays)
        self._dated = {row: claim for row, claim in known.items() if claim.value}
        self._claims: Claims = []

    def claim(self, row: int, claim: Claim) -> bool:
        """Whether it gives the row a date to count on from."""
        if (held := self._dated.get(row)) and not (
            claim.value and claim.begin.length < held.begin.length and held.begin.holds(claim.begin)
        ):
            return False
        self._claims.append((row, claim))
        if claim.begin.is_closed:
            self._dated[row] = claim
        return claim.begin.is_closed

    def along(self, steps: list[Step]) -> Claims:
        touching: dict[int, list[Step]] = defaultdict(list)
        for step in steps:
            if claim := self._direct(step):
                for row in step.placed:
                    self.claim(row, claim)
            for row in filter(None, (*step.placed, step.origin)):
                touching[row].append(step)
        waiting = deque(row for row in touching if row in self._dated)
        while waiting:
            deadline.check()
            row = waiting.popleft()
            for step in touching.get(row, ()):
                waiting += [to for to, claim in self._from(row, step) if self.claim(to, claim)]
        return self._claims

    def _direct(self, step: Step) -> Claim | None:
        """From an origin whose date is stated, defined or given, and needs no event."""
        draft, timex = self._draft, self._draft.timexes[step.timex]
        if step.offset.bounds:
            evidence = [timex.id]
            while (timex.offset and timex.anchor) and timex.anchor not in evidence:
                evidence.insert(0, timex.anchor)
                timex = draft.timexes.get(draft.rows.get(timex.anchor, 0), timex)
            stretch = step.offset.bounds.stretch()
            return self._within(step, stretch, tuple(evidence), (), _RELIABILITY)
        if step.origin_date:
            origin = Claim.of(Dating.WITHIN, draft.dates.by_row[step.origin_date], "offset", 1.0)
            return self._counted(origin, step, step.offset.count)
        return None

    def _from(self, row: int, step: Step) -> Iterator[tuple[int, Claim]]:
        claim, count = self._dated[row], step.offset.count
        # Of something that lasts, it is not clear which end an offset counts from.
        if claim.end.is_closed and claim.end != claim.begin:
            return
        if row == step.origin:
            if step.mention and step.mention != row:
                yield step.mention, claim._replace(source="offset")
            targets = [] if step.offset.bounds else step.placed
        elif step.origin and count.limit == "exactly" and self._is_reversible(step):
            targets, count = [step.origin], count.reversed()
        else:
            return
        found = self._counted(claim, step, count)
        if found and not self._overshoots(claim, found, step):
            yield from ((target, found) for target in targets)

    def _is_reversible(self, step: Step) -> bool:
        """The two dates of "the earlier of 30 June and 10 days after approval" are not one."""
        start = self._draft.start(step.timex)
        words = pieces(self._draft.text, max(start - _CHOICE_REACH, 0), start)
        return step.kind in ("stated", "story") and not phrases("offsets.term.choice").among(words)

    def _overshoots(self, origin: Claim, found: Claim, step: Step) -> bool:
        """What is told as past did not come after its telling, so it counts from something else."""
        today, events = self._draft.writing_days[step.timex], self._draft.events
        is_past = step.kind == "story" and any(events[row].tense == "PAST" for row in step.placed)
        return bool(is_past and today and origin.begin.low < today.stretch.high <= found.begin.low)

    def _counted(self, origin: Claim, step: Step, count: Count) -> Claim | None:
        if len(origin.evidence) > _LONGEST_CHAIN:
            return None
        evidence = tuple(dict.fromkeys((*origin.evidence, self._draft.ids[step.timex])))
        score = origin.score * _RELIABILITY
        is_plain = count.limit == "exactly" and not count.business_days and step.kind != "birth"
        # "Six months later" is no more exact than a month.
        if is_plain and (value := shift(origin.value, count.amount, count.sign)):
            date = self._draft.dates.date(value, *evidence)._replace(assumptions=origin.assumptions)
            return Claim.of(Dating.WITHIN, date, "offset", score)
        if not origin.begin.is_closed:
            return None
        start = Bounds.of(origin.begin).stretch()
        reach = count.lived if step.kind == "birth" else count.reach
        stretch = reach(start, self._calendar)
        return self._within(step, stretch, evidence, origin.assumptions, score) if stretch else None

    def _within(
        self,
        step: Step,
        stretch: Stretch,
        evidence: tuple[str, ...],
        guesses: tuple[str, ...],
        score: float,
    ) -> Claim:
        low, high = (
            e.compared_in(self._draft.dates.usual_zone) for e in (stretch.low, stretch.high)
        )
        begin = Stretch(low, high)
        value = _value_of(stretch) if step.offset.limit == "exactly" else None
        return Claim(begin, begin, value, evidence, guesses, "offset", score)


def _value_of(stretch: Stretch) -> str | None:
    """The value whose stretch this is, if there is one."""
    low, high = stretch.low, stretch.high
    for grain in _GRAINS if stretch.is_closed else ():
        value = write(low.clock, grain, low.cycles)
        if (own := stretch_of(value)) and (own.low.local, own.high.local) == (
            low.local,
            high.local,
        ):
            return value
    return None
