"""A chronology as one HTML file, with no script, whose citations open their sources."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeAlias

from markupsafe import Markup, escape

from timeloom_core import deadline
from timeloom_core.offsets import Offsets
from timeloom_core.timeml.writer import xml_safe
from timeloom_core.wire.chronology import Citation, Source
from timeloom_timeline.handover.markup import TEMPLATES, macros
from timeloom_timeline.handover.table import TITLE, Table

# Ids may hold anything, so the markup refers to each cited span by a number.
Passages: TypeAlias = Mapping[int, Citation]

_MOST_IN_A_NOTEBOOK = 500


class Shown(NamedTuple):
    source: Source
    markup: Markup
    is_whole: bool


def as_html(table: Table) -> str:
    """A document that no line cites stays out of the file, text and all."""
    numbers: dict[tuple[str, int, int], int] = {}
    passages: dict[str, dict[int, Citation]] = defaultdict(dict)

    def number(cited: Citation) -> int:
        return numbers.setdefault((cited.document, cited.start, cited.end), len(numbers) + 1)

    for line in table:
        for cited in line.fact.citations:
            passages[cited.document][number(cited)] = cited
    sources = [
        _shown(source, source.text or table.texts.get(source.id), passages[source.id])
        for source in table.chronology.documents
        if source.id in passages
    ]
    page = TEMPLATES.get_template("chronology.html")
    return xml_safe(page.render(title=TITLE, table=table, sources=sources, number=number))


def as_fragment(table: Table) -> str:
    """The table alone, for a notebook."""
    return xml_safe(str(macros("facts.html").in_notebook(table, _MOST_IN_A_NOTEBOOK)))


def _shown(source: Source, text: str | None, passages: Passages) -> Shown:
    if text is None:
        in_order = sorted(passages.items(), key=lambda passage: passage[1].start)
        marks = (f'<mark id="s{n}">{escape(cited.text)}</mark>' for n, cited in in_order)
        return Shown(source, Markup("\n\n".join(marks)), is_whole=False)
    offsets = Offsets(text, source.offset_unit)
    spans = {n: offsets.inward(source.id, c.start, c.end) for n, c in passages.items()}
    return Shown(source, Markup("".join(_marked(text, spans))), is_whole=True)


def _marked(text: str, spans: Mapping[int, tuple[int, int]]) -> Iterator[str]:
    """Elements can only nest, so a span that crosses the end of another is marked up to there."""
    position = 0
    ends: list[int] = []
    in_order = sorted((start, -end, number) for number, (start, end) in spans.items())
    for start, minus_end, number in [*in_order, (len(text), 0, 0)]:
        deadline.check()
        while ends and ends[-1] <= start:
            yield f"{escape(text[position : ends[-1]])}</mark>"
            position = ends.pop()
        yield escape(text[position:start])
        position = start
        if number:
            yield f'<mark id="s{number}">'
            ends.append(min([-minus_end, *ends[-1:]]))
