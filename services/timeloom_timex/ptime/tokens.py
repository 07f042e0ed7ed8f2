"""Pre-processing: a text, or some regions of it, as a sequence of token types."""

from bisect import bisect_right
from dataclasses import dataclass, field

import regex

from timeloom_core import deadline
from timeloom_core.analysis.english import TAG_REACH, EnglishAnalyser
from timeloom_core.tokens import Analyser, Tokens
from timeloom_timex.ptime.index import Piece, RuleIndex, Typing
from timeloom_timex.ptime.text import PARAGRAPH_END, Text

# Token types are upper case. Any other token is its own one-word type, in lower case.
Pattern = tuple[str, ...]
# An offset, and the chunks that follow it.
Region = tuple[int, list[str]]
# The type between regions, paragraphs and table cells. No pattern holds it.
BREAK = ""

_NEIGHBOURS = rf"\S{{0,80}}(?:\s+\S{{1,80}}){{0,{TAG_REACH}}}"
_RIGHT_NEIGHBOURS = regex.compile(_NEIGHBOURS)
_LEFT_NEIGHBOURS = regex.compile(rf"(?r)(?:\S{{1,80}}\s+){{0,{TAG_REACH}}}\S{{0,80}}")


@dataclass(frozen=True, slots=True)
class Typed:
    """Typed tokens in text order, as parallel lists."""

    types: list[str] = field(default_factory=list)
    starts: list[int] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)


class Typer:
    """Splits, merges and types tokens. Only words whose type turns on a tag are analysed."""

    def __init__(self, rule_index: RuleIndex, analyser: Analyser) -> None:
        self.rule_index = rule_index
        self.analyser = analyser
        breaks = [rf"\s*{PARAGRAPH_END}", *rule_index.table.breaks]
        self._is_break = rule_index.table.compile("|".join(breaks)).match
        self._reads_lemmas = rule_index.table.read == "lemmas"
        # Other analysers look at whole sentences, and a lemma cannot be told from its spelling.
        self.works_on_regions = isinstance(analyser, EnglishAnalyser) and not self._reads_lemmas

    def type(self, text: Text, regions: list[Region] | None = None) -> Typed:
        words = self._words(text, [(0, text.chunks)] if regions is None else regions)
        analysis = None if self.works_on_regions else self.analyser.analyse(text.plain)
        if analysis is not None and self._reads_lemmas:
            words = self._lemmatised(words, analysis)
        typed, undecided = _read(text, words)
        if undecided:
            if analysis is None:
                spans = [(typed.starts[index], typed.ends[index]) for index in undecided]
                analysis = self.analyser.analyse(text.plain, _with_neighbours(text.plain, spans))
            _decide_by_tags(typed, undecided, analysis)
        return typed

    def _words(self, text: Text, regions: list[Region]) -> list[Piece]:
        words: list[Piece] = []
        split, is_break, lower = self.rule_index.words, self._is_break, text.lower
        for offset, chunks in regions:
            words.append((offset, offset, BREAK, ()))
            for chunk in chunks:
                if chunk:
                    gap = words[-1][1]
                    if lower[gap:offset] not in " " and is_break(lower, gap):
                        words.append((offset, offset, BREAK, ()))
                    for start, end, word, readings in split[chunk]:
                        words.append((offset + start, offset + end, word, readings))
                offset += len(chunk) + 1
        return words

    def _lemmatised(self, words: list[Piece], analysis: Tokens) -> list[Piece]:
        spans = zip(analysis.starts, analysis.ends, strict=True)
        lemmas = dict(zip(spans, analysis.lemmas, strict=True))
        return [
            (start, end, lemma, self.rule_index.readings(lemma))
            if word.isalpha() and (lemma := lemmas.get((start, end)))
            else (start, end, word, readings)
            for start, end, word, readings in words
        ]


def _read(text: Text, words: list[Piece]) -> tuple[Typed, dict[int, list[Typing]]]:
    """Give each token its first reading that holds, and list the earlier ones that need a tag."""
    typed = Typed()
    types, starts, ends = typed.types, typed.starts, typed.ends
    undecided: dict[int, list[Typing]] = {}
    plain, lower = text.plain, text.lower
    phrase_end, count = 0, len(words)
    for index, (start, end, type_, readings) in enumerate(words):
        if start < phrase_end:
            continue
        if not index % 4096:
            deadline.check()
        joins = False
        following = words[index + 1][2] if readings and index + 1 < count else None
        for reading in readings:
            stop = end
            if rest := reading.rest:
                if rest[0] != following:
                    continue
                others = words[index + 1 : index + 1 + len(rest)]
                if [word[2] for word in others] != rest:
                    continue
                stop = others[-1][1]
            if reading.joins and types[-1] not in reading.joins:
                continue
            if (holds := reading.holds) and not holds(plain, lower, start, stop):
                continue
            if reading.tags:
                undecided.setdefault(len(types), []).append(reading)
                continue
            type_, joins = reading.type or type_, bool(reading.joins)
            phrase_end = end = stop
            break
        if joins:
            undecided.pop(len(types), None)
            undecided.pop(len(types) - 1, None)
            types[-1], ends[-1] = type_, end
        else:
            types.append(type_)
            starts.append(start)
            ends.append(end)
    return typed, undecided


def _decide_by_tags(typed: Typed, undecided: dict[int, list[Typing]], analysis: Tokens) -> None:
    for index, readings in undecided.items():
        token = bisect_right(analysis.starts, typed.starts[index]) - 1
        for reading in readings:
            if reading.type and token >= 0 and analysis.tags[token].startswith(reading.tags):
                typed.types[index] = reading.type
                break


def _with_neighbours(text: str, spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Disjoint regions that hold each span and the words that its tag depends on."""
    regions: list[tuple[int, int]] = []
    for start, end in spans:
        left, right = _LEFT_NEIGHBOURS.match(text, 0, start), _RIGHT_NEIGHBOURS.match(text, end)
        assert left and right  # both can match nothing
        start = regions.pop()[0] if regions and left.start() <= regions[-1][1] else left.start()
        regions.append((start, right.end()))
    return regions
