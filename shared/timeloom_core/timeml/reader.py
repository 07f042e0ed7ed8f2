"""TimeML XML to `AnnotatedText`."""

from collections.abc import Iterator, Mapping
from itertools import chain
from typing import TypeVar

from lxml import etree
from pydantic import ValidationError

from timeloom_core.errors import InvalidInput, OverLimit
from timeloom_core.timeml import tarsqi
from timeloom_core.timeml.notes import Notes
from timeloom_core.timeml.types import REFERENCE_ID, AnnotatedText, Event, Timex, TLink

Element = etree._Element
Annotation = TypeVar("Annotation", Timex, Event, TLink)
Fields = Mapping[str, object]

_ID_ATTRIBUTE = {"TIMEX3": "tid", "EVENT": "eid", "MAKEINSTANCE": "eiid"}
# Each entity holds a copy of its words, so a small file of overlapping tags could fill the memory.
_MOST_OVERLAP = 16


def read_timeml(xml: bytes | str) -> AnnotatedText:
    """Read what lies inside `<TEXT>`, and the TLINKs between those entities.

    Links name events, not instances. An event's further instances become events of their own,
    on the same span, with the instance's id.
    """
    root = _parse(xml)
    notes = Notes(root)
    etree.strip_tags(root, etree.ProcessingInstruction)
    tarsqi.standardise(root)
    declared = _declared_ids(root)
    body = root.find(".//TEXT")
    text, marked = _flatten(root if body is None else body)
    instances: dict[str, list[Element]] = {}
    for instance in root.iter("MAKEINSTANCE"):
        instances.setdefault(_referent(instance, declared, "eventID"), []).append(instance)

    creation = _creation_time(root)
    ids = {} if creation is None else {creation.get("tid", REFERENCE_ID): REFERENCE_ID}
    timexes: list[Timex] = []
    events: list[Event] = []
    for element, span in _spans(text, marked, notes):
        if element.tag == "TIMEX3" and element is not creation:
            timexes.append(_timex(element, span, notes))
            ids[element.get("tid", "")] = timexes[-1].id
        elif element.tag == "EVENT":
            for names, event in _events(element, instances, span, notes):
                events.append(event)
                ids |= dict.fromkeys(names, event.id)

    created = "" if creation is None else notes[creation].get("value", creation.get("value"))
    name = root.findtext("DOCID") or root.findtext("DOCNO") or ""
    return AnnotatedText(
        id=notes[root].get("id", name.strip() or None),
        text=text,
        reference_time=created if created and created[0].isdigit() else None,
        timexes=[_anchored(timex, ids) for timex in timexes],
        events=events,
        tlinks=list(_links(root, ids, declared, notes)),
    )


def _parse(xml: bytes | str) -> Element:
    parser = etree.XMLParser(
        # Text that is decoded already must not be decoded again as its declaration says.
        encoding="utf-8" if isinstance(xml, str) else None,
        resolve_entities=False,
        no_network=True,
        remove_comments=True,
    )
    data = xml.encode() if isinstance(xml, str) else xml
    try:
        root = etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        line, column = error.position
        line += data.count(b"\n", 0, len(data) - len(data.lstrip()))
        # libxml2's own message may quote the text, so only the name of the fault is passed on.
        fault = parser.error_log[0].type_name.removeprefix("ERR_").replace("_", " ").lower()
        raise InvalidInput(
            f"Not well-formed XML at line {line}, column {column} ({fault})."
        ) from error
    if next(root.iter(etree.Entity), None) is not None:
        raise InvalidInput("XML entities are not expanded. Write out the text that they stand for.")
    for element in root.iter(etree.Element):
        if element.tag.startswith("{"):
            element.tag = etree.QName(element).localname
    if root.tag not in ("TimeML", tarsqi.ROOT):
        raise InvalidInput("The root element must be <TimeML> or <DOC>.")
    if len(root.findall(".//TEXT")) > 1:
        raise InvalidInput("There are several <TEXT> elements. Give each document its own file.")
    return root


def _creation_time(root: Element) -> Element | None:
    marked = root.iterfind(".//TIMEX3[@functionInDocument='CREATION_TIME']")
    found = next(chain(marked, root.iterfind(".//DCT/TIMEX3")), None)
    return tarsqi.dateline(root) if found is None else found


