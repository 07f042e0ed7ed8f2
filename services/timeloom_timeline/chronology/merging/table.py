"""All the statements of a matter, and the words around them, as columns."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cache, cached_property
from itertools import chain
from typing import Self, get_args

import numpy as np
from numpy.typing import NDArray

from timeloom_core import deadline
from timeloom_core.timeml.types import Factuality
from timeloom_timeline.chronology.accounts import Account, Statement
from timeloom_timeline.chronology.merging.arrays import (
    Flags,
    Reals,
    components,
    directions,
    mixed,
    once_each,
    parts_of,
    ranks,
    runs,
)
from timeloom_timeline.chronology.merging.dates import date_words, extent_of, is_zoned
from timeloom_timeline.chronology.merging.words import WORD, Opens, Role, unpacked_words
from timeloom_timeline.events.spans import Ints

_LONGEST_SENTENCE = 120  # words; a longer one is a list or a table, and is taken in parts
_LONGEST_EVENT = 6
_LONGEST_SENSE = 512
_FACTUALITIES = {name: number for number, name in enumerate(get_args(Factuality))}


@dataclass(frozen=True)
class Prose:
    """Every word of every document."""

    places: Ints  # its document's number and its offset, in one sorted key
    terms: Ints  # into `vocabulary`
    roles: NDArray[np.uint8]
    sentences: Ints
    voices: Ints
    vocabulary: Ints  # sorted hashes

    @classmethod
    def of(cls, accounts: Sequence[Account]) -> Self:
        # A blank word closes each document, so that every offset has a word at or after it.
        blank = np.array([(0xFFFFFFFF, 0, Role.FUNCTION, Opens.VOICE)], WORD).tobytes()
        parts = [unpacked_words(account.words) for account in accounts]
        words = unpacked_words(b"".join(piece for part in parts for piece in (part.data, blank)))
        sizes = np.array([len(part) + 1 for part in parts])
        opens = words["opens"].copy()
        opens[sizes.cumsum() - sizes] = Opens.VOICE
        index = np.arange(len(words), dtype=np.int32)
        within = index - np.maximum.accumulate(index * (opens > 0))
        vocabulary, terms = np.unique(words["term"], return_inverse=True)
        return cls(
            places=np.repeat(np.arange(len(parts)), sizes) << 32 | words["start"],
            terms=terms.astype(np.int32),
            roles=words["role"].copy(),
            sentences=(within % _LONGEST_SENTENCE == 0).cumsum(dtype=np.int32) - 1,
            voices=(opens == Opens.VOICE).cumsum(dtype=np.int32) - 1,
            vocabulary=vocabulary.astype(np.int64),
        )

    @cached_property
    def full(self) -> Ints:
        """The words that say what their sentences are about."""
        return np.flatnonzero(self.roles > Role.TIME)

    @cached_property
    def named(self) -> Ints:
        """Each document's number with each of its names, in one sorted key."""
        is_name = self.roles == Role.NAME
        return once_each(self.places[is_name] >> 32 << 32 | self.terms[is_name])

    def document_counts(self) -> Ints:
        """For each term, how many documents have it."""
        counts = np.zeros(len(self.vocabulary), np.int64)
        edges = self.places.searchsorted(np.arange((self.places[-1] >> 32) + 2) << 32)
        for part in parts_of(len(edges) - 1, 512):
            own = slice(edges[part][0], edges[1:][part][-1])
            np.add.at(
                counts, once_each(self.places[own] >> 32 << 32 | self.terms[own]) & 0xFFFFFFFF, 1
            )
        return counts

    def edges(self, sentences: Ints) -> tuple[Ints, Ints]:
        return self.sentences.searchsorted(sentences), self.sentences.searchsorted(sentences + 1)

    def fingerprints(self, firsts: Ints, ends: Ints) -> Ints:
        """Equal for runs of the same words, however they are wrapped or punctuated."""
        sums = np.zeros(len(firsts), np.int64)
        for part in parts_of(len(firsts)):
            owners, words = runs(firsts[part], ends[part])
            np.add.at(sums[part], owners, mixed(self.terms[words], words - firsts[part][owners]))
        return sums


