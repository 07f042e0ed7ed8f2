"""Where clauses open and close, by punctuation, conjunctions and words such as "if"."""

from timeloom_core.english.grammar import OPENERS, WORDS
from timeloom_core.english.verb_groups import NOUN_PHRASE_TAGS
from timeloom_core.tokens import Tokens
from timeloom_timeline.events.syntax import Clause, Verb

_STOPS = frozenset({";", ":", "?"})
PAUSES = frozenset({",", "-", "--", "(", ")"})
_QUOTES = frozenset({'"', "``", "''"})
_OPENING_WORDS = frozenset(opener.rpartition(" ")[2] for opener in OPENERS)
MARKS = _STOPS | PAUSES | _QUOTES | WORDS["coordinators"] | _OPENING_WORDS
_ADVERBIAL = ("conditional", "temporal", "adverbial")


class ClauseReader:
    """Keeps track of the open clauses of the sentence from `start` to `end`."""

    def __init__(self, tokens: Tokens, start: int, end: int) -> None:
        self._tokens, self._lemmas, self._tags = tokens, tokens.lemmas, tokens.tags
        self._start, self._end = start, end
        self._clause = Clause("main", start, start, end)
        self._verbs: list[Verb] = []
        self._last: Verb | None = None
        self._pause = -1  # the latest comma or conjunction since the last verb

    def _tag(self, index: int) -> str:
        return self._tags[index] if self._start <= index < self._end else ""

    def _lemma(self, index: int) -> str:
        return self._lemmas[index] if self._start <= index < self._end else ""

    def _mark(self, index: int) -> bool:
        """Act on a word that may shape the sentence, and say whether it did."""
        clause, mark = self._clause, self._lemmas[index]
        if mark in _OPENING_WORDS:
            kind = self._opened_kind(index)
            if kind:
                self._open(index, kind)
            return kind is not None
        if mark in _STOPS:
            self._stop(index, mark)
        elif mark in PAUSES:
            if self._tags[index] != "HYPH":
                self._comma(index)
        elif index == clause.subject:
            clause.subject += 1
        elif mark not in _QUOTES and (self._tags[index] == "CC" or self._pause == index - 1):
            self._pause = index
        return True

    def _stop(self, index: int, mark: str) -> None:
        if mark == ":" and self._clause.verb is None:  # a label: "Plan: repeat the scan"
            self._clause.subject = index + 1
            return
        while self._clause.parent:
            self._close(index)
        # "She left, didn't she?" asks nothing about the leaving.
        is_tag = "," in (self._lemma(index - 3), self._lemma(index - 4)) and (
            self._tag(index - 1) == "PRP" and self._last and self._last.group.head >= index - 3
        )
        self._clause.asked = mark == "?" and not is_tag
        self._clause.end = index + (mark == "?")
        self._clause = Clause("main", index + 1, index + 1, self._end)
        self._last, self._verbs, self._pause = None, [], -1

    def _comma(self, index: int) -> None:
        self._pause = index
        # Leave the clauses that precede or interrupt one that still awaits its verb.
        waiting = self._clause.parent
        while waiting and waiting.verb:
            waiting = waiting.parent
        if waiting and (self._clause.verb or self._clause.kind in ("temporal", "adverbial")):
            self._close_to(waiting, index)
        clause = self._clause
        if clause.verb is None and (
            self._tag(clause.subject) not in NOUN_PHRASE_TAGS or self._tag(index + 1) == "PRP"
        ):
            clause.subject = index + 1  # what came before was an adverbial

    def _opened_kind(self, index: int) -> str | None:
        clause, word, tag = self._clause, self._lemmas[index], self._tags[index]
        if kind := OPENERS.get(f"{self._lemma(index - 1)} {word}"):
            return kind
        kind = OPENERS.get(word)
        if word in WORDS["that"] and index == clause.subject:
            return None  # "provided that", or "That was close"
        if self._lemma(index + 1) not in WORDS["subject_pronouns"]:
            if tag == "RB" or (tag == "DT" and self._tag(index + 1) not in ("DT", "PRP$", "NNP")):
                return None
            if kind == "temporal" and clause.verb is None and index > clause.subject + 1:
                return None  # "The vote after lunch was close"
        if kind in ("relative", "complement") and index == clause.subject and not clause.parent:
            return None  # "Who left?"
        if kind == "complement" and tag == "WDT":
            return "relative"
        last = self._last
        asks = (
            last
            and last.group.head >= index - 2
            and self._lemmas[last.group.head] in WORDS["askings"]
        )
        return (
            "question"
            if asks and kind not in (None, "temporal") and word not in WORDS["that"]
            else kind
        )

    def _open(self, index: int, kind: str) -> None:
        clause, start = self._clause, index
        if clause.verb and self._pause == index - 1 and self._lemma(index - 1) not in PAUSES:
            if kind == clause.kind:  # "... that it rained and that it froze"
                self._begin_sibling(index).subject = index + 1
                return
            if kind == "relative" and clause.parent is None:  # "..., and who can blame her?"
                self._begin_sibling(index)
                return
            if kind in _ADVERBIAL:  # "..., and when she left, ..."
                clause = self._begin_sibling(index)
        if kind == "relative":
            start = self._phrase_start(
                index
                - (
                    self._tag(index - 1) in (",", "IN")
                    and self._lemma(index - 1) not in WORDS["of"]
                )
            )
        clause.conditioned |= kind == "conditional"
        self._clause = Clause(kind, start, index + 1, self._end, clause, self._last)
        self._pause = -1

    def _close(self, end: int) -> None:
        self._clause.end = end
        self._clause = self._clause.parent or self._clause

    def _close_to(self, clause: Clause, end: int) -> None:
        while self._clause is not clause and self._clause.parent:
            self._close(end)

    def _begin_sibling(self, subject: int) -> Clause:
        """Start a clause beside the current one or, after a comma, beside the main clause."""
        end = self._pause - (self._lemma(self._pause - 1) == ",")
        while self._clause.parent and (
            self._lemmas[end] in PAUSES or self._clause.kind == "relative" or not self._clause.verb
        ):
            self._close(end)
        old = self._clause
        if old.verb:
            old.end = end
            self._clause = Clause(old.kind, subject, subject, self._end, old.parent, old.governor)
        self._pause = -1
        return self._clause

    def _phrase_start(self, end: int) -> int:
        """Where the noun phrase that ends before `end` starts."""
        floor = self._last.group.head + 1 if self._last else self._start
        while end > floor and (
            self._tags[end - 1] in NOUN_PHRASE_TAGS or self._lemmas[end - 1] in WORDS["of"]
        ):
            end -= 1
            if self._tags[end] == "PRP":
                break
        return end
