"""The dates that origins have: stated ones, the caller's anchors and the document's own terms."""

import re
from functools import cached_property
from typing import NamedTuple

from timeloom_core import deadline
from timeloom_core.documents.outline import Outline
from timeloom_core.english.origins import BIRTH, HEREOF, is_age, name_of
from timeloom_core.english.phrases import Piece, phrases, pieces
from timeloom_core.time.counting import Calendar
from timeloom_core.time.moments import DAY
from timeloom_core.time.stretches import Stretch
from timeloom_core.time.values import stretch_of
from timeloom_core.timeml.types import REFERENCE_ID
from timeloom_core.wire.recognize import Offset, RecognizedTimex, RecognizeRequest
from timeloom_timex.offsets.amounts import names_a_date, typed
from timeloom_timex.offsets.scene import Scene
from timeloom_timex.offsets.terms import dates_document, may_be_named, names_for

_HEREOF = re.compile(phrases("offsets.term.hereof").pattern, re.IGNORECASE)
# A contract dates itself on its first page.
_OPENING = 4000  # characters
_LONGEST_CHAIN = 8


class Dated(NamedTuple):
    stretch: Stretch
    source: RecognizedTimex | None  # the expression that gives it; None for the caller's anchor


# A term stands for a date, for an offset, or for another name.
Meaning = RecognizedTimex | str


class KnownDates:
    def __init__(
        self,
        request: RecognizeRequest,
        timexes: list[RecognizedTimex],
        outline: Outline,
        calendar: Calendar,
    ) -> None:
        self._text, self._timexes, self._calendar = request.text, timexes, calendar
        self._anchors = {name_of(name): date for name, date in (request.anchors or {}).items()}
        self._outline, self._by_id = outline, {timex.id: timex for timex in timexes}
        self._by_start = {timex.start: timex for timex in timexes}
        self._resolved: dict[str, Dated | None] = {}

    def reached(self, timex: RecognizedTimex, offset: Offset, depth: int = 0) -> Dated | None:
        """Where an offset leads, and what dates its origin."""
        if timex.bounds and offset.origin and timex.start < offset.origin.start < timex.end:
            return Dated(timex.bounds.stretch(), None)  # two weeks from today
        is_lived = offset.origin is None and is_age(timex.text)
        origin = self._named(BIRTH, depth) if is_lived else self._origin(offset, depth)
        if origin is None:
            return None
        reach = offset.count.lived if is_lived else offset.count.reach
        stretch = reach(origin.stretch, self._calendar)
        return Dated(stretch, origin.source) if stretch else None

    def _origin(self, offset: Offset, depth: int) -> Dated | None:
        if offset.origin is None:
            return None
        words = pieces(self._text, offset.origin.start, offset.origin.end)
        name = name_of(offset.origin.text)
        if dated := self._stated(words) or self._named(name, depth):
            return dated
        if name == HEREOF:  # "the date of this letter", if the letter states one
            voice = self._outline.voice(offset.origin.start)
            stamp = self._by_id.get(voice.dated_by or "") if voice else None
            return _date_of(stamp) if stamp else None
        # "The Funding Date of such Loan", "receipt by the Buyer".
        for index, word in enumerate(words):
            if index and phrases("offsets.name.complement").at(words, index):
                name = name_of(self._text[words[0].start : word.start])
                is_term = words[index - 1].is_capitalised
                return self._named(name, depth) if is_term or name in self._anchors else None
        return None

    def _stated(self, words: list[Piece]) -> Dated | None:
        """After 1 May, after the 1 May order, after the letter dated 1 May."""
        opening = phrases("offsets.name.idle").skip(words, 0)
        for index, word in enumerate(words):
            timex = self._by_start.get(word.start)
            if timex and (index <= opening or phrases("offsets.origin.dated").before(words, index)):
                dated = _date_of(timex)
                is_whole = index <= opening and timex.end >= words[-1].end
                return dated if dated and (is_whole or dated.stretch.grain == "day") else None
        return None

    def _named(self, name: str, depth: int) -> Dated | None:
        if stretch := stretch_of(self._anchors.get(name)):
            return Dated(stretch, None)
        if name not in self._resolved and depth < _LONGEST_CHAIN:
            self._resolved[name] = None  # so that a term defined by itself has no date
            dates = [self._meant(meaning, depth + 1) for meaning in self._terms.get(name, ())]
            # A bundle of contracts may give one term several dates.
            if len({dated.stretch for dated in dates if dated}) == 1:
                self._resolved[name] = next(filter(None, dates))
        return self._resolved.get(name)

    def _meant(self, meaning: Meaning, depth: int) -> Dated | None:
        if isinstance(meaning, str):
            return self._named(meaning, depth)
        if meaning.offset is None:
            return _date_of(meaning)
        dated = self.reached(meaning, meaning.offset, depth)
        return dated and Dated(dated.stretch, meaning)

    @cached_property
    def _terms(self) -> dict[str, list[Meaning]]:
        text = self._text
        terms: dict[str, list[Meaning]] = {}
        places: list[tuple[int, int, Meaning]] = [
            (*match.span(), HEREOF) for match in _HEREOF.finditer(text)
        ]
        for timex in self._timexes:
            deadline.check()
            if (offset := timex.offset) and offset.origin and offset.limit == "exactly":
                places.append((timex.start, max(offset.origin.end, timex.end), timex))
            elif timex.range or not (timex.bounds and may_be_named(text, timex.start, timex.end)):
                continue
            elif _date_of(timex):
                places.append((timex.start, timex.end, timex))
        counted_from = {t.offset.origin.end for t in self._timexes if t.offset and t.offset.origin}
        for start, end, meaning in places:
            deadline.check()
            is_offset = not isinstance(meaning, str) and meaning.offset is not None
            if end in counted_from and not is_offset:
                continue  # in 'a week after 1 May (the "Due Date")' the name is not for 1 May
            words, inside = Scene.of(text, start, end)
            names = set(names_for(text, words, inside))
            is_opening = start < _OPENING and HEREOF not in terms and meaning != HEREOF
            if is_opening and not is_offset and dates_document(words, inside.start):
                names.add(HEREOF)
            for name in names:
                terms.setdefault(name, []).append(meaning)
        return terms


def _date_of(timex: RecognizedTimex) -> Dated | None:
    """None for "the end of the month" too: a contract does not mean the one it was written in."""
    if timex.type not in ("DATE", "TIME") or timex.bounds is None:
        return None
    words = pieces(timex.text)
    is_named = names_a_date(words) or any(word.text[0].isdigit() for word in words)
    is_counted = any(typed(word.text).kind == "direction" for word in words)
    if not (is_named or (is_counted and timex.anchor == REFERENCE_ID)):
        return None
    bounds, valued = timex.bounds.stretch(), stretch_of(timex.value)
    if timex.mod == "END" and phrases("offsets.words.end").among(words):
        return Dated(Stretch(bounds.high.plus(-DAY), bounds.high, "day"), timex)
    return Dated(Stretch(bounds.low, bounds.high, valued.grain if valued else None), timex)
