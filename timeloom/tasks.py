"""From a user's document and options to a request, for the commands and corpus jobs."""

from collections.abc import Mapping

from timeloom.files import Source
from timeloom_core.documents.files import request_fields
from timeloom_core.documents.types import Document
from timeloom_core.wire.faults import explained
from timeloom_core.wire.recognize import RecognizeRequest
from timeloom_core.wire.timeline import TimelineRequest

Options = Mapping[str, object]


def recognize_request(source: Source, options: Options) -> RecognizeRequest:
    """A TimeML document's own annotations are not used: its expressions are found afresh."""
    with explained():
        return RecognizeRequest.model_validate({**options, **_own_fields(source)})


def timeline_request(
    source: Source, options: Options, *, use_links: bool = False
) -> TimelineRequest:
    from timeloom_timeline.assembly.requests import request_from

    fields = {**options, **_own_fields(source)}
    with explained():
        if isinstance(source, Document):
            return TimelineRequest.model_validate(fields)
        return request_from(source, use_links=use_links, **fields)


def _own_fields(source: Source) -> dict[str, object]:
    """The reference time is the source's alone: the user's was weighed when it was read."""
    if not isinstance(source, Document):
        source = Document(id=source.id, text=source.text, reference_time=source.reference_time)
    return {"reference_time": None} | request_fields(source)
