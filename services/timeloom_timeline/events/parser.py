"""A shallow parse of one sentence: its clauses, their verbs, and what each verb depends on."""

from collections.abc import Container
from dataclasses import replace

from timeloom_core.analysis.protocol import Tokens
from timeloom_timeline.events.lexicon import AUXILIARIES, CUES, OPENERS, WORDS
from timeloom_timeline.events.syntax import Clause, Noun, Verb
from timeloom_timeline.events.verbs import (
    BASE_TAGS,
    NOUN_PHRASE_TAGS,
    PAST_TAGS,
    TENSES,
    VerbGroup,
    read_group,
)

_STOPS = frozenset({";", ":", "?"})
_PAUSES = frozenset({",", "-", "--", "(", ")"})
_QUOTES = frozenset({'"', "``", "''"})
_OPENING_WORDS = frozenset(opener.rpartition("_")[2] for opener in OPENERS)
_MARKS = _STOPS | _PAUSES | _QUOTES | WORDS["coordinators"] | _OPENING_WORDS
_ADVERBIAL = ("conditional", "temporal", "adverbial")
_NON_FINITE = ("INFINITIVE", "PRESPART", "PASTPART")
_FARTHEST_CONJUNCT = 8  # verbs back


class Parser:
    """Reads once, left to right. Where the structure is unclear, clauses come out too long."""

    def __init__(self, tokens: Tokens, start: int, end: int) -> None:
        self._tokens, self._lemmas, self._tags = tokens, tokens.lemmas, tokens.tags
        self._start, self._end = start, end
        self._clause = Clause("main", start, start, end)
        self._verbs: list[Verb] = []
        self._last: Verb | None = None
        self._pause = -1  # the latest comma or conjunction since the last verb

    def places(self, events: Container[int]) -> dict[int, Verb | Noun]:
        """Where each of the sentence's events stands, by its token's index."""
        lemmas, tags = self._lemmas, self._tags
        places: dict[int, Verb | Noun] = {}
        in_group_until = -1
        for index in range(self._start, self._end):
            taken = index <= in_group_until or (lemmas[index] in _MARKS and self._mark(index))
            if not taken and tags[index] in TENSES and (verb := self._verb(index)):
                in_group_until = verb.group.head
            if index in events:
                last = self._last
                if last and index <= in_group_until and (index == in_group_until or tags[index] in TENSES):
                    places[index] = last
                else:
                    after = last if last and last.clause is self._clause else self._clause.verb
                    places[index] = Noun(self._clause, after)
        return places

    def _tag(self, index: int) -> str:
        return self._tags[index] if self._start <= index < self._end else ""

    def _lemma(self, index: int) -> str:
        return self._lemmas[index] if self._start <= index < self._end else ""

    # Punctuation, conjunctions and the words that open clauses.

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
        elif mark in _PAUSES:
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
        if kind := OPENERS.get(f"{self._lemma(index - 1)}_{word}"):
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
        asks = last and last.group.head >= index - 2 and self._lemmas[last.group.head] in WORDS["askings"]
        return "question" if asks and kind not in (None, "temporal") and word not in WORDS["that"] else kind

    def _open(self, index: int, kind: str) -> None:
        clause, start = self._clause, index
        if clause.verb and self._pause == index - 1 and self._lemma(index - 1) not in _PAUSES:
            if kind == clause.kind:  # "... that it rained and that it froze"
                self._begin_sibling(index).subject = index + 1
                return
            if kind in _ADVERBIAL:  # "..., and when she left, ..."
                clause = self._begin_sibling(index)
        if kind == "relative":
            start = self._phrase_start(index - (self._tag(index - 1) in (",", "IN") and self._lemma(index - 1) not in WORDS["of"]))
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
            self._lemmas[end] in _PAUSES or self._clause.kind == "relative" or not self._clause.verb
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

    # Verbs.

    def _verb(self, index: int) -> Verb | None:
        is_auxiliary = self._lemmas[index] in AUXILIARIES
        if not is_auxiliary and self._modifies_noun(index):
            return None
        may_invert = is_auxiliary and self._may_invert(index)
        group = read_group(self._tokens, index, self._start, self._end, may_invert)
        if group.tag == "TO":
            return None
        self._last = self._attach(group)
        self._verbs.append(self._last)
        self._pause = -1
        return self._last

    def _modifies_noun(self, index: int) -> bool:
        before = self._tag(index - 1)
        if self._lemmas[index] in WORDS["negators"]:
            return True
        if before in ("PRP$", "HYPH") or self._lemma(index - 1) in WORDS["articles"]:
            return True
        return (
            before in ("POS", "JJ", "IN")
            and self._tags[index] == "VBN"
            and self._tag(index + 1) in ("NN", "NNS")
        )

    def _may_invert(self, index: int) -> bool:
        if self._tags[index] == "TO" or self._tag(index - 1) == "PRP":
            return False
        return (
            self._tags[index] == "MD"
            or index == self._clause.subject
            or self._lemma(index - 1) in WORDS["negators"]
            or "?" in self._lemmas[index : self._end]
        )

    def _attach(self, group: VerbGroup) -> Verb:
        clause, last = self._clause, self._last
        no_subject = self._pause >= 0 and group.first <= self._pause + 1 and not group.inverted
        if no_subject and (conjunct := self._conjunct(group)):
            return conjunct
        if group.tense == "INFINITIVE":
            return Verb(group, clause, "infinitive", last)
        if group.tense == "PRESPART":
            return Verb(group, clause, "gerund", last)
        if not group.auxiliaries:
            if group.tag == "VBN" and self._is_participle(group, no_subject):
                return Verb(replace(group, tense="PASTPART"), clause, "participle", last)
            caused = last and self._lemmas[last.group.head] in WORDS["causatives"]
            if caused and group.tag in BASE_TAGS and self._pause < 0:
                return Verb(replace(group, tense="INFINITIVE"), clause, "infinitive", last)

        if clause.verb and not no_subject:
            clause = self._next_clause(group)
        commands = (
            group.tag in BASE_TAGS
            and group.tense == "PRESENT"
            and clause.kind == "main"
            and (group.first <= clause.subject or self._lemma(group.head - 1) in WORDS["requests"])
            and not group.inverted
        )
        verb = Verb(group, clause, "imperative" if commands else "finite")
        clause.verb = clause.verb or verb
        return verb

    def _is_participle(self, group: VerbGroup, no_subject: bool) -> bool:
        if self._clause.verb is None:
            return self._lemma(group.head + 1) in WORDS["by"]
        if self._tag(group.first - 1) == "PRP" or (self._pause >= 0 and not no_subject):
            return False
        return not (self._last and self._takes_clause(self._last))

    def _takes_clause(self, verb: Verb) -> bool:
        lemma = self._lemmas[verb.group.head]
        return lemma in WORDS["sayings"] or lemma in CUES["clause"]

    def _next_clause(self, group: VerbGroup) -> Clause:
        """Find or open the clause of a finite verb that has a subject of its own."""
        if self._pause >= 0:
            is_attribution = self._lemmas[self._pause] == "," and (
                self._lemmas[group.head] in WORDS["sayings"]
                and self._tag(group.head + 1) in (".", ",", "")
            )
            clause = self._begin_sibling(self._pause + 1)
            if is_attribution:  # "..., she said" means little without what she said
                clause.start = self._start
            return clause
        clause, last = self._clause, self._last
        subject = self._phrase_start(group.first)
        waiting = clause.parent if clause.parent and not clause.parent.verb else None
        if waiting and not (last and self._takes_clause(last)):
            if clause.kind != "relative":  # "When it rained we left"
                self._close(subject)
                waiting.subject = subject
                return waiting
            if self._tag(group.first - 1) != "PRP":  # "The man who called was rude"
                self._close(group.first)
                return waiting
        if last:
            last.opens_clause = subject == last.group.head + 1
        self._clause = Clause("complement", subject, subject, self._end, clause, last)
        return self._clause

    def _conjunct(self, group: VerbGroup) -> Verb | None:
        """Join a verb to the latest one of its form, whose subject and auxiliaries it shares."""
        joiner = self._lemmas[self._pause]
        if joiner in _PAUSES and (group.tense in _NON_FINITE or not self._clause.verb):
            return None
        for other in self._verbs[: -_FARTHEST_CONJUNCT - 1 : -1]:
            if other.clause.end == self._end and self._is_parallel(other.group, group, joiner):
                self._close_to(other.clause, self._pause)
                if not group.auxiliaries:
                    shared = other.group
                    group.auxiliaries, group.modal = shared.auxiliaries, shared.modal
                    group.tense = shared.tense
                elif group.tense != "INFINITIVE":
                    return Verb(group, other.clause, "finite")
                return Verb(group, other.clause, "conjunct", other, joiner)
        return None

    def _is_parallel(self, other: VerbGroup, group: VerbGroup, joiner: str) -> bool:
        if group.tense == "INFINITIVE":
            return other.tense == "INFINITIVE"
        if group.auxiliaries:
            return other.tense not in _NON_FINITE
        if group.tag not in PAST_TAGS:
            return group.tag == other.tag or (group.tag in BASE_TAGS and other.tag in BASE_TAGS)
        if other.tag not in PAST_TAGS:
            return False
        if not other.auxiliaries:
            return other.tense not in _NON_FINITE
        # "Had not eaten and fainted" starts afresh, where "had not eaten or slept" does not.
        afresh = other.negated or joiner in WORDS["contrasts"]
        has_object = self._tag(group.head + 1) in ("DT", "PRP", "PRP$")
        return joiner in WORDS["alternatives"] or not (
            afresh or (other.auxiliaries[-1] == "be" and has_object)
        )
