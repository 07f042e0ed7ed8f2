"""This package's templates, with the escaping and the styles of the timeline's exports."""

from pathlib import Path
from typing import Any

from jinja2 import ChoiceLoader, FileSystemLoader

from timeloom_timeline.exports import markup

TEMPLATES = markup.TEMPLATES.overlay(
    loader=ChoiceLoader([FileSystemLoader(Path(__file__).parent / "templates"), markup.LOADER])
)


def macros(template: str, **constants: object) -> Any:
    return TEMPLATES.get_template(template).make_module(constants)
