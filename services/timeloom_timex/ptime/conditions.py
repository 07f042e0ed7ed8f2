"""What a rule asks of the text round its token."""

from collections.abc import Callable

from timeloom_timex.ptime.table import Rule, TypeTable

# Whether a token's surroundings allow a rule, given the text, its lower case and the token's span.
Condition = Callable[[str, str, int, int], bool]
# Whether an ambiguous token tells a time, given the text, its span and its type's leaning.
Judge = Callable[[str, int, int, float], bool]


class _Lazy:
    """An expression that is compiled when first asked: a text needs few of them."""

    def __init__(self, table: TypeTable, source: str) -> None:
        self._table, self._source = table, source
        self.match: Callable[[str, int], object] = self._first_match

    def _first_match(self, text: str, at: int) -> object:
        self.match = self._table.compile(self._source).match
        return self.match(text, at)


class Conditions:
    """Rules that state the same expression share it."""

    def __init__(self, table: TypeTable, is_time: Judge) -> None:
        self._table, self._is_time = table, is_time
        self._expressions: dict[str, _Lazy] = {}

    def of(self, rule: Rule) -> Condition | None:
        if not (rule.expressions or rule.ambiguous):
            return None
        before, not_before, written = map(self._ahead, (rule.before, rule.not_before, rule.written))
        after, not_after = map(self._behind, (rule.after, rule.not_after))
        is_time = self._is_time if rule.ambiguous else None
        leaning = self._table.leaning.get(rule.type or "", 0)

        def holds(text: str, lower: str, start: int, end: int) -> bool:
            # What must be present rules out more tokens than what must be absent.
            return not (
                (before and not before.match(lower, end))
                or (after and not after.match(lower, start))
                or (written and not written.match(text, start))
                or (not_before and not_before.match(lower, end))
                or (not_after and not_after.match(lower, start))
                or (is_time and not is_time(text, start, end, leaning))
            )

        return holds

    def prepare(self) -> None:
        """Ask everything once, so that no text has to wait for it or for the classifier."""
        for expression in self._expressions.values():
            expression.match("", 0)
        if any(rule.ambiguous for rule in self._table.rule):
            self._is_time("", 0, 0, 0)

    def _ahead(self, source: str | None) -> _Lazy | None:
        return self._expressions.setdefault(source, _Lazy(self._table, source)) if source else None

    def _behind(self, source: str | None) -> _Lazy | None:
        return self._ahead(source and f"(?<={source})")
