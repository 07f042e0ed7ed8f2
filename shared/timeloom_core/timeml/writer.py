"""`AnnotatedText` to TimeML 1.2.1, laid out as in TempEval-3.

Where the standard cannot say something (a caller's own id, an unknown value, a span that overlaps
another), the nearest valid attribute is written, and a note lets the reader undo it.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import get_args

from lxml import etree
from pydantic import BaseModel

from timeloom_core.errors import InvalidInput
from timeloom_core.timeml.notes import Notes
from timeloom_core.timeml.schema import allowed_frequency, allowed_value
from timeloom_core.timeml.types import (
    REFERENCE_ID,
    AnnotatedText,
    Event,
    Relation,
    Timex,
    TimexType,
    TLink,
)

Element = etree._Element

_SCHEMA = "{http://www.w3.org/2001/XMLSchema-instance}noNamespaceSchemaLocation"
_SCHEMA_URL = "http://timeml.org/timeMLdocs/TimeML_1.2.1.xsd"
_ILLEGAL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_RELATIONS = set(get_args(Relation)) - {"VAGUE"}
# A comment cannot hold "--", and some tools search the raw file for tags.
_NOT_IN_COMMENTS = re.compile("(?<=-)(?=-)|(?<=<)")


def xml_safe(text: str) -> str:
    """Replace the characters that XML forbids, one for one, so that offsets still hold."""
    return _ILLEGAL.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)


def write_timeml(
    document: AnnotatedText,
    *,
    implied: Mapping[str, str] | None = None,
    warnings: Iterable[str] = (),
) -> str:
    """`implied` gives, by id, the values of times that links name and no words of the text do."""
    unwritten = [_unwritten(*pair) for pair in (implied or {}).items()]
    ids, notes = _Ids(document, unwritten), Notes()
    root = etree.Element("TimeML", {_SCHEMA: _SCHEMA_URL})
    text, name = xml_safe(document.text), xml_safe(document.id or "").strip()
    if text != document.text:
        root.append(_comment("Characters that XML forbids were replaced, one for one."))
    root.extend([_comment(f"Warning: {warning}") for warning in warnings])
    etree.SubElement(root, "DOCID").text = name
    notes.add(root, _differences(document, id=name or None))
    etree.SubElement(root, "DCT").append(_creation_time(document.reference_time, notes))

    marks: list[tuple[Timex | Event, Element]] = [
        (timex, _timex(timex, ids, notes)) for timex in document.timexes
    ]
    instances = []
    for first, *further in _mentions(document.events):
        marks.append((first, _element("EVENT", eid=ids.events[first.id], **_class_of(first))))
        instances += [_instance(event, first, ids, notes) for event in (first, *further)]
    root.append(_body(text, marks, notes))
    # The reader takes no tag from outside the text, so these need no notes.
    root.extend([_timex(timex, ids, Notes()) for timex in unwritten])
    root.extend(instances)
    root.extend([_link(link, f"l{n}", ids, notes) for n, link in enumerate(document.tlinks, 1)])
    root.extend(notes.instructions())

    root.text = "\n"
    for child in root:
        child.tail = "\n"
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{etree.tostring(root, encoding="unicode")}\n'


class _Ids:
    """The TimeML ids of a document's entities. Those that are valid already are kept."""

    def __init__(self, document: AnnotatedText, unwritten: Sequence[Timex]) -> None:
        events = [event.id for event in document.events]
        times = [timex.id for timex in (*document.timexes, *unwritten)]
        self.times = _numbered("t", [REFERENCE_ID, *times])
        self.events = _numbered("e", events)
        # The instance of e7 is ei7 by custom, unless an event has that id itself.
        customary = {own: f"ei{eid[1:]}" for own, eid in self.events.items()}
        wishes = {own: own if wish in customary else wish for own, wish in customary.items()}
        wishes |= {own: own for own in events if re.fullmatch("ei[0-9]+", own)}
        granted = _numbered("ei", list(wishes.values()))
        self.instances = {own: granted[wish] for own, wish in wishes.items()}


def _numbered(prefix: str, ids: list[str]) -> dict[str, str]:
    valid = set(filter(re.compile(f"{prefix}[0-9]+").fullmatch, ids))
    free = (name for number in count(1) if (name := f"{prefix}{number}") not in valid)
    return {own: own if own in valid else next(free) for own in ids}


def _mentions(events: list[Event]) -> list[list[Event]]:
    """Events of one class on one span are instances of one EVENT."""
    mentions = defaultdict(list)
    for event in events:
        mentions[event.start, event.end, event.event_class].append(event)
    return list(mentions.values())


