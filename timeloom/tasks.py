"""From a user's document and options to a request, for the commands and corpus jobs."""

from collections.abc import Mapping

from timeloom_core.timeml.types import AnnotatedText
from timeloom_core.wire.faults import explained
from timeloom_core.wire.recognize import RecognizeRequest
from timeloom_core.wire.timeline import TimelineRequest

Options = Mapping[str, object]


def recognize_request(document: AnnotatedText, options: Options) -> RecognizeRequest:
    """A TimeML document's own annotations are not used: its expressions are found afresh."""
    own = {"id": document.id, "text": document.text, "reference_time": document.reference_time}
    with explained():
        return RecognizeRequest.model_validate({**own, **options})


def timeline_request(
    document: AnnotatedText, options: Options, *, use_links: bool = False
) -> TimelineRequest:
    from timeloom_timeline.assembly.requests import request_from

    with explained():
        return request_from(document, use_links=use_links, **options)
