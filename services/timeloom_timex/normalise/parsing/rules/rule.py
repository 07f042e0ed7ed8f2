"""A rule is a pattern of words, a phrase that it reads, and what those words state."""

from collections.abc import Callable
from typing import NamedTuple

from timeloom_timex.normalise.parsing.patterns import Pattern
from timeloom_timex.normalise.parts import Parts

# From the parts so far and the captured words to the parts after them. None declines the match.
Production = Callable[..., Parts | None]


class Rule(NamedTuple):
    pattern: Pattern
    example: str
    produce: Production


class Rules(list[Rule]):
    def reads(self, *forms: tuple[str, str]) -> Callable[[Production], Production]:
        """Add a production, under each pattern and its example."""

        def add(produce: Production) -> Production:
            self.extend(Rule(Pattern(pattern), example, produce) for pattern, example in forms)
            return produce

        return add

    def passes(self, *forms: tuple[str, str]) -> None:
        """Add patterns whose words only introduce or repeat what their neighbours state."""
        self.reads(*forms)(lambda parts: parts)
