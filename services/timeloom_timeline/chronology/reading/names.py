"""The people and organisations that a document names, each under its fullest name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from timeloom_core.english.lists import word_set
from timeloom_timeline.chronology.reading.passages import Passages
from timeloom_timeline.drafting.draft import Draft
from timeloom_timeline.hybrid.labels import Name

_TITLES = word_set("facts.title")
_SUFFIXES = word_set("facts.name.suffixes")
_PARTICLES = word_set("facts.name.particles")
_COMPANIES = word_set("facts.name.companies")
_LEGAL_FORMS = word_set("facts.name.legal_forms")
_PREFIXES = word_set("facts.name.prefixes")
_PLACES = word_set("facts.name.places")
_SLIGHT = _TITLES | _SUFFIXES | _PREFIXES  # these do not tell names apart
_JOINING = ("DT", "IN", "CC", "TO")
_LONGEST = 10  # words
_LEAST = 0.5
_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")

_DEFINED = re.compile(r"""\.?\s\((?:the\s)?["“]?(?:the\s)?([A-Z][\w&]{1,20})["”]?\)""")

_Parts = tuple[str, ...]


class Naming(NamedTuple):
    first: int  # its word
    name: str
    is_person: bool
    short: str | None = None  # that a bracket after it defines


def namings(draft: Draft, passages: Passages, chances: NDArray[np.float32] | None) -> list[Naming]:
    """In text order. `chances` are the name head's, if the model has one."""
    tokens = draft.tokens
    in_dates = np.zeros(len(tokens), bool)
    for row in draft.timexes:
        in_dates[draft.first_words[row] : draft.last_words[row] + 1] = True

    def is_edge(word: int) -> bool:
        return tokens.words[word][0].isupper() and tokens.tags[word] not in _JOINING

    found = []
    spans = _proper_nouns(draft, in_dates) if chances is None else _tagged(chances, in_dates)
    for first, end, is_person in _mended(draft, spans):
        for passage in dict.fromkeys(map(passages.at, range(first, end))):
            words = list(filter(is_edge, range(max(first, passage.first), min(end, passage.end))))
            if words and words[-1] - words[0] < _LONGEST:
                name = passages.quoted(tokens.starts[words[0]], tokens.ends[words[-1]])
                if len("".join(_parts(name))) > 1:
                    short = _DEFINED.match(draft.text, tokens.ends[words[-1]])
                    found.append(Naming(words[0], name, is_person, short[1] if short else None))
    return found


def _mended(
    draft: Draft, spans: Iterable[tuple[int, int, bool]]
) -> Iterator[tuple[int, int, bool]]:
    """The halves of "Cal-ISO" and "St. Pierre" are one name, and "Tax" in "Tax Code" is none."""
    tokens = draft.tokens
    whole: list[tuple[int, int, bool]] = []
    for first, end, is_person in spans:
        start, last = whole[-1][:2] if whole else (0, 0)
        gap = draft.text[tokens.ends[last - 1] : tokens.starts[first]] if whole else None
        if gap == "-" or (gap in (" ", ". ") and tokens.lemmas[last - 1].rstrip(".") in _PREFIXES):
            whole[-1] = start, end, is_person or whole[-1][2]
        else:
            whole.append((first, end, is_person))
    firsts = {first for first, _, _ in whole}
    for first, end, is_person in whole:
        goes_on = (
            end < len(tokens)
            and end not in firsts
            and tokens.tags[end].startswith("NNP")
            and tokens.words[end].istitle()
            and tokens.starts[end] - tokens.ends[end - 1] == 1
        )
        if is_person or tokens.words[end - 1].isupper() or not goes_on:
            yield first, end, is_person


def _tagged(
    chances: NDArray[np.float32], barred: NDArray[np.bool_]
) -> Iterator[tuple[int, int, bool]]:
    opens = chances[:, [Name.PERSON, Name.ORGANISATION]].sum(axis=1)
    continues = chances[:, [Name.IN_PERSON, Name.IN_ORGANISATION]].sum(axis=1)
    person = chances[:, [Name.PERSON, Name.IN_PERSON]].sum(axis=1)
    is_name = (opens + continues >= _LEAST) & ~barred
    is_first = is_name & ((opens > continues) | ~np.append(False, is_name[:-1]))
    numbers = is_first.cumsum()
    for _, run in groupby(np.flatnonzero(is_name).tolist(), numbers.__getitem__):
        words = list(run)
        yield (
            words[0],
            words[-1] + 1,
            bool(2 * person[words].sum() > (opens + continues)[words].sum()),
        )


