"""Finding the expressions that belong together: "noon" on "Friday", "14"-"17 June"."""

import re
from itertools import pairwise

from timeloom_core import deadline
from timeloom_core.documents.segmenting.words import any_of
from timeloom_core.english.folding import plain
from timeloom_core.english.lists import word_set
from timeloom_core.english.signals import FOLLOWERS, JOINTS, PREPOSITIONS
from timeloom_timex.normalise.context.borrowing import (
    CLOCK,
    DAY,
    DAY_PART,
    MONTH,
    WEEKDAY,
    YEAR,
    borrow,
    coarsest,
    finest,
    levels,
)
from timeloom_timex.normalise.context.expression import Expression
from timeloom_timex.normalise.context.series import Step, share
from timeloom_timex.normalise.parsing.figures import clock_from_digits
from timeloom_timex.normalise.parts import Amount, Count, Date, Parts, Period, Time

_MOVING, _STRETCHING = word_set("signals.cue.moving"), word_set("signals.cue.stretching")
_PASSIVE = word_set("signals.cue.passive")
_HEDGING = re.compile(rf"(?: {any_of('cue.hedging', file='signals')})+$")
_LONGEST_JOINT, _LONGEST_OF_A_RANGE = 24, 48  # characters
_ROUND_CLOCK = re.compile(r"(?:1\d|2[0-3])(?:00|30|45)")
_WEEKS = {"part": 0, "opening": 3, "ending": -3}  # days from the date to the middle of the week
# What would place an expression whose coarsest level is the key.
_COMPLETED_BY = {
    MONTH: YEAR,
    DAY: MONTH,
    WEEKDAY: DAY,
    DAY_PART: DAY | WEEKDAY,
    CLOCK: DAY | WEEKDAY | DAY_PART,
}


def connect(expressions: list[Expression]) -> None:
    """Let each expression borrow what it leaves out, and mark the ranges."""
    joints = [
        (left, joint, right)
        for left, right in pairwise(expressions)
        if (joint := _joint(left, right))
    ]
    # Each expression's cluster: those that describe one time together, the finest first.
    clusters = {member: [member] for left, _, right in joints for member in (left, right)}
    range_ends = {end for left, joint, right in joints if joint == "range" for end in (left, right)}
    for left, joint, right in joints:
        _place_in_period(left, joint, right)
        _clock_after_day(left, joint, right)
        _lose_day(left, right)
    # A comma binds last ("4 May at 10:00, 5 May at 11:00"), and never two ranges.
    for kinds in (("part",), ("time",), ("comma",)):
        for left, joint, right in joints:
            deadline.check()
            if joint in kinds and not (joint == "comma" and {left, right} <= range_ends):
                _join(clusters, left, joint, right)
    share(
        [
            Step(clusters[left], clusters[right], is_range=joint == "range")
            for left, joint, right in joints
            if joint in ("range", "list", "comma") and clusters[left] is not clusters[right]
        ]
    )


def _joint(left: Expression, right: Expression) -> str | None:
    """What stands between two expressions, as signals.toml names it, or "comma"."""
    if not 0 <= (length := right.mention.start - left.mention.end) <= _LONGEST_OF_A_RANGE:
        return None
    gap = plain(left.text[left.mention.end : right.mention.start]).replace(">", " ")
    words = gap.replace(",", " ").split()
    joint = JOINTS.get(_HEDGING.sub("", " ".join(words)))
    if length > _LONGEST_JOINT and joint != "range":
        return None
    if not words:
        return None if gap.count("\n") > 1 else "comma" if "," in gap or "\n" in gap else "part"
    if joint is None and left.parts.time.clock and all(map(str.isalpha, words)):
        # "5:34 am Baghdad time on 20 March", "10 am Houston time tomorrow"
        is_joined = JOINTS.get(words[-1]) == "part" or FOLLOWERS.get(words[-1]) == "time"
        return "time" if is_joined else None
    if joint == "slash":  # "2010/11" is a range, and "3 pm ET / noon PT" one time told twice
        return "range" if right.parts.number else "list"
    if joint == "range" and _is_moved(left.before[-4:]):
        return None
    return "range" if joint == "list" and _follows_between(left.before) else joint


