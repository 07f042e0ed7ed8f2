"""Whether a passage says anything, or is only a label, a stamp or a citation."""

import re
from collections.abc import Iterable, Iterator

from timeloom_core.documents.segmenting.asides import disclaims
from timeloom_core.documents.segmenting.words import any_of
from timeloom_core.wire.recognize import RecognizedTimex
from timeloom_timeline.chronology.reading.asides import cites_a_case, only_cites
from timeloom_timeline.chronology.reading.passages import FINITE, Passage
from timeloom_timeline.chronology.reading.stated import Stated
from timeloom_timeline.drafting.draft import Draft

_DEPTHS = {"(": 1, ")": -1}
_HEADING = 12  # words
_TIMETABLE = 30  # times
_RULE = "---"
_STAMP = re.compile(rf"\W{{0,3}}{any_of('boilerplate.stamps', file='facts')}(?:\(c\)|\W){{0,8}}")
_FILE_NAME = re.compile(rf"[^:]{{1,80}}\w\.{any_of('boilerplate.files', file='facts')}")
_ATTACHED = re.compile(rf"\({any_of('boilerplate.attached', file='facts')}:")
# What follows a dateline's date: " (Reuters) - ", " /Newswire/ -- ".
_AGENCY = re.compile(r"\s{1,3}[(/][A-Z][\w .-]{1,40}[)/]\s{0,3}[-–—]")
_SECONDS = re.compile(r":\d\d:(?!00)\d\d")
_IN_FIGURES = re.compile(r"\d\d?/\d\d?/\d+\s+\d\d?:")
_CLOCK = re.compile(r"[\d:.\s]+(?i:[ap]\.?m\.?)?")


class Substance:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._tokens = draft.tokens
        self._in_dates = {
            word
            for row, timex in draft.timexes.items()
            if not draft.outline.aside(timex.start)  # a header's date has no words here
            for word in range(draft.first_words[row], draft.last_words[row] + 1)
        }

    def ties(self, passage: Passage, date: Stated) -> bool:
        """Whether it ties the date to something. A paper's own date on a stamp has its row."""
        words, tags = self._tokens.words, self._tokens.tags
        has_matter = any(
            word not in self._in_dates and words[word][0].isalpha() and tags[word][0] in "NVJ"
            for word in range(*passage)
        )
        voice = self._draft.outline.voice(date.timex.start)
        is_own_date = (
            date.is_a_day
            and voice is not None
            and (voice.date or "").startswith(date.timex.value or " ")
        )
        is_field = tags[date.first - 1] == ":" and not self._tells(range(*passage))
        return has_matter and (not is_own_date or (self.is_sentence(passage) and not is_field))

    def outside_titles(self, passage: Passage, dates: list[Stated]) -> list[Stated]:
        """Only the imprint dates "Poems 1950-1970 (1972)" and "(1972) Art of the 1950s"."""
        words, (first, end) = self._tokens.words, passage
        own = [d for d in dates if words[d.first - 1] == "(" and not d.timex.range]
        has_imprint = any(d.first == first + 1 or d.last + 2 == end for d in own)
        return own if has_imprint and not self._tells(range(first, end)) else dates

    def is_sentence(self, passage: Passage) -> bool:
        """Headings, captions and stamps have no stop, and hardly a word in lower case."""
        words, tags = self._tokens.words[slice(*passage)], self._tokens.tags[slice(*passage)]
        is_plain = any(
            word.islower() and tag[0] in "NVJ" for word, tag in zip(words, tags, strict=True)
        )
        return is_plain or (
            len(words) > 3 and words[-1] == "." and any(tag[0] == "V" for tag in tags)
        )

    def is_heading(self, passage: Passage, following: Passage) -> bool:
        """In plain text: a few words and no verb, alone above a paragraph."""
        tokens, (first, end) = self._tokens, passage
        if end - first > _HEADING or following.end - following.first <= _HEADING:
            return False
        gaps = (self._draft.text[tokens.ends[w - 1] : tokens.starts[w]] for w in (first, end))
        is_alone = all("\n" in gap for gap in gaps)
        is_above_prose = tokens.words[following.end - 1] == "." and self._tells(range(*following))
        return is_alone and is_above_prose and not self._tells(range(first, end))

    def is_apparatus(self, passage: Passage) -> bool:
        """A sentence that only cites, as "See Roe v. Wade" does, a banner or a disclaimer."""
        start, end = self._tokens.starts[passage.first], self._tokens.ends[passage.end - 1]
        sentence = self._draft.text[start:end]
        if only_cites(sentence) or disclaims(sentence):
            return True
        if sentence.startswith(_RULE) or _ATTACHED.match(sentence):
            return True
        if cites_a_case(sentence) and not self._tells(self._unbracketed(passage)):
            return True
        return self._is_stamp(passage, sentence) or self._is_file_name(passage, sentence)

    def is_torn(self, passage: Passage) -> bool:
        """The rest of a sentence that a page's footnotes broke in on."""
        is_paged = self._draft.outline.page(self._tokens.starts[passage.first]) is not None
        return is_paged and self._tokens.words[passage.first].islower()

    def is_clocked(self, passage: Passage, date: Stated) -> bool:
        """A machine's stamp in a message, or a bare time of day, and no words that tell of it."""
        voice, timex = self._draft.outline.voice(date.timex.start), date.timex
        if voice is None or voice.kind != "message" or timex.type != "TIME":
            return False
        if _SECONDS.search(timex.text):
            return not self.is_sentence(passage)
        is_stamp = _IN_FIGURES.match(timex.text) and not date.is_ahead
        is_dayless = _CLOCK.fullmatch(timex.text) and self._day_of(timex) in (voice.dated_by, None)
        return bool(is_stamp or is_dayless) and not self._tells(range(*passage))

    def is_dateline(self, date: Stated) -> bool:
        return date.is_a_day and _AGENCY.match(self._draft.text, date.timex.end) is not None

    def _day_of(self, timex: RecognizedTimex) -> str | None:
        """The id of what gives a time its day. In a timetable, each has it from the last."""
        draft, name = self._draft, timex.anchor
        for _ in range(_TIMETABLE):
            anchor = draft.timexes.get(draft.rows.get(name or "", 0))
            if anchor is None or not _CLOCK.fullmatch(anchor.text):
                break
            name = anchor.anchor
        return name

    def _is_stamp(self, passage: Passage, sentence: str) -> bool:
        """As "Retrieved 3 May 2021" is, and a sentence that goes on to tell something is not."""
        if (stamp := _STAMP.match(sentence)) is None:
            return False
        end = self._tokens.starts[passage.first] + stamp.end()
        rest = [word for word in range(*passage) if self._tokens.starts[word] >= end]
        return not self._in_dates.isdisjoint(rest[:2]) and not self._tells(rest)

    def _is_file_name(self, passage: Passage, sentence: str) -> bool:
        is_name = _FILE_NAME.fullmatch(sentence) is not None
        opens_with_date = passage.first in self._in_dates  # as a line of a log does
        # The tagger may take a capitalised word of a name, or its ending, for a verb.
        words = self._tokens.words
        plain = (word for word in range(passage.first, passage.end - 1) if words[word].islower())
        return is_name and not opens_with_date and not self._tells(plain)

    def _unbracketed(self, passage: Passage) -> Iterator[int]:
        depth = 0
        for word in range(*passage):
            depth += _DEPTHS.get(self._tokens.words[word], 0)
            if depth <= 0:
                yield word

    def _tells(self, words: Iterable[int]) -> bool:
        return any(self._tokens.tags[word] in FINITE for word in words)
