"""What is known of a pair of statements. Nothing depends on which comes first."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from timeloom_core.time.moments import DAY
from timeloom_timeline.chronology.merging.alignment import Alignment
from timeloom_timeline.chronology.merging.arrays import (
    Bags,
    Flags,
    Reals,
    cosines,
    dots,
    mixed,
    numbered,
    sizes,
    squares,
)
from timeloom_timeline.chronology.merging.contexts import Contexts
from timeloom_timeline.chronology.merging.dates import gaps, lengths
from timeloom_timeline.chronology.merging.words import Role, are_known_acts, are_synonyms
from timeloom_timeline.events.spans import Ints

Columns = dict[str, NDArray[Any]]

# The features of a pair that has no quarrel over its date, or over whether it happened.
AGREEING = {
    "dates meet": 1, "dates differ": 0, "days apart": 0, "firm dates": -1, "same factuality": 1,
    "least asserted": 1, "most asserted": 1, "written apart": 0,
}  # fmt: skip
_BRIEF = 5  # full words
_LIKE_ACT = 0.4
_ENOUGH_TERMS = 40
_CENTURY = 36_525 * DAY


@dataclass(frozen=True)
class Overlap:
    """Sums of rarities: of the terms that two bags share, and of each one's, the lesser first."""

    shared: Reals
    sizes: Reals

    @classmethod
    def of(cls, bags: Bags, pairs: Ints) -> "Overlap":
        one, other = bags[pairs[0]], bags[pairs[1]]
        return cls(
            one.multiply(other).sum(axis=1), _sorted(np.stack([squares(one), squares(other)]))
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
        return Comparison(self.contexts, self.pairs[:, chosen])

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
        return np.where(are_long, self._of_documents["documents"], np.nan)

    @cached_property
    def same_voice(self) -> Flags:
        return np.asarray(np.equal(*self.contexts.table.prose.voices[self.words]))

    def in_date_order(self, sides: Ints) -> Ints:
        return np.where(np.greater(*self.contexts.table.dates[self.pairs, 0]), sides[::-1], sides)

    @cached_property
    def gap(self) -> Reals:
        return gaps(*self.contexts.table.dates[self.pairs])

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
        return _sorted(np.where(is_echoed, 1.0, -np.sign(sizes(party, own))).reshape(2, -1))

    def first_columns(self, standing: Columns) -> Columns:
        """What is quick to work out. `standing` holds what is known of each statement alone."""
        contexts = self.contexts
        columns = self._of_places() | self._of_dates()
        columns |= {
            "sense": self.sense,
            "has sense": self.sense != 0,
            "same term": self.same_term,
            "same act": self.same_act,
            "gist": cosines(contexts.gists, self.pairs),
            "meaning": cosines(contexts.meanings, contexts.table.prose.terms[self.words]),
        }
        for name, column in standing.items():
            columns[f"least {name}"], columns[f"most {name}"] = _sorted(column[self.pairs])
        return columns

    def further_columns(self) -> Columns:
        return self._of_words() | self._of_documents

    def row_columns(self) -> Columns:
        """What else is worth working out where both make rows."""
        table, aligned = self.contexts.table, self.aligned
        dates = table.dates[self.pairs]
        sides = {name: np.log1p(amounts) for name, amounts in vars(aligned).items()} | {
            "share": aligned.shares,
            "unsaid": np.log1p((aligned.said - aligned.echoed).clip(0)),
            "event": table.is_event[self.pairs],
            "firm": table.is_firm[self.pairs],
            "signed": table.is_signed[self.pairs],
            "grain": np.log1p(lengths(dates).clip(0, _CENTURY) / DAY),
        }
        columns = {
            "same date": np.equal(*dates[..., :2]).all(axis=1),
            "other acts": self.other_acts,
        }
        for name, column in sides.items():
            columns[f"least of row {name}"], columns[f"most of row {name}"] = _sorted(column)
        return columns

    def _of_words(self) -> Columns:
        contexts, terms = self.contexts, self.contexts.table.prose.terms
        columns: Columns = {
            "same word before": np.equal(*terms[(self.words - 1).clip(0)]),
            "same word after": np.equal(*terms[(self.words + 1).clip(max=len(terms) - 1)]),
            "near": self.near,
        }
        for name, means in contexts.usual.items():
            columns[f"usual {name}"] = cosines(means, contexts.usages[self.pairs])
        columns["least doer"], columns["most doer"] = self.doers
        columns["least object"], columns["most object"] = self.objects
        overlaps = {"wording": self.wording, "names": self.names, "numbers": self.numbers}
        for name, overlap in overlaps.items():
            columns[f"shared {name}"] = np.log1p(overlap.shared)
            columns[f"unshared {name}"] = np.log1p((overlap.sizes[0] - overlap.shared).clip(0))
            columns[f"most of {name}"], columns[f"least of {name}"] = overlap.shares
        return columns

    def _of_places(self) -> Columns:
        table, topics = self.contexts.table, self.contexts.topics
        documents = table.documents[self.pairs]
        apart = abs(np.subtract(*self.sentences))
        same_document = np.equal(*documents)
        return {
            "same document": same_document,
            "same incident": np.equal(*topics.incidents[documents]) & ~same_document,
            "same subject": np.equal(*topics.subjects[documents]) & ~same_document,
            "same voice": self.same_voice,
            "same sentence": apart == 0,
            "sentences apart": same_document * np.log1p(apart),
            "same chain": np.equal(*table.chains[self.pairs]),
            "same factuality": np.equal(*table.factualities[self.pairs]),
        }

    @cached_property
    def _of_documents(self) -> Columns:
        topics = self.contexts.topics
        one, other = self.contexts.table.documents[self.pairs]
        _, firsts, own = np.unique(one << 32 | other, return_index=True, return_inverse=True)
        one, other = one[firsts], other[firsts]
        incidents = topics.incidents[one], topics.incidents[other]
        columns = {
            "documents": dots(topics.words, one, topics.words, other),
            "circles": dots(topics.circles, one, topics.circles, other),
            "incidents": dots(topics.centres, incidents[0], topics.centres, incidents[1]),
        }
        return {name: (column * (one != other))[own] for name, column in columns.items()}

    def _of_dates(self) -> Columns:
        table = self.contexts.table
        dates, written = table.dates[self.pairs], gaps(*table.written[self.pairs])
        return {
            "dates meet": self.gap < 0,
            "same day": (self.gap < 0) & (dates[..., 1] - dates[..., 0] <= DAY).all(axis=0),
            "dates differ": self.gap >= 0,
            "days apart": np.log1p(np.nan_to_num(self.gap).clip(0) / DAY),
            "firm dates": table.is_firm[self.pairs].all(axis=0) * np.sign(np.nan_to_num(self.gap)),
            "written together": (written < 3 * DAY) & np.not_equal(*table.documents[self.pairs]),
            "written apart": np.log1p(np.nan_to_num(written).clip(0) / DAY),
        }


def standing(contexts: Contexts) -> Columns:
    """What is known of each statement alone."""
    table, prose, topics = contexts.table, contexts.table.prose, contexts.topics
    terms, incidents = table.terms, topics.incidents[table.documents]
    roles = prose.roles[table.words]
    in_document = mixed(terms, table.documents)
    in_incident = contexts.usages
    users = np.bincount(in_incident[np.unique(in_document, return_index=True)[1]])
    return {
        "rarity": contexts.rarity[terms],
        "verb": roles == Role.VERB,
        "noun": roles == Role.NOUN,
        "plural": roles == Role.PLURAL,
        "asserted": table.is_asserted,
        "dated": table.is_stated,
        "uses": np.log(np.bincount(numbered(in_document))[numbered(in_document)]),
        "spread": users[in_incident] / (np.bincount(topics.incidents)[incidents] + 1),
    }


def _sorted(sides: NDArray[Any]) -> NDArray[Any]:
    return np.stack([np.minimum(*sides), np.maximum(*sides)])
