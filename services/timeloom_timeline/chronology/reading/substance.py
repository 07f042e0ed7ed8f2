"""Whether a passage says anything, or is only a label, a stamp or a citation."""

from timeloom_core.documents.segmenting.asides import disclaims
from timeloom_timeline.chronology.reading.asides import only_cites
from timeloom_timeline.chronology.reading.passages import Passage
from timeloom_timeline.chronology.reading.stated import Stated
from timeloom_timeline.drafting.draft import Draft

_RULE = "---"


class Substance:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._tokens = draft.tokens
        self._in_dates = {
            word
            for row in draft.timexes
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
        return has_matter and (not is_own_date or self.is_sentence(passage))

    def is_sentence(self, passage: Passage) -> bool:
        """Headings, captions and stamps have no stop, and hardly a word in lower case."""
        words, tags = self._tokens.words[slice(*passage)], self._tokens.tags[slice(*passage)]
        is_plain = any(
            word.islower() and tag[0] in "NVJ" for word, tag in zip(words, tags, strict=True)
        )
        return is_plain or (
            len(words) > 3 and words[-1] == "." and any(tag[0] == "V" for tag in tags)
        )

    def is_apparatus(self, passage: Passage) -> bool:
        """A sentence that only cites, as "See Roe v. Wade" does, a banner or a disclaimer."""
        start, end = self._tokens.starts[passage.first], self._tokens.ends[passage.end - 1]
        sentence = self._draft.text[start:end]
        return only_cites(sentence) or sentence.startswith(_RULE) or disclaims(sentence)
