"""Lengths that the words around them turn into dates: "opens in two weeks", "in week 52"."""

from timeloom_core.english.folding import plain
from timeloom_core.english.lists import word_set
from timeloom_core.english.sentences import ends_sentence, paragraph_before
from timeloom_core.english.signals import (
    AWAITED,
    CALENDAR_WEEK,
    FOLLOWERS,
    JOINTS,
    RECORDS,
)
from timeloom_core.english.tense import FUTURE, PAST, VERB_ROLES
from timeloom_core.english.tokeniser import PUNCTUATION
from timeloom_timex.normalise.anchors import CLOCK, Anchor
from timeloom_timex.normalise.context.expression import Expression
from timeloom_timex.normalise.parsing.parser import words_of
from timeloom_timex.normalise.parts import (
    CLOCK_UNITS,
    Amount,
    Count,
    Date,
    Parts,
    Pointer,
)

_RECALLED = word_set("signals.cue.recalled")
_RECORD_REACH = 8  # words


def length_in_context(expression: Expression, reference: Anchor | None) -> Parts:
    parts = expression.parts
    number, unit = parts.count.length[-1]
    if parts.count.place and parts.count.place > 0 and next_word(expression) == "after":
        # "the third day after surgery"
        return parts._replace(
            count=parts.count._replace(length=(Amount(parts.count.place, unit),), place=None)
        )
    if parts.count.length == ((1, "day"),) and _is_some_day(expression):
        return Parts(vague="FUTURE_REF")
    if parts.count.place and unit == "week" and _is_calendar_week(expression):
        expression.assumptions.append("the week is numbered as in ISO 8601")
        return Parts(date=Date(f"W{parts.count.place:02}"))
    if (
        expression.preposition != "in"
        or number is None
        or parts.period.definite
        or parts.count.place
    ):
        return parts
    if reference is None or (unit in CLOCK_UNITS and reference.fineness < CLOCK):
        return parts
    # Tell "it opens in two weeks" from "it was built in two weeks".
    last_word = plain(expression.phrase).split()[-1]
    is_explicit = "time" in (FOLLOWERS.get(last_word), next_word(expression))
    is_explicit = is_explicit or parts.time.clock is not None or _is_awaited(expression)
    if is_explicit or (expression.tense in (*FUTURE, "present") and not _sets_record(expression)):
        expression.assumptions.append("the length counts on from the reference time")
        return parts & Count(direction=Pointer(1))
    return parts


def _is_awaited(expression: Expression) -> bool:
    """As in "back in ten minutes", or "in two days" with no clause around it."""
    *earlier, _ = expression.before
    if not _RECALLED.isdisjoint(expression.sentence_before) and expression.tense in (None, "modal"):
        return True
    if earlier and not ends_sentence(earlier[-1]):
        return earlier[-1] in AWAITED and expression.tense not in PAST
    return expression.tense is None


def _is_some_day(expression: Expression) -> bool:
    """Tell "it will one day be" from "it will take one day"."""
    role = VERB_ROLES.get(expression.before[-1]) if expression.before else None
    first = words_of(expression.phrase)[0]
    return role in ("future", "modal", "modal_or_month") and first.kind == "number"


def _is_calendar_week(expression: Expression) -> bool:
    """Tell "in week 52" from "in week 4 of treatment" and "at week 12"."""
    if expression.before and expression.before[-1] in CALENDAR_WEEK:
        return True
    is_of = bool(expression.after) and JOINTS.get(expression.after[0]) == "part"
    is_planned = expression.preposition != "at" and (
        not expression.before or expression.tense in FUTURE
    )
    return (
        (expression.preposition == "in" or is_planned)
        and expression.phrase[-1].isdigit()
        and not is_of
    )


def _sets_record(expression: Expression) -> bool:
    words = paragraph_before(expression.text, expression.mention.start)
    return any(word in RECORDS for word in words[-_RECORD_REACH:])


def next_word(expression: Expression) -> str | None:
    words = (word.strip(PUNCTUATION) for word in expression.after[:2] if word[0] != "'")
    return FOLLOWERS.get(next(words, ""))
