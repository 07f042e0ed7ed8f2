"""Which events an offset places: those of the clause that it belongs to."""

from bisect import bisect_left
from functools import cached_property

from timeloom_core.english.grammar import OPENERS
from timeloom_core.english.signals import JOINS
from timeloom_core.english.verbs import AUXILIARIES, is_past_form
from timeloom_timeline.drafting.draft import Draft

_FINITE = ("VBD", "VBZ", "VBP", "MD")
_ENDS_PHRASE = ("IN", "TO", ",", ":", ".", "WDT", "WP", "WRB", "-LRB-", "MD")
# The most words between a conjunction and an offset that opens its clause: "and within about".
_OPENING = 4


class Clauses:
    """Words are named by their index among the draft's tokens, and entities by their row."""

    def __init__(self, draft: Draft) -> None:
        self._draft, self._tags, self._lemmas = draft, draft.tokens.tags, draft.tokens.lemmas
        self._told: dict[int, bool] = {}

    @cached_property
    def event_at(self) -> dict[int, int]:
        return {int(self._draft.last_words[row]): row for row in self._draft.events}

    def sentence(self, row: int) -> range:
        starts, number = self._draft.tokens.sentence_starts, int(self._draft.sentences[row])
        end = starts[number] if number < len(starts) else len(self._tags)
        return range(starts[number - 1] if number else 0, end)

    def is_told(self, row: int) -> bool:
        """Does its sentence tell what happened, rather than what must or may?"""
        number = int(self._draft.sentences[row])
        if number not in self._told:
            words = self.sentence(row)
            tags = self._tags[words.start : words.stop]
            self._told[number] = "VBD" in tags or not {"MD", "VBZ", "VBP"} & set(tags)
        return self._told[number]

    def words(self, start: int, end: int) -> range:
        tokens = self._draft.tokens
        return range(bisect_left(tokens.ends, start + 1), bisect_left(tokens.starts, end))

    def phrase(self, row: int) -> range:
        """The words of an offset, to the end of its origin."""
        timex = self._draft.timexes[row]
        origin = timex.offset and timex.offset.origin
        return self.words(timex.start, max(timex.end, origin.end if origin else 0))

    def verb(self, row: int) -> int | None:
        """The verb before an offset or, if it opens its clause, the one after."""
        sentence, phrase = self.sentence(row), self.phrase(row)
        back = self._verb_before(range(sentence.start, phrase.start), row)
        ahead = self._verb_after(range(phrase.stop, sentence.stop))
        if back is None or ahead is None:
            return ahead if back is None else back
        opening = range(max(back, phrase.start - _OPENING), phrase.start)
        opens_clause = any(self._lemmas[word] in JOINS for word in opening)
        # "Although it eased, a year after surgery it came back."
        is_main = (
            self._lemmas[sentence.start] in OPENERS
            and "," in self._tags[opening.start : opening.stop]
        )
        return ahead if opens_clause or is_main else back

    def events_of(self, verb: int, row: int) -> list[int]:
        """A verb's event, then those of its subject and object: "a scan showed a mass"."""
        sentence, phrase = self.sentence(row), self.phrase(row)
        found = [verb]
        for side in (range(verb - 1, sentence.start - 1, -1), range(verb + 1, sentence.stop)):
            for word in side:
                tag = self._tags[word]
                is_other_verb = tag.startswith("V") and self._lemmas[word] not in AUXILIARIES
                if word in phrase or tag in _ENDS_PHRASE or tag == "CC" or is_other_verb:
                    break
                found.append(word)
        return [self.event_at[word] for word in found if word in self.event_at]

    def events_after(self, row: int) -> list[int]:
        """The complaints of "a 2-month history of cough and fever"."""
        found = []
        for word in range(self.phrase(row).stop + 2, self.sentence(row).stop):
            if self._tags[word] in (*_FINITE, "IN", "WDT", "WP"):
                break
            found.append(word)
        return [self.event_at[word] for word in found if word in self.event_at]

    def is_how_long(self, verb: int, row: int) -> bool:
        """In "served twelve years before retiring", the amount is how long the verb lasted."""
        offset, last = self._draft.timexes[row].offset, int(self._draft.last_words[row])
        is_object = self._draft.first_words[row] == verb + 1
        is_before = offset is not None and offset.direction == "before"
        return bool(is_object and is_before and self._tags[last + 2 : last + 3] == ["VBG"])

    def is_verb(self, word: int) -> bool:
        """Not an auxiliary, nor the adjective of "a written request"."""
        tags = self._tags
        if not tags[word].startswith("V"):
            # The tagger can take a rare past form for a noun.
            return (
                word in self.event_at
                and is_past_form(self._draft.tokens.words[word])
                and (tags[word].startswith("N"))
            )
        if self._lemmas[word] in AUXILIARIES:
            rest = (tag for tag in tags[word + 1 : word + 4] if tag != "RB")
            return not next(rest, "").startswith("V")
        return tags[word] not in ("VBN", "VBG") or not word or tags[word - 1] not in ("DT", "JJ")

    def _verb_before(self, words: range, row: int) -> int | None:
        verbs = [word for word in words if self.is_verb(word)]
        offset = self._draft.timexes[row].offset
        if offset and offset.limit != "exactly":
            # A deadline is for the duty: "deliver accounts prepared by an auditor within 30 days".
            while len(verbs) > 1 and self._is_bare_participle(verbs[-1]):
                verbs.pop()
        return verbs[-1] if verbs else None

    def _verb_after(self, words: range) -> int | None:
        verbs = []
        for word in words:
            if self._lemmas[word] == ";":
                break
            if self.is_verb(word):
                if not self._is_bare_participle(word):
                    return word
                verbs.append(word)
        return verbs[0] if verbs else None

    def _is_bare_participle(self, word: int) -> bool:
        helpers = self._lemmas[max(word - 3, 0) : word]
        return self._tags[word] in ("VBN", "VBG") and AUXILIARIES.keys().isdisjoint(helpers)
