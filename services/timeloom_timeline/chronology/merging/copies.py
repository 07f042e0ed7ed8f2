"""Statements that are one source: the same words, quoted, forwarded or filed again."""

import re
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
from timeloom_timeline.chronology.merging.dates import gaps, lengths
from timeloom_timeline.chronology.merging.table import Table
from timeloom_timeline.events.spans import Ints

# A quoted header shows the time on its quoter's clock, and seldom names the zone.
_ZONES = 15 * 3600
_HALF_HOUR, _DRIFT = 1800, 180
_OPENING = 24  # words that tell one message from another
_DISTINCTIVE = 10  # words, of a sentence that nobody writes twice by chance
_TELLING, _NOTICE = 6, 25  # words, of one that is no mere formula: in a document, and in a matter
_LETTERS = re.compile(r"[^\W\d_]{2,}")
_NAME_PART = 4


def sources(table: Table) -> Ints:
    """A number for each statement, which its copies share."""
    openings = _openings(table)
    authors = np.array([each.citation.author or "" for each in table.statements], object)
    pairs = np.hstack([_same_sentences(table, openings), _same_papers(table, openings, authors)])
    deadline.check()
    is_one_author = np.array(list(map(_are_alike, *authors[pairs])), bool)
    return components(len(table), pairs[:, is_one_author])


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
    turns = ranks(mixed(wordings, table.voices), np.zeros(len(table)))
    is_prose = ~table.is_paper & (table.hashes != 0)

    quoted = _in_order_of_writing(table, mixed(wordings, openings, turns), is_prose)
    quoted = quoted[:, ~np.isnan(gaps(*table.written[quoted])) & ~_are_written_apart(table, quoted)]
    quoted = quoted[:, ~(gaps(*table.dates[quoted]) >= 0) | _are_one_moment(table, quoted)]
    # With no time of writing to go by, or in a message that was cut, the dates must agree.
    days = mixed(*np.nan_to_num(table.dates[:, [0, 1, 4]]).astype(np.int64).T)
    sizes = (ends - firsts)[own]
    is_long = sizes >= _DISTINCTIVE
    keys = mixed(wordings, days, np.where(is_long, 0, openings), turns)
    bare = _in_order_of_writing(table, keys, is_prose)
    is_anchored = table.is_stated[bare[0]] & is_long[bare[0]]
    bare = bare[:, is_anchored | ~_are_written_apart(table, bare)]
    return np.hstack([quoted, bare, _said_again(table, wordings, days, sizes * is_prose)])


def _said_again(table: Table, wordings: Ints, days: Ints, sizes: Ints) -> Ints:
    """One document's sentence twice, or a long one anywhere, unless it has another date there."""
    rows = np.flatnonzero(sizes >= _TELLING)
    keys = mixed(wordings, np.where(sizes >= _NOTICE, -1, table.documents))[rows]
    is_dated = ~np.isnan(table.dates[rows]).all(axis=1)
    order = np.lexsort((~is_dated, keys))
    firsts = rows[order[keys[order].searchsorted(keys)]]
    return neighbours(mixed(keys, np.where(is_dated, days[rows], days[firsts])), rows, reach=1)


def _same_papers(table: Table, openings: Ints, authors: np.ndarray) -> Ints:
    """A message is known by its author and its time, with its first words or else its subject."""
    subjects = np.full(len(table), "", object)
    for row in np.flatnonzero(table.is_paper):
        subjects[row] = table.statements[row].citation.text.rpartition(": ")[2].casefold()
    # The first word after an empty message's header is the next message's.
    is_followed = np.append(table.is_paper[1:] & (np.diff(table.words) == 0), False)
    has_body = ~is_followed & (table.hashes != 0)

    by_words = _in_order_of_writing(table, openings, table.is_paper & has_body)
    written = table.written[by_words]
    is_one = _are_one_moment(table, by_words)
    is_one |= (lengths(written) > _HALF_HOUR).any(axis=0) & (gaps(*written) < 0)
    is_one |= np.isnan(written).all(axis=(0, 2)) & np.equal(*subjects[by_words])

    minutes = (np.nan_to_num(table.written[:, 0]) % _HALF_HOUR // 60).astype(np.int64)
    keys = mixed(numbered(subjects), minutes)
    by_subject = _in_order_of_writing(table, keys, table.is_paper & (authors != ""))
    begin_alike = ~has_body[by_subject].all(axis=0) | np.equal(*table.terms[by_subject])
    by_subject = by_subject[:, begin_alike & _are_one_moment(table, by_subject)]
    return np.hstack([by_words[:, is_one], by_subject])


def _are_one_moment(table: Table, pairs: Ints) -> Flags:
    """Whether two times of writing differ by no more than an unnamed zone, and a clock's error."""
    written = table.written[pairs]
    local, universal = (abs(np.subtract(*written[..., n] // 60)) * 60 for n in (0, 2))
    is_shifted = (local <= _ZONES) & ((local + _DRIFT) % _HALF_HOUR <= 2 * _DRIFT)
    is_one = np.where(table.is_zoned[pairs].all(axis=0), universal <= _DRIFT, is_shifted)
    return np.asarray(is_one & (lengths(written) <= _HALF_HOUR).all(axis=0))


def _are_written_apart(table: Table, pairs: Ints) -> Flags:
    written = table.written[pairs]
    slack = np.where((lengths(written) < _ZONES).any(axis=0), _ZONES, 0)
    return np.asarray(gaps(*written) >= slack)


def _in_order_of_writing(table: Table, keys: Ints, rows: Flags) -> Ints:
    order = np.flatnonzero(rows)
    order = order[table.written[order, 0].argsort(kind="stable")]
    return neighbours(keys[order], order, reach=2)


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
