"""The one error body of both services (RFC 9457), and the table from errors to statuses."""

from http import HTTPStatus
from typing import Self

from pydantic import BaseModel, Field, ValidationError

from timeloom_core.errors import DeadlineExceeded, InvalidInput, OverLimit, TimeloomError

MEDIA_TYPE = "application/problem+json"


class Unauthorized(TimeloomError):
    """A request without the service's API key."""


class NotFound(TimeloomError):
    """A path that names nothing."""


class UnsupportedType(TimeloomError):
    """A body of a media type that the route does not read."""


class Overloaded(TimeloomError):
    """More work is waiting than the service will hold."""


class BadReply(TimeloomError):
    """An answer from another service that cannot be used."""


class Unavailable(TimeloomError):
    """A service that cannot be reached, or cannot do its job just now."""


STATUS: dict[type[TimeloomError], int] = {
    Unauthorized: 401,
    NotFound: 404,
    OverLimit: 413,
    UnsupportedType: 415,
    InvalidInput: 422,
    Overloaded: 429,
    BadReply: 502,
    Unavailable: 503,
    DeadlineExceeded: 504,
}
_ERROR = {status: kind for kind, status in STATUS.items()}


class Problem(BaseModel, frozen=True):
    """What went wrong, as RFC 9457 problem details."""

    type: str = "about:blank"
    title: str
    status: int
    detail: str = Field(description="Names the field, the limit and the remedy; never the text.")

    @classmethod
    def with_status(cls, status: int, detail: str) -> Self:
        return cls(title=HTTPStatus(status).phrase, status=status, detail=detail)

    @classmethod
    def of(cls, error: TimeloomError) -> Self:
        """An error outside the table, such as a damaged model, is the service's own trouble."""
        statuses = (status for kind, status in STATUS.items() if isinstance(error, kind))
        return cls.with_status(next(statuses, STATUS[Unavailable]), str(error))

    def error(self) -> TimeloomError:
        return _ERROR.get(self.status, BadReply)(self.detail)


def error_from(status: int, body: bytes) -> TimeloomError:
    """The error behind a reply that is not a success, whether a service or a proxy sent it."""
    try:
        return Problem.model_validate_json(body).error()
    except ValidationError:
        kind = _ERROR.get(status, BadReply) if status >= STATUS[Overloaded] else BadReply
        return kind(f"The server answered {status}, and not as a Timeloom service would.")
