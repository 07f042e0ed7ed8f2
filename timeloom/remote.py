"""A running service, called as the local engines are."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

import httpx
from pydantic import BaseModel, ValidationError

from timeloom_core.errors import InvalidInput
from timeloom_core.wire.chronology import Chronology
from timeloom_core.wire.problem import BadReply, NotFound, Unauthorized, Unavailable, error_from
from timeloom_core.wire.recognize import Recognition, RecognizeRequest
from timeloom_core.wire.timeline import Timeline, TimelineRequest

Reply = TypeVar("Reply", bound=BaseModel)

# A service gives up on a request by itself, so this only guards against one that has hung.
_TIMEOUT = httpx.Timeout(600, connect=10)


@dataclass(frozen=True)
class Remote:
    url: str

    def recognize(self, request: RecognizeRequest) -> Recognition:
        return self._post("recognize", Recognition, json=_fields(request))

    def build(self, request: TimelineRequest) -> Timeline:
        return self._post("timeline", Timeline, json=_fields(request))

    def chronology(self, files: Mapping[str, bytes]) -> Chronology:
        return self._post("chronology", Chronology, files=[("file", f) for f in files.items()])

    def _post(self, route: str, kind: type[Reply], **body: Any) -> Reply:
        base = self.url if "://" in self.url else f"http://{self.url}"
        url = f"{base.rstrip('/').removesuffix(f'/{route}')}/{route}"
        key = os.environ.get("TIMELOOM_API_KEY", "").strip()
        try:
            response = httpx.post(
                url,
                **body,
                headers={"Authorization": f"Bearer {key}"} if key else None,
                timeout=_TIMEOUT,
                # A proxy that the environment names for other purposes must not get users' text.
                trust_env=False,
            )
        except httpx.InvalidURL as error:
            raise InvalidInput(f"{self.url} is not a URL. {error}") from error
        except httpx.HTTPError as error:
            raise Unavailable(f"Cannot reach {url} ({error}). Is the service running?") from error
        if response.status_code == httpx.codes.NOT_FOUND:
            raise NotFound(
                f"There is nothing at {url}. By default /recognize is on port 8001 "
                "and /timeline on port 8002."
            )
        if response.status_code == httpx.codes.UNAUTHORIZED:
            raise Unauthorized(f"{url} needs its API key. Put it in TIMELOOM_API_KEY.")
        if not response.is_success:
            raise error_from(response.status_code, response.content)
        try:
            return kind.model_validate_json(response.content)
        except ValidationError:
            raise BadReply(f"{url} did not answer as a Timeloom service would.") from None


def _fields(request: BaseModel) -> dict[str, Any]:
    return request.model_dump(mode="json", exclude_none=True)
