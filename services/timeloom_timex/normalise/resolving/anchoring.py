"""Choosing what an expression counts from, and which way it looks."""

from timeloom_core.english.lists import listed, word_set
from timeloom_core.english.tense import FUTURE, PAST, VERB_ROLES, ClauseTense
from timeloom_core.english.tokeniser import PUNCTUATION
from timeloom_core.english.verbs import is_past_form
from timeloom_timex.normalise.anchors import YEAR, Anchor
from timeloom_timex.normalise.context.discourse import Discourse
from timeloom_timex.normalise.context.expression import Expression
from timeloom_timex.normalise.context.surroundings import precedes_noun, signal
from timeloom_timex.normalise.parts import Parts, Pointer
from timeloom_timex.normalise.resolving.cycles import Lean

_APPROACHING = listed("signals.cue.approaching")
_ON = word_set("verbs.timetable.preposition")
_HAS = word_set("verbs.form.have") - word_set("verbs.form.anterior")
_PAPERS = word_set("signals.cue.papers")
_RECALLING = word_set("signals.cue.recalling")
_DEFINING = word_set("signals.cue.defining")

# Where each tense looks for a date that modifies its verb ("left in May"), one that modifies a
# noun ("left the May meeting"), and one that sets a limit ("has until May").
_LEANS: dict[ClauseTense | None, tuple[Lean, Lean, Lean]] = {
    "anterior": (Lean.BACK, Lean.RECENT, Lean.NEAREST),
    "past": (Lean.BACK, Lean.RECENT, Lean.NEAREST),
    "reported": (Lean.RECENT, Lean.RECENT, Lean.NEAREST),
    None: (Lean.NEAREST, Lean.NEAREST, Lean.UPCOMING),
    "stative": (Lean.UPCOMING, Lean.NEAREST, Lean.UPCOMING),
    "modal": (Lean.ONWARD, Lean.NEAREST, Lean.UPCOMING),
    "present": (Lean.UPCOMING, Lean.NEAREST, Lean.UPCOMING),
    "planned": (Lean.UPCOMING, Lean.NEAREST, Lean.UPCOMING),
    "future": (Lean.FORWARD, Lean.ONWARD, Lean.FORWARD),
}
# The same for weekdays, which come round too soon for nearness to say much.
_WEEKDAY_LEANS: dict[ClauseTense | None, tuple[Lean, Lean, Lean]] = {
    "anterior": (Lean.BACK, Lean.BACK, Lean.RECENT),
    "past": (Lean.BACK, Lean.BACK, Lean.NEAREST),
    "reported": (Lean.BACK, Lean.BACK, Lean.FORWARD),
    None: (Lean.RECENT, Lean.RECENT, Lean.FORWARD),
    "stative": (Lean.FORWARD, Lean.RECENT, Lean.FORWARD),
    "modal": (Lean.FORWARD, Lean.RECENT, Lean.FORWARD),
    "present": (Lean.FORWARD, Lean.RECENT, Lean.FORWARD),
    "planned": (Lean.FORWARD, Lean.FORWARD, Lean.FORWARD),
    "future": (Lean.FORWARD, Lean.FORWARD, Lean.FORWARD),
}
# Far from its verb, a date is likelier to be near today than nearly a year away.
_NEAR_TODAY = {Lean.BACK: Lean.MOSTLY_BACK, Lean.FORWARD: Lean.UPCOMING}


def for_offset(
    parts: Parts, direction: Pointer, expression: Expression, discourse: Discourse
) -> Anchor | None:
    """The anchor of "two days later" or "a year ago"."""
    story = discourse.story_day if parts.count.length[-1].unit == "day" else discourse.focus
    anchor = story if direction.from_story else discourse.reference
    if (
        parts.count.length != ((1, "year"),)
        or direction.step > 0
        or (anchor and discourse.is_history)
    ):
        return anchor
    # News compares its figures with "a year earlier": with the same quarter, or else with today.
    is_story = anchor is not None and (
        discourse.is_narrative or discourse.follows_stated_year(expression)
    )
    return discourse.quarter or (anchor if is_story else discourse.reference)


