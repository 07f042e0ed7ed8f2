"""Chronologies that are written out by hand, so that no model's judgement is tested."""

from timeloom_core.time.values import stretch_of
from timeloom_core.wire.chronology import Chronology, Citation, Fact, Source
from timeloom_core.wire.recognize import Bounds
from timeloom_core.wire.timeline import When
from timeloom_timeline.exports.names import name_value


def cited(text="It happened.", start=0, **fields):
    fields = {"document": "a.pdf", "end": start + len(text)} | fields
    return Citation(start=start, text=text, **fields)


def fact(value, text="It happened.", kind="event", **fields):
    when, label = None, ""
    if value:
        bounds = Bounds.of(stretch_of(value))
        when = When(value=value, begin=bounds, end=bounds, evidence=[])
        label = "by " * (kind == "deadline") + name_value(value)
    fields = {"id": "f", "label": label, "citations": [cited(text)]} | fields
    return Fact(kind=kind, when=when, text=text, **fields)


def chronology_of(*facts, **fields):
    ids = dict.fromkeys(c.document for each in facts for c in each.citations)
    return Chronology(**{"documents": [Source(id=id) for id in ids]} | fields, facts=facts)
