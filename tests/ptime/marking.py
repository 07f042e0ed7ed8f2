"""Texts with their time expressions in braces, so that a test shows what it expects."""

from timeloom_timex.ptime.library import Library

GENERAL = Library(None, None).get("general")


def plain(marked):
    return marked.replace("{", "").replace("}", "")


def mark(text, extractor=None):
    for mention in reversed((extractor or GENERAL.extractor()).extract(text)):
        text = (
            f"{text[: mention.start]}{{{text[mention.start : mention.end]}}}{text[mention.end :]}"
        )
    return text