def _element(tag: str, **attributes: str | None) -> Element:
    return etree.Element(tag, {name: xml_safe(held) for name, held in attributes.items() if held})


def _comment(words: str) -> Element:
    return etree.Comment(f" {_NOT_IN_COMMENTS.sub(' ', xml_safe(words))} ")


def _differences(entity: BaseModel, **as_read: str | None) -> dict[str, object]:
    """The entity's fields that differ from what a reader would make of the attributes."""
    return {
        name: getattr(entity, name)
        for name, written in as_read.items()
        if getattr(entity, name) != written
    }


def _class_of(event: Event) -> dict[str, str]:
    return {"class": event.event_class or "OCCURRENCE"}


def _unwritten(name: str, value: str) -> Timex:
    kind: TimexType = "TIME" if "T" in value and not value.endswith("_REF") else "DATE"
    return Timex(id=name, start=0, end=0, text="", type=kind, value=value)


def _creation_time(value: str | None, notes: Notes) -> Element:
    timex = _unwritten(REFERENCE_ID, value or "")
    allowed = allowed_value(value, timex.type)
    element = _element(
        "TIMEX3",
        tid=REFERENCE_ID,
        type=timex.type,
        value=allowed,
        temporalFunction="false",
        functionInDocument="CREATION_TIME",
    )
    element.text = xml_safe(value or "")
    notes.add(element, _differences(timex, value=allowed) if value else {})
    return element


def _timex(timex: Timex, ids: _Ids, notes: Notes) -> Element:
    tid = ids.times[timex.id]
    anchor = ids.times.get(timex.anchor or "")
    allowed = {
        "value": allowed_value(timex.value, timex.type),
        "quant": timex.quant and xml_safe(timex.quant),
        "freq": allowed_frequency(timex.freq),
    }
    element = _element(
        "TIMEX3", tid=tid, type=timex.type, **allowed, mod=timex.mod, anchorTimeID=anchor
    )
    element.text = ""
    own_anchor = timex.anchor if anchor else None
    notes.add(element, _differences(timex, id=tid, anchor=own_anchor, **allowed))
    return element


def _instance(event: Event, first: Event, ids: _Ids, notes: Notes) -> Element:
    eid, eiid = ids.events[first.id], ids.instances[event.id]
    grammar = {
        "tense": event.tense or "NONE",
        "aspect": event.aspect or "NONE",
        "polarity": "NEG" if event.factuality == "negated" else event.polarity or "POS",
    }
    note = _differences(
        event,
        id=eid if event is first else eiid,
        event_class=_class_of(event)["class"],
        factuality=None,
        **grammar,
    )
    element = _element(
        "MAKEINSTANCE",
        eiid=eiid,
        eventID=eid,
        pos="OTHER" if grammar["tense"] == "NONE" else "VERB",
        **grammar,
        modality=None if event.factuality in ("asserted", "negated") else event.factuality,
    )
    notes.add(element, note)
    return element


def _body(text: str, marks: list[tuple[Timex | Event, Element]], notes: Notes) -> Element:
    """TimeML's tags cannot overlap, so one that would is left empty and notes its span."""
    body = etree.Element("TEXT")
    gaps = []
    position = 0
    for entity, element in sorted(marks, key=lambda mark: mark[0].start):
        gaps.append(text[position : entity.start])
        if entity.start >= position:
            element.text = text[entity.start : entity.end]
            position = entity.end
        else:
            span = {"back": position - entity.start, "length": entity.end - entity.start}
            element.text = ""
            notes.add(element, span)
        body.append(element)
    body.text, *tails = [*gaps, text[position:]]
    for element, tail in zip(body, tails, strict=True):
        element.tail = tail
    return body


def _link(link: TLink, lid: str, ids: _Ids, notes: Notes) -> Element:
    for end in (link.source, link.target):
        if end not in ids.times and end not in ids.instances:
            raise InvalidInput(f"A link names {end!r}, which is no entity of the document.")
    relation = link.relation if link.relation in _RELATIONS else "NONE"
    element = _element(
        "TLINK",
        lid=lid,
        relType=relation,
        eventInstanceID=ids.instances.get(link.source),
        timeID=ids.times.get(link.source),
        relatedToEventInstance=ids.instances.get(link.target),
        relatedToTime=ids.times.get(link.target),
    )
    notes.add(element, _differences(link, relation=relation))
    return element
