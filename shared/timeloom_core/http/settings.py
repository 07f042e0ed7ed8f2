"""Settings that both services read from `TIMELOOM_*` variables."""

import os
from difflib import get_close_matches
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, StringConstraints, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from timeloom_core.errors import InvalidInput
from timeloom_core.wire.service import Limits

PREFIX = "TIMELOOM_"

LogLevel = Literal["info", "warning", "error"]
Origin = Annotated[str, StringConstraints(pattern=r"^(\*|https?://[^/\s]+)$")]
Origins = Annotated[
    list[Origin], NoDecode, BeforeValidator(lambda listed: listed.replace(",", " ").split())
]


class Settings(BaseSettings, Limits):
    model_config = SettingsConfigDict(env_prefix=PREFIX, validate_default=False)

    # An empty key is refused: it is a secret that failed to arrive, not a wish to go without.
    api_key: str | None = Field(default=None, pattern=r"^[!-~]+$", repr=False)
    cors_origins: Origins = []
    log_level: Annotated[LogLevel, BeforeValidator(str.lower)] = "info"

    @classmethod
    def from_environment(cls) -> Self:
        cls._refuse_misspellings()
        try:
            return cls()  # type: ignore[call-arg]  # each service supplies the missing defaults
        except ValidationError as error:
            fault = error.errors()[0]
            name = f"{PREFIX}{fault['loc'][0]}".upper()
            raise InvalidInput(f"{name} is wrong. {fault['msg']}.") from None

    @classmethod
    def _refuse_misspellings(cls) -> None:
        """Other names pass: the other service and container platforms use the prefix too."""
        for variable in os.environ:
            name = variable.removeprefix(PREFIX).lower()
            if variable.startswith(PREFIX) and name not in cls.model_fields:
                for meant in get_close_matches(name, cls.model_fields, n=1, cutoff=0.88):
                    raise InvalidInput(
                        f"{variable} is not a setting. Did you mean {PREFIX}{meant.upper()}?"
                    )
