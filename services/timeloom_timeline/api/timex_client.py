"""The timeline service's client of the timex service. It trusts no answer until it is checked."""

import asyncio
import ssl
from collections.abc import Sequence

import httpx
from pydantic import ValidationError

from timeloom_core.errors import DeadlineExceeded, InvalidInput, OverLimit, TimeloomError
from timeloom_core.http import logs
from timeloom_core.http.bodies import characters
from timeloom_core.http.gate import REQUEST_ID_HEADER
from timeloom_core.offsets import Offsets
from timeloom_core.stages import stage
from timeloom_core.timeml.types import REFERENCE_ID
from timeloom_core.wire.batch import RecognitionOutcome, Recognitions, RecognizeBatch
from timeloom_core.wire.problem import BadReply, Overloaded, Unauthorized, Unavailable, error_from
from timeloom_core.wire.recognize import Recognition, RecognizeRequest

_RETRY_PAUSES = (0.1, 0.4)
_READY_SECONDS = 3
# A long text earns more time, at a pace that even text made only of dates keeps.
_SLOWEST_CHARACTERS_PER_SECOND = 10_000
_NONSENSE = "The timex service's answer does not fit the request. Check TIMELOOM_TIMEX_URL."


class TimexClient:
    def __init__(self, url: str, api_key: str | None, timeout_seconds: float) -> None:
        self._timeout_seconds = timeout_seconds
        self._http = httpx.AsyncClient(
            base_url=url,
            headers={"Authorization": f"Bearer {api_key}"} if api_key else {},
            timeout=None,
            # The work queue bounds the calls; a bound here would put short ones behind long ones.
            limits=httpx.Limits(max_connections=None, max_keepalive_connections=32),
            verify=ssl.create_default_context(),
            # HTTP_PROXY is meant for the internet, and must not be handed users' text.
            trust_env=False,
        )

    async def recognize(self, request: RecognizeRequest) -> Recognition:
        [outcome] = await self.recognize_many([request])
        if isinstance(outcome, TimeloomError):
            raise outcome
        return outcome

    async def recognize_many(
        self, requests: Sequence[RecognizeRequest]
    ) -> list[Recognition | TimeloomError]:
        """One call for all the requests. Raises if the service, not a document, is at fault."""
        if all(request.timexes == [] for request in requests):
            return [Recognition(id=request.id, timexes=[]) for request in requests]
        seconds = self._timeout_seconds + characters(*requests) // _SLOWEST_CHARACTERS_PER_SECOND
        with stage("timex_service"):
            return await self._call(requests, seconds)

    async def check_ready(self) -> None:
        """Ask for real work, which also tries the API key and the shape of the answer."""
        try:
            seconds = min(_READY_SECONDS, self._timeout_seconds)
            await self._call([RecognizeRequest(text="")], seconds)
        except Overloaded:
            return
        except TimeloomError as error:
            raise Unavailable(str(error)) from error

    async def _call(
        self, requests: Sequence[RecognizeRequest], seconds: float
    ) -> list[Recognition | TimeloomError]:
        body = RecognizeBatch(documents=list(requests)).model_dump_json(exclude_none=True)
        try:
            async with asyncio.timeout(seconds):
                answer = await self._post_with_retries(body)
        except TimeoutError:
            raise DeadlineExceeded(
                f"The timex service did not answer within {seconds:g} s. Try again later."
            ) from None
        try:
            outcomes = Recognitions.model_validate_json(answer).results
        except ValidationError:
            raise BadReply(_NONSENSE) from None
        if len(outcomes) != len(requests):
            raise BadReply(_NONSENSE)
        return list(map(_checked, requests, outcomes))

    async def _post_with_retries(self, body: str) -> bytes:
        for pause in _RETRY_PAUSES:
            try:
                return await self._post(body)
            except (Unavailable, Overloaded):
                await asyncio.sleep(pause)
        return await self._post(body)

    async def _post(self, body: str) -> bytes:
        headers = {
            "Content-Type": "application/json",
            REQUEST_ID_HEADER: logs.request_id.get() or "",
        }
        try:
            response = await self._http.post("/recognize/batch", content=body, headers=headers)
        except httpx.RequestError as error:
            raise Unavailable(
                f"The timex service cannot be reached ({type(error).__name__}). "
                "Try again later, or check TIMELOOM_TIMEX_URL."
            ) from error
        if response.status_code == httpx.codes.OK:
            return response.content
        match error_from(response.status_code, response.content):
            case Unavailable() | Overloaded() | DeadlineExceeded() | OverLimit() as refusal:
                raise type(refusal)(f"From the timex service: {refusal}")
            case Unauthorized():
                raise BadReply("The timex service wants another API key. Give both the same one.")
            case _:
                raise BadReply(f"The timex service answered {response.status_code}.")


def _checked(request: RecognizeRequest, outcome: RecognitionOutcome) -> Recognition | TimeloomError:
    if outcome.error is not None:
        error = outcome.error.error()
        return error if isinstance(error, InvalidInput | OverLimit) else BadReply(str(error))
    if outcome.result is None or not _fits(request, outcome.result):
        raise BadReply(_NONSENSE)
    return outcome.result


def _fits(request: RecognizeRequest, recognition: Recognition) -> bool:
    """Ids are distinct and are those given, spans slice back to their text, bounds are dates."""
    ids = {timex.id for timex in recognition.timexes}
    if len(ids) != len(recognition.timexes) or REFERENCE_ID in ids:
        return False
    if request.timexes is not None and ids != {timex.id for timex in request.timexes}:
        return False
    offsets = Offsets(request.text, request.offset_unit)
    try:
        for timex in recognition.timexes:
            if request.text[slice(*offsets.inward(timex.id, timex.start, timex.end))] != timex.text:
                return False
            for bounds in filter(None, (timex.bounds, timex.signal_bounds)):
                bounds.stretch()
    except ValueError:
        return False
    return True
