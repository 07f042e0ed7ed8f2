"""Time that is counted from something: an event, a defined term, or the time of writing."""

from timeloom_timex.offsets.counter import with_offsets

__all__ = ["with_offsets"]
