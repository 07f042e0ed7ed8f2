"""What the text has established so far, and which of it an expression counts from."""

import re
from bisect import bisect
from collections import deque
from collections.abc import Collection, Sequence
from datetime import tzinfo

from timeloom_core.documents.segmenting.words import any_of
from timeloom_core.english.sentences import in_one_sentence
from timeloom_core.english.tense import AHEAD, FUTURE
from timeloom_core.wire.recognize import RecognizeRequest
from timeloom_timex.normalise.anchors import DAY, MONTH, YEAR, Anchor
from timeloom_timex.normalise.context.expression import Expression
from timeloom_timex.normalise.context.occasions import day_of, occasion
from timeloom_timex.normalise.context.quotations import quotation_dated_by
from timeloom_timex.normalise.context.settings import Setting
from timeloom_timex.normalise.context.surroundings import is_in_passing, signal
from timeloom_timex.normalise.parts import Date, Parts

# A text is a narrative when it states this many other years for each sign of its own present,
# and a history when it states at least this many in all.
_YEARS_IN_A_NARRATIVE = 4
_YEARS_IN_MAIL = 10  # which is seldom one
# A lone year this recent is as likely to be background to today's news as the start of a story.
_LIVING_MEMORY = 40
# A date within so many days of the reference time seldom belongs to another year by chance.
_TOPICAL = 31
_WEEK, _YEAR = 7, 366
_DAYS_IN_MIND = 20
_SUBJECT = re.compile(rf"[ \t*]*{any_of('field.subject')}:")
_LONGEST_SUBJECT = 120  # characters