def _declared_ids(root: Element) -> set[str]:
    """The ids of the whole file, those outside `<TEXT>` too."""
    declared: set[str] = set()
    for tag, attribute in _ID_ATTRIBUTE.items():
        for element in root.iterfind(f".//{tag}[@{attribute}]"):
            if (name := element.get(attribute, "")) in declared:
                raise InvalidInput(f"Line {element.sourceline}: the id {name!r} is used twice.")
            declared.add(name)
    # Some tools put the instance's id on the EVENT, and write no MAKEINSTANCE.
    return declared | {event.get("eiid", "") for event in root.iter("EVENT")}


def _referent(element: Element, declared: set[str], *attributes: str) -> str:
    """The id that an element names in one of these attributes."""
    name = next(filter(None, map(element.get, attributes)), None)
    where = f"Line {element.sourceline}: the {element.tag}"
    if name is None:
        raise InvalidInput(f"{where} needs {' or '.join(attributes)}.")
    if name not in declared:
        raise InvalidInput(f"{where} names {name!r}, but nothing in the file has that id.")
    return name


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


def _spans(
    text: str, marked: list[tuple[Element, int, int]], notes: Notes
) -> Iterator[tuple[Element, Fields]]:
    """An element that overlaps another is written empty, just after it, and notes its span."""
    allowance = _MOST_OVERLAP * len(text)
    for element, start, end in marked:
        if element.tag not in ("TIMEX3", "EVENT"):
            continue
        if "back" in (note := notes[element]):
            try:
                start -= int(note["back"] or "")
                end = start + int(note.get("length") or "")
            except ValueError:
                raise InvalidInput(f"Line {element.sourceline}: its note is damaged.") from None
        words = text[start:end]
        if (allowance := allowance - len(words)) < 0:
            raise OverLimit(f"The tags cover the text over {_MOST_OVERLAP} times. Overlap fewer.")
        yield element, {"start": start, "end": end, "text": words}


def _annotation(
    kind: type[Annotation], element: Element, fields: Fields, notes: Notes
) -> Annotation:
    try:
        return kind.model_validate({**fields, **notes[element]})
    except ValidationError as error:
        problem = error.errors()[0]
        raise InvalidInput(
            f"Line {element.sourceline}: the {element.tag}'s {problem['loc'][0]} "
            f"is missing or wrong. {problem['msg']}."
        ) from error


def _keyword(element: Element, attribute: str) -> str | None:
    return element.get(attribute, "").strip().upper() or None


def _timex(element: Element, span: Fields, notes: Notes) -> Timex:
    tid = element.get("tid")
    fields = {name: element.get(name) or None for name in ("value", "quant", "freq")}
    fields |= {name: _keyword(element, name) for name in ("type", "mod")}
    # Here t0 always means the creation time, but TimeML lets any expression have that id.
    fields |= {"id": "t00" if tid == REFERENCE_ID else tid, "anchor": element.get("anchorTimeID")}
    return _annotation(Timex, element, {**span, **fields}, notes)


def _anchored(timex: Timex, ids: dict[str, str]) -> Timex:
    anchor = ids.get(timex.anchor or "", timex.anchor)
    return timex if anchor == timex.anchor else timex.model_copy(update={"anchor": anchor})


def _events(
    element: Element, instances: dict[str, list[Element]], span: Fields, notes: Notes
) -> Iterator[tuple[list[str], Event]]:
    """Each instance of an EVENT, with the ids by which links may name it."""
    event_id = element.get("eid")
    for number, instance in enumerate(instances.get(event_id or "", [element])):
        instance_id = instance.get("eiid")
        fields = {name: _keyword(instance, name) for name in ("tense", "aspect", "polarity")}
        fields |= {
            "id": instance_id if number else event_id,
            "event_class": _keyword(element, "class"),
        }
        names = [name for name in (instance_id, fields["id"]) if name]
        yield names, _annotation(Event, instance, {**span, **fields}, notes)


def _links(root: Element, ids: dict[str, str], declared: set[str], notes: Notes) -> Iterator[TLink]:
    for link in root.iter("TLINK"):
        source = _referent(link, declared, "eventInstanceID", "timeID")
        target = _referent(link, declared, "relatedToEventInstance", "relatedToTime")
        if source in ids and target in ids:
            ends = {"source": ids[source], "target": ids[target]}
            yield _annotation(TLink, link, {**ends, "relation": _keyword(link, "relType")}, notes)
