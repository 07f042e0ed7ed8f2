"""Quoted words have a today of their own: 'On 3 May 2021 she wrote, "I paid yesterday."'"""

import re

from timeloom_core.english.sentences import in_one_sentence

_QUOTATION = re.compile(r'[^"“”]{0,160}[,:]\s{1,9}(["“])[^"“”]{1,1000}["”]')


def quotation_after(text: str, offset: int) -> range:
    """The offsets of the words that the sentence goes on to quote, if it does."""
    found = _QUOTATION.match(text, offset)
    is_own = found and in_one_sentence(text, offset, found.start(1))
    return range(found.start(1), found.end()) if found and is_own else range(0)
