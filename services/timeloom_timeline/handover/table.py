"""A chronology as people read it. Every file and the terminal show these lines and notices."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from timeloom_core import deadline
from timeloom_core.time.moments import Moment
from timeloom_core.wire.chronology import Change, Chronology, Citation, Fact
from timeloom_core.wording import counted
from timeloom_timeline.chronology.filters import in_words
from timeloom_timeline.exports.labels import DateLabel, date_label
from timeloom_timeline.exports.names import name_value

TITLE = "Chronology"

_CAVEATS = {"negated": "denied", "possible": "alleged or possible"}
_CHANGES: dict[Change, str] = {
    "date": "date set", "text": "reworded", "note": "note added", "tags": "tagged"
}  # fmt: skip


class Line(NamedTuple):
    number: int
    fact: Fact
    date: DateLabel

    @property
    def caveat(self) -> str | None:
        """What must be shown with a fact that its source does not tell as having happened."""
        if self.fact.kind == "deadline" and self.fact.factuality in ("asserted", "planned"):
            return None
        return _caveat(self.fact.factuality)

    @property
    def marks(self) -> list[str]:
        marks = (
            self.fact.kind == "deadline" and "deadline",
            self.caveat,
            bool(self.fact.conflicts) and "conflict",
            bool(self.fact.corrected) and "corrected",
        )
        return [mark for mark in marks if mark]

    @property
    def marked_text(self) -> str:
        return "".join(f"[{mark}] " for mark in self.marks) + self.fact.text

    @property
    def changes(self) -> str:
        return ", ".join(_CHANGES.get(change, change) for change in self.fact.corrected)

    @property
    def assumptions(self) -> list[str]:
        return self.fact.when.assumptions if self.fact.when else []

    @property
    def remarks(self) -> list[tuple[str, str]]:
        """All that a reader must know besides its words, each under a heading."""
        remarks = [
            *(("Conflict", conflict.detail) for conflict in self.fact.conflicts),
            ("Corrected", self.changes),
            ("Note", self.fact.note or ""),
            ("Tags", ", ".join(self.fact.tags)),
            ("Assumed", " ".join(self.assumptions)),
        ]
        return [(heading, words) for heading, words in remarks if words]

    @property
    def days(self) -> tuple[Moment | None, Moment | None]:
        """Moments of the first and last day that its date allows. None is an open end."""
        begin, end = self.date.begin, self.date.end
        return (
            None if begin is None else Moment.at(begin),
            None if end is None else Moment.at(end - 1),
        )

    @property
    def references(self) -> list[str]:
        return list(dict.fromkeys(map(self.reference, self.fact.citations)))

    @property
    def sentences(self) -> list[str]:
        """The whole line as prose, for formats that have no columns."""
        who = [("Who", ", ".join(self.fact.who))] if self.fact.who else []
        parts = [*who, *self.remarks, ("Source", "; ".join(self.references))]
        return [self.marked_text, *(f"{name}: {words.rstrip('.')}." for name, words in parts)]

    def reference(self, cited: Citation) -> str:
        """Where to look and, if that source says otherwise than the line may, what it says."""
        page = f", p. {cited.page}" if cited.page else ""
        is_disputed = self.fact.conflicts or "date" in self.fact.corrected
        differs = cited.factuality != self.fact.factuality
        about = (
            cited.author,
            f"gives {name_value(cited.value)}" if cited.value and is_disputed else None,
            _caveat(cited.factuality) if differs else None,
        )
        aside = "; ".join(filter(None, about))
        return cited.document + page + (f" ({aside})" if aside else "")


@dataclass(frozen=True)
class Table:
    chronology: Chronology
    texts: Mapping[str, str] = field(default_factory=dict)

    def __iter__(self) -> Iterator[Line]:
        for number, fact in enumerate(self.chronology.facts, 1):
            deadline.check()
            date = date_label(fact.when, [], None)
            yield Line(number, fact, date._replace(label=fact.label or date.label))

    @property
    def summary(self) -> str:
        facts, documents = self.chronology.facts, self.chronology.documents
        counts = {
            "with a conflict": sum(bool(fact.conflicts) for fact in facts),
            "corrected": sum(bool(fact.corrected) for fact in facts),
            "more hidden by a correction": len(self.chronology.hidden),
        }
        whole = f"{counted(len(facts), 'fact')} from {counted(len(documents), 'document')}"
        return ", ".join([whole, *(f"{n:,} {what}" for what, n in counts.items() if n)]) + "."

    @cached_property
    def filtering(self) -> str | None:
        terms = in_words(self.chronology.filters)
        return f"Filtered, so some facts may be left out: {terms}." if terms else None

    @cached_property
    def warnings(self) -> list[str]:
        own = (f"{d.id}: {warning}" for d in self.chronology.documents for warning in d.warnings)
        return [*self.chronology.warnings, *own]

    @property
    def notices(self) -> list[str]:
        """What tells that the table may not be the whole story."""
        filtering = [self.filtering] if self.filtering else []
        return filtering + [f"Warning: {warning}" for warning in self.warnings]


def _caveat(factuality: str) -> str | None:
    return None if factuality == "asserted" else _CAVEATS.get(factuality, factuality)
