"""Giving every mention in a document its type, value and bounds."""

from collections.abc import Iterator, Sequence
from itertools import count

from timeloom_core import deadline
from timeloom_core.wire.recognize import RecognizedTimex, RecognizeRequest
from timeloom_timex.mention import Mention
from timeloom_timex.normalise.anchors import Anchor, reference_of
from timeloom_timex.normalise.context.discourse import Discourse
from timeloom_timex.normalise.context.expression import Expression
from timeloom_timex.normalise.context.neighbours import connect
from timeloom_timex.normalise.context.readings import reading_in_context
from timeloom_timex.normalise.resolving.intervals import bounds_of, open_bounds, signal_of
from timeloom_timex.normalise.resolving.outcomes import work_out

# A caller's own attributes, besides type and value. Bounds always follow from the value.
_KEPT = ("mod", "quant", "freq", "anchor", "range", "rrule", "assumptions")


class Normaliser:
    """Safe to share between threads."""

    def normalise(
        self, request: RecognizeRequest, mentions: Sequence[Mention]
    ) -> list[RecognizedTimex]:
        """One timex for each mention. Mentions are in text order, with offsets in code points."""
        if not mentions:
            return []
        reference, zone = reference_of(request)
        expressions = []
        for id, mention in zip(_ids(mentions), mentions, strict=True):
            deadline.check()
            expression = Expression.read(id, mention, request.text)
            expression.parts = reading_in_context(expression, reference)
            expressions.append(expression)
        connect(expressions)
        discourse = Discourse(request, reference, zone, expressions)
        return [_timex(expression, discourse) for expression in expressions]


def _ids(mentions: Sequence[Mention]) -> Iterator[str]:
    taken = {mention.given.id for mention in mentions if mention.given}
    free = (id for number in count(1) if (id := f"t{number}") not in taken)
    return (mention.given.id if mention.given else next(free) for mention in mentions)


def _timex(expression: Expression, discourse: Discourse) -> RecognizedTimex:
    deadline.check()
    discourse.enter(expression)
    mention, parts = expression.mention, expression.parts
    outcome = work_out(expression, discourse)
    bounds = signal = signal_bounds = None
    if outcome.type in ("DATE", "TIME"):
        bounds, signal = bounds_of(outcome, expression, discourse), signal_of(expression)
        if date := Anchor.of(expression.id, outcome.value):
            discourse.note(expression, date, outcome.anchor)
            signal_bounds = open_bounds(signal, bounds, date) if signal and bounds else None
        expression.resolved = date
    timex = RecognizedTimex(
        id=expression.id,
        start=mention.start,
        end=mention.end,
        text=expression.phrase,
        type=outcome.type,
        value=outcome.value,
        mod=parts.mod,
        quant=parts.quant,
        freq=parts.freq,
        anchor=outcome.anchor.id if outcome.anchor else expression.lender,
        bounds=bounds,
        signal=signal,
        signal_bounds=signal_bounds,
        range=expression.range,
        rrule=outcome.rrule,
        assumptions=expression.assumptions,
        pattern=mention.pattern,
        found_by=mention.found_by,
    )
    if mention.given is None:
        return timex
    kept = {name: field for name in _KEPT if (field := getattr(mention.given, name)) is not None}
    return timex.model_copy(update=kept)
