"""The words of `signals.toml`."""

import tomllib
from pathlib import Path

_SIGNALS = tomllib.loads(Path(__file__).with_name("signals.toml").read_text("utf-8"))

SOMEWHERE_IN: list[str] = _SIGNALS["somewhere_in"]
IN_NAMES: list[str] = _SIGNALS["in_names"]
WITHIN: list[str] = _SIGNALS["within"]
OPENS_RANGE: list[str] = _SIGNALS["opens_range"]
JOINS: list[str] = _SIGNALS["joins"]
NOT_OFFSETS = frozenset(_SIGNALS["not_offsets"])
CLAUSE_BREAKS = frozenset(_SIGNALS["clause_breaks"])
OFFSETS: dict[str, int] = _SIGNALS["offsets"]
