"""Statements that are one source: the same words, quoted, forwarded or filed again."""

import re
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from timeloom_core import deadline
from timeloom_timeline.chronology.merging.arrays import (
    Flags,
    components,
    mixed,
    neighbours,
    numbered,
    ranks,
)
from timeloom_timeline.chronology.merging.dates import gaps
from timeloom_timeline.chronology.merging.table import Table
from timeloom_timeline.events.spans import Ints

# A quoted header shows the time on its quoter's clock, and seldom names the zone.
_ZONES = 15 * 3600
_HALF_HOUR, _DRIFT = 1800, 180
_OPENING = 24  # words that tell one message from another
_DISTINCTIVE = 10  # words, of a sentence that nobody writes twice by chance
_LETTERS = re.compile(r"[^\W\d_]{2,}")
_NAME_PART = 4


def sources(table: Table) -> Ints:
    """A number for each statement, which its copies share."""
    openings = _openings(table)
    pairs = [_same_sentences(table, openings), *_same_papers(table, openings)]
    return components(len(table), np.hstack(pairs))


def originals(table: Table, sources: Ints) -> Ints:
    """For each source, the best dated of its copies."""
    order = np.lexsort((~table.is_key, np.isnan(table.dates[:, 0]), ~table.is_firm, sources))
    return np.sort(order[np.diff(sources[order], prepend=-1) != 0])


def _openings(table: Table) -> Ints:
    voices = table.prose.voices
    used, own = np.unique(table.voices, return_inverse=True)
    firsts, ends = voices.searchsorted(used), voices.searchsorted(used + 1)
    return table.prose.fingerprints(firsts, ends.clip(max=firsts + _OPENING))[own]


def _same_sentences(table: Table, openings: Ints) -> Ints:
    used, own = np.unique(table.sentences, return_inverse=True)
    firsts, ends = table.prose.edges(used)
    prints = table.prose.fingerprints(firsts, ends)[own]
    wordings = mixed(prints, table.words - firsts[own], table.is_event)
    # A message that says one thing twice may tell of two events: its nth is a copy of an nth.
    turns = _turns(mixed(wordings, table.voices))
    is_prose = ~table.is_paper & (table.hashes != 0)
    authors = _authors(table)

    def written_together(keys: Ints, rows: Flags) -> Ints:
        pairs = _in_order_of_writing(table, mixed(keys, turns), rows)
        pairs = pairs[:, gaps(*table.written[pairs]) <= _ZONES]
        return pairs[:, _may_be_one_author(authors, pairs)]

    quoted = written_together(mixed(wordings, openings), is_prose)
    quoted = quoted[:, ~(gaps(*table.dates[quoted]) >= 0) | _are_one_moment(table, quoted)]
    # With no time of writing to go by, or in a message that was cut, the dates must agree.
    days = mixed(*np.nan_to_num(table.dates[:, [0, 1, 4]]).astype(np.int64).T)
    is_long = (ends - firsts)[own] >= _DISTINCTIVE
    keys = mixed(wordings, days, np.where(is_long, 0, openings), turns)
    bare = _in_order_of_writing(table, keys, is_prose)
    is_anchored = table.is_stated[bare[0]] & is_long[bare[0]]
    bare = bare[:, is_anchored | ~(gaps(*table.written[bare]) > _ZONES)]
    return np.hstack([quoted, bare[:, _may_be_one_author(authors, bare)]])


def _same_papers(table: Table, openings: Ints) -> Iterator[Ints]:
    """A message is known by its first words or its subject, with its author and time."""
    authors = _authors(table)
    subjects = np.full(len(table), "", object)
    for row in np.flatnonzero(table.is_paper):
        subjects[row] = table.statements[row].citation.text.rpartition(": ")[2].casefold()
    # An empty message is followed by another's words.
    has_body = np.zeros(len(table), bool)
    for row in np.flatnonzero(table.is_paper[:-1]):
        has_body[row] = table.documents[row + 1] == table.documents[row] and not (
            table.is_paper[row + 1] and table.words[row + 1] == table.words[row]
        )
    has_body[-1] = True
    has_body &= table.hashes != 0
    minutes = (np.nan_to_num(table.written[:, 0]) % _HALF_HOUR // 60).astype(np.int64)
    for keys, rows, by_words in ((openings, has_body, True), (mixed(numbered(subjects), minutes), True, False)):
        pairs = _in_order_of_writing(table, keys, table.is_paper & rows)
        is_one = _are_one_moment(table, pairs, drift=_DRIFT if by_words else 0)
        if by_words:
            is_vague = np.diff(table.written[pairs][..., :2])[..., 0] > _HALF_HOUR
            is_one |= is_vague.any(axis=0) & (gaps(*table.written[pairs]) <= 0)
            is_one |= np.isnan(table.written[pairs, 0]).all(axis=0) & np.equal(*subjects[pairs])
        else:  # namesakes of one minute, with other words, are two messages
            is_one &= ~has_body[pairs].all(axis=0) | np.equal(*table.terms[pairs])
            is_one &= (authors[pairs] != "").all(axis=0)
        pairs = pairs[:, is_one]
        yield pairs[:, _may_be_one_author(authors, pairs)]


def _are_one_moment(table: Table, pairs: Ints, drift: int = _DRIFT) -> Flags:
    """Whether two times of writing differ by no more than a zone, and a clock's error."""
    written = table.written[pairs]
    is_exact = (written[..., 1] - written[..., 0] <= _HALF_HOUR).all(axis=0)
    apart = abs(written[0, :, 0] // 60 - written[1, :, 0] // 60) * 60
    return np.asarray(is_exact & (apart <= _ZONES) & ((apart + drift) % _HALF_HOUR <= 2 * drift))


def _in_order_of_writing(table: Table, keys: Ints, rows: Flags) -> Ints:
    order = np.flatnonzero(rows)
    order = order[table.written[order, 0].argsort(kind="stable")]
    return neighbours(keys[order], order, reach=2)


def _turns(keys: Ints) -> Ints:
    """How often each key has been seen before."""
    return ranks(keys, np.zeros(len(keys)))


def _authors(table: Table) -> np.ndarray:
    return np.array([each.citation.author or "" for each in table.statements], object)


def _may_be_one_author(authors: np.ndarray, pairs: Ints) -> Flags:
    deadline.check()
    return np.array(list(map(_are_alike, *authors[pairs])), bool)


@lru_cache(maxsize=4096)
def _are_alike(one: str, other: str) -> bool:
    """As "Doe, Ann" and "adoe@example.com" are, and "Ann Doe" and "Ann Roe" are not."""
    few, many = sorted(
        (_LETTERS.findall(name[:200].partition("@")[0].casefold()) for name in (one, other)),
        key=len,
    )
    if len(few) == 1:
        return any(part[:_NAME_PART] in few[0] or few[0] in part for part in many)
    starts = {part[:3] for part in many}
    return sum(part[:3] in starts for part in few) >= min(len(few), 2)
