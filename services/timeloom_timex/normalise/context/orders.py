"""Whether a text puts the day or the month first, for dates such as 04/07/2021."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from timeloom_core.english.folding import plain
from timeloom_core.english.lexicon import typed_words
from timeloom_timex.normalise.context.expression import Expression

_HABIT = 2  # dates


def spells_day_first(expressions: Sequence[Expression]) -> bool:
    """Whoever keeps writing "4 July", and never "July 4", orders figures so too."""
    if not any(expression.parts.date.numeric for expression in expressions):
        return False
    orders: Counter[bool] = Counter()
    for expression in expressions:
        day = expression.parts.date.day
        for one, other in pairwise(typed_words(plain(expression.phrase)) if day else ()):
            orders[True] += other.kind == "month" and one.meaning.lstrip("0") == str(day)
            orders[False] += one.kind == "month" and other.meaning.lstrip("0") == str(day)
    return orders[True] >= _HABIT and not orders[False]
