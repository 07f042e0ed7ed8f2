"""Finding a text's messages, letters, entries and asides. The normaliser gives them their dates."""

from timeloom_core.documents.segmenting.finder import find_segments
from timeloom_core.documents.segmenting.stamps import Found, Stamp

__all__ = ["Found", "Stamp", "find_segments"]
