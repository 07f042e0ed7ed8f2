"""Pre-processing: a text, or some regions of it, as a sequence of token types."""

from bisect import bisect_right
from typing import NamedTuple

import regex

from timeloom_core import deadline
from timeloom_core.analysis.english import TAG_REACH, EnglishAnalyser
from timeloom_core.tokens import Analyser, Tokens
from timeloom_timex.ptime.cues import GLANCE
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


class Typed(NamedTuple):
    """Typed tokens in text order, as parallel lists."""

    types: list[str]
    starts: list[int]
    ends: list[int]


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
        typed, undecided = _read(text, words, self.rule_index)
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
            words.append((offset, offset, BREAK, 0))
            gap = offset
            for chunk in chunks:
                if chunk:
                    if lower[gap:offset] not in " " and is_break(lower, gap):
                        words.append((offset, offset, BREAK, 0))
                    for start, end, word, rules in split[chunk]:
                        words.append((offset + start, gap := offset + end, word, rules))
                offset += len(chunk) + 1
        return words

    def _lemmatised(self, words: list[Piece], analysis: Tokens) -> list[Piece]:
        spans = zip(analysis.starts, analysis.ends, strict=True)
        lemmas = dict(zip(spans, analysis.lemmas, strict=True))
        return [
            (start, end, lemma, self.rule_index.rules_for(lemma))
            if word.isalpha() and (lemma := lemmas.get((start, end)))
            else (start, end, word, rules)
            for start, end, word, rules in words
        ]


def _read(
    text: Text, words: list[Piece], index: RuleIndex
) -> tuple[Typed, dict[int, list[Typing]]]:
    """Type each token by its first rule that holds, and list the earlier ones that need a tag."""
    typed = Typed([], [], [])
    types, starts, ends = typed
    undecided: dict[int, list[Typing]] = {}
    lower = text.lower
    left, right, by_opening = index.left.allows, index.right.allows, index.by_opening
    phrase_end, last = 0, len(words) - 1
    for at, (start, end, type_, alone) in enumerate(words):
        if start < phrase_end:
            continue
        if not at % 4096:
            deadline.check()
        phrased = (
            by_opening[type_].get(words[at + 1][2], 0) if type_ in by_opening and at < last else 0
        )
        if untried := alone or phrased:
            possible = index.following.get(types[-1], index.standalone)
            alone &= possible
            if alone & index.cued:
                alone &= left[lower[start - GLANCE : start]] & right[lower[end : end + GLANCE]]
            untried = alone | phrased & possible
        while untried:
            typing = index.typings[untried.bit_length() - 1]
            untried ^= typing.bit
            stop = _phrase_end(text, words, at, typing) if phrased & typing.bit else None
            if stop is None:
                holds = typing.holds
                if not alone & typing.bit or (holds and not holds(text, start, end)):
                    continue
            if typing.tags:
                undecided.setdefault(len(types), []).append(typing)
                continue
            type_ = typing.type or type_
            phrase_end = end = stop or end
            if typing.joins:
                undecided.pop(len(types), None)
                undecided.pop(len(types) - 1, None)
                del types[-1], ends[-1]
                start = starts.pop()
            break
        types.append(type_)
        starts.append(start)
        ends.append(end)
    return typed, undecided


def _phrase_end(text: Text, words: list[Piece], at: int, typing: Typing) -> int | None:
    """The end of the rule's longest phrase that starts at a word, and for which the rule holds."""
    start, _, first, _ = words[at]
    for phrase in typing.phrases[first]:
        spanned = words[at : at + len(phrase)]
        if spanned[-1][2] == phrase[-1] and [word[2] for word in spanned] == phrase:
            end = spanned[-1][1]
            if not typing.holds or typing.holds(text, start, end):
                return end
    return None


def _decide_by_tags(typed: Typed, undecided: dict[int, list[Typing]], analysis: Tokens) -> None:
    for index, typings in undecided.items():
        token = bisect_right(analysis.starts, typed.starts[index]) - 1
        for typing in typings:
            if typing.type and token >= 0 and analysis.tags[token].startswith(typing.tags):
                typed.types[index] = typing.type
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