def for_period(
    parts: Parts, expression: Expression, discourse: Discourse
) -> tuple[Anchor | None, int]:
    """The anchor of "last year", "that month" or "the week", and how many periods away it is."""
    pointer = parts.period.pointer
    if (
        parts.period.unit == "quarter"
        and parts.period.definite
        and not parts.mod
        and pointer in (None, Pointer(-1))
    ):
        # A report calls the quarter that has just ended "the quarter", or the latest.
        return (discourse.quarter, 0) if discourse.quarter else (discourse.reference, -1)
    if (
        pointer is None
        and parts.period.unit == "day"
        and _DEFINING.intersection(expression.after[:1])
    ):
        return None, 0  # "the day we left"
    if pointer is None:
        choose = (
            discourse.day_in_view if parts.period.unit == "day" else discourse.story_or_reference
        )
        return choose(expression), 0
    if not pointer.from_story:
        return discourse.reference, pointer.step
    # With no story, "the previous year" can only be the writer's; "the next day" is anyone's.
    fallback = discourse.reference if pointer.step and parts.period.unit != "day" else None
    if discourse.is_lost:
        return None, pointer.step
    focus = discourse.story_day if parts.period.unit == "day" else discourse.focus
    is_aside = (
        focus
        and not discourse.is_narrative
        and focus.fineness <= YEAR
        and parts.period.unit in ("month", "week")
    )
    return fallback if focus is None or (is_aside and fallback) else focus, pointer.step


def for_time(parts: Parts, expression: Expression, discourse: Discourse) -> Anchor | None:
    """The day of a time that names none."""
    if expression.is_dayless:
        return None
    if parts.period.pointer:
        return discourse.story_day if parts.period.pointer.from_story else discourse.reference
    if expression.follows and expression.follows.resolved:
        return expression.follows.resolved
    return discourse.day_in_view(expression)


def for_cycle(
    parts: Parts, expression: Expression, discourse: Discourse
) -> tuple[Anchor | None, Lean]:
    """The anchor of a Friday, a 14th or a May, which could be any of many."""
    if parts.period.pointer:
        return _for_pointer(parts, parts.period.pointer, expression, discourse)
    if expression.follows and expression.follows.resolved:
        return expression.follows.resolved, Lean.FORWARD if expression.range else Lean.ONWARD
    if named := discourse.named_before(expression):
        return named, Lean.SAME
    # "The 10th" and "the Monday" lie near the day that has just been named.
    is_nearby = parts.period.definite and not parts.date.is_yearly and parts.date.weekday != "WE"
    if parts.date.day is None and parts.time.day_part and not discourse.is_narrative:
        is_nearby = False  # "the early hours of Monday"
    anchor = (
        discourse.named_day(expression) if is_nearby else None
    ) or discourse.story_or_reference(expression)
    opening = signal(expression.before)
    if opening == "since" and _is_present_perfect(expression):
        anchor = discourse.reference
    is_in_full = parts.date.month and parts.date.day
    if anchor is None and discourse.quoted_on and is_in_full:
        expression.assumptions.append("the message has no date, so this is near the quoting one's")
        return discourse.quoted_on, Lean.NEAREST
    if anchor is None:
        return None, Lean.SAME
    if anchor is discourse.reference:
        lean = Lean.SAME if parts.describes(anchor.moment) else _lean_of_tense(parts, expression)
        is_doubtful = is_in_full and expression.tense and not _is_its_verbs(expression)
        return anchor, _NEAR_TODAY.get(lean, lean) if is_doubtful else lean
    if discourse.reference:
        expression.assumptions.append("the date continues the story, not the reference time")
    if opening == "since" or (not discourse.is_history and expression.tense == "anterior"):
        return anchor, Lean.BACK
    if opening == "until":
        # A date in another sentence need not be where this one starts.
        return anchor, Lean.FORWARD if discourse.adjoins(expression) else Lean.UPCOMING
    moves_on = discourse.is_narrative and expression.tense != "anterior"
    return anchor, Lean.AS_TOLD if moves_on and not expression.modifies_noun else Lean.ONWARD


