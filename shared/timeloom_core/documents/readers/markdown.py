"""Markdown, by way of the HTML that it stands for."""

import re
from html import escape

from markdown_it import MarkdownIt

from timeloom_core.documents.readers.html import read_html
from timeloom_core.documents.types import Document
from timeloom_core.errors import OverLimit

_FRONT_MATTER = re.compile(r"\A---\r?\n(\w+:.{0,4000}?\n)---\r?\n", re.DOTALL)

# Line breaks are kept, because people list timed entries a line each, with no bullets.
_MARKDOWN = MarkdownIt("js-default", {"html": True, "breaks": True})
# Indented text is as often prose as code. Only a fence says so for certain.
_MARKDOWN.add_render_rule(
    "code_block", lambda _, tokens, index, *__: f"<pre>{escape(tokens[index].content)}</pre>"
)


def read_markdown(text: str) -> Document:
    tokens = _MARKDOWN.parse(_FRONT_MATTER.sub(r"\1\n", text))
    # The parser drops whatever lies deeper.
    if any(token.level >= _MARKDOWN.options["maxNesting"] - 1 for token in tokens):
        raise OverLimit("Its markup is nested too deeply to be read.")
    return read_html(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))
