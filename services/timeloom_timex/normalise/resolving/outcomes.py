"""An expression's type and value, whichever kind of expression it is."""

import re
from typing import NamedTuple

from timeloom_core.english.signals import JOINTS
from timeloom_core.timeml.types import TimexType
from timeloom_core.wire.recognize import GivenTimex
from timeloom_timex.normalise.anchors import Anchor
from timeloom_timex.normalise.context.discourse import Discourse
from timeloom_timex.normalise.context.expression import Expression
from timeloom_timex.normalise.parts import Unreadable
from timeloom_timex.normalise.resolving.dates import Resolver
from timeloom_timex.normalise.resolving.durations import write_duration
from timeloom_timex.normalise.resolving.fields import UNKNOWN
from timeloom_timex.normalise.resolving.sets import write_set

_ZONED = re.compile(r"T.*[Z+-]")


class Outcome(NamedTuple):
    type: TimexType
    value: str | None
    anchor: Anchor | None = None
    rrule: str | None = None
    unknown_zone: bool = False


def work_out(expression: Expression, discourse: Discourse) -> Outcome:
    try:
        found = _from_parts(expression, discourse)
    except Unreadable as error:
        parts = expression.parts
        expression.assumptions[:] = [error.reason]
        kind: TimexType = "TIME" if parts.names_time else "DATE"
        found = Outcome("SET" if parts.recurrence.recurs else kind, None)
    given = expression.mention.given
    return _as_given(found, given, expression) if given else found


def _from_parts(expression: Expression, discourse: Discourse) -> Outcome:
    parts = expression.parts
    if parts.fault:
        expression.assumptions.append(parts.fault.reason)
        return Outcome(parts.fault.type, None)
    if parts.vague:
        return _vague(parts.vague, discourse)
    if parts.recurrence.recurs:
        value, rule = write_set(parts, expression.assumptions)
        return Outcome("SET", value, rrule=rule)
    if parts.is_duration and parts.time.clock:
        raise Unreadable("it names both a length and a time")
    if parts.is_duration and _is_point(expression):
        return Outcome("DATE", UNKNOWN[parts.count.length[0].unit])
    if parts.is_duration:
        return Outcome("DURATION", write_duration(parts.count.length))
    if parts.number and not (parts.time.clock or parts.year.number == float(parts.number)):
        raise Unreadable(f"nothing shows what {parts.number} counts")
    resolver = Resolver(expression, discourse)
    value = resolver.resolve(parts)
    if value == UNKNOWN["minute"] and (way := parts.count.direction) and way.from_story:
        # With no clock to count from, "ten minutes later" tells only a length.
        return Outcome("DURATION", write_duration(parts.count.length))
    unknown_zone = parts.time.zone is not None and not _ZONED.search(value)
    return Outcome(_type_of(value), value, resolver.anchor, unknown_zone=unknown_zone)


def _is_point(expression: Expression) -> bool:
    """Tell "on day 5" and "at week 12", counted from who knows when, from "a long first day"."""
    parts, before = expression.parts, expression.before
    unit = parts.count.length[0].unit
    if parts.count.place is None or not (
        unit == "day" or (unit == "week" and not parts.period.definite)
    ):
        return False
    is_listed = bool(before) and (before[-1] == "(" or JOINTS.get(before[-1]) == "list")
    return is_listed or expression.preposition not in (None, "throughout", "goal")


def _vague(value: str, discourse: Discourse) -> Outcome:
    if value == "THEN":
        then = discourse.focus if discourse.is_narrative else None
        value = (then and then.masked(then.value)) or "PAST_REF"
        return Outcome(_type_of(value), value, then)
    kind = _type_of(value)
    return Outcome(kind, value, discourse.reference if kind == "DATE" else None)


def _as_given(found: Outcome, given: GivenTimex, expression: Expression) -> Outcome:
    """The caller's type and value stand, and what was worked out for others does not apply."""
    if given.value and given.value != found.value:
        expression.assumptions.clear()
        kind = given.type or ("SET" if found.type == "SET" else _type_of(given.value))
        return Outcome(kind, given.value)
    if not given.value and given.type == "DURATION" != found.type:
        expression.assumptions.clear()
        length = expression.parts.count.length
        return Outcome(given.type, write_duration(length) if length else None)
    if not given.value and given.type in ("DATE", "TIME") and found.type == "DURATION":
        return Outcome(given.type, None)
    return found._replace(type=given.type or found.type)


def _type_of(value: str) -> TimexType:
    if value.endswith("_REF"):
        return "DATE"
    return "DURATION" if value.startswith("P") else "TIME" if "T" in value else "DATE"
