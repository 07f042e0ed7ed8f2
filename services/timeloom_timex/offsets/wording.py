"""The direction, limit and origin that the words round an amount give it."""

from typing import NamedTuple

from timeloom_core.english.phrases import BREAK, Piece, phrases
from timeloom_core.time.counting import Count, Limit
from timeloom_timex.normalise.parts import CLOCK_UNITS
from timeloom_timex.offsets.amounts import Tally, names_a_date, typed
from timeloom_timex.offsets.edges import lead_of, next_word
from timeloom_timex.offsets.origins import is_event, origin_end

_SIGNS = {"after": 1, "before": -1}
_CLAUSE_ENDS = (".", ";", ":", BREAK)
_ADDRESSEE = 6  # the most words between a notice and what it comes before


class Wording(NamedTuple):
    counted: Count
    origin: range  # its words; empty if it is unsaid


class Reader:
    """Reads one amount. Each method tries one way of saying what it is counted from."""

    def __init__(self, words: list[Piece], tally: Tally, dates: dict[int, int]) -> None:
        self._words, self._tally, self._dates = words, tally, dates
        self._own = words[tally.first : tally.end]
        self._next = next_word(words, tally)
        self._lead, self._lead_end = lead_of(words, tally, self._next)
        if self._lead_limits() and self._says("resumed", self._next):
            self._next += 1

    def read(self) -> Wording | None:
        return (
            self._age()
            or self._notice()
            or self._stated()
            or self._named()
            or self._belonging()
            or self._unsaid()
        )

    def _age(self) -> Wording | None:
        is_age = phrases("offsets.words.age").among(self._own)
        return self._wording(1) if is_age else None

    def _notice(self) -> Wording | None:
        """Thirty days' prior written notice to the Agent before moving."""
        words = self._words
        noun = phrases("offsets.words.notice_kinds").skip(words, self._next)
        if not self._says("notice", noun) or self._tally.form != "length":
            return None
        if self._lead == "within" and self._says("of", self._next):
            return None  # within 30 days of notice
        origin = self._origin(noun + 2) if self._says("of", noun + 1) else range(0)
        for index in range(noun + 1, min(noun + 1 + _ADDRESSEE, len(words))):
            if not words[index].text.isalpha():
                break
            if found := phrases("offsets.direction.with_origin.before").at(words, index):
                origin = self._origin(index + found.length)
                break
        return self._wording(-1, origin, default="at_least")

    def _stated(self) -> Wording | None:
        """Three days after notice."""
        words, tally = self._words, self._tally
        found = phrases("offsets.direction.with_origin").at(words, self._next)
        origin = self._origin(self._next + found.length) if found else None
        if not (found and origin) or self._is_distance(origin):
            return None
        if tally.form == "ordinal" and tally.unit != "day" and not self._lead_limits():
            # The first week after it is all of that week, and the third has no single date.
            is_first = tally.length[0].number == 1
            return self._wording(_SIGNS[found.key], origin, "within") if is_first else None
        is_period = self._lead in ("throughout", "in") or phrases("offsets.words.period").among(
            words[tally.end : self._next]
        )
        is_limit = is_period or self._says("opening", self._next) or self._allows(origin.stop)
        return self._wording(_SIGNS[found.key], origin, "within" if is_limit else "exactly")

    def _named(self) -> Wording | None:
        """Post-operative day 2, three days postoperatively, hospital day 5."""
        for index in (*range(self._tally.first, self._tally.end), self._next):
            if found := phrases("offsets.counted").at(self._words, index):
                is_inclusive = bool(phrases("offsets.inclusive").at(self._words, index))
                if is_inclusive and self._tally.form in ("length", "single"):
                    return None  # a 10-day hospital stay
                origin = range(index, index + found.length)
                return self._wording(_SIGNS[found.key], origin, less=is_inclusive)
        return None

    def _belonging(self) -> Wording | None:
        """Within 5 days of delivery, the first anniversary of closing, day 3 of treatment."""
        tally = self._tally
        if not self._says("of", self._next) or not (origin := self._origin(self._next + 1)):
            return None
        if self._says("anniversary", tally.end - 1):
            return self._wording(1, origin)
        if tally.form == "length":
            if self._lead == "throughout" and self._says("first", tally.first - 1):
                return self._wording(1, origin, "within")
            return self._wording(1, origin) if self._lead == "within" else None
        words = self._words[origin.start : origin.stop]
        if tally.form == "single" or tally.unit != "day" or self._is_calendar(words):
            return None
        return self._wording(1, origin, less=1)

    def _unsaid(self) -> Wording | None:
        """Three days later, within a week, at the 6-month follow-up, on day 5."""
        words, tally, lead = self._words, self._tally, self._lead
        alone = phrases("offsets.direction.alone").at(words, self._next)
        if alone and (tally.form == "length" or tally.unit == "day" or self._is_a()):
            is_compared = self._says("comparison", self._next + alone.length)
            return None if is_compared else self._wording(_SIGNS[alone.key])
        if tally.form == "single":
            pointer = phrases("offsets.single").before(words, tally.first)
            if pointer and pointer.key in _SIGNS and (tally.business or tally.unit == "day"):
                return self._wording(_SIGNS[pointer.key])
            return self._wording(1) if lead in ("within", "after") and self._is_a() else None
        if tally.form != "length":
            is_point = lead in ("at", "on", "latest") or tally.form == "numbered"
            is_dated = self._says("of", self._next) and tally.unit == "day"
            is_counted = tally.unit in ("day", "week", "month") or self._says(
                "anniversary", tally.end - 1
            )
            return self._wording(1) if is_point and is_counted and not is_dated else None
        if self._says("history", self._next):
            return self._wording(-1)
        if self._says("follow_up", self._next) and lead != "throughout":
            return self._wording(1)
        if self._allows(self._next) or (lead == "in" and self._is_denied()):
            return self._wording(1, default="within")  # is not cured in 10 days
        if lead == "after" or (lead == "at" and not self._says("rate", self._next)):
            return self._wording(1)
        is_deadline = lead and phrases("offsets.words.deadlines").before(words, self._lead_end)
        return self._wording(1) if is_deadline else None

    def _wording(
        self, sign: int, origin: range = range(0), default: Limit = "exactly", less: int = 0
    ) -> Wording:
        limits: dict[str | None, Limit] = {
            "within": "within",
            "at_least": "at_least",
            "latest": "within" if sign > 0 else "at_least",
            "earliest": "at_least" if sign > 0 else "within",
        }
        amount = self._tally.duration(less if self._tally.length[-1].number else 0)
        limit = limits.get(self._lead, default)
        return Wording(Count(amount, sign, limit, self._tally.business), origin)

    def _lead_limits(self) -> bool:
        return self._lead in ("within", "at_least", "latest", "earliest")

    def _allows(self, index: int) -> bool:
        return self._lead == "allowed" and self._says("purpose", index)

    def _origin(self, first: int) -> range:
        return range(first, origin_end(self._words, first, self._dates))

    def _says(self, name: str, index: int) -> bool:
        return bool(phrases(f"offsets.words.{name}").at(self._words, index))

    def _is_a(self) -> bool:
        return typed(self._words[self._tally.first - 1].text).means("article", "a")

    def _is_denied(self) -> bool:
        for index in range(self._tally.first - 1, max(self._tally.first - 10, -1), -1):
            if self._words[index].text in _CLAUSE_ENDS:
                break
            if self._says("denials", index):
                return True
        return False

    def _is_distance(self, origin: range) -> bool:
        """Two hours from the coast, or cut to 20 days from 30 days."""
        if not self._says("distance", origin.start - 1):
            return False
        words = self._words[origin.start : origin.stop]
        if words[0].start in self._dates:
            return False
        if typed(words[0].text).kind == "number" or typed(words[0].text).kind == "vague":
            return True
        is_timed = any(map(is_event, words)) or self._lead == "within"
        return self._tally.unit in CLOCK_UNITS and not is_timed

    @staticmethod
    def _is_calendar(words: list[Piece]) -> bool:
        """The 19th day of October, or of each month, is no count from an event."""
        return names_a_date(words) or any(typed(word.text).kind == "unit" for word in words)
