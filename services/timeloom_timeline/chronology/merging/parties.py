"""Who did each thing, and to what: the noun phrases on either side of its word."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import vstack

from timeloom_timeline.chronology.merging.arrays import Bags, Flags, bags, parts_of
from timeloom_timeline.chronology.merging.table import Table
from timeloom_timeline.chronology.merging.words import Role, terms_of
from timeloom_timeline.events.spans import Ints

_REACH = 9  # words
_PASSIVE, _NAMELESS = terms_of("passive"), terms_of("nameless")
_LEADING, _DEFINITE = terms_of("leading"), terms_of("definite")


@dataclass(frozen=True)
class Parties:
    """A row for each statement, which is empty if its sentence does not name that party."""

    doers: Bags
    objects: Bags
    is_indefinite: Flags  # its object is "a notice" or "morphine", and not "the notice"

    @classmethod
    def of(cls, table: Table) -> Self:
        parts = [cls._of(table[part]) for part in parts_of(len(table), 32_768)]
        return cls(
            vstack([each.doers for each in parts], "csr"),
            vstack([each.objects for each in parts], "csr"),
            np.hstack([each.is_indefinite for each in parts]),
        )

    @classmethod
    def _of(cls, table: Table) -> Self:
        prose, steps = table.prose, np.arange(1, _REACH + 1)
        before, after = (
            (table.words[:, None] + side * steps).clip(0, len(prose.terms) - 1) for side in (-1, 1)
        )

        def among(terms: list[int], words: Ints) -> Flags:
            return np.isin(prose.vocabulary, terms)[prose.terms[words]]

        is_verb = (prose.roles[table.words] == Role.VERB)[:, None]
        is_passive = is_verb & among(_PASSIVE, before[:, :2]).any(axis=1, keepdims=True)
        is_subject = _phrase(table, before, is_verb & ~among(_NAMELESS, before))
        is_object = _phrase(table, after, among(_LEADING, after))

        def bag(is_before: Flags, is_after: Flags) -> Bags:
            rows, places = np.nonzero(np.hstack([is_before, is_after]))
            terms = prose.terms[np.hstack([before, after])[rows, places]]
            return bags(rows, terms, np.ones(len(rows)), (len(table), len(prose.vocabulary))).sign()

        is_named = (is_object & (prose.roles[after] >= Role.NAME)).any(axis=1)
        return cls(
            bag(is_subject & ~is_passive, np.zeros_like(is_object)),
            bag(is_subject & is_passive, is_object & ~is_passive),
            is_object.any(axis=1) & ~is_named & ~among(_DEFINITE, after[:, 0]),
        )


def _phrase(table: Table, words: Ints, may_lead: Flags) -> Flags:
    """In each row of words, the first run of nouns and their adjectives."""
    is_near = table.prose.sentences[words] == table.sentences[:, None]
    is_part = is_near & (table.prose.roles[words] >= Role.NOUN)
    has_begun = np.logical_or.accumulate(is_part, axis=1)
    is_over = np.logical_or.accumulate(~is_part & (has_begun | ~may_lead), axis=1)
    return np.asarray(is_part & ~is_over)
