"""A time expression that has been found but not yet given a value."""

from typing import NamedTuple

from timeloom_core.wire.recognize import GivenTimex


class Mention(NamedTuple):
    start: int  # in code points
    end: int
    pattern: list[str]
    found_by: str
    given: GivenTimex | None = None
