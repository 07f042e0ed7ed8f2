"""Clock times that belong to no one day: "she worked from 6 am to midnight in 1997"."""

from timeloom_core.english.lists import word_set
from timeloom_core.english.sentences import ends_sentence, in_one_sentence, paragraph_before
from timeloom_core.english.tokeniser import PUNCTUATION
from timeloom_timex.normalise.context.borrowing import DAY, finest
from timeloom_timex.normalise.context.expression import Expression
from timeloom_timex.normalise.context.surroundings import is_in_passing

_CUES = word_set("signals.cue.habit")
_CUE_REACH = 12  # words
_LONGEST_GAP = 16  # characters, between a time and the period that follows it


def mark_habits(expressions: list[Expression]) -> None:
    """Look at each run of bare clock times, with what stands on either side in its sentence."""
    first = 0
    for index, expression in enumerate(expressions):
        if not _is_bare_clock(expression):
            first = index + 1
            continue
        after = expressions[index + 1] if index + 1 < len(expressions) else None
        if after and not _adjoin(expression, after):
            after = None
        if after and _is_bare_clock(after):
            continue
        before = expressions[first - 1] if first else None
        before = before if before and _adjoin(before, expressions[first]) else None
        if _is_habit(before, expressions[first], expression, after):
            for clock in expressions[first : index + 1]:
                clock.is_dayless = True
                clock.assumptions.append("the time is a habit, and falls on no one day")
        first = index + 1


def _is_habit(
    before: Expression | None, first: Expression, last: Expression, after: Expression | None
) -> bool:
    neighbours = [expression for expression in (before, after) if expression]
    if any(finest(neighbour.parts) >= DAY for neighbour in neighbours):
        return False
    if after and after.mention.start - last.mention.end <= _LONGEST_GAP and _is_frame(after):
        return True
    if before and _is_frame(before) and (first.range or before.parts.recurrence.recurs):
        return True
    return _has_cue(first)


def _is_frame(expression: Expression) -> bool:
    """As "in 1997", "during the summer", "for ten years" and "every week" are."""
    parts = expression.parts
    if parts.is_duration:
        is_long = parts.count.length[0].unit in ("decade", "year", "month", "week")
        return is_long and expression.preposition in ("goal", "throughout")
    is_period = parts.names_date and expression.preposition in ("in", "throughout", "between")
    is_aside = is_in_passing(expression.before, expression.after, "year")
    return parts.recurrence.recurs or (is_period and not is_aside)


def _has_cue(expression: Expression) -> bool:
    words = paragraph_before(expression.text, expression.mention.start)[-_CUE_REACH:]
    following = ""
    for word in reversed(words):
        if ends_sentence(word):
            break
        if word.strip(PUNCTUATION) in _CUES or f"{word} {following}" in _CUES:
            return True
        following = word
    return False


def _is_bare_clock(expression: Expression) -> bool:
    parts = expression.parts
    is_placed = parts.names_date or parts.period.pointer or parts.recurrence.recurs
    return parts.time.clock is not None and not is_placed


def _adjoin(left: Expression, right: Expression) -> bool:
    return in_one_sentence(left.text, left.mention.end, right.mention.start)
