"""The words that a row quotes, and where they stand."""

from collections.abc import Iterable
from dataclasses import replace

from timeloom_core.wire.timeline import When
from timeloom_timeline.chronology.accounts import Cited, Excerpt, Extent
from timeloom_timeline.chronology.reading.candidates import Candidate
from timeloom_timeline.chronology.reading.passages import LONGEST, Passage, Passages
from timeloom_timeline.drafting.draft import Draft

# Where a sentence that is too long may be cut.
_JOINTS = (";", ":", ",")
_LONGEST_EVIDENCE = 200


class Citer:
    def __init__(
        self, document: str, draft: Draft, passages: Passages, rows: Iterable[Candidate]
    ) -> None:
        self._listed = {passages.at(row.word) for row in rows}
        self._document = document
        self._draft = draft
        self._passages = passages
        self.quoted = passages.quoted

    def of(self, candidate: Candidate) -> Cited:
        start, end = self._words(candidate)
        own = Extent(start=candidate.span[0], end=candidate.span[1])
        cited = self.cite(start, end, candidate.when, self.quoted(start, end), at=own.start)
        if candidate.event:
            return replace(cited, event=own, factuality=candidate.factuality)
        # A count from something undated has no evidence but its own words.
        words = Excerpt(start=own.start, end=own.end, text=self.quoted(own.start, own.end))
        return replace(cited, evidence=cited.evidence or [words], factuality=candidate.factuality)

    def cite(
        self, start: int, end: int, when: When | None, text: str, at: int | None = None
    ) -> Cited:
        outline, at = self._draft.outline, start if at is None else at
        page, voice = outline.page(at), outline.voice(at)
        return Cited(
            document=self._document,
            page=page.page if page else None,
            author=voice.author if voice else None,
            start=start,
            end=end,
            text=text,
            value=when.value if when else None,
            evidence=self._evidence(when),
        )

    def _evidence(self, when: When | None) -> list[Excerpt]:
        """The expressions that give a date, then those that they were counted from."""
        draft = self._draft
        direct = [draft.timexes.get(draft.rows[name]) for name in (when.evidence if when else ())]
        anchors = [draft.timexes.get(draft.rows.get(t.anchor or "", 0)) for t in direct if t]
        timexes = {t.id: t for t in (*direct, *anchors) if t}.values()
        return [Excerpt(start=t.start, end=t.end, text=t.text[:_LONGEST_EVIDENCE]) for t in timexes]

    def _words(self, candidate: Candidate) -> tuple[int, int]:
        """Its sentence or, of a long one, the clauses that hold its subject, word and date."""
        passage = candidate.clause or self._passages.at(candidate.word)
        start, end = self._passages.span(passage)
        low, high = candidate.span
        if (introduced := self._introduced(passage)) and introduced - start <= LONGEST:
            end = introduced
        if end - start > LONGEST:
            spans = [(q.start, q.end) for q in self._evidence(candidate.when)]
            if candidate.event:
                spans.append(self._draft.events[self._draft.rows[candidate.event.id]].context)
            for first, last in spans:
                if start <= first and last <= end:
                    low, high = min(low, first), max(high, last)
            start, end = self._cut(range(*passage), start, end, low, high)
        return min(start, low), max(end, high)

    def _introduced(self, passage: Passage) -> int | None:
        """The end of what follows a closing colon, unless that has a row of its own."""
        tokens = self._draft.tokens
        if tokens.words[passage.end - 1] != ":" or passage.end == len(tokens):
            return None
        following = self._passages.at(passage.end)
        gap = self._draft.text[tokens.ends[passage.end - 1] : tokens.starts[passage.end]]
        is_free = gap.isspace() and following not in self._listed
        return self._passages.span(following)[1] if is_free else None

    def _cut(self, words: range, start: int, end: int, low: int, high: int) -> tuple[int, int]:
        """Only a semicolon may cut off the opening, which the rest seldom reads without."""
        tokens = self._draft.tokens
        stops = [word for word in words[:-1] if tokens.words[word] == ";"]
        start = max([start, *(tokens.starts[w + 1] for w in stops if tokens.ends[w] <= low)])
        end = min([end, *(tokens.starts[w] for w in stops if tokens.starts[w] >= high)])
        if high - start > 2 * LONGEST:
            commas = [tokens.starts[w + 1] for w in words[:-1] if tokens.words[w] in _JOINTS]
            start = min((s for s in commas if high - LONGEST <= s <= low), default=start)
        if end - start > LONGEST:
            commas = [tokens.starts[w] for w in words if tokens.words[w] in _JOINTS]
            later = [e for e in commas if high <= e < end]
            end = max((e for e in later if e <= start + LONGEST), default=min(later, default=end))
        return start, end
