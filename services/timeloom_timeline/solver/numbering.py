"""Between a document's ids and the rows of its time-line."""

from collections.abc import Iterable, Mapping

from timeloom_core.algebra import CONSTRAINTS
from timeloom_core.timeml.types import REFERENCE_ID, AnnotatedText, TLink
from timeloom_timeline.solver.decode import read_relations
from timeloom_timeline.solver.links import MARGIN, Floats, Links


def entity_rows(document: AnnotatedText) -> dict[str, int]:
    """The reference time, then the timexes, then the events."""
    ids = [REFERENCE_ID, *(entity.id for entity in (*document.timexes, *document.events))]
    return {id_: row for row, id_ in enumerate(ids)}


def numbered(tlinks: Iterable[TLink], rows: Mapping[str, int], labels: Mapping[str, str]) -> Links:
    """The links whose relation is among `labels`, each read as that table says."""
    kept = [link for link in tlinks if link.relation in labels]
    return Links.of(
        [rows[link.source] for link in kept],
        [rows[link.target] for link in kept],
        [labels[link.relation] for link in kept],
    )


def relabelled(
    tlinks: list[TLink], rows: Mapping[str, int], intervals: Floats, margin: float = MARGIN
) -> list[TLink]:
    """The same pairs, with the relations that a time-line gives them (section 4.1)."""
    tlinks = [link for link in tlinks if CONSTRAINTS.get(link.relation)]  # The rest are not scored.
    sources, targets = (
        [rows[link.source] for link in tlinks],
        [rows[link.target] for link in tlinks],
    )
    relations = read_relations(intervals, sources, targets, margin)
    return [
        TLink(source=link.source, target=link.target, relation=relation)
        for link, relation in zip(tlinks, relations, strict=True)
    ]
