"""`POST /recognize/batch` and `/timeline/batch`: each document succeeds or fails by itself."""

from collections.abc import Callable, Sequence
from typing import Generic, Self, TypeVar

from pydantic import BaseModel, Field

from timeloom_core.errors import DeadlineExceeded, TimeloomError
from timeloom_core.wire.problem import Problem
from timeloom_core.wire.recognize import Recognition, RecognizeRequest
from timeloom_core.wire.timeline import Timeline, TimelineRequest

Result = TypeVar("Result")


class Outcome(BaseModel, Generic[Result], frozen=True):
    result: Result | None
    error: Problem | None

    @classmethod
    def of(cls, outcome: Result | TimeloomError) -> Self:
        if isinstance(outcome, TimeloomError):
            return cls(result=None, error=Problem.of(outcome))
        return cls(result=outcome, error=None)


class RecognizeBatch(BaseModel, frozen=True, extra="forbid"):
    documents: list[RecognizeRequest]


class RecognitionOutcome(Outcome[Recognition], frozen=True):
    """One document's result, or the error that it would have met alone."""


class Recognitions(BaseModel, frozen=True):
    results: list[RecognitionOutcome] = Field(description="In the order of the documents.")


class TimelineBatch(BaseModel, frozen=True, extra="forbid"):
    documents: list[TimelineRequest]


class TimelineOutcome(Outcome[Timeline], frozen=True):
    """One document's result, or the error that it would have met alone."""


class Timelines(BaseModel, frozen=True):
    results: list[TimelineOutcome] = Field(description="In the order of the documents.")


def attempt(step: Callable[..., Result], *inputs: object) -> Result | TimeloomError:
    """Take one document a step further, unless it has failed already or fails now."""
    if failed := next((given for given in inputs if isinstance(given, TimeloomError)), None):
        return failed
    try:
        return step(*inputs)
    except DeadlineExceeded:
        raise
    except TimeloomError as error:
        return error


def succeeded(outcomes: Sequence[Result | TimeloomError]) -> list[Result]:
    return [outcome for outcome in outcomes if not isinstance(outcome, TimeloomError)]


def in_place_of(
    earlier: Sequence[object], results: Sequence[Result | TimeloomError]
) -> list[Result | TimeloomError]:
    """Put the results for `succeeded(earlier)` back among the errors that it left out."""
    remaining = iter(results)
    return [old if isinstance(old, TimeloomError) else next(remaining) for old in earlier]
