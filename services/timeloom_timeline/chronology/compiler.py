"""Accounts to a chronology: merged, corrected, put in order and filtered."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any, cast

from timeloom_core import deadline
from timeloom_core.collector import collector_paused
from timeloom_core.offsets import Offsets
from timeloom_core.stages import stage
from timeloom_core.wire.chronology import Chronology, Citation, Fact
from timeloom_core.wire.recognize import relocated
from timeloom_timeline.chronology.accounts import Account, Groups
from timeloom_timeline.chronology.anchors import idle_anchors
from timeloom_timeline.chronology.corrections import Corrections
from timeloom_timeline.chronology.facts import cited_once, fact_of
from timeloom_timeline.chronology.filters import filtered
from timeloom_timeline.chronology.merging import merge
from timeloom_timeline.chronology.order import Row, in_order
from timeloom_timeline.chronology.requests import Options, check_ids


@collector_paused()
def compile_chronology(
    accounts: Sequence[Account],
    options: Options,
    warnings: Sequence[str] = (),
    merge: Callable[[Sequence[Account]], Groups] = merge,
) -> Chronology:
    """No model runs here, so it is cheap to do again with a new correction or account."""
    check_ids(account.source.id for account in accounts)
    sources = [
        a.source.model_copy(update={"offset_unit": a.offset_unit or options.offset_unit})
        for a in accounts
    ]
    warnings = [*warnings, *sorted(idle_anchors(accounts))]
    if not options.include_text:
        sources = [s.model_copy(update={"text": None, "read_with": None}) for s in sources]
    accounts = [
        account.model_copy(update={"offset_unit": account.offset_unit or options.offset_unit})
        for account in sorted(accounts, key=lambda account: account.source.id)
    ]
    with stage("merge"):
        merged = merge(accounts)
    corrections = Corrections(options.corrections or (), accounts, merged, options.detail)

    rows = []
    uses: Counter[str] = Counter()
    offsets = {a.source.id: Offsets(a.text, a.offset_unit) for a in accounts}
    for group in corrections.groups():
        deadline.check()
        statements, changes = corrections.statements(group), corrections.of(group)
        if changes or options.detail == "all" or any(each.is_key for each in statements):
            shown = statements if options.detail == "all" else cited_once(statements)
            fact, lead = fact_of(shown, changes)
            fact = _published(fact, uses, offsets)
            rows.append(Row(fact, lead.citation.document, lead.own_words[0], lead.counted))
    facts = in_order(rows)
    chronology = Chronology(
        detail=options.detail or "key",
        documents=sources,
        facts=[fact for fact in facts if "hidden" not in fact.corrected],
        hidden=[fact for fact in facts if "hidden" in fact.corrected],
        corrections=corrections.kept,
        warnings=[*warnings, *corrections.warnings],
    )
    return filtered(chronology, options.filters)


def _published(fact: Fact, uses: Counter[str], offsets: Mapping[str, Offsets]) -> Fact:
    """With an id that no other has, and in the caller's unit of offsets."""
    uses[fact.id] += 1
    name = fact.id if uses[fact.id] == 1 else f"{fact.id}-{uses[fact.id]}"
    citations = [_counted_in(offsets[cited.document], cited) for cited in fact.citations]
    return fact.model_copy(update={"id": name, "citations": citations})


def _counted_in(offsets: Offsets, cited: Citation) -> Citation:
    if not offsets.differ:
        return cited

    def moved(span: Any) -> Any:
        return span and relocated(span, offsets.outward_span)

    parts = {"event": moved(cited.event), "evidence": list(map(moved, cited.evidence))}
    return cast(Citation, moved(cited)).model_copy(update=parts)
