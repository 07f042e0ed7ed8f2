"""Giving normalised expressions their offsets, and rolling windows their bounds."""

from functools import cached_property, lru_cache
from operator import is_

from timeloom_core import deadline
from timeloom_core.documents.outline import Outline
from timeloom_core.english.folding import plain
from timeloom_core.english.lexicon import typed_words
from timeloom_core.english.phrases import phrases, pieces
from timeloom_core.errors import InvalidInput
from timeloom_core.offsets import Offsets
from timeloom_core.time.counting import Calendar, Count
from timeloom_core.time.durations import length_of
from timeloom_core.time.stretches import Stretch
from timeloom_core.time.values import stretch_of
from timeloom_core.timeml.types import REFERENCE_ID
from timeloom_core.wire.recognize import (
    Bounds,
    Offset,
    Quote,
    Recognition,
    RecognizedTimex,
    RecognizeRequest,
)
from timeloom_timex.normalise.anchors import reference_of
from timeloom_timex.offsets.amounts import tally_of, typed
from timeloom_timex.offsets.known import KnownDates
from timeloom_timex.offsets.scene import Scene
from timeloom_timex.offsets.windows import window, window_count
from timeloom_timex.offsets.wording import Reader

_LEAD = 70  # characters before an amount in which its limit lies


def with_offsets(request: RecognizeRequest, reply: Recognition) -> Recognition:
    """The reply's spans are in code points, and so are those of the origins that it gains."""
    if not (request.timexes or any(map(_may_be_counted, reply.timexes))):
        return reply
    counter = _Counter(request, reply)
    timexes = [counter.read(timex) for timex in reply.timexes]
    if any(timex.offset for timex in timexes):
        timexes = counter.dated(timexes)
    is_same = all(map(is_, timexes, reply.timexes))
    return reply if is_same else reply.model_copy(update={"timexes": timexes})


def _may_be_counted(timex: RecognizedTimex) -> bool:
    return timex.type != "SET" and _may_count(timex.text, timex.bounds is not None)


@lru_cache(maxsize=4096)
def _may_count(phrase: str, is_dated: bool) -> bool:
    """A quick test that spares most dates, and "last year", a reading of their surroundings."""
    units, directions = set(), set()
    for word in typed_words(plain(phrase)):
        units.update([each.meaning for each in (word, typed(word.text)) if each.kind == "unit"])
        if word.kind == "direction":
            directions.add(word.meaning)
    if not units or "ago" in directions:
        return False
    return not is_dated or bool(directions) or "day" in units


class _Counter:
    def __init__(self, request: RecognizeRequest, reply: Recognition) -> None:
        self._request, self._reply = request, reply
        self._reference, zone = reference_of(request)
        self._calendar = Calendar(zone, request.holidays)
        self._given = {timex.id: timex for timex in request.timexes or ()}

    def read(self, timex: RecognizedTimex) -> RecognizedTimex:
        """With the offset that its words state, as yet undated, or with a window's bounds."""
        if (given := self._given.get(timex.id)) and given.offset:
            return timex.model_copy(update={"offset": self._settled(given.id, given.offset)})
        if not _may_be_counted(timex):
            return timex
        deadline.check()
        text = self._request.text
        scene = Scene.of(text, timex.start, timex.end, _LEAD)
        if (tally := tally_of(*scene)) is None:
            return timex
        if count := window_count(text, timex, scene, tally):
            return self._as_window(timex, count)
        if (wording := Reader(scene.words, tally, self._dates).read()) is None:
            return timex
        count, origin = wording
        quote = None
        if origin:
            start, end = scene.words[origin[0]].start, scene.words[origin[-1]].end
            quote = Quote(start=start, end=end, text=text[start:end])
        offset = Offset(
            amount=count.amount,
            direction="after" if count.sign > 0 else "before",
            limit=count.limit,
            business_days=count.business_days,
            origin=quote,
        )
        return timex.model_copy(update={"offset": offset})

    def dated(self, timexes: list[RecognizedTimex]) -> list[RecognizedTimex]:
        known = KnownDates(self._request, timexes, self._outline, self._calendar)
        origins = {t.offset.origin.start for t in timexes if t.offset and t.offset.origin}
        dated = []
        for timex in timexes:
            update: dict[str, object] = {}
            if offset := timex.offset:
                deadline.check()
                update = self._dating(timex, offset, known)
            if timex.start in origins and timex.signal and timex.id not in self._given:
                # "Ten days before 28 June" leaves nothing open at 28 June.
                update |= {"signal": None, "signal_bounds": None}
            dated.append(timex.model_copy(update=update) if update else timex)
        return dated

    def _settled(self, id: str, offset: Offset) -> Offset:
        """A caller's own offset, with its origin in code points."""
        if length_of(offset.amount) is None:
            raise InvalidInput(
                f"The offset of {id} has the amount {offset.amount[:40]!r}. "
                "Give an ISO 8601 duration, such as P30D."
            )
        if offset.origin is None:
            return offset
        start, end = self._units.inward(f"{id}'s origin", offset.origin.start, offset.origin.end)
        origin = Quote(start=start, end=end, text=self._request.text[start:end])
        return offset.model_copy(update={"origin": origin})

    def _dating(
        self, timex: RecognizedTimex, offset: Offset, known: KnownDates
    ) -> dict[str, object]:
        reached = known.reached(timex, offset)
        bounds = Bounds.of(reached.stretch) if reached else None
        update: dict[str, object] = {"offset": offset.model_copy(update={"bounds": bounds})}
        if timex.id in self._given and self._given[timex.id].value:
            return update
        # "The next day after delivery" was counted from some other date, and "age 34" from none.
        is_misdated = offset.origin and offset.origin.start >= timex.end and timex.bounds
        if is_misdated or (not timex.value and phrases("offsets.unit").among(pieces(timex.text))):
            update |= {"type": "DURATION", "value": offset.amount, "anchor": None}
            update |= {"bounds": None, "signal": None, "signal_bounds": None, "assumptions": []}
        if reached and reached.source and reached.source is not timex:
            update["anchor"] = reached.source.id
        return update

    def _as_window(self, timex: RecognizedTimex, count: Count) -> RecognizedTimex:
        source, now = self._now(timex.start)
        if now is None or (found := window(count, now, self._calendar)) is None:
            return timex
        return timex.model_copy(update={"bounds": Bounds.of(found), "anchor": source})

    def _now(self, offset: int) -> tuple[str | None, Stretch | None]:
        """When the words at an offset were written: a quoted message has a date of its own."""
        if voice := self._outline.voice(offset):
            return voice.dated_by, stretch_of(voice.date)
        return REFERENCE_ID, self._reference.stretch if self._reference else None

    @cached_property
    def _units(self) -> Offsets:
        return Offsets(self._request.text, self._request.offset_unit)

    @cached_property
    def _outline(self) -> Outline:
        return Outline(self._reply.segments)

    @cached_property
    def _dates(self) -> dict[int, int]:
        return {t.start: t.end for t in self._reply.timexes if t.type in ("DATE", "TIME")}
