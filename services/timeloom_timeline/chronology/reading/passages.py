"""The stretches of a text that a row may quote: its sentences, list items and table rows."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from timeloom_core import deadline
from timeloom_core.documents.readers.pdf.hyphens import Spelling
from timeloom_core.english.lists import word_set
from timeloom_core.english.sentences import MAX_TOKENS, may_end_sentence
from timeloom_timeline.drafting.draft import Draft
from timeloom_timeline.drafting.prose import prose
from timeloom_timeline.events.describe import UNFINISHED

# Characters past which a sentence is quoted by the clause.
LONGEST = 420
FINITE = ("VBD", "VBZ", "VBP", "MD")  # tags

_WRAPPED_AT = range(45, 100)  # characters, counting the word that did not fit
_BRACKET, _LONGEST_LINE = 10, 30  # words
_BULLETS = frozenset("-*•·>|#") | {"--"}
_ABBREVIATIONS = word_set("facts.citation.abbreviations")
_NOTE = re.compile(r"\d\d?")
_NOTE_MARK = re.compile(r"""[a-z]{4}\)?\.["”]?\d\d?(?=\s{1,3}[A-Z][a-z ])""")
_OPENERS = ("DT", "RB", "IN", "PRP")  # tags that no number counts
_COLUMNS = re.compile(r"\S *\t\s*\S|[^\s.:?!] {4,}\S")
# A comma with no space after it, as in a CSV file, and not that of "1,000".
_NEXT_CELL = re.compile(r'[,;](?![\s\'’”]|"(?!\w)|\d{3}\b|\Z)')
_FIELD = re.compile(r"\s*[A-Z][\w/ ]{0,24}:[ \t]+(?=\S)")
_BANNER = re.compile(r"(?<!-)-{5,}+[ ]?(?=[A-Z])")
_DISPATCH = re.compile(r"^[A-Z]{3}[\w .,'-]{0,40}\([A-Z][\w ]{1,20}\) ?[-–—]", re.MULTILINE)
_BROKEN_WORD = re.compile(r"\b([^\W\d_]{1,30})-[ \t\r]*+\n\s*+([^\W\d_]+)")
_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1b\x7f\xad\u200b\ufeff]")


class Passage(NamedTuple):
    """A range of words."""

    first: int
    end: int


