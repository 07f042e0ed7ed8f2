"""The value of the date or time that heads a segment."""

from dataclasses import dataclass, field, replace
from datetime import tzinfo

from timeloom_core.documents.segmenting import Stamp
from timeloom_core.wire.recognize import RecognizeRequest
from timeloom_timex.mention import Mention
from timeloom_timex.normalise.anchors import DAY, Anchor
from timeloom_timex.normalise.context.discourse import Discourse
from timeloom_timex.normalise.context.expression import Expression
from timeloom_timex.normalise.parsing.parser import parse
from timeloom_timex.normalise.parts import Unreadable
from timeloom_timex.normalise.resolving.outcomes import work_out
from timeloom_timex.normalise.times import write_clock, write_offset

Zone = tuple[str, str]

_DAY = 86_400
_LONGEST_SILENCE = 60 * _DAY


@dataclass(slots=True)
class Stamped:
    """What a stamp says, and what that was counted from."""

    value: str | None = None
    base: Anchor | None = None
    zone: Zone | None = None
    assumptions: list[str] = field(default_factory=list)


class StampReader:
    def __init__(
        self, request: RecognizeRequest, zone: tzinfo | None, proven_orders: set[bool | None]
    ) -> None:
        self._zone = zone
        self._discourse = Discourse(request, None, zone, [])
        self._discourse.proven_orders = proven_orders

    def day(self, words: str, near: Anchor | None) -> Stamped:
        """A date that leaves out its year, or all but its weekday, lies near another."""
        alone = Expression.read("", Mention(0, len(words), [], "segment"), words)
        value = self._value(alone, near)
        guesses = [guess for guess in alone.assumptions if "tense" not in guess]
        return Stamped(
            value, near if alone.parts.year.single is None else None, assumptions=guesses
        )

    def day_named(self, expression: Expression, near: Anchor | None) -> Anchor | None:
        """The day that some words of the prose name, if they name one."""
        if expression.parts.date.month:  # `near` may lie on either side of it, whatever the tense
            value = self.day(expression.phrase, near).value
        else:
            value = self._value(replace(expression, assumptions=[]), near)
        date = Anchor.of(expression.id, value)
        return date if date and date.fineness >= DAY else None

    def _value(self, expression: Expression, near: Anchor | None) -> str | None:
        self._discourse.reference = near
        return work_out(expression, self._discourse).value

    def at(self, day: str, clock: str, zone: Zone | None, *, is_pm: bool = False) -> str | None:
        """Stamps keep a 24-hour clock unless they say otherwise."""
        digits = clock.replace(".", "")
        parts = parse(f"{digits[:2]}:{digits[2:]}" if digits.isdigit() else clock)
        if parts.time.clock is None:
            return None
        settled = parts.time.clock._replace(hour=parts.time.clock.hour + 12 * is_pm, settled=True)
        try:
            value = day + write_clock(parts, settled, [])[0]
        except Unreadable:
            return None
        return value + ((zone and write_offset(zone, value, self._zone)) or "")

    def whole(self, stamp: Stamp, near: Anchor | None) -> Stamped:
        stamped = self.day(stamp.day, near)
        if stamped.value and stamp.clock:
            stamped.zone = zone_named(stamp.zone)
            stamped.value = self.at(stamped.value, stamp.clock, stamped.zone) or stamped.value
        return stamped

    def no_later(self, stamp: Stamp, stamped: Stamped, reply: Anchor) -> Stamped:
        """A message is older than its reply, which tells how its sender writes 09/06/2000."""
        date, parts = Anchor.of("", stamped.value), parse(stamp.day)
        is_open = parts.date.numeric and not self._discourse.date_order
        if not (is_open and date and date.local > reply.local + 2 * _DAY):
            return stamped
        swapped = f"{date.year}-{date.moment.day:02}-{date.moment.month:02}"
        other = self.whole(stamp._replace(day=swapped), reply)
        date = Anchor.of("", other.value)
        if date is None or not -2 * _DAY < reply.local - date.local < _LONGEST_SILENCE:
            return stamped
        return replace(
            other, assumptions=["day and month are in the order that precedes the reply"]
        )


def zone_named(name: str) -> Zone | None:
    return parse(f"12:00 {name}").time.zone if name else None
