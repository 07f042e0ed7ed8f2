"""A table of formats, whose writers are imported with their libraries on first use."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any, NamedTuple, TypeVar

from timeloom_core.errors import InvalidInput

Name = TypeVar("Name", bound=str)


class Format(NamedTuple):
    module: str  # which has `as_FORMAT`
    media_type: str
    suffix: str


def writer(package: str, formats: Mapping[Name, Format], name: Name) -> Callable[[Any], Any]:
    if name not in formats:
        raise InvalidInput(f"There is no format {name!r}. Choose from {', '.join(formats)}.")
    write: Callable[[Any], Any] = getattr(
        import_module(f"{package}.{formats[name].module}"), f"as_{name}"
    )
    return write
