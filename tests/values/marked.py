"""Normalising text whose expressions are marked as {span} or {span|value}."""

import re

from timeloom_core.documents.segmenting import find_segments
from timeloom_core.wire.recognize import RecognizeRequest
from timeloom_timex.mention import Mention
from timeloom_timex.normalise import Normaliser

MARK = re.compile(r"\{([^|}]*)(?:\|([^}]*))?\}")


def unmark(marked):
    """The plain text and its mentions."""
    text, mentions, position = "", [], 0
    for match in MARK.finditer(marked):
        text += marked[position : match.start()]
        mentions.append(Mention(len(text), len(text) + len(match[1]), [], "pattern"))
        text += match[1]
        position = match.end()
    return text + marked[position:], mentions


def normalise(marked, reference_time="2024-03-13", **options):
    text, mentions = unmark(marked)
    request = RecognizeRequest(text=text, reference_time=reference_time, **options)
    return Normaliser().normalise(request, mentions, find_segments(request.text)).timexes


def values(marked, **options):
    return [timex.value for timex in normalise(marked, **options)]


def marked_values(marked):
    return [None if value == "null" else value for _, value in MARK.findall(marked)]
