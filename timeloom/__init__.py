"""Text in, timeline out.

>>> import timeloom
>>> timeloom.recognize("She left on Friday.", reference_time="2024-03-13").timexes[0].value
'2024-03-08'
"""

from importlib import import_module
from typing import TYPE_CHECKING

from timeloom_core import __version__
from timeloom_core.errors import InvalidInput, ModelError, OverLimit, TimeloomError

if TYPE_CHECKING:
    from timeloom.api import chronology, read, recognize, timeline, window
    from timeloom.results import Chronology, Timeline
    from timeloom_core.documents.types import Document
    from timeloom_core.wire.recognize import Recognition
else:
    # Every command imports this package, so these wait until they are asked for.
    _HOMES = {
        "Document": "timeloom_core.documents.types",
        "chronology": "timeloom.api",
        "Chronology": "timeloom.results",
        "read": "timeloom.api",
        "recognize": "timeloom.api",
        "timeline": "timeloom.api",
        "window": "timeloom.api",
        "Timeline": "timeloom.results",
        "Recognition": "timeloom_core.wire.recognize",
    }

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'timeloom' has no attribute {name!r}")
        return globals().setdefault(name, getattr(import_module(_HOMES[name]), name))

    def __dir__():
        return __all__


__all__ = [
    "Chronology",
    "Document",
    "InvalidInput",
    "ModelError",
    "OverLimit",
    "Recognition",
    "Timeline",
    "TimeloomError",
    "__version__",
    "chronology",
    "read",
    "recognize",
    "timeline",
    "window",
]
