"""Timelines made by hand, so that these tests do not depend on a model."""

from tests.stretches import bounds
from timeloom_core.wire.recognize import Bounds
from timeloom_core.wire.timeline import Timeline, When

OPEN = Bounds(begins_at=None, ends_before=None)
PLACE = {"start": 0, "end": 1}


def during(value, last=None, evidence=("t1",)):
    return When(value=value, begin=bounds(value), end=bounds(last or value), evidence=evidence)


def limited(begins_at=None, ends_before=None, evidence=("t1",)):
    limits = Bounds(begins_at=begins_at, ends_before=ends_before)
    return When(value=None, begin=limits, end=limits, evidence=evidence)


def timeline_of(text, events, timexes=(), reference=None, **fields):
    """`events` and `timexes` pair words of the text with the entity's other fields."""

    def entity(name, words):
        start = text.index(words)
        span = {"start": start, "end": start + len(words), "text": words}
        return {"id": name, "interval": PLACE, **span}

    usual = {
        "event_class": "OCCURRENCE",
        "tense": "PAST",
        "aspect": "NONE",
        "polarity": "POS",
        "factuality": "asserted",
        "context": {"start": 0, "end": len(text), "text": text},
        "when": None,
    }
    return Timeline(
        model="hybrid",
        events=[entity(f"e{n}", words) | usual | own for n, (words, own) in enumerate(events, 1)],
        timexes=[
            entity(f"t{n}", words) | {"type": "DATE"} | own
            for n, (words, own) in enumerate(timexes, 1)
        ],
        reference={"value": reference, "interval": PLACE},
        **{"tlinks": [], "relations": [], "unsatisfied": []} | fields,
    )