class Passages:
    def __init__(self, draft: Draft) -> None:
        self._tokens = draft.tokens
        self._text = draft.text
        self._prose = prose(draft.text, draft.segments)
        self._dates = {
            int(draft.first_words[row]): draft.timexes[row].text
            for row in draft.dates.by_row
            if row
        }
        edges = {
            0,
            *self._sentences(),
            *self._hidden_starts(),
            *self._items(),
            *self._segment_edges(draft),
        }
        for row in draft.timexes:
            edges -= set(range(draft.first_words[row] + 1, draft.last_words[row] + 1))
        self._firsts = sorted(edges)

    def __iter__(self) -> Iterator[Passage]:
        return map(Passage._make, pairwise([*self._firsts, len(self._tokens)]))

    def at(self, word: int) -> Passage:
        index = bisect_right(self._firsts, word)
        end = self._firsts[index] if index < len(self._firsts) else len(self._tokens)
        return Passage(self._firsts[index - 1], end)

    def span(self, passage: Passage) -> tuple[int, int]:
        first, end = passage
        while first < end - 1 and self._tokens.words[first] in _BULLETS:
            first += 1
        # A footnote's number: "2 Thus, the court erred."
        words, tags = self._tokens.words[first : min(first + 2, end)], self._tokens.tags
        if words[1:] and _NOTE.fullmatch(words[0]) and words[1].istitle():
            first += tags[first + 1] in _OPENERS and first not in self._dates
        return self._tokens.starts[first], self._tokens.ends[end - 1]

    def quoted(self, start: int, end: int) -> str:
        """On one line, without mail's quotation marks or the margins of a page that it crosses."""
        words = self._prose[start:end]
        return tidied(_BROKEN_WORD.sub(self._mended, words)) or tidied(self._text[start:end])

    def _mended(self, halves: re.Match[str]) -> str:
        head, tail = halves.groups()
        return head + tail if self._spelling.is_one_word(head, tail) else f"{head}-{tail}"

    @cached_property
    def _spelling(self) -> Spelling:
        return Spelling([self._prose])

    def _sentences(self) -> Iterator[int]:
        first = 0
        for word in self._tokens.sentence_starts:
            if word - first >= MAX_TOKENS or (word and not self._runs_on(word)):
                first = word
                yield word

    def _hidden_starts(self) -> Iterator[int]:
        """After a footnote's mark, as in "law.2 Thus it erred", and at banners and datelines."""
        notes = (mark.end() for mark in _NOTE_MARK.finditer(self._prose))
        heads = (
            head.start() for each in (_BANNER, _DISPATCH) for head in each.finditer(self._prose)
        )
        for offset in (*notes, *heads):
            if (word := bisect_left(self._tokens.starts, offset)) < len(self._tokens):
                yield word

    def _runs_on(self, word: int) -> bool:
        """Whether what seemed to end a sentence was an abbreviation, or the end of a page."""
        words, starts = self._tokens.words, self._tokens.starts
        if not may_end_sentence(words[word - 1]):
            return words[word].islower() and self._tokens.tags[word - 1] in UNFINISHED - {","}
        if word < 2 or words[word - 1] != "." or starts[word] - starts[word - 1] > len(".\r\n"):
            return False
        if words[word] == "." or (words[word - 2] == "." and words[word].islower()):  # ". . ."
            return True
        before = [w for w in words[max(word - _BRACKET, 0) : word] if w in ("(", ")")]
        in_brackets = before[-1:] == ["("] and ")" in words[word : word + _BRACKET]
        return in_brackets or words[word - 2].lower() in _ABBREVIATIONS or words[word] in ",;"

    def _items(self) -> Iterator[int]:
        """The words that open a line of their own accord, and not because the last was full."""
        starts, offset = self._tokens.starts, 0
        for line, following in pairwise(self._prose.split("\n")):
            deadline.check()
            offset += len(line) + 1
            if line.strip() and following.strip():
                word = bisect_left(starts, offset)
                if 0 < word < len(starts) and self._opens_item(word, line.rstrip(), following):
                    yield word

    def _opens_item(self, word: int, line: str, following: str) -> bool:
        words, tags = self._tokens.words, self._tokens.tags
        if words[word] in _BULLETS:
            return tags[word] != "HYPH" or following.split()[0] == words[word]
        cells = [len(_NEXT_CELL.findall(each)) for each in (line, following)]
        if min(cells) > 1 or cells == [1, 1]:
            return True
        if self._are_fields(word, line, following):
            return True
        if tags[word - 1] in UNFINISHED or words[word][0].islower() or line.endswith("-"):
            return False
        if line.count("(") > line.count(")") and following.count(")") > following.count("("):
            return False
        is_headline = line.isupper() and not line.endswith(".") and following.split()[0].istitle()
        if is_headline or self._dates.get(word) == following.strip():
            return True
        if _COLUMNS.search(line) and (word in self._dates or _COLUMNS.search(following)):
            return True
        if word in self._dates and line.lstrip()[0].isdigit() and words[word][0].isdigit():
            return True
        # Mail that was wrapped twice has a word or two left over on every other line.
        is_left_over = line.lstrip()[0].islower() and len(line) < _WRAPPED_AT.start
        # An aside, such as a dateline, may have filled the start of the line.
        end = self._tokens.ends[word - 1]
        written = self._text[max(end - _WRAPPED_AT.stop, 0) : end].rpartition("\n")[2]
        width = max(len(line), len(written))
        is_full = width + len(following.split()[0]) in _WRAPPED_AT and not line.endswith(":")
        return words[word][0].isalnum() and not (is_full or is_left_over)

    def _are_fields(self, word: int, line: str, following: str) -> bool:
        """As "Meds: ..." and "Allergies: ..." are. One that is only a date needs the others."""
        upper, lower = _FIELD.match(line), _FIELD.match(following)
        if not (upper and lower):
            return False
        values = line[upper.end() :], following[lower.end() :]
        near = range(max(word - _LONGEST_LINE, 0), word + _LONGEST_LINE)
        dates = tuple(self._dates[each] for each in near if each in self._dates)
        return not any(value.startswith(dates) for value in values)

    def _segment_edges(self, draft: Draft) -> Iterator[int]:
        for segment in draft.segments:
            if segment.kind in ("heading", "row", "entry", "message", "letter"):
                for edge in (segment.start, segment.end):
                    if (word := bisect_left(self._tokens.starts, edge)) < len(self._tokens):
                        yield word


def tidied(words: str) -> str:
    return " ".join(_INVISIBLE.sub("", words).split())
