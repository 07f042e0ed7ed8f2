"""Which event each offset counts from."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping
from typing import Literal, NamedTuple

from timeloom_core import deadline
from timeloom_core.english.lexicon import typed_words
from timeloom_core.english.lists import word_set
from timeloom_core.english.origins import BIRTH, Unsaid, family_of, name_of, unsaid_origin
from timeloom_core.wire.recognize import Offset, Quote
from timeloom_timeline.dating.claims import Claim
from timeloom_timeline.dating.counting.clauses import Clauses
from timeloom_timeline.drafting.draft import Draft

_BASELINES = word_set("offsets.mention.baselines")
_LIGHT_VERBS = word_set("offsets.mention.light_verbs")
_PROTAGONISTS = word_set("offsets.mention.protagonists")
_EARLIEST = word_set("offsets.mention.earliest")
_FEW = 3  # mentions to look back over
_LIGHT_REACH = 5  # words between a noun and its light verb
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
        self._mentions = self._by_family()
        self._kinds: dict[int, Kind] = {}  # of the events placed so far
        self._flashbacks: set[int] = set()
        self._unplaced: set[int] = set()
        self._dated = [row for row in draft.events if self.has_own_date(row)]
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

    def told(self, name: str) -> int | None:
        """The event of this name, if the text tells of just one."""
        rows = {self._firsts.get(row, row) for _, row in self._mentions.get(family_of(name), ())}
        return rows.pop() if len(rows) == 1 else None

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
            if mentions := self._mentions.get(family_of(name)):
                return self._antecedent(mentions, words, placed, row) or mention, mention
        return mention, mention

    def _antecedent(
        self, mentions: list[tuple[int, int]], words: range, placed: list[int], row: int
    ) -> int | None:
        """The last one told before these words or, for what led up to it, the first after."""
        lemmas = self._draft.tokens.lemmas[words.start : words.stop]
        if _EARLIEST.intersection(lemmas):
            return mentions[0][1]
        # Of several operations, only the text's own numbering tells which is "the second".
        if any(word.kind == "ordinal" for word in typed_words(" ".join(lemmas))):
            return None
        index = bisect_left(mentions, (words.start, 0))
        offset = self._draft.timexes[row].offset
        is_ahead = offset is not None and offset.direction == "before"
        near = [
            *reversed(mentions[max(index - _FEW, 0) : index]),
            *mentions[index : index + is_ahead],
        ]
        return next((event for _, event in near if event not in placed), None)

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
        if (birth := self.told(BIRTH)) is None:
            return None
        tokens = self._draft.tokens
        named = {tokens.lemmas[word] for word in self._clauses.sentence(birth)} | _PROTAGONISTS
        subject = range(self._clauses.sentence(row).start, verb)
        nouns = (w for w in subject if tokens.tags[w].startswith("N") and w not in self._quoted)
        return birth if all(tokens.lemmas[word] in named for word in nouns) else None

    def _baseline(self, row: int) -> int | None:
        """The last admission or operation, or the last event with a date."""
        word = int(self._draft.first_words[row])
        candidates = []
        for name in _BASELINES:
            mentions = self._mentions.get(name, [])
            index = bisect_left(mentions, (word, 0))
            candidates += [event for _, event in mentions[max(index - _FEW, 0) : index]]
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

    def _by_family(self) -> dict[str, list[tuple[int, int]]]:
        """The words that tell of something that happened, each with the event that has its date."""
        draft, mentions = self._draft, defaultdict(list)
        tokens = draft.tokens
        for word, (tag, lemma) in enumerate(zip(tokens.tags, tokens.lemmas, strict=True)):
            if tag[0] not in "NV" or word in self._quoted:
                continue
            if tag[0] == "N" and word and tokens.tags[word - 1] == "IN":
                continue  # "on admission" refers to the event, and "to hospital" is a place
            event = self._carrier(word) if tag[0] == "N" else self._clauses.event_at.get(word)
            if event and self._has_happened(event):
                family = family_of(tokens.words[word].lower(), lemma)
                mentions[family].append((word, event))
        return mentions

    def _has_happened(self, event: int) -> bool:
        is_told = self._draft.events[event].factuality == "asserted" and self._clauses.is_told(
            event
        )
        return is_told or self.has_own_date(event)

    def _carrier(self, noun: int) -> int | None:
        """A noun's own event or, if that has no date, its light verb's."""
        tokens, event_at = self._draft.tokens, self._clauses.event_at
        own = event_at.get(noun)
        if own and self.has_own_date(own):
            return own
        before = range(noun - 1, max(noun - _LIGHT_REACH, 0) - 1, -1)
        for side in (before, range(noun + 1, min(noun + _LIGHT_REACH, len(tokens)))):
            for word in side:
                if tokens.lemmas[word] in _LIGHT_VERBS and word in event_at:
                    return event_at[word]
                if tokens.tags[word] in ("IN", "TO", ".", ",", "CC"):
                    break
        return own
