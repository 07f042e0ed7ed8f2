"""Days that are named by what happened on them: "the morning of the crash"."""

from collections.abc import Iterable, Sequence
from operator import attrgetter

from timeloom_core.english.grammar import WORDS
from timeloom_core.english.origins import family_of
from timeloom_core.english.tense import HELPERS
from timeloom_core.english.tokeniser import PUNCTUATION
from timeloom_core.english.verbs import PAST_ENDINGS
from timeloom_timex.normalise.anchors import Anchor
from timeloom_timex.normalise.context.expression import Expression

_LONGEST_NAME = 3  # words


def occasion(expression: Expression) -> set[str]:
    """The words that name it, if there are any."""
    of, *rest = expression.sentence_after or [""]
    is_named = of in WORDS["of"] and expression.parts.period.definite
    return _families(rest[:_LONGEST_NAME]) if is_named else set()


def day_of(name: set[str], days: Sequence[Expression]) -> Anchor | None:
    """The last of these days that has the name beside it, or else the only one."""
    for side in (attrgetter("sentence_before"), attrgetter("sentence_after")):
        for day in reversed(days):
            if name & _families(side(day)):
                return day.resolved
    values = {day.resolved.day() for day in days if day.resolved}
    return days[-1].resolved if len(values) == 1 else None


def _families(words: Iterable[str]) -> set[str]:
    bare = (word.strip(PUNCTUATION) for word in words)
    full = (word for word in bare if word.isalpha() and word not in HELPERS)
    return {family_of(word, word.removesuffix(PAST_ENDINGS[0])) for word in full}
