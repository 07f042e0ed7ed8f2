"""Which event each offset counts from."""

from bisect import bisect_left
from collections.abc import Mapping
from typing import Literal, NamedTuple

from timeloom_core import deadline
from timeloom_core.english.lists import word_set
from timeloom_core.english.origins import BIRTH, Unsaid, name_of, unsaid_origin
from timeloom_core.wire.recognize import Offset, Quote
from timeloom_timeline.dating.claims import Claim
from timeloom_timeline.dating.counting.clauses import Clauses
from timeloom_timeline.dating.counting.tellings import Tellings
from timeloom_timeline.drafting.draft import Draft

_BASELINES = word_set("offsets.mention.baselines")
_PROTAGONISTS = word_set("offsets.mention.protagonists")
_FEW = 3  # dated events to look back over
_STORY_REACH, _BASELINE_REACH = 2, 5  # sentences
_DATE_REACH = 2  # words between an origin and its date: "the crash | on | 5 May"

Kind = Literal["stated", Unsaid]


class Step(NamedTuple):
    """An offset among the events. All are rows."""

    timex: int
    offset: Offset
    kind: Kind
    placed: list[int]
    origin: int | None  # the event that it counts from, at the mention that tells of it
    mention: int | None  # the same event within the offset's own words
    origin_date: int | None  # a date that follows those words