def _for_pointer(
    parts: Parts, pointer: Pointer, expression: Expression, discourse: Discourse
) -> tuple[Anchor | None, Lean]:
    anchor = discourse.focus if pointer.from_story else discourse.reference
    if discourse.is_lost and pointer.from_story:
        return None, Lean.SAME
    if pointer.step < 0 and expression.modifies_noun and not discourse.is_narrative:
        anchor = discourse.reference or anchor  # it is the order that is "previous", not its month
    if pointer.step < 0:
        return anchor or discourse.reference, Lean.LAST
    if pointer.step > 0:
        if parts.date.weekday and not pointer.from_story:
            expression.assumptions.append("the next such day, even if it falls in this week")
        is_told = pointer.from_story or parts.date.weekday == "WE"
        return anchor or discourse.reference, Lean.NEXT if is_told else Lean.NEXT_BUT_TOMORROW
    if pointer.from_story:
        return anchor, Lean.SAME
    if parts.date.weekday and expression.tense == "reported":
        return anchor, Lean.NEAREST
    if parts.date.weekday:
        return anchor, Lean.BACK if expression.tense in PAST else Lean.FORWARD
    if expression.tense in FUTURE:
        return anchor, Lean.FORWARD
    return anchor, Lean.NEAREST if expression.tense in PAST else Lean.SAME


def _is_present_perfect(expression: Expression) -> bool:
    """As in "since May I have been ill", which runs to now, whatever year the story has reached."""
    words = expression.sentence_after if expression.opens_sentence else expression.sentence_before
    return not _HAS.isdisjoint(words)


def _is_its_verbs(expression: Expression) -> bool:
    """As in "it opened on 3 May" and "On 3 May it opened"."""
    *_, verb, preposition = "", "", *expression.before
    is_verb = verb in VERB_ROLES or is_past_form(verb)
    return preposition in _ON and (is_verb or expression.opens_sentence)


def names_a_paper(expression: Expression) -> bool:
    """A paper is mostly named by its date once it has been written."""
    is_paper = any(word.strip(PUNCTUATION) in _PAPERS for word in expression.after[:2])
    return is_paper and expression.modifies_noun


def _qualifies(expression: Expression) -> bool:
    """With no article, too, as in "will report third-quarter results"."""
    return expression.modifies_noun or (
        not expression.preposition and precedes_noun(expression.after)
    )


def _lean_of_tense(parts: Parts, expression: Expression) -> Lean:
    tense = expression.tense
    if tense is None and parts.time.clock and parts.time.clock.second:
        return Lean.BACK  # a line of a log
    if tense is None:
        expression.assumptions.append("the clause has no tense, so this is the nearest such date")
    is_weekday = parts.date.day is None and not parts.date.is_yearly
    of_verb, of_noun, of_limit = (_WEEKDAY_LEANS if is_weekday else _LEANS)[tense]
    is_quarter = (parts.date.year_part or "").startswith("Q")
    if is_quarter and (tense not in FUTURE or _qualifies(expression)):
        return Lean.BACK if tense in PAST else Lean.RECENT  # reports outnumber forecasts
    if " ".join(expression.before).endswith(_APPROACHING):
        return Lean.ONWARD
    if tense not in FUTURE and not _RECALLING.isdisjoint(expression.before[-2:]):
        return Lean.BACK  # "to sum up our conversation on Friday"
    if expression.modifies_noun and tense == "reported" and expression.preposition == "goal":
        return of_limit if is_weekday else of_noun  # "asked us to prepare for Friday's hearing"
    if expression.modifies_noun:
        return Lean.RECENT if names_a_paper(expression) and of_noun is Lean.NEAREST else of_noun
    if tense in PAST and signal(expression.before) == "by" and expression.opens_sentence:
        return Lean.BACK  # "By Tuesday the fire had spread"
    if signal(expression.before) == "until" and expression.is_over:
        return Lean.BACK
    is_note = tense is None and (parts.time.clock or not (expression.before or expression.after))
    if is_note and expression.preposition not in ("limit", "goal"):
        return Lean.NEAREST  # "Friday 1 pm" is as often a plan as a report
    if expression.preposition in ("limit", "goal") and not expression.range:
        # Results "for the third quarter" are seldom a year away.
        return of_noun if parts.date.year_part else of_limit
    return of_verb