class Discourse:
    def __init__(
        self,
        request: RecognizeRequest,
        reference: Anchor | None,
        zone: tzinfo | None,
        expressions: Sequence[Expression],
        own_years: Collection[int | None] = (),
        *,
        is_mail: bool = False,
    ) -> None:
        """`own_years` are those in which the text's messages and letters were written."""
        self.reference, self.zone = reference, zone
        self.fiscal_year_start = request.fiscal_year_start
        self.date_order = request.date_order
        self.focus: Anchor | None = None  # the date last established
        self.quarter: Anchor | None = None  # the quarter that a report is about
        self.is_lost = False  # the date last given had no value
        self._scene: Anchor | None = None  # the last focus that was finer than a year
        self._day: Anchor | None = None  # the last day, until a stated date leaves it behind
        self._focus_end = 0
        self._focus_is_told = False  # it goes back to a stated year, not to the reference time
        self._focus_names_month = False
        self._setting = Setting(reference)
        self._quotation: tuple[range, Anchor | None] = range(0), None  # the last that was dated
        self._named: dict[Date, Anchor] = {}  # the days that this voice has named
        self._days: deque[Expression] = deque(maxlen=_DAYS_IN_MIND)  # and the last of any kind

        every = [expression.parts for expression in expressions]
        self.proven_orders = {parts.date.day_first for parts in every} - {None}
        self._stated = [
            (expression.mention.start, 1 - year if expression.parts.year.era == "BC" else year)
            for expression in expressions
            if (year := expression.parts.year.single) is not None
            and not expression.parts.year.no_century
        ]
        now = self.reference.year if self.reference else None
        other_years = sum(year != now and year not in own_years for _, year in self._stated)
        signs_of_now = sum(_speaks_of_now(parts, reference) for parts in every)
        ratio = _YEARS_IN_MAIL if is_mail else _YEARS_IN_A_NARRATIVE
        self.is_narrative = other_years >= ratio * signs_of_now
        self.is_history = self.is_narrative and other_years >= _YEARS_IN_A_NARRATIVE

    def enter(self, setting: Setting, offset: int) -> None:
        """Each voice and each entry begins its story afresh."""
        if setting is not self._setting and (setting.entry or setting != self._setting):
            self._setting, self.focus = setting, setting.entry
            self._scene = self._day = self.quarter = None
            self.is_lost, self._named = False, {}
            self._days.clear()
            self._focus_is_told = self._focus_names_month = setting.entry is not None
        words, spoken_on = self._quotation
        self.reference = spoken_on if offset in words else self._setting.now

    def note(self, expression: Expression, date: Anchor, counted_from: Anchor | None) -> None:
        """Take in a date that has just been resolved."""
        if date.fineness >= DAY and date.year and (name := _name_of_day(expression.parts)):
            self._named[name] = date
        if date.fineness >= DAY:
            self._days.append(expression)
        way = expression.parts.count.direction or expression.parts.period.pointer
        if way and way.step < 0 and counted_from is not self.reference:
            return  # "two days earlier" is a glance back
        if date.stretch.grain == "quarter" and self.reference and self.reference.year:
            has_just_ended = 0 <= (self.reference.moment - date.stretch.high.clock).days < 180
            self.quarter = date if has_just_ended else self.quarter
        is_told = counted_from is None or (
            counted_from is not self.reference and self._focus_is_told
        )
        if self.focus and not self._moves_story(expression, date, self.focus, is_told=is_told):
            return
        is_aside = is_in_passing(expression.before, expression.after, date.stretch.grain)
        if not (is_aside or _is_in_subject(expression)):
            self.focus, self._focus_end, self._focus_is_told = date, expression.mention.end, is_told
            self.is_lost = False
            self._focus_names_month = expression.parts.date.month is not None
            if is_told and (words := quotation_dated_by(expression)):
                self._quotation = words, date
            self._day = date if date.fineness >= DAY else None if is_told else self._day
            if date.fineness > YEAR or _is_heading(expression):
                self._scene = date

    def lose_thread(self, expression: Expression) -> None:
        """The story has moved to a date without a value, so nothing can be counted on from it."""
        parts = expression.parts
        is_date = parts.fault.names_date if parts.fault else parts.names_date
        if is_date and not is_in_passing(expression.before, expression.after, None):
            self.focus = self._scene = self._day = None
            self.is_lost = True

    def _moves_story(
        self, expression: Expression, date: Anchor, focus: Anchor, *, is_told: bool
    ) -> bool:
        pointer = expression.parts.period.pointer
        if pointer and not pointer.step and date.fineness < focus.fineness and is_told:
            return False  # "that year" adds nothing to the day that it was counted from
        # A history that says "today" or "last year" is quoting someone, or stepping aside.
        return date.fineness > 0 and (is_told or not self.is_history or not self._focus_is_told)

    def story_or_reference(self, expression: Expression) -> Anchor | None:
        """The anchor of a date that does not say what it counts from, such as "in May"."""
        focus, reference = self._story(expression), self.reference
        if self.is_lost and self._focus_is_told and self.is_narrative:
            return None
        if reference is None or reference.year is None:
            return focus
        if focus is None or focus.year is None or not (self._focus_is_told and focus.fineness):
            return reference
        is_old = reference.year - focus.year > _LIVING_MEMORY
        if self.is_history and is_old:
            # "The wettest month is March" is about no year at all.
            is_timeless = expression.parts.date.day is None and expression.tense == "stative"
            return None if is_timeless else focus
        parts = expression.parts
        if not (self.is_history or self.adjoins(expression)) and _is_topical(parts, reference):
            return reference
        if parts.date.weekday and parts.date.day is None:
            in_story = self.is_narrative and is_old  # a bare weekday is nearly always this week's
        elif self.is_narrative and (focus.fineness > YEAR or is_old or self.is_history):
            in_story = True
        else:
            is_setting = self.is_narrative or focus.fineness >= MONTH
            in_story = (
                is_setting and self.adjoins(expression) and signal(expression.before) != "since"
            )
        return focus if in_story and self._agrees_in_tense(focus, expression) else reference

    @property
    def quoted_on(self) -> Anchor | None:
        return self._setting.quoted_on

    @property
    def written_on(self) -> Anchor | None:
        """An entry's date stands in for the reference time, but it may have been written later."""
        return None if self._setting.entry else self.reference

    @property
    def story_day(self) -> Anchor | None:
        """What "the next day" counts from. In news, "last year" leaves the story on its day."""
        return self._day or self.focus

    def named_day(self, expression: Expression) -> Anchor | None:
        """The day last established, if it was given by its date and the clause can continue it."""
        focus = self.focus
        is_named = focus and focus.fineness >= DAY and self._focus_names_month
        return focus if focus and is_named and self._agrees_in_tense(focus, expression) else None

    def named_before(self, expression: Expression) -> Anchor | None:
        """Short of a story, one writer means one day by "3 May", and mostly by "Friday" too."""
        name = _name_of_day(expression.parts)
        date = name and self._named.get(name)
        if not (name and date and self.reference) or self.is_history:
            return None
        if abs((date.moment - self.reference.moment).days) >= (_YEAR if name.day else _WEEK):
            return None
        if expression.modifies_noun or expression.tense in (None, "reported"):
            return date
        # "It will be reviewed on 3 May" may be a year on, but "after 3 May" is not.
        is_again = expression.tense in FUTURE and signal(expression.before) is None
        return date if name.day and not is_again else None

    def day_in_view(self, expression: Expression) -> Anchor | None:
        """The day of a time that names none."""
        parts, focus = expression.parts, self.focus
        if self._days and (name := occasion(expression)):
            return day_of(name, self._days)
        entry = self._setting.entry
        if entry and entry.fineness >= DAY and not self.adjoins(expression):
            return entry
        if self.is_lost:
            return None
        if self.is_history and not (
            parts.time.clock or parts.period.definite or self.adjoins(expression)
        ):
            return None  # "they marched at night"
        if focus is None or focus.fineness < DAY:
            return self.story_or_reference(expression)
        is_about = (
            self.is_history or self.adjoins(expression) or self._agrees_in_tense(focus, expression)
        )
        return focus if is_about else self.reference

    def follows_stated_year(self, expression: Expression) -> bool:
        return self._focus_is_told and self.adjoins(expression)

    def next_stated(self, expression: Expression) -> int | None:
        """The next year that the text states."""
        index = bisect(self._stated, expression.mention.start, key=lambda stated: stated[0])
        return self._stated[index][1] if index < len(self._stated) else None

    def _agrees_in_tense(self, focus: Anchor, expression: Expression) -> bool:
        """What is to come does not continue a story about the past, nor the other way round."""
        reference, tense = self.reference, expression.tense
        if reference is None or tense in (None, "reported"):
            return True
        holds_today = focus.stretch.low.local <= reference.local < focus.stretch.high.local
        if holds_today or (
            focus.fineness > DAY >= reference.fineness and focus.day() == reference.day()
        ):
            return True
        lies_ahead = (focus.year or 0, focus.moment) > (reference.year or 0, reference.moment)
        looks_ahead = tense == "future" or (tense in AHEAD and not self.is_history)
        return lies_ahead == looks_ahead

    def _story(self, expression: Expression) -> Anchor | None:
        """The focus, unless that is a bare year which the text mentions and then leaves again."""
        focus, scene = self.focus, self._scene
        if focus is None or scene is None or scene.year is None or focus.fineness > YEAR:
            return focus
        if self.adjoins(expression) or (stated := self.next_stated(expression)) is None:
            return focus
        resumes = 0 <= stated - scene.year <= 1 and not scene.year <= (focus.year or 0) <= stated
        return scene if resumes else focus

    def adjoins(self, expression: Expression) -> bool:
        """Is the focus in the expression's own sentence?"""
        return in_one_sentence(expression.text, self._focus_end, expression.mention.start)


