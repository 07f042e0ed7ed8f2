"""The dates that hold at a place in the text, by the message, letter or entry that it is in."""

from typing import NamedTuple

from timeloom_core.documents.outline import Outline
from timeloom_core.documents.types import Segment
from timeloom_core.timeml.types import REFERENCE_ID
from timeloom_timex.normalise.anchors import DAY, Anchor


class Setting(NamedTuple):
    now: Anchor | None  # what "yesterday" counts from
    entry: Anchor | None = None
    quoted_on: Anchor | None = None  # of a message that has no date of its own


class Settings:
    """Within one voice and entry, it gives the very same `Setting` each time."""

    def __init__(self, outline: Outline | None, reference: Anchor | None) -> None:
        self._outline, self._reference = outline, reference
        self.outermost = Setting(reference)
        self._known = {(id(None), id(None)): self.outermost}

    def __call__(self, offset: int) -> Setting:
        if self._outline is None:
            return self.outermost
        voice, entry = self._outline.voice(offset), self._outline.entry(offset)
        if (key := (id(voice), id(entry))) not in self._known:
            self._known[key] = self._setting(voice, entry)
        return self._known[key]

    def _setting(self, voice: Segment | None, entry: Segment | None) -> Setting:
        is_own = voice is None or (voice.dated_by == REFERENCE_ID and self._reference)
        written = self._reference if is_own else _date(voice)
        date, is_message = _date(entry), voice is not None and voice.kind == "message"
        if date is None and is_message and written is None and self._outline:
            return Setting(None, None, self._reference or _date(self._outline.voice(0)))
        if date is None or date.fineness < DAY:
            return Setting(written, date)
        # The items of an agenda in a message are written before their day.
        is_plan = is_message and written and date.local > written.local
        return Setting(written if is_plan else _date(entry), date)


def _date(segment: Segment | None) -> Anchor | None:
    return Anchor.of(segment.dated_by or "", segment.date) if segment else None
