"""What the network's output columns mean."""

from enum import IntEnum
from typing import get_args

from timeloom_core.algebra import COMMON
from timeloom_core.timeml.types import EventClass, Factuality
from timeloom_timeline.dating.claims import Dating

# Column 0 of the event head says that the word is no event.
EVENT_CLASSES: tuple[EventClass, ...] = get_args(EventClass)
FACTUALITIES: tuple[Factuality, ...] = get_args(Factuality)


class Start(IntEnum):
    """Whether a pair's first entity starts before its second, as MATRES asks."""

    EARLIER = 0
    LATER = 1
    TOGETHER = 2


class Worth(IntEnum):
    """Whether a person would list an event in a chronology."""

    PASSING = 0
    KEY = 1
    DEADLINE = 2


class Name(IntEnum):
    """Whether a word opens or continues the name of a person or an organisation."""

    NONE = 0
    PERSON = 1
    IN_PERSON = 2
    ORGANISATION = 3
    IN_ORGANISATION = 4


# New heads go last: a model of an earlier format has the first few.
WORD_HEADS = {
    "event": 1 + len(EVENT_CLASSES),
    "factuality": len(FACTUALITIES),
    "worth": len(Worth),
    "name": len(Name),
}
# `salient` is whether an annotator would link the pair: the links that the text states.
PAIR_HEADS = {"relation": len(COMMON), "salient": 2, "start": len(Start), "dating": len(Dating)}
