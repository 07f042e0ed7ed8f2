"""Quoted words have a today of their own: 'On 3 May 2021 she wrote, "I paid yesterday."'"""

import re

from timeloom_core.english.sentences import in_one_sentence
from timeloom_timex.normalise.context.expression import Expression

_QUOTATION = re.compile(r'[^"“”]{0,160}[,:]\s{1,9}(["“])[^"“”]{1,1000}["”]')


def quotation_dated_by(expression: Expression) -> range:
    """The offsets of what its sentence goes on to quote, if it is a day in full or opens that."""
    date, text, end = expression.parts.date, expression.text, expression.mention.end
    is_scene = (date.month and date.day) or (expression.preposition and expression.opens_sentence)
    found = _QUOTATION.match(text, end) if is_scene else None
    if found is None or not in_one_sentence(text, end, found.start(1)):
        return range(0)
    return range(found.start(1), found.end())
