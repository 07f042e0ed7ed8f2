"""Asking a chronology for some of its facts."""

import re
import unicodedata
from math import isfinite

from timeloom_core.time.stretches import Stretch
from timeloom_core.time.values import stretch_of
from timeloom_core.wire.chronology import Chronology, Fact, Filters
from timeloom_core.wire.timeline import When

_NAMES = {"document": "citing", "min_confidence": "confidence at least"}


def filtered(chronology: Chronology, filters: Filters | None) -> Chronology:
    if filters is None or filters == Filters():
        return chronology
    kept = {
        name: [fact for fact in getattr(chronology, name) if _meets(fact, filters)]
        for name in ("facts", "hidden")
    }
    warnings = list(chronology.warnings)
    if chronology.filters not in (None, filters):  # what those left out is still missing
        warnings.append(f"It had already been filtered: {in_words(chronology.filters)}.")
    return chronology.model_copy(update=kept | {"filters": filters, "warnings": warnings})


def in_words(filters: Filters | None) -> str:
    asked = filters.model_dump(exclude_none=True) if filters else {}
    return "; ".join(f"{_NAMES.get(name, name)} {value}" for name, value in asked.items())


def _meets(fact: Fact, filters: Filters) -> bool:
    since, until = stretch_of(filters.since), stretch_of(filters.until)
    confidence = (fact.when and fact.when.confidence) or 0
    texts = (fact.label, fact.text, fact.note or "", *(cited.text for cited in fact.citations))
    return (
        (not (since or until) or _falls_in(fact.when, since or Stretch(), until or Stretch()))
        and (not filters.person or any(_names(name, filters.person) for name in fact.who))
        and (not filters.tag or _folded(filters.tag) in map(_folded, fact.tags))
        and (not filters.document or any(c.document == filters.document for c in fact.citations))
        and (not filters.words or _says(" ".join(texts), filters.words))
        and confidence >= (filters.min_confidence or 0)
    )


def _falls_in(when: When | None, since: Stretch, until: Stretch) -> bool:
    """Whether the dates that its label names meet the period, each on its own clock."""
    if when is None:
        return False
    bounds = (when.begin.stretch(), when.end.stretch())
    # A stretch does not hold its end, so it is the second before that counts.
    edges = [edge for b in bounds for edge in (b.low.local, b.high.local - 1) if isfinite(edge)]
    return bool(edges) and since.low.local <= max(edges) and min(edges) < until.high.local


def _names(name: str, asked: str) -> bool:
    return set(_words(asked)) <= set(_words(name))


def _says(text: str, asked: str) -> bool:
    folded = _folded(text)
    return all(word in folded for word in _folded(asked).split())


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", _folded(text))


def _folded(text: str) -> str:
    """Without case or accents."""
    parts = unicodedata.normalize("NFKD", text.casefold())
    return parts if parts.isascii() else "".join(c for c in parts if not unicodedata.combining(c))
