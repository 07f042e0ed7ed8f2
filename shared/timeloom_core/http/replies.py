"""Models and problems as HTTP responses, serialised by pydantic straight to bytes."""

from collections.abc import Mapping

from pydantic import BaseModel
from pydantic_core import to_json
from starlette.responses import Response

from timeloom_core.stages import stage
from timeloom_core.wire.problem import MEDIA_TYPE, Problem

_ADVICE = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "1"},
    503: {"Retry-After": "1"},
}


def reply(model: BaseModel) -> Response:
    with stage("serialise"):
        return Response(_json(model), media_type="application/json")


def _json(model: BaseModel) -> bytes:
    """An entity at a time: one call for a whole book would hold the interpreter's lock too long."""
    members = []
    for name, held in vars(model).items():
        if isinstance(held, list):
            value = b"[%b]" % b",".join([to_json(item) for item in held])
        else:
            value = to_json(held)
        members.append(b'"%b":%b' % (name.encode(), value))
    return b"{%b}" % b",".join(members)


def refusal(problem: Problem, headers: Mapping[str, str] | None = None) -> Response:
    advice = headers or _ADVICE.get(problem.status)
    return Response(to_json(problem), problem.status, advice, MEDIA_TYPE)


def attachment(content: str | bytes, name: str, media_type: str) -> Response:
    """A file to save. `name` goes into a header as it is, so it is never a user's."""
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, headers=headers, media_type=media_type)