def _proper_nouns(draft: Draft, barred: NDArray[np.bool_]) -> Iterator[tuple[int, int, bool]]:
    """Without a name head: runs of proper nouns that have a title, a firm's ending, or a verb."""
    tags, lemmas = draft.tokens.tags, draft.tokens.lemmas

    def is_proper(word: int) -> bool:
        joins = lemmas[word] in _PARTICLES and tags[max(word - 1, 0) : word + 2 : 2] == ["NNP"] * 2
        return (joins or tags[word].startswith("NNP")) and not barred[word]

    for is_name, run in groupby(range(len(tags)), is_proper):
        words = list(run)
        first, end = words[0], words[-1] + 1
        if not is_name or (first and lemmas[first - 1] in _PLACES):
            continue
        bare = [lemmas[word].rstrip(".") for word in words]
        is_firm = len(words) > 1 and not _COMPANIES.isdisjoint(bare)
        has_article = first > 0 and tags[first - 1] in ("DT", "POS", "PRP$")
        acts = "".join(tags[end : end + 1]).startswith(("VB", "MD"))
        is_person = not (is_firm or has_article) and (bare[0] in _TITLES or len(words) == 2 or acts)
        if is_firm or is_person:
            yield first + (bare[0] in _TITLES and len(words) > 1), end, is_person


class FullNames:
    """A short name stands for a full one only if just one in the document fits it."""

    def __init__(self, found: Iterable[Naming], correspondents: Iterable[str]) -> None:
        self._full: dict[_Parts, dict[_Parts, str]] = defaultdict(dict)
        people = [Naming(0, _turned(n), is_person=True) for n in correspondents if "@" not in n]
        # A heading's capitals are the last choice of spelling.
        for _, name, is_person, defined in sorted(
            [*people, *found], key=lambda n: n.name.isupper()
        ):
            if len(parts := _parts(name)) < 2:
                continue
            if is_person:
                identity: _Parts = (parts[0], parts[-1])
                # Only those who write to each other are on first-name terms.
                shorts = [identity, parts[-1:], *([parts[:1]] if people else [])]
            else:
                identity = parts
                bare = parts[:-1] if parts[-1] in _LEGAL_FORMS else parts
                initials = "".join(word[0] for word in name.split() if word[0].isupper()).lower()
                shorts = [parts, bare, *([(initials,)] if len(initials) > 2 else [])]
                if defined and _shortens(defined, name):
                    shorts.append(_parts(defined))
            for short in shorts:
                self._full[short].setdefault(identity, name)

    def of(self, name: str) -> str:
        parts = _parts(name)
        return self._only(parts) or (parts[2:] and self._only((parts[0], parts[-1]))) or name

    def of_header(self, name: str) -> str:
        """An address stays, unless it spells the name of someone whom the document names."""
        mailbox, at, _ = name.partition("@")
        if not at:
            return self.of(_turned(name))
        parts = _parts(mailbox)
        ends = (parts[0], parts[-1]) if parts[1:] else ()
        return self._only(ends) or self._only(ends[::-1]) or name

    def _only(self, short: _Parts) -> str | None:
        fits = self._full.get(short, {})
        return next(iter(fits.values())) if len(fits) == 1 else None


def surname(name: str) -> str:
    return name.rpartition(" ")[2]


def _shortens(short: str, name: str) -> bool:
    """As "GAO" and "CalPX" do their names: its letters stand there in the same order."""
    letters = iter(name.lower())
    return all(letter in letters for letter in short.lower())


def _turned(name: str) -> str:
    """A header's "Doe, Ann" as "Ann Doe"."""
    family, comma, given = name.partition(", ")
    is_turned = comma and "," not in given and len(family.split()) <= 2 and len(given.split()) <= 2
    is_ending = given.lower().replace(".", "") in _COMPANIES | _SUFFIXES
    return f"{given} {family}" if is_turned and not is_ending else name


def _parts(name: str) -> _Parts:
    words = _WORD.findall(name.lower())
    return tuple(word for word in words if word not in _SLIGHT)
