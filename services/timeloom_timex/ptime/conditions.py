"""What a rule asks of the text round its token."""

from collections.abc import Callable
from functools import partial

from timeloom_timex.ptime.mirror import mirrored
from timeloom_timex.ptime.table import Rule, TypeTable
from timeloom_timex.ptime.text import Text

# Whether a token's surroundings allow a rule, given the text and the token's span.
Condition = Callable[[Text, int, int], bool]
# Whether an ambiguous token tells a time, given the text, its span and its type's leaning.
Judge = Callable[[str, int, int, float], bool]
# Whether an expression matches beside the token.
Test = Callable[[Text, int, int], object]
Compiler = Callable[[TypeTable, str], Test]


def _ahead(table: TypeTable, source: str) -> Test:
    match = table.compile(source).match
    return lambda text, _, end: match(text.lower, end)


def _behind(table: TypeTable, source: str) -> Test:
    if mirror := mirrored(table.expanded(source)):
        match = table.compile(mirror).match
        return lambda text, start, _: match(text.backwards, len(text.lower) - start)
    match = table.compile(f"(?<={source})").match
    return lambda text, start, _: match(text.lower, start)


def _as_written(table: TypeTable, source: str) -> Test:
    match = table.compile(source).match
    return lambda text, start, _: match(text.plain, start)


class _Lazy:
    """An expression that is compiled when first asked: a text needs few of them."""

    def __init__(self, compiler: Compiler, table: TypeTable, source: str) -> None:
        self._compiled = partial(compiler, table, source)
        self.test: Test = self._first_test

    def _first_test(self, text: Text, start: int, end: int) -> object:
        self.test = self._compiled()
        return self.test(text, start, end)


class Conditions:
    """Rules that state the same expression share it."""

    def __init__(self, table: TypeTable, is_time: Judge) -> None:
        self._table, self._is_time = table, is_time
        self._expressions: dict[tuple[Compiler, str], _Lazy] = {}

    def of(self, rule: Rule) -> Condition | None:
        if not (rule.expressions or rule.ambiguous):
            return None
        needed = self._tests(
            (_behind, rule.after), (_ahead, rule.before), (_as_written, rule.written)
        )
        barred = self._tests((_behind, rule.not_after), (_ahead, rule.not_before))
        is_time = self._is_time if rule.ambiguous else None
        leaning = self._table.leaning.get(rule.type or "", 0)

        def holds(text: Text, start: int, end: int) -> bool:
            # What must be present rules out more tokens than what must be absent.
            for expression in needed:
                if not expression.test(text, start, end):
                    return False
            for expression in barred:
                if expression.test(text, start, end):
                    return False
            return not is_time or is_time(text.plain, start, end, leaning)

        return holds

    def prepare(self) -> None:
        """Ask everything once, so that no text has to wait for it or for the classifier."""
        blank = Text.of("")
        for expression in self._expressions.values():
            expression.test(blank, 0, 0)
        if any(rule.ambiguous for rule in self._table.rule):
            self._is_time("", 0, 0, 0)

    def _tests(self, *stated: tuple[Compiler, str | None]) -> list[_Lazy]:
        return [
            self._expressions.setdefault((compiler, source), _Lazy(compiler, self._table, source))
            for compiler, source in stated
            if source
        ]
