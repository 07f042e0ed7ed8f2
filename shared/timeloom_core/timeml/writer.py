"""`AnnotatedText` to TimeML 1.2.1, laid out as in TempEval-3.

Where the standard cannot say something (a caller's own id, an unknown value, a span that overlaps
another), the nearest valid attribute is written, and a note in `comment` lets the reader undo it.
"""

import re
from collections import defaultdict
from itertools import count
from typing import get_args

from lxml import etree
from pydantic import BaseModel

from timeloom_core.errors import InvalidInput
from timeloom_core.timeml.notes import read_note, write_note
from timeloom_core.timeml.types import REFERENCE_ID, AnnotatedText, Event, Relation, Timex, TLink

Element = etree._Element

_SCHEMA = "{http://www.w3.org/2001/XMLSchema-instance}noNamespaceSchemaLocation"
_SCHEMA_URL = "http://timeml.org/timeMLdocs/TimeML_1.2.1.xsd"
_ILLEGAL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_RELATIONS = set(get_args(Relation)) - {"VAGUE"}
_UNKNOWN = {"DATE": "XXXX-XX-XX", "TIME": "XXXX-XX-XXTXX:XX", "DURATION": "PXX", "SET": "PXX"}


def xml_safe(text: str) -> str:
    """Replace the characters that XML forbids, one for one, so that offsets still hold."""
    return _ILLEGAL.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)


def write_timeml(document: AnnotatedText) -> str:
    ids = _Ids(document)
    root = etree.Element("TimeML", {_SCHEMA: _SCHEMA_URL})
    text = xml_safe(document.text)
    if text != document.text:
        root.append(etree.Comment(" Characters that XML forbids were replaced, one for one. "))
    etree.SubElement(root, "DOCID").text = xml_safe(document.id or "")
    etree.SubElement(root, "DCT").append(_creation_time(document.reference_time))

    marks: list[tuple[Timex | Event, Element]] = [(t, _timex(t, ids)) for t in document.timexes]
    instances = []
    for first, *further in _mentions(document.events):
        marks.append((first, _element("EVENT", eid=ids.events[first.id], **_class_of(first))))
        instances += [_instance(event, first, ids) for event in (first, *further)]
    root.append(_body(text, marks))
    root.extend(instances)
    root.extend([_link(link, f"l{n}", ids) for n, link in enumerate(document.tlinks, 1)])

    root.text = "\n"
    for child in root:
        child.tail = "\n"
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{etree.tostring(root, encoding="unicode")}\n'


class _Ids:
    """The TimeML ids of a document's entities. Those that are valid already are kept."""

    def __init__(self, document: AnnotatedText) -> None:
        events = [event.id for event in document.events]
        self.times = _numbered("t", [REFERENCE_ID, *(timex.id for timex in document.timexes)])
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


def _note(entity: BaseModel, **as_read: str | None) -> dict[str, object]:
    """The entity's fields that differ from what a reader would make of the attributes."""
    return {
        name: getattr(entity, name)
        for name, written in as_read.items()
        if getattr(entity, name) != written
    }


def _class_of(event: Event) -> dict[str, str]:
    return {"class": event.event_class or "OCCURRENCE"}


def _creation_time(value: str | None) -> Element:
    element = _element(
        "TIMEX3",
        tid=REFERENCE_ID,
        type="TIME" if value and ":" in value else "DATE",
        value=value or _UNKNOWN["DATE"],
        temporalFunction="false",
        functionInDocument="CREATION_TIME",
    )
    element.text = xml_safe(value or "")
    return element


def _timex(timex: Timex, ids: _Ids) -> Element:
    tid = ids.times[timex.id]
    value = timex.value or _UNKNOWN[timex.type]
    anchor = ids.times.get(timex.anchor or "")
    note = _note(timex, id=tid, value=value, anchor=timex.anchor if anchor else None)
    return _element(
        "TIMEX3",
        tid=tid,
        type=timex.type,
        value=value,
        mod=timex.mod,
        quant=timex.quant,
        freq=timex.freq,
        anchorTimeID=anchor,
        comment=write_note(note),
    )


def _instance(event: Event, first: Event, ids: _Ids) -> Element:
    eid, eiid = ids.events[first.id], ids.instances[event.id]
    grammar = {
        "tense": event.tense or "NONE",
        "aspect": event.aspect or "NONE",
        "polarity": "NEG" if event.factuality == "negated" else event.polarity or "POS",
    }
    note = _note(
        event,
        id=eid if event is first else eiid,
        event_class=_class_of(event)["class"],
        factuality=None,
        **grammar,
    )
    return _element(
        "MAKEINSTANCE",
        eiid=eiid,
        eventID=eid,
        pos="OTHER" if grammar["tense"] == "NONE" else "VERB",
        **grammar,
        modality=None if event.factuality in ("asserted", "negated") else event.factuality,
        comment=write_note(note),
    )


def _body(text: str, marks: list[tuple[Timex | Event, Element]]) -> Element:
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
            element.set("comment", write_note(read_note(element.get("comment")) | span) or "")
        body.append(element)
    body.text, *tails = [*gaps, text[position:]]
    for element, tail in zip(body, tails, strict=True):
        element.tail = tail
    return body


def _link(link: TLink, lid: str, ids: _Ids) -> Element:
    for end in (link.source, link.target):
        if end not in ids.times and end not in ids.instances:
            raise InvalidInput(f"A link names {end!r}, which is no entity of the document.")
    relation = link.relation if link.relation in _RELATIONS else "NONE"
    return _element(
        "TLINK",
        lid=lid,
        relType=relation,
        eventInstanceID=ids.instances.get(link.source),
        timeID=ids.times.get(link.source),
        relatedToEventInstance=ids.instances.get(link.target),
        relatedToTime=ids.times.get(link.target),
        comment=write_note(_note(link, relation=relation)),
    )
