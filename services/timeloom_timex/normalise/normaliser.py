"""Giving every mention in a document its type, value and bounds."""

from collections.abc import Iterator, Sequence
from itertools import count

from timeloom_core import deadline
from timeloom_core.documents.outline import Outline
from timeloom_core.documents.segmenting import Found
from timeloom_core.wire.making import maker
from timeloom_core.wire.recognize import Recognition, RecognizedTimex, RecognizeRequest
from timeloom_timex.mention import Mention
from timeloom_timex.normalise.anchors import Anchor, reference_of
from timeloom_timex.normalise.context.discourse import Discourse
from timeloom_timex.normalise.context.expression import Expression
from timeloom_timex.normalise.context.habits import mark_habits
from timeloom_timex.normalise.context.neighbours import connect
from timeloom_timex.normalise.context.readings import reading_in_context
from timeloom_timex.normalise.context.settings import Settings
from timeloom_timex.normalise.resolving.intervals import bounds_of, open_bounds, signal_of
from timeloom_timex.normalise.resolving.outcomes import Outcome, work_out
from timeloom_timex.normalise.segments import SegmentDates

# A caller's own attributes, besides type and value. Bounds always follow from the value.
_KEPT = ("mod", "quant", "freq", "anchor", "range", "rrule", "assumptions")
_recognized = maker(RecognizedTimex)


class Normaliser:
    """Safe to share between threads."""

    def normalise(
        self, request: RecognizeRequest, mentions: Sequence[Mention], found: Sequence[Found] = ()
    ) -> Recognition:
        """One timex for each mention. Mentions are in text order, with offsets in code points."""
        if not (mentions or found):
            return Recognition(id=request.id, timexes=[])
        reference, zone = reference_of(request)
        expressions = []
        for id, mention, free in zip(
            _ids(mentions), mentions, _free(mentions, request.text), strict=True
        ):
            deadline.check()
            expressions.append(Expression.read(id, mention, request.text, free))
        dates = SegmentDates(request, reference, zone, found, expressions)
        outline = Outline(dates.segments) if dates.segments else None
        setting_at = Settings(outline, reference)
        for expression in expressions:
            deadline.check()
            now = setting_at(expression.mention.start).now
            expression.parts = reading_in_context(expression, now)
        connect(expressions)
        mark_habits(expressions)
        if outline:
            dates.lend_zones(outline)
        # A date of a segment, or in a page's margin or the like, is no part of the story.
        apart = {
            *dates.outcomes,
            *(e for e in expressions if outline and outline.aside(e.mention.start)),
        }
        prose = [expression for expression in expressions if expression not in apart]
        discourse = Discourse(
            request, reference, zone, prose, dates.own_years, is_mail=dates.is_mail
        )
        discourse.proven_orders = discourse.proven_orders or dates.likely_orders
        timexes = []
        for expression in expressions:
            discourse.enter(setting_at(expression.mention.start), expression.mention.start)
            stamp = dates.outcomes.get(expression)
            timexes.append(_timex(expression, discourse, stamp, is_told=expression not in apart))
        return Recognition(
            id=request.id, timexes=timexes, segments=dates.segments, warnings=dates.warnings
        )


def _ids(mentions: Sequence[Mention]) -> Iterator[str]:
    taken = {mention.given.id for mention in mentions if mention.given}
    free = (id for number in count(1) if (id := f"t{number}") not in taken)
    return (mention.given.id if mention.given else next(free) for mention in mentions)


def _free(mentions: Sequence[Mention], text: str) -> Iterator[tuple[int, int]]:
    """For each mention, the end of the one before and the start of the one after."""
    ends = (0, *(mention.end for mention in mentions))
    starts = (*(mention.start for mention in mentions), len(text))
    return zip(ends[:-1], starts[1:], strict=True)


def _timex(
    expression: Expression, discourse: Discourse, stamp: Outcome | None, *, is_told: bool
) -> RecognizedTimex:
    """`stamp` is its value if it dates a segment. Only what `is_told` moves the story on."""
    deadline.check()
    mention, parts = expression.mention, expression.parts
    outcome = stamp or work_out(expression, discourse)
    bounds = signal = signal_bounds = None
    if outcome.type in ("DATE", "TIME"):
        bounds, signal = bounds_of(outcome, expression, discourse), signal_of(expression)
        if date := Anchor.of(expression.id, outcome.value):
            if is_told:
                discourse.note(expression, date, outcome.anchor)
            signal_bounds = open_bounds(signal, bounds, date) if signal and bounds else None
        elif outcome.value is None and is_told:
            discourse.lose_thread(expression)
        expression.resolved = date
    timex = _recognized(
        {
            "id": expression.id,
            "start": mention.start,
            "end": mention.end,
            "text": expression.phrase,
            "type": outcome.type,
            "value": outcome.value,
            "mod": parts.mod,
            "quant": parts.recurrence.quant,
            "freq": parts.recurrence.freq,
            "anchor": (outcome.anchor.id or None) if outcome.anchor else expression.lender,
            "bounds": bounds,
            "signal": signal,
            "signal_bounds": signal_bounds,
            "range": expression.range,
            "rrule": outcome.rrule,
            "assumptions": expression.assumptions,
            "pattern": mention.pattern,
            "found_by": mention.found_by,
        }
    )
    if mention.given is None:
        return timex
    kept = {name: field for name in _KEPT if (field := getattr(mention.given, name)) is not None}
    return timex.model_copy(update=kept)
