"""The last word on an event's factuality."""

from timeloom_core.timeml.types import Factuality
from timeloom_timeline.events.reader import DescribedEvent


def verdict(event: DescribedEvent, *, is_dated_ahead: bool) -> Factuality | None:
    """The caller and grammar come first. What they take for a fact, a model or a date may doubt."""
    if event.given_factuality or event.factuality != "asserted":
        return event.factuality
    # Grammar alone cannot tell that "creditors meet on 18 March" has not happened yet.
    return event.doubt or ("planned" if is_dated_ahead and event.tense != "PAST" else "asserted")
