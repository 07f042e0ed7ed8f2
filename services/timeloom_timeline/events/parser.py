"""A shallow parse of one sentence: its clauses, their verbs, and what each verb depends on."""

from collections.abc import Container
from dataclasses import replace

from timeloom_core.english.grammar import CUES, WORDS
from timeloom_core.english.verb_groups import BASE_TAGS, PAST_TAGS, TENSES, VerbGroup, read_group
from timeloom_core.english.verbs import AUXILIARIES
from timeloom_timeline.events.clauses import MARKS, PAUSES, ClauseReader
from timeloom_timeline.events.syntax import Clause, Noun, Verb

_NON_FINITE = ("INFINITIVE", "PRESPART", "PASTPART")
_FARTHEST_CONJUNCT = 8  # verbs back
_LONGEST_CHAIN = 50  # verbs; factuality follows their links by recursion
_LONGEST_QUESTION = 40  # tokens


class Parser(ClauseReader):
    """Reads once, left to right. Where the structure is unclear, clauses come out too long."""

    def places(self, events: Container[int]) -> dict[int, Verb | Noun]:
        """Where each of the sentence's events stands, by its token's index."""
        lemmas, tags = self._lemmas, self._tags
        places: dict[int, Verb | Noun] = {}
        in_group_until = -1
        for index in range(self._start, self._end):
            taken = index <= in_group_until or (lemmas[index] in MARKS and self._mark(index))
            if not taken and tags[index] in TENSES and (verb := self._verb(index)):
                in_group_until = verb.group.head
            if index in events:
                last = self._last
                if (
                    last
                    and index <= in_group_until
                    and (index == in_group_until or tags[index] in TENSES)
                ):
                    places[index] = last
                else:
                    after = last if last and last.clause is self._clause else self._clause.verb
                    places[index] = Noun(self._clause, after)
        return places

    def _verb(self, index: int) -> Verb | None:
        is_auxiliary = self._lemmas[index] in AUXILIARIES
        if not is_auxiliary and self._is_modifier(index):
            return None
        may_invert = is_auxiliary and self._may_invert(index)
        group = read_group(self._tokens, index, self._start, self._end, may_invert)
        if group.tag == "TO" or (group.tag == "MD" and self._tokens.words[index].istitle()):
            return None  # a preposition, or a name such as Will or May
        if len(self._verbs) == _LONGEST_CHAIN:
            self._last, self._verbs = None, []
        self._last = self._attach(group)
        self._verbs.append(self._last)
        self._pause = -1
        return self._last

    def _is_modifier(self, index: int) -> bool:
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
            AUXILIARIES[self._lemmas[index]] not in ("be", "have", "get")
            or index == self._clause.subject
            or self._lemma(index - 1) in WORDS["negators"]
            or "?" in self._lemmas[index : min(self._end, index + _LONGEST_QUESTION)]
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
            and self._lemmas[group.head] not in WORDS["courtesies"]
        )
        verb = Verb(group, clause, "imperative" if commands else "finite")
        clause.verb = clause.verb or verb
        return verb

    def _is_participle(self, group: VerbGroup, no_subject: bool) -> bool:
        if self._clause.verb is None:
            following = self._lemma(group.head + 1)
            if following in WORDS["appointments"]:  # "The launch set for May was ..."
                return self._lemmas[group.head] in CUES["predicate"]
            opens_aside = no_subject and "," not in self._lemmas[self._clause.subject : self._pause]
            return following in WORDS["by"] or (opens_aside and self._clause.subject < self._pause)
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
        if joiner in PAUSES and (group.tense in _NON_FINITE or not self._clause.verb):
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
