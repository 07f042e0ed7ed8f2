"""Where a text tells of each kind of event, so that "after surgery" can find the operation."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Set

from timeloom_core.english.lexicon import typed_words
from timeloom_core.english.lists import word_set
from timeloom_core.english.origins import family_of
from timeloom_timeline.dating.counting.clauses import Clauses
from timeloom_timeline.drafting.draft import Draft

_LIGHT_VERBS = word_set("offsets.mention.light_verbs")
_EARLIEST = word_set("offsets.mention.earliest")
_LIGHT_REACH = 5  # words between a noun and its light verb
_FEW = 3  # mentions to look back over


class Tellings:
    """`quoted` words lie within offsets, and only refer to events. `dated` rows have a date."""

    def __init__(
        self,
        draft: Draft,
        clauses: Clauses,
        quoted: Set[int],
        dated: Set[int],
        firsts: Mapping[int, int],
    ) -> None:
        self._draft, self._clauses, self._quoted = draft, clauses, quoted
        self._dated, self._firsts = dated, firsts
        self._mentions = self._by_family()

    def before(self, name: str, word: int) -> list[int]:
        """The last few events of this name that are told before a word."""
        mentions = self._mentions.get(family_of(name), [])
        index = bisect_left(mentions, (word, 0))
        return [event for _, event in mentions[max(index - _FEW, 0) : index]]

    def only(self, name: str) -> int | None:
        """The event of this name, if the text tells of just one."""
        rows = {self._firsts.get(row, row) for _, row in self._mentions.get(family_of(name), ())}
        return rows.pop() if len(rows) == 1 else None

    def antecedent(self, name: str, words: range, placed: list[int], row: int) -> int | None:
        """The last one told before these words or, for what led up to it, the first after."""
        if not (mentions := self._mentions.get(family_of(name))):
            return None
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
        return is_told or event in self._dated

    def _carrier(self, noun: int) -> int | None:
        """A noun's own event or, if that has no date, its light verb's."""
        tokens, event_at = self._draft.tokens, self._clauses.event_at
        own = event_at.get(noun)
        if own in self._dated:
            return own
        before = range(noun - 1, max(noun - _LIGHT_REACH, 0) - 1, -1)
        for side in (before, range(noun + 1, min(noun + _LIGHT_REACH, len(tokens)))):
            for word in side:
                if tokens.lemmas[word] in _LIGHT_VERBS and word in event_at:
                    return event_at[word]
                if tokens.tags[word] in ("IN", "TO", ".", ",", "CC"):
                    break
        return own
