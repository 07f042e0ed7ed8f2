"""Recognising a text, and reading the reply by its words."""

from timeloom_core.wire.recognize import RecognizeRequest
from timeloom_timex.recognizer import Recognizer

RECOGNIZER = Recognizer()


def recognize(text, **options):
    return RECOGNIZER.recognize(RecognizeRequest(text=text, **options))


def segments(text, *kinds, **options):
    return [segment for segment in recognize(text, **options).segments if segment.kind in kinds]


def words(text, *kinds):
    return [text[segment.start : segment.end] for segment in segments(text, *kinds)]


def values(text, phrase, **options):
    """The value of each expression that is this phrase."""
    timexes = recognize(text, **options).timexes
    return [timex.value for timex in timexes if timex.text.lower() == phrase]
