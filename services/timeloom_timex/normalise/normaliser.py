"""Giving every mention in a document its type, value and bounds."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from timeloom_core import deadline
from timeloom_core.timeml.types import TimexType
from timeloom_core.wire.recognize import Bounds, GivenTimex, RecognizedTimex, RecognizeRequest
from timeloom_timex.mention import Mention
from timeloom_timex.normalise.anchors import CLOCK, Anchor, reference_of
from timeloom_timex.normalise.dates import Resolver
from timeloom_timex.normalise.discourse import Discourse
from timeloom_timex.normalise.expression import Expression
from timeloom_timex.normalise.intervals import calendar_bounds, open_bounds, signal_of
from timeloom_timex.normalise.lengths import write_duration, write_set
from timeloom_timex.normalise.neighbours import connect
from timeloom_timex.normalise.readings import reading_in_context
from timeloom_timex.normalise.surroundings import signal


class _Value(NamedTuple):
    type: TimexType
    value: str | None
    anchor: Anchor | None = None
    rrule: str | None = None
    unknown_zone: bool = False


class Normaliser:
    def normalise(
        self, request: RecognizeRequest, mentions: Sequence[Mention]
    ) -> list[RecognizedTimex]:
        """One timex for each mention, in the same order. Offsets are in code points."""
        if not mentions:
            return []
        reference, zone = reference_of(request)
        expressions = []
        for id, mention in zip(_ids(mentions), mentions, strict=True):
            deadline.check()
            expression = Expression.read(id, mention, request.text)
            expression.parts = reading_in_context(expression, reference)
            expressions.append(expression)
        in_text_order = sorted(expressions, key=lambda expression: expression.mention.start)
        connect(in_text_order)
        discourse = Discourse(request, reference, zone, in_text_order)
        timexes = {expression: _timex(expression, discourse) for expression in in_text_order}
        return [timexes[expression] for expression in expressions]


def _ids(mentions: Sequence[Mention]) -> Iterator[str]:
    taken = {mention.given.id for mention in mentions if mention.given}
    free = (id for number in count(1) if (id := f"t{number}") not in taken)
    return (mention.given.id if mention.given else next(free) for mention in mentions)


def _timex(expression: Expression, discourse: Discourse) -> RecognizedTimex:
    deadline.check()
    discourse.enter(expression)
    mention, given = expression.mention, expression.mention.given
    parts = expression.parts
    found = _value(expression, discourse)
    if given:
        found = _as_given(found, given, expression)
    bounds = opening = opened = None
    if found.type in ("DATE", "TIME"):
        bounds = _bounds(found, expression, discourse)
        opening = (
            (given and given.signal)
            or signal_of(parts.mod)
            or (None if expression.range else signal(expression.before))
        )
        anchor = expression.resolved = Anchor.of(expression.id, found.value)
        if anchor:
            discourse.note(expression, anchor, found.anchor)
        if anchor and bounds and opening:
            opened = open_bounds(opening, bounds, is_instant=anchor.fineness == CLOCK)
    timex = RecognizedTimex(
        id=expression.id,
        start=mention.start,
        end=mention.end,
        text=expression.phrase,
        type=found.type,
        value=found.value,
        mod=parts.mod,
        quant=parts.quant,
        freq=parts.freq,
        anchor=found.anchor.id if found.anchor else expression.lender,
        bounds=bounds,
        signal=opening,
        signal_bounds=opened,
        range=expression.range,
        rrule=found.rrule,
        assumptions=expression.assumptions,
        pattern=mention.pattern,
        found_by=mention.found_by,
    )
    if given:
        kept = {name: getattr(given, name) for name in _KEPT}
        return timex.model_copy(
            update={name: value for name, value in kept.items() if value is not None}
        )
    return timex


_KEPT = ("mod", "quant", "freq", "anchor", "range", "rrule", "assumptions")


def _value(expression: Expression, discourse: Discourse) -> _Value:
    parts = expression.parts
    if parts.vague == "THEN":
        then = discourse.focus if discourse.is_narrative else None
        return _Value(
            _type_of(value := (then and then.masked(then.value)) or "PAST_REF"), value, then
        )
    if parts.vague:
        kind = _type_of(parts.vague)
        return _Value(kind, parts.vague, discourse.reference if kind == "DATE" else None)
    if parts.business:
        expression.assumptions.append("business days have no place on the calendar")
    if parts.recurs:
        value, rule = write_set(parts, expression.assumptions)
        return _Value("SET", value, rrule=rule)
    if parts.length and not parts.direction:
        return _Value("DURATION", write_duration(parts.length))
    if not (parts.names_date or parts.names_time):
        return _Value("DATE", None)
    resolver = Resolver(expression, discourse)
    value = resolver.resolve(parts)
    is_time = _type_of(value) == "TIME" if value else parts.names_time
    return _Value(
        "TIME" if is_time else "DATE", value, resolver.anchor, None, resolver.unknown_zone
    )


def _type_of(value: str) -> TimexType:
    if value.endswith("_REF"):
        return "DATE"
    return "DURATION" if value.startswith("P") else "TIME" if "T" in value else "DATE"


def _as_given(found: _Value, given: GivenTimex, expression: Expression) -> _Value:
    """The caller's type and value stand. What was worked out for others does not apply."""
    if given.value and given.value != found.value:
        expression.assumptions.clear()
        return _Value(
            given.type or ("SET" if found.type == "SET" else _type_of(given.value)), given.value
        )
    if (
        given.type
        and not given.value
        and (given.type == "DURATION") != (found.type == "DURATION")
        and given.type != "SET"
    ):
        length = expression.parts.length if given.type == "DURATION" else ()
        return _Value(given.type, write_duration(length) if length else None)
    return found._replace(type=given.type or found.type)


def _bounds(found: _Value, expression: Expression, discourse: Discourse) -> Bounds | None:
    zone = None if found.unknown_zone else discourse.zone
    if not expression.parts.fiscal:
        return calendar_bounds(found.value, zone)
    if discourse.fiscal_year_start is None:
        expression.assumptions.append("a fiscal period has no bounds without fiscal_year_start")
        return None
    expression.assumptions.append("a fiscal year is named after the year in which it ends")
    return calendar_bounds(found.value, zone, discourse.fiscal_year_start)
