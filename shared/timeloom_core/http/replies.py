"""Models and problems as HTTP responses, serialised by pydantic straight to bytes."""

from collections.abc import Mapping

from pydantic import BaseModel
from pydantic_core import to_json
from starlette.responses import Response

from timeloom_core.stages import stage
from timeloom_core.wire.problem import MEDIA_TYPE, Problem
from timeloom_core.wire.writing import json_pieces

_ADVICE = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "1"},
    503: {"Retry-After": "1"},
}


def reply(model: BaseModel) -> Response:
    with stage("serialise"):
        return Response(b"".join(json_pieces(model)), media_type="application/json")


def refusal(problem: Problem, headers: Mapping[str, str] | None = None) -> Response:
    advice = headers or _ADVICE.get(problem.status)
    return Response(to_json(problem), problem.status, advice, MEDIA_TYPE)


def attachment(content: str | bytes, name: str, media_type: str) -> Response:
    """A file to save. `name` goes into a header as it is, so it is never a user's."""
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, headers=headers, media_type=media_type)
