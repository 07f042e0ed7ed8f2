"""TimeML XML to `Document`."""

from collections.abc import Iterator
from typing import Any

from lxml import etree
from pydantic import ValidationError

from timeloom_core.errors import InvalidInput
from timeloom_core.timeml.types import REFERENCE_ID, Document, Event, Timex, TLink

Element = etree._Element


def read_timeml(xml: bytes) -> Document:
    """Read what lies inside `<TEXT>`, and the TLINKs between those entities.

    Links name events, not instances. An event's further instances become events of their own,
    on the same span, with the instance's id.
    """
    root = _parse(xml)
    body = root.find(".//TEXT")
    text, marked = _flatten(root if body is None else body)
    instances: dict[str, list[Element]] = {}
    for instance in root.iter("MAKEINSTANCE"):
        instances.setdefault(instance.get("eventID", ""), []).append(instance)

    creation = next(
        (t for t in root.iter("TIMEX3") if t.get("functionInDocument") == "CREATION_TIME"),
        root.find(".//DCT/TIMEX3"),
    )
    ids = {} if creation is None else {creation.get("tid", REFERENCE_ID): REFERENCE_ID}
    timexes: list[Timex] = []
    events: list[Event] = []
    for element, start, end in marked:
        span: dict[str, Any] = {"start": start, "end": end, "text": text[start:end]}
        try:
            if element.tag == "TIMEX3" and element is not creation:
                timexes.append(_timex(element, span))
                ids[timexes[-1].id] = timexes[-1].id
            elif element.tag == "EVENT":
                for instance_id, event in _events(element, instances, span):
                    events.append(event)
                    ids[instance_id] = ids[event.id] = event.id
        except ValidationError as error:
            problem = error.errors()[0]
            raise InvalidInput(
                f"Line {element.sourceline}: the {element.tag}'s {problem['loc'][0]} "
                f"is missing or wrong. {problem['msg']}."
            ) from error

    return Document(
        id=(root.findtext("DOCID") or "").strip() or None,
        text=text,
        reference_time=None if creation is None else creation.get("value"),
        timexes=timexes,
        events=events,
        tlinks=list(_links(root, ids)),
    )


def _parse(xml: bytes) -> Element:
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(xml, parser)
    except etree.XMLSyntaxError as error:
        line, column = error.position
        raise InvalidInput(f"Not well-formed XML at line {line}, column {column}.") from error
    if next(root.iter(etree.Entity), None) is not None:
        raise InvalidInput("XML entities are not expanded. Write out the text that they stand for.")
    if root.tag != "TimeML":
        raise InvalidInput("The root element must be <TimeML>.")
    return root


def _flatten(body: Element) -> tuple[str, list[tuple[Element, int, int]]]:
    """The text under an element, and each descendant with its offsets, in text order."""
    pieces: list[str] = []
    length = 0
    starts: dict[Element, int] = {}
    ends: dict[Element, int] = {}
    for action, element in etree.iterwalk(body, events=("start", "end")):
        if action == "start":
            starts[element] = length
            piece = element.text
        else:
            ends[element] = length
            piece = None if element is body else element.tail
        if piece:
            pieces.append(piece)
            length += len(piece)
    return "".join(pieces), [(element, start, ends[element]) for element, start in starts.items()]


def _timex(element: Element, span: dict[str, Any]) -> Timex:
    fields = {name: element.get(name) or None for name in ("type", "value", "mod", "quant", "freq")}
    return Timex.model_validate(
        span | fields | {"id": element.get("tid"), "anchor": element.get("anchorTimeID")}
    )


def _events(
    element: Element, instances: dict[str, list[Element]], span: dict[str, Any]
) -> Iterator[tuple[str, Event]]:
    event_id = element.get("eid")
    for number, instance in enumerate(instances.get(event_id or "", [element])):
        instance_id = instance.get("eiid", event_id or "")
        fields = {name: instance.get(name) or None for name in ("tense", "aspect", "polarity")}
        fields |= {"id": instance_id if number else event_id, "event_class": element.get("class")}
        yield instance_id, Event.model_validate(span | fields)


def _links(root: Element, ids: dict[str, str]) -> Iterator[TLink]:
    for link in root.iter("TLINK"):
        source = link.get("eventInstanceID") or link.get("timeID") or ""
        target = link.get("relatedToEventInstance") or link.get("relatedToTime") or ""
        if source in ids and target in ids:
            yield TLink(source=ids[source], target=ids[target], relation=link.get("relType", ""))
