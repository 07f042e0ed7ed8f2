"""Results as a terminal shows them."""

import re

# Escape codes could rewrite the screen, and direction overrides could reorder a line.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _CONTROLS.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)
