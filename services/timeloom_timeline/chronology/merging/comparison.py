"""What is known of a pair of statements. Nothing depends on which comes first."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from timeloom_timeline.chronology.merging.alignment import Alignment
from timeloom_timeline.chronology.merging.arrays import (
    Bags,
    Flags,
    Reals,
    cosines,
    dots,
    lesser_first,
    sizes,
    some_pairs,
    squares,
)
from timeloom_timeline.chronology.merging.contexts import Contexts
from timeloom_timeline.chronology.merging.dates import gaps
from timeloom_timeline.chronology.merging.words import Role, are_known_acts, are_synonyms
from timeloom_timeline.events.spans import Ints

_BRIEF = 5  # full words
_LIKE_ACT = 0.5
_ENOUGH_TERMS = 40


@dataclass(frozen=True)
class Overlap:
    """Sums of rarities: of the terms that two bags share, and of each one's, the lesser first."""

    shared: Reals
    sizes: Reals

    @classmethod
    def of(cls, bags: Bags, pairs: Ints) -> "Overlap":
        one, other = bags[pairs[0]], bags[pairs[1]]
        return cls(
            one.multiply(other).sum(axis=1), lesser_first(np.stack([squares(one), squares(other)]))
        )

    @property
    def shares(self) -> Reals:
        return np.asarray(self.shared / self.sizes.clip(1e-6))

    @property
    def clashes(self) -> Flags:
        """Whether each has a term that the other lacks."""
        return np.asarray(self.sizes[0] - self.shared > 1e-3)

    @property
    def swaps(self) -> Flags:
        """Whether they clash, and have about as much as each other."""
        return np.asarray(self.clashes & (self.sizes[1] <= 2.5 * self.sizes[0]))


@dataclass(frozen=True)
class Comparison:
    """Of some pairs, which are the columns of `pairs`."""

    contexts: Contexts
    pairs: Ints

    def __getitem__(self, chosen: Ints) -> "Comparison":
        return Comparison(self.contexts, some_pairs(self.pairs, chosen))

    @cached_property
    def wording(self) -> Overlap:
        return Overlap.of(self.contexts.around.wording, self.pairs)

    @cached_property
    def frame(self) -> Overlap:
        return Overlap.of(self.contexts.around.frame, self.pairs)

    @cached_property
    def names(self) -> Overlap:
        return Overlap.of(self.contexts.around.names, self.pairs)

    @cached_property
    def numbers(self) -> Overlap:
        return Overlap.of(self.contexts.around.numbers, self.pairs)

    @cached_property
    def aligned(self) -> Alignment:
        return Alignment.of(self.contexts, self.pairs)

    @cached_property
    def are_rows(self) -> Flags:
        return np.asarray(self.contexts.table.is_key[self.pairs].all(axis=0))

    @cached_property
    def are_events(self) -> Flags:
        return np.asarray(self.contexts.table.is_event[self.pairs].all(axis=0))

    @cached_property
    def sense(self) -> Reals:
        return cosines(self.contexts.table.senses, self.pairs)

    @cached_property
    def near(self) -> Reals:
        return dots(
            self.contexts.around.near, self.pairs[0], self.contexts.around.near, self.pairs[1]
        )

    @cached_property
    def whole_documents(self) -> Reals:
        """The cosine of two documents, or NaN unless each says enough to be compared."""
        documents = self.contexts.table.documents[self.pairs]
        are_long = (sizes(self.contexts.topics.words, documents) >= _ENOUGH_TERMS).all(
            axis=0
        ) & np.not_equal(*documents)
        return np.where(are_long, self.of_documents(self.contexts.topics.words), np.nan)

    def of_documents(self, bags: Bags) -> Reals:
        """The product of two documents' bags, or 0 within one."""
        one, other = self.contexts.table.documents[self.pairs]
        _, firsts, own = np.unique(one << 32 | other, return_index=True, return_inverse=True)
        return np.asarray(dots(bags, one[firsts], bags, other[firsts])[own] * (one != other))

    @cached_property
    def same_voice(self) -> Flags:
        return np.asarray(np.equal(*self.contexts.table.prose.voices[self.words]))

    def in_date_order(self, sides: Ints) -> Ints:
        return np.where(np.greater(*self.contexts.table.dates[self.pairs, 0]), sides[::-1], sides)

    @cached_property
    def gap(self) -> Reals:
        return gaps(*self.contexts.table.dates.take(self.pairs, axis=0))

    @cached_property
    def words(self) -> Ints:
        return self.contexts.table.words[self.pairs]

    @cached_property
    def sentences(self) -> Ints:
        return self.contexts.table.prose.sentences[self.words]

    @cached_property
    def same_term(self) -> Flags:
        return np.asarray(np.equal(*self.contexts.table.prose.terms[self.words]))

    @cached_property
    def hashes(self) -> Ints:
        prose = self.contexts.table.prose
        return prose.vocabulary[prose.terms[self.words]]

    @cached_property
    def same_act(self) -> Flags:
        return self.same_term | are_synonyms(self.hashes)

    @cached_property
    def are_like_acts(self) -> Flags:
        """Whether one row has the other's own word, or one of like meaning, anywhere in it."""
        return np.asarray(self.same_act | (self.aligned.act.max(axis=0) >= _LIKE_ACT))

    @cached_property
    def other_acts(self) -> Flags:
        """Whether two verbs tell of two things, however alike the rest: "ordered" and "paid"."""
        are_plain = self.are_brief | are_known_acts(self.hashes).all(axis=0)
        return np.asarray(self.are_verbs & ~self.same_act & are_plain)

    @cached_property
    def doers(self) -> Reals:
        return self._echoes(self.contexts.parties.doers)

    @cached_property
    def objects(self) -> Reals:
        return self._echoes(self.contexts.parties.objects)

    @cached_property
    def same_parties(self) -> Flags:
        """Whether some party is in both sentences, and neither has another in its place."""
        parties = np.stack([self.doers, self.objects])
        return np.asarray((parties[:, 1] > 0).any(axis=0) & (parties[:, 1] >= 0).all(axis=0))

    @cached_property
    def are_verbs(self) -> Flags:
        return np.asarray((self.contexts.table.prose.roles[self.words] == Role.VERB).all(axis=0))

    @cached_property
    def are_brief(self) -> Flags:
        """Whether both say so little that one other word makes another event."""
        return np.asarray((sizes(self.contexts.around.wording, self.pairs) <= _BRIEF).all(axis=0))

    @cached_property
    def other_people(self) -> Flags:
        """Whether each is known to be of some people, and of none of the other's."""
        sides = (
            [set(" ".join(each.who).split()) for each in side]
            for side in self.contexts.table.statements[self.pairs]
        )
        return np.array([bool(a and b) and not a & b for a, b in zip(*sides, strict=True)], bool)

    def _echoes(self, party: Bags) -> Reals:
        """For each side, 1 if the other's sentence has its party, -1 if not, and 0 for no party."""
        own, other = self.pairs.ravel(), self.pairs[::-1].ravel()
        is_echoed = dots(party, own, self.contexts.around.wording, other) > 0
        return lesser_first(np.where(is_echoed, 1.0, -np.sign(sizes(party, own))).reshape(2, -1))
