"""An event dated by one end of a range is dated by the whole: "from 1994 to 2003"."""

from timeloom_core.english.lists import word_set
from timeloom_core.english.signals import JOINTS, SOMEWHERE_IN
from timeloom_core.time.moments import DAY
from timeloom_core.time.stretches import Stretch
from timeloom_timeline.dating.claims import Claim, Source
from timeloom_timeline.drafting.draft import Draft

_FROM = word_set("signals.dating.moved_from")


def range_claim(draft: Draft, row: int, source: Source, score: float) -> Claim | None:
    """None unless the expression in this row is one end of a range of two dates."""
    if (ends := draft.timexes[row].range) is None:
        return None
    first_row = draft.rows.get(ends.first, -1)
    first, last = map(draft.dates.by_row.get, (first_row, draft.rows.get(ends.last, -1)))
    if first is None or last is None or not 0 < first_row < draft.rows[ends.last]:
        return None
    if last.stretch.high <= first.stretch.low:
        return None
    shown_by = (first.evidence + last.evidence, first.assumptions + last.assumptions, source, score)
    if draft.tokens.lemmas[draft.first_words[first_row] - 1] in SOMEWHERE_IN:
        whole = Stretch(first.stretch.low, last.stretch.high)
        return Claim(whole, whole, None, *shown_by) if whole.is_closed else None
    return Claim(first.stretch, last.stretch, first.value, *shown_by)


def is_moved_from(draft: Draft, row: int) -> bool:
    """Days that are worded as a range, and are none, are an old date and a new one."""
    old, new = map(draft.dates.by_row.get, (row, row + 1))
    if not (row > 0 and old and new) or draft.timexes[row].range or old.stretch.length > DAY:
        return False
    lemmas = draft.tokens.lemmas
    joint = " ".join(lemmas[draft.last_words[row] + 1 : draft.first_words[row + 1]])
    return JOINTS.get(joint) == "range" and lemmas[draft.first_words[row] - 1] in _FROM