class Steps:
    """Reads a draft's offsets in text order, since each may count from those before it."""

    def __init__(self, draft: Draft, known: Mapping[int, Claim], firsts: Mapping[int, int]) -> None:
        self._draft, self._known, self._firsts = draft, known, firsts
        self._clauses = Clauses(draft)
        offsets = {row: timex.offset for row, timex in draft.timexes.items() if timex.offset}
        self._quoted = {word for row in offsets for word in self._clauses.phrase(row)}
        self._origin_dates = {row: self._date_after(row) for row in offsets}
        self._not_own = {*offsets, *self._origin_dates.values()}
        self._kinds: dict[int, Kind] = {}  # of the events placed so far
        self._flashbacks: set[int] = set()
        self._unplaced: set[int] = set()
        self._dated = [row for row in draft.events if self.has_own_date(row)]
        self.tellings = Tellings(draft, self._clauses, self._quoted, set(self._dated), firsts)
        self.steps = [self._step(row, offset) for row, offset in offsets.items()]

    def has_own_date(self, event: int) -> bool:
        """Is it dated by a date in its sentence that is no part of an offset?"""
        draft, claim = self._draft, self._known.get(event)
        if claim is None or not claim.begin.is_closed:
            return False
        rows = (draft.rows.get(id, 0) for id in claim.evidence)
        return claim.source == "caller" or any(
            row
            and draft.sentences[row] == draft.sentences[event]
            and row not in self._not_own
            and draft.last_words[row] not in self._quoted
            for row in rows
        )

    def _step(self, row: int, offset: Offset) -> Step:
        deadline.check()
        draft, clauses, timex = self._draft, self._clauses, self._draft.timexes[row]
        kind: Kind = (
            "stated" if offset.origin else unsaid_origin(draft.text, timex.start, timex.end)
        )
        verb = clauses.verb(row)
        placed = (
            [] if verb is None or clauses.is_how_long(verb, row) else clauses.events_of(verb, row)
        )
        origin = mention = None
        if offset.origin:
            origin, mention = self._stated(offset.origin, row, placed)
        elif kind == "telling":
            origin, placed = clauses.event_at.get(verb or -1), clauses.events_after(row)
        elif placed and verb is not None:
            origin = self._unsaid(kind, row, verb, min(placed))
        placed = [event for event in placed if event not in (origin, mention)]
        self._kinds |= dict.fromkeys(placed, kind)
        if offset.direction == "before":
            self._flashbacks.update(placed)
        elif not placed:
            self._unplaced.add(row)
        return Step(row, offset, kind, placed, origin, mention, self._origin_dates[row])

    def _stated(self, quote: Quote, row: int, placed: list[int]) -> tuple[int | None, int | None]:
        """The event that these words refer to, and the one within them."""
        tokens, clauses = self._draft.tokens, self._clauses
        words = clauses.words(quote.start, quote.end)
        inner = [word for word in words if word in clauses.event_at]
        verbs = [word for word in inner if clauses.is_verb(word)]
        mention = clauses.event_at[(verbs or inner)[0]] if inner else None
        if mention and mention in self._firsts:
            return self._firsts[mention], mention
        if verbs or self._origin_dates[row] or not words:
            return mention, mention
        # The head of "the initial colonoscopy of the day" ends its first run of words.
        head = next((word - 1 for word in words[1:] if tokens.tags[word] == "IN"), words[-1])
        for name in (name_of(quote.text), tokens.lemmas[head]):
            if told := self.tellings.antecedent(name, words, placed, row):
                return told, mention
        return mention, mention

    def _unsaid(self, kind: Kind, row: int, verb: int, placed: int) -> int | None:
        if kind == "birth":
            return self._birth(row, verb)
        offset = self._draft.timexes[row].offset
        is_visit = kind == "baseline" and offset is not None and offset.limit == "exactly"
        if not (is_visit or self._clauses.is_told(row)):
            return None  # "shall pay within 30 days" does not count from the last thing said
        first = min(row, placed)
        return self._baseline(first) if kind == "baseline" else self._story(first)

    def _birth(self, row: int, verb: int) -> int | None:
        """Unless the age is somebody else's: "a son died at the age of 3"."""
        if (birth := self.tellings.only(BIRTH)) is None:
            return None
        tokens = self._draft.tokens
        named = {tokens.lemmas[word] for word in self._clauses.sentence(birth)} | _PROTAGONISTS
        subject = range(self._clauses.sentence(row).start, verb)
        nouns = (w for w in subject if tokens.tags[w].startswith("N") and w not in self._quoted)
        return birth if all(tokens.lemmas[word] in named for word in nouns) else None

    def _baseline(self, row: int) -> int | None:
        """The last admission or operation, or the last event with a date."""
        word = int(self._draft.first_words[row])
        candidates = [event for name in _BASELINES for event in self.tellings.before(name, word)]
        index = bisect_left(self._dated, row)
        since = self._draft.sentences[row] - _BASELINE_REACH
        candidates += [
            event
            for event in self._dated[max(index - _FEW, 0) : index]
            if event not in self._kinds and self._draft.sentences[event] >= since
        ]
        fitting = (e for e in candidates if e < row and e not in self._flashbacks)
        return max(fitting, default=None)

    def _story(self, row: int) -> int | None:
        """The last event nearby whose time was told, or else the last that happened."""
        draft, last = self._draft, None
        earliest = draft.sentences[row] - _STORY_REACH
        for other in range(row - 1, 0, -1):
            if draft.sentences[other] < earliest:
                break
            if other in self._unplaced:
                break  # time has moved on, by an amount that belongs to no event
            if (timex := draft.timexes.get(other)) and timex.type == "DATE" and not timex.offset:
                earliest = draft.sentences[other]  # a date, even an impossible one, moves it too
            event, word = draft.events.get(other), int(draft.last_words[other])
            if not event or event.factuality != "asserted" or other in self._flashbacks:
                continue
            if word in self._quoted or event.aspect == "PERFECTIVE":
                continue
            if self._clauses.is_verb(word) and event.tense in ("PAST", "PRESENT"):
                if other in self._kinds or self.has_own_date(other):
                    return other
                last = last or other
        return last

    def _date_after(self, row: int) -> int | None:
        """The date in "ten days after he fell on 1 May"."""
        draft, phrase = self._draft, self._clauses.phrase(row)
        if phrase.stop <= draft.last_words[row] + 1:
            return None
        for other in range(row + 1, len(draft.entities) + 1):
            first = int(draft.first_words[other])
            if first >= phrase.stop:
                gap = draft.tokens.tags[phrase.stop : first]
                is_next = len(gap) <= _DATE_REACH and gap[:1] == ["IN"]
                is_dated = other in draft.dates.by_row and not draft.timexes[other].signal
                return other if is_next and is_dated else None
        return None
