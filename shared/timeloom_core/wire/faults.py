"""Validation errors in words that name each field at fault and never quote its value."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from pydantic import ValidationError

from timeloom_core.errors import InvalidInput

_MOST_FAULTS = 5
_LONGEST_NAME = 40


@contextmanager
def explained() -> Iterator[None]:
    """Turn a `ValidationError` inside the block into `InvalidInput`."""
    try:
        yield
    except ValidationError as error:
        raise InvalidInput(explain(error.errors(include_url=False, include_input=False))) from None


def explain(faults: Sequence[Mapping[str, Any]]) -> str:
    sentences = [_sentence(fault) for fault in faults[:_MOST_FAULTS]]
    if len(faults) > _MOST_FAULTS:
        sentences.append(f"And {len(faults) - _MOST_FAULTS:,} more.")
    return " ".join(sentences)


def _sentence(fault: Mapping[str, Any]) -> str:
    message: str = fault["msg"].removeprefix("Value error, ")
    if fault["type"] == "extra_forbidden":
        message = "no such field; remove it, or check its spelling"
    elif fault["type"] == "string_unicode" or (
        fault["type"] == "json_invalid" and ("hex escape" in message or "surrogate" in message)
    ):
        message += ". A string holds a lone surrogate, half of a character; remove it"
    steps = (f"[{s}]" if isinstance(s, int) else f".{s[:_LONGEST_NAME]}" for s in fault["loc"])
    field = "".join(steps).removeprefix(".")
    return f"{field}: {message}." if field else f"{message}."