def _follows_between(before: list[str]) -> bool:
    lead = _HEDGING.sub("", " ".join(before)).split()
    return any(PREPOSITIONS.get(word) == "between" for word in lead[-2:])


def _is_moved(before: list[str]) -> bool:
    """As in "moved from Tuesday to Thursday"."""
    is_stretched = not (_STRETCHING.isdisjoint(before) or _PASSIVE.isdisjoint(before))
    return is_stretched or not _MOVING.isdisjoint(before)


def _place_in_period(expression: Expression, joint: str, neighbour: Expression) -> None:
    """Read "the last day" of "May", "the week" of "3 May" and "the quarter" ending "31 March"."""
    parts, whole = expression.parts, neighbour.parts
    unit = parts.count.length[0].unit if parts.is_duration else parts.period.unit
    is_week = (
        unit == "week"
        and parts.period.definite
        and not (parts.period.pointer or parts.count.length)
    )
    if joint == "part" and parts.count.place and unit in ("day", "week") and finest(whole) == MONTH:
        expression.parts = parts._replace(count=Count()) | Date(nth=(parts.count.place, unit))
    elif levels(whole) & (DAY | WEEKDAY) and (parts.date.around or (is_week and joint in _WEEKS)):
        if not levels(parts._replace(period=Period())):
            around = parts.date.around or ("week", _WEEKS[joint])
            expression.parts, expression.lender = whole | Date(around=around), neighbour.id
    elif joint == "ending" and unit == "quarter" and whole.date.month:
        quarter, months_over = divmod(whole.date.month, 3)
        length = Parts(count=Count((Amount(3, "month"),)))
        expression.parts = length if months_over else Parts(whole.year, Date(f"Q{quarter}"))


def _clock_after_day(day: Expression, joint: str, figures: Expression) -> None:
    """The figures in "today 1700" are no year."""
    digits = figures.parts.number or ""
    is_day = day.parts.period.unit == "day" or levels(day.parts) == WEEKDAY
    is_next = joint == "part" or day.text[day.mention.end : figures.mention.start].isspace()
    if is_next and is_day and not figures.preposition and _ROUND_CLOCK.fullmatch(digits):
        figures.parts = Parts(time=Time(clock=clock_from_digits(digits)))


def _lose_day(left: Expression, right: Expression) -> None:
    """A time on a date that cannot be read is on no known day."""
    for time, date in ((left, right), (right, left)):
        if date.parts.fault and time.parts.names_time and not time.parts.names_date:
            time.is_dayless = True


def _join(
    clusters: dict[Expression, list[Expression]], left: Expression, joint: str, right: Expression
) -> None:
    coarser, finer = sorted(
        (clusters[left], clusters[right]), key=lambda cluster: levels(cluster[0].parts)
    )
    is_time = coarsest(finer[0].parts) >= DAY_PART
    if (is_time or joint != "time") and _completes(coarser[0].parts, finer[0].parts):
        for member in finer:
            borrow(member, coarser[0])
        finer += coarser
        clusters.update(dict.fromkeys(coarser, finer))


def _completes(lender: Parts, borrower: Parts) -> bool:
    if levels(lender) & levels(borrower) or borrower.recurrence.recurs:
        return False
    if lender.recurrence.recurs and lender.count.length == ((1, "day"),) and borrower.names_date:
        return False  # "told a daily on Monday"
    if borrower.period.pointer and (lender.period.pointer or not borrower.date.weekday):
        return False  # "last May" is complete
    if lender.period.unit == "week" and not (lender.date.weekday or borrower.date.weekday):
        return False  # a time needs a day
    return bool(levels(lender) & _COMPLETED_BY.get(coarsest(borrower), 0))
