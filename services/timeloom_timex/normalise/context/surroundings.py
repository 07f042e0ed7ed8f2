"""What the words around an expression say about it."""

from itertools import repeat
from typing import cast

from timeloom_core.english.folding import plain
from timeloom_core.english.grammar import ASIDES
from timeloom_core.english.lists import roles, word_set
from timeloom_core.english.names import NAMED_BY_YEAR, name_before_year
from timeloom_core.english.signals import JOINTS, PREPOSITIONS, signal_ending
from timeloom_core.english.tense import HELPERS, VERB_ROLES
from timeloom_core.english.tokeniser import PUNCTUATION
from timeloom_core.english.verbs import PAST_ENDINGS
from timeloom_core.time.stretches import Grain
from timeloom_core.wire.recognize import Signal

NEAR = 40  # characters that hold the three or four nearest words
_REMEMBERED = roles("signals.remembered")
_BIRTH = word_set("grammar.aside.birth")


def words_before(text: str, start: int) -> list[str]:
    """The few words before an offset, with their punctuation but without mail's quotation marks."""
    return plain(text[max(start - NEAR, 0) : start]).replace(">", " ").split()


def words_after(text: str, end: int) -> list[str]:
    """The few words after an offset. The first is any punctuation that touches the expression."""
    return plain(text[end : end + NEAR]).replace(">", " ").split(None, 2)


def precedes_noun(after: list[str]) -> bool:
    """Is the next word anything but punctuation or a function word?"""
    word = after[0] if after else ""
    return word[:1].isalpha() and word not in PREPOSITIONS and word not in HELPERS


def signal(before: list[str]) -> Signal | None:
    return cast("Signal | None", signal_ending(before))


def is_birth(before: list[str]) -> bool:
    return not _BIRTH.isdisjoint(map(str.strip, before[-3:], repeat(PUNCTUATION)))


def remembered_day(after: list[str]) -> str:
    """The day, if any, that has become the name of what the next word tells of."""
    return _REMEMBERED.get(after[0].strip(PUNCTUATION), "") if after else ""


def is_in_passing(before: list[str], after: list[str], grain: Grain | None) -> bool:
    """Is this date an aside, which leaves the story where it was?"""
    if not before:
        return False
    near = " ".join(before)
    if near.rfind("(") > near.rfind(")") or signal(before) == "since":
        return True
    if grain in ("year", "season") and (name_before_year(before) or _qualifies_noun(before, after)):
        return True
    if grain == "day" and remembered_day(after):
        return True
    if is_birth(before):
        # "She was born in 1902" begins a story; "DOB", ", born" and "who was born" do not.
        has_verb = any(
            VERB_ROLES.get(word) == "past" and word not in ASIDES for word in before[-4:]
        )
        return not has_verb or any(ASIDES.get(word) == "relative" for word in before[-5:])
    # "The firm, founded in 1990, ..."
    is_set_off = after[:1] == [","] and len(before) > 2 and before[-3].endswith(",")
    return is_set_off and before[-2].endswith(PAST_ENDINGS)


def _qualifies_noun(before: list[str], after: list[str]) -> bool:
    """As in "the 1994 bombing"."""
    if after and after[0].strip(PUNCTUATION) in NAMED_BY_YEAR:
        return True
    last = before[-1]
    is_governed = last in PREPOSITIONS or last in JOINTS or not last.isalpha()
    return not is_governed and precedes_noun(after)
