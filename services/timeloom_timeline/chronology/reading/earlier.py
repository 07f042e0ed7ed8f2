"""What a document's passages have told so far, to know a repeat by."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import log1p

from timeloom_timeline.chronology.reading.passages import Passage
from timeloom_timeline.chronology.reading.proposals import Proposal
from timeloom_timeline.drafting.draft import Draft

_RECALLED = 8  # latest passages with one word, among which a repeat is looked for
_DAY = len("2024-03-13")


class Earlier:
    def __init__(self, draft: Draft) -> None:
        self._tokens = draft.tokens
        self._entries = {s.dated_by for s in draft.segments if s.kind == "entry"}
        self._in_full: set[str] = set()
        self._stated: Counter[str] = Counter()
        self._worth: dict[str, float] = defaultdict(float)  # of all that each day or year has had
        self._uses: dict[str, list[Passage]] = defaultdict(list)

    def add(self, together: Sequence[Proposal]) -> None:
        """The rows of one passage."""
        for row, _, date in together:
            self._worth[(row.value or "")[:_DAY]] += row.worth
            self._stated[row.label] += date is not None
            if date and date.is_in_full:
                self._in_full.add(row.label)
        for lemma in self._content(passage := together[0].passage):
            self._uses[lemma].append(passage)

    def cues(self, proposal: Proposal) -> dict[str, float]:
        row, passage, date = proposal
        content = self._content(passage)
        shared = Counter(other for lemma in content for other in self._uses[lemma][-_RECALLED:])
        own = date if date and date.timex.id not in self._entries else None
        return {
            "first in full": bool(own and own.is_in_full and row.label not in self._in_full),
            "first on calendar": bool(own and own.is_on_calendar and not self._stated[row.label]),
            "stated before": log1p(self._stated[row.label]) if date else 0,
            "worth before": log1p(self._worth[row.value[:_DAY]]) if row.value else 0,
            "mentioned before": bool(row.event and row.event.same_as),
            "said before": max(shared.values(), default=0) / (len(content) + 2),
        }

    def _content(self, passage: Passage) -> set[str]:
        tokens = self._tokens
        return {tokens.lemmas[word] for word in range(*passage) if tokens.tags[word][0] in "NVJ"}
