"""Finds time expressions with one selection of patterns."""

from collections.abc import Mapping, Sequence

from timeloom_timex.mention import Mention
from timeloom_timex.ptime.matching import Matcher
from timeloom_timex.ptime.postprocess import Merger, Ranges
from timeloom_timex.ptime.scan import Scan
from timeloom_timex.ptime.text import Text
from timeloom_timex.ptime.tokens import Pattern, Typed, Typer


class Extractor:
    """Safe to share between threads. `frequencies` of types only steer the scan."""

    def __init__(
        self, typer: Typer, patterns: Sequence[Pattern], frequencies: Mapping[str, int]
    ) -> None:
        self._typer = typer
        self._scan = Scan(typer.rule_index, patterns, frequencies)
        self._matcher = Matcher(patterns)
        self._merger = Merger(typer.rule_index.table, patterns)
        self._ranges = Ranges(typer.rule_index.table)

    def extract(self, source: str) -> list[Mention]:
        text = Text.of(source)
        regions = self._scan.regions(text) if self._typer.works_on_regions else None
        return self.match(text, self._typer.type(text, regions))

    def match(self, text: Text, typed: Typed) -> list[Mention]:
        mentions = self._merger.merge(typed, self._matcher.matches(typed.types))
        return self._ranges.complete(text.lower, mentions)
