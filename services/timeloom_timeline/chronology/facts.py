"""One fact from the statements that tell of it, and the corrections that mark them."""

import hashlib
from collections.abc import Sequence
from typing import Any, get_args

from timeloom_core.time.values import stretch_of
from timeloom_core.wire.chronology import Change, Correction, Fact
from timeloom_core.wire.recognize import Bounds
from timeloom_core.wire.timeline import When
from timeloom_timeline.chronology.accounts import Statement
from timeloom_timeline.chronology.merging import settle
from timeloom_timeline.exports.names import name_value

_SURE = 0.8  # confidence
_FLAGS: dict[Change, str] = {
    "hidden": "hidden", "added": "add", "merged": "merge_with", "split": "split"
}  # fmt: skip


def fact_of(
    statements: Sequence[Statement], corrections: Sequence[Correction]
) -> tuple[Fact, Statement]:
    """The fact, and the statement whose words it shows."""
    settlement = settle(statements)
    dated = statements[settlement.dated_by]
    rows = [each for each in statements if each.is_key] or statements
    if not _may_date_a_row(dated) and rows[0].is_key:
        checked = list(filter(_may_date_a_row, statements))
        dated = checked[settle(checked).dated_by]
    if not dated.is_key and (value := dated.citation.value):
        within = (e for e in rows if e.is_key and (e.citation.value or "").startswith(value))
        dated = next(within, dated)
    lead = max(statements, key=lambda statement: _merit(statement, dated.citation.value))
    fields: dict[str, Any] = {
        "id": _id(statements[0]),
        "kind": lead.kind,
        "when": dated.when,
        "label": dated.label or lead.label,
        "text": lead.citation.text,
        "who": list(dict.fromkeys(name for each in (lead, *rows) for name in each.who)),
        "factuality": lead.citation.factuality,
        "citations": [statement.citation for statement in statements],
        "conflicts": settlement.conflicts,
    }
    changes = {name: value for each in corrections for name, value in each if value is not None}
    fields |= {name: changes[name] for name in ("text", "note", "tags") if changes.get(name)}
    if date := changes.get("date"):
        fields |= _dated(date, is_deadline=lead.kind == "deadline")
    fields["corrected"] = [c for c in get_args(Change) if changes.get(_FLAGS.get(c, c))]
    return Fact.model_validate(fields, from_attributes=True), lead


def cited_once(statements: Sequence[Statement]) -> list[Statement]:
    """A passing event in the very words of a row is no further source for it."""

    def places(each: Statement) -> set[tuple[str, int]]:
        """A clause mostly begins or ends with its sentence."""
        cited = each.citation
        return {(cited.document, cited.start), (cited.document, -cited.end)}

    listed = {place for each in statements if each.is_key for place in places(each)}
    return [each for each in statements if each.is_key or listed.isdisjoint(places(each))]


def _may_date_a_row(statement: Statement) -> bool:
    """A row's own date was checked. A passing mention lends only one that it is sure of."""
    confidence = (statement.when and statement.when.confidence) or 1
    return statement.is_key or (statement.is_firm and confidence >= _SURE)


def _merit(statement: Statement, value: str | None) -> tuple[bool, bool, bool, int]:
    """The best words for a row agree with its date, state it themselves, and say the most."""
    cited = statement.citation
    shows_date = any(cited.start <= quote.start < cited.end for quote in cited.evidence)
    return statement.is_key, cited.value == value, shows_date, len(cited.text)


def _dated(value: str, *, is_deadline: bool) -> dict[str, object]:
    if (stretch := stretch_of(value)) is None:
        return {"when": None, "label": ""}
    bounds = Bounds.of(stretch)
    when = When(value=value, begin=bounds, end=bounds, evidence=[], confidence=1)
    return {"when": when, "label": f"{'by ' if is_deadline else ''}{name_value(value)}"}


def _id(statement: Statement) -> str:
    """From words and not offsets, so that an edit elsewhere in the document leaves it alone."""
    cited = statement.citation
    start, end = statement.own_words
    parts = (cited.document, cited.text, start - cited.start, end - start, cited.event is None)
    return hashlib.blake2b(repr(parts).encode(), digest_size=6).hexdigest()