def _name_of_day(parts: Parts) -> Date | None:
    date = parts.date
    if date.month and date.day:
        return Date(month=date.month, day=date.day)
    return Date(weekday=date.weekday) if date == Date(weekday=date.weekday) != Date() else None


def _is_topical(parts: Parts, reference: Anchor) -> bool:
    month, day, now = parts.date.month, parts.date.day, reference.moment
    if month is None or day is None:
        return False
    days_ahead = (30 * (month - now.month) + day - now.day) % 360
    return min(days_ahead, 360 - days_ahead) <= _TOPICAL


def _speaks_of_now(parts: Parts, reference: Anchor | None) -> bool:
    """As "yesterday", a bare "Friday" and a report's dateline do."""
    if way := parts.count.direction or parts.period.pointer:
        return not way.from_story
    if parts.date.day is None:
        return parts.date.weekday is not None and not parts.recurrence.recurs
    return reference is not None and parts.describes(reference.moment)


def _is_in_subject(expression: Expression) -> bool:
    """In "Re: Lease of 1 July 2019" the date names the matter, and begins no story."""
    start = expression.mention.start
    first = expression.text.rfind("\n", max(start - _LONGEST_SUBJECT, 0), start) + 1
    return first > 0 and _SUBJECT.match(expression.text, first, start) is not None


def _is_heading(expression: Expression) -> bool:
    """A year alone on its line begins a new part of the story."""
    text, start, end = expression.text, expression.mention.start, expression.mention.end
    return text[start - 1 : start] in "\n" and text[end : end + 2].lstrip(".:")[:1] in ("\r", "\n")
