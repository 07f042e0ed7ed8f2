"""A time expression that has been found but not yet given a value."""

from dataclasses import dataclass

from timeloom_core.wire.recognize import GivenTimex


@dataclass(frozen=True, slots=True)
class Mention:
    start: int  # in code points
    end: int
    pattern: list[str]
    found_by: str
    given: GivenTimex | None = None