@dataclass(frozen=True)
class Table:
    """A row for each statement."""

    prose: Prose
    statements: NDArray[np.object_]
    documents: Ints
    words: Ints  # its own, in `prose`
    quoted: Ints  # the first of its citation, and the one after its last
    chains: Ints  # equal for those that their document's model took for one event
    senses: NDArray[np.int8]  # as directions
    dates: Reals  # extents
    written: Reals
    is_zoned: Flags  # its time of writing
    factualities: NDArray[np.int8]
    is_asserted: Flags
    is_planned: Flags
    is_event: Flags
    is_paper: Flags
    is_deadline: Flags
    is_signed: Flags  # it is in a message or a letter, with an author
    is_key: Flags
    is_stated: Flags  # its date is in its own sentence
    is_firm: Flags
    is_denial: Flags

    @classmethod
    def of(cls, accounts: Sequence[Account]) -> Self:
        prose = Prose.of(accounts)
        statements = [each for account in accounts for each in account.statements]
        sizes = [len(account.statements) for account in accounts]
        documents = np.repeat(np.arange(len(accounts)), sizes)
        spans = ((*each.own_words, each.citation.start, each.citation.end) for each in statements)
        offsets = np.fromiter(chain.from_iterable(spans), np.int64).reshape(-1, 4)
        places = documents[:, None] << 32 | offsets
        first, end, *quoted = prose.places.searchsorted(places).T
        written = [each.written for each in statements]
        factualities = np.array([_FACTUALITIES[s.citation.factuality] for s in statements], np.int8)
        deadline.check()
        return cls(
            prose=prose,
            statements=np.fromiter(statements, object),
            documents=documents,
            words=_heads(prose, first.clip(max=len(prose.terms) - 1), end),
            quoted=np.stack(quoted, axis=1),
            chains=_chains(accounts),
            senses=_senses(statements),
            dates=_extents([each.citation.value for each in statements]),
            written=_extents(written),
            is_zoned=np.array(list(map(cache(is_zoned), written))),
            factualities=factualities,
            is_asserted=factualities == _FACTUALITIES["asserted"],
            is_planned=factualities == _FACTUALITIES["planned"],
            is_event=np.array([each.citation.event is not None for each in statements]),
            is_paper=np.array([each.kind == "document" for each in statements]),
            is_deadline=np.array([each.kind == "deadline" for each in statements]),
            is_signed=np.array([bool(each.citation.author) for each in statements]),
            is_key=np.array([each.is_key for each in statements]),
            is_stated=np.array([bool(date_words(each)) for each in statements]),
            is_firm=np.array([each.is_firm for each in statements]),
            is_denial=np.array([each.is_denial for each in statements]),
        )

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, rows: Ints | slice) -> Self:
        return replace(self, **{f.name: getattr(self, f.name)[rows] for f in fields(self)[1:]})

    @property
    def terms(self) -> Ints:
        return self.prose.terms[self.words]

    @property
    def hashes(self) -> Ints:
        """Of its own word: the same in every matter, as `terms` are not."""
        return self.prose.vocabulary[self.terms]

    @property
    def sentences(self) -> Ints:
        return self.prose.sentences[self.words]

    @property
    def voices(self) -> Ints:
        return self.prose.voices[self.words]


def _extents(values: Sequence[str | None]) -> Reals:
    numbers: dict[str | None, int] = {}
    rows = [numbers.setdefault(value, len(numbers)) for value in values]
    return np.array(list(map(extent_of, numbers)))[rows]


def _heads(prose: Prose, firsts: Ints, ends: Ints) -> Ints:
    """Of an event in several words: its first verb, or else its last full word."""
    owners, words = runs(firsts, ends.clip(firsts + 1, firsts + _LONGEST_EVENT))
    words = words.clip(max=len(prose.roles) - 1)
    roles, places = prose.roles[words], words - firsts[owners]
    merit = np.where(roles == Role.VERB, 2 * _LONGEST_EVENT - places, (roles > Role.TIME) * places)
    return np.asarray(words[ranks(owners, merit) == 0])


def _chains(accounts: Sequence[Account]) -> Ints:
    links: list[tuple[int, int]] = []
    first = 0
    for account in accounts:
        for index, each in enumerate(account.statements):
            if each.same_as is not None and 0 <= each.same_as < index:
                links.append((first + each.same_as, first + index))
        first += len(account.statements)
    return components(first, np.array(links, np.int64).reshape(-1, 2).T)


def _senses(statements: Sequence[Statement]) -> NDArray[np.int8]:
    """Those of another length are another model's, and count as missing."""
    sizes = Counter(len(each.sense) for each in statements if 0 < len(each.sense) <= _LONGEST_SENSE)
    size = max(sizes, key=lambda n: (sizes[n], n), default=1)
    blank = bytes(size)
    found = np.empty((len(statements), size), np.int8)
    for part in parts_of(len(found)):
        own = [each.sense if len(each.sense) == size else blank for each in statements[part]]
        found[part] = directions(np.frombuffer(b"".join(own), np.int8).reshape(-1, size))
    return found
