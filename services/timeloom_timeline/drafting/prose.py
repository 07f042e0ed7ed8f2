"""The words of a text that can tell of events."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import get_args

from timeloom_core.analysis.english import EnglishAnalyser
from timeloom_core.documents.outline import in_text_order
from timeloom_core.documents.types import AsideKind, Segment
from timeloom_core.plain_text import without_colours
from timeloom_core.tokens import Tokens

_QUOTING = re.compile(r"^[ \t]*+>[> \t]*+", re.MULTILINE)


def prose_tokens(text: str, segments: Sequence[Segment], kept: Sequence[int] = ()) -> Tokens:
    """Headers, signatures and the like are blanked out, and so are mail's quotation marks.

    A segment stays if it holds one of the sorted offsets `kept`.
    """
    segments = [s for s in segments if bisect_left(kept, s.start) == bisect_left(kept, s.end)]
    analyser = EnglishAnalyser.load()
    # Models need a word to look at, even for a caller's span of white space or emoji.
    return analyser.analyse(prose(text, segments)) or analyser.analyse(".")


def prose(text: str, segments: Sequence[Segment]) -> str:
    """The text with spaces for whatever is not prose, so that offsets hold."""
    pieces, done = [], 0
    for aside in sorted((s for s in segments if s.kind in get_args(AsideKind)), key=in_text_order):
        start = max(aside.start, done)
        if start < aside.end:
            # A sentence runs on round a page's margin, but no other aside.
            filler = " " if aside.kind == "margin" else "\n"
            pieces += [text[done:start], filler * (aside.end - start)]
            done = aside.end
    plain = without_colours("".join(pieces) + text[done:])
    return _QUOTING.sub(lambda marks: " " * len(marks[0]), plain) if ">" in plain else plain
