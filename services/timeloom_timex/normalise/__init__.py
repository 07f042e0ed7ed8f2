"""From spans to TIMEX3 values: parse each into parts, choose its anchor, resolve."""

from timeloom_timex.normalise.normaliser import Normaliser

__all__ = ["Normaliser"]
