"""What the text has established so far, and which of it an expression counts from."""

from collections.abc import Sequence

from timeloom_core.wire.recognize import RecognizeRequest
from timeloom_timex.normalise import mail
from timeloom_timex.normalise.anchors import DAY, MONTH, YEAR, Anchor, reference_of
from timeloom_timex.normalise.expression import Expression
from timeloom_timex.normalise.parts import Parts
from timeloom_timex.normalise.surroundings import in_one_sentence, is_in_passing, signal

# A text is a narrative when it has this many far-off years for each sign of its own present.
_YEARS_PER_SIGN_OF_NOW = 4
# A lone year this recent is as likely to be background to today's news as the start of a story.
_LIVING_MEMORY = 40
_MANY_YEARS = 4


class Discourse:
    def __init__(self, request: RecognizeRequest, expressions: Sequence[Expression]) -> None:
        self._written, self.zone = reference_of(request)
        self.reference = self._written
        self.focus: Anchor | None = None  # the date last established
        self.quarter: Anchor | None = None  # the quarter under discussion
        self.fiscal_year_start = request.fiscal_year_start
        self.date_order = request.date_order
        self._focus_end = 0
        self._focus_is_told = False  # it comes from a year in the text, not from the reference
        self._messages: list[tuple[int, Anchor, Expression]] = []  # with their quotation depths

        every = [expression.parts for expression in expressions]
        self.proven_orders = {parts.day_first for parts in every} - {None}
        now = self._written.year if self._written else None
        self._far_years = sum(
            parts.year is not None and (now is None or parts.year != now) for parts in every
        )
        self.is_narrative = self._far_years >= _YEARS_PER_SIGN_OF_NOW * sum(
            map(_speaks_of_now, every)
        )

    def enter(self, expression: Expression) -> None:
        """Return to the enclosing message if a quotation has ended before this expression."""
        if not self._messages or not self._messages[-1][0]:
            return
        text, start = expression.text, expression.mention.start
        header_end = self._messages[-1][2].mention.end
        if start - header_end < mail.LONGEST_HEADER and "\n" not in text[header_end:start]:
            return
        depth = mail.quote_depth(text, start)
        while self._messages and self._messages[-1][0] > depth:
            self._messages.pop()
            self.reference = self._messages[-1][1] if self._messages else self._written
            self.focus = None

    def note(self, expression: Expression, anchor: Anchor, counted_from: Anchor | None) -> None:
        """Take in a date that has just been resolved."""
        parts = expression.parts
        if anchor.fineness >= DAY and anchor.year is not None:
            depth = mail.dated_message(expression, has_reference=self._written is not None)
            if depth is not None:
                while self._messages and self._messages[-1][0] >= depth:
                    self._messages.pop()
                self._messages.append((depth, anchor, expression))
                self.reference, self.focus = anchor, None
                return
        way = parts.direction or parts.pointer
        if way and way.step < 0 and (way.from_story or parts.direction):
            if way.from_story or (self.focus and self.focus.period.grain == "quarter"):
                return  # a glance back leaves the story where it was
        if anchor.period.grain == "quarter":
            self.quarter = anchor
        bare_year = anchor.period.grain == "year"
        if signal(expression.before) == "since" or is_in_passing(
            expression.before, expression.after, bare_year=bare_year
        ):
            return
        if (
            self.focus
            and anchor.fineness < self.focus.fineness
            and way
            and way.from_story
            and not way.step
        ):
            return  # "that year" adds nothing to the day that it was counted from
        if anchor.fineness or not self.focus:
            self._focus_is_told = counted_from is None or (
                counted_from is not self.reference and self._focus_is_told
            )
            self.focus, self._focus_end = anchor, expression.mention.end

    def story_or_reference(self, expression: Expression) -> Anchor | None:
        """The anchor of a date that does not say what it counts from, such as "in May"."""
        focus, reference = self.focus, self.reference
        if reference is None or reference.year is None:
            return focus
        if focus is None or focus.year is None or not self._focus_is_told or not focus.fineness:
            return reference
        age = reference.year - focus.year
        if self.is_narrative and self._far_years >= _MANY_YEARS and age > _LIVING_MEMORY:
            return focus
        if (expression.tense in ("future", "present")) != (
            age <= 0 and focus.moment > reference.moment
        ):
            return reference if expression.tense else focus if self.is_narrative else reference
        if self.is_narrative:
            is_set = focus.fineness > YEAR or age > _LIVING_MEMORY or self._far_years >= _MANY_YEARS
            return focus if is_set or self.shares_sentence(expression) else reference
        return (
            focus
            if focus.fineness >= MONTH
            and expression.parts.month
            and self.shares_sentence(expression)
            else reference
        )

    def day_in_view(self, expression: Expression) -> Anchor | None:
        """The day of a time that names none."""
        focus = self.focus
        if focus and focus.fineness >= DAY and not expression.parts.pointer:
            return focus
        return self.story_or_reference(expression)

    def shares_sentence(self, expression: Expression) -> bool:
        return in_one_sentence(expression.text, self._focus_end, expression.mention.start)


def _speaks_of_now(parts: Parts) -> bool:
    way = parts.direction or parts.pointer
    if way is None:
        return parts.weekday is not None and parts.day is None
    return not way.from_story
