"""Which of a document's statements some marked words mean."""

from bisect import bisect_left
from collections.abc import Container
from functools import cached_property

from timeloom_timeline.chronology.accounts import Account, Cited, Statement
from timeloom_timeline.chronology.reading.passages import tidied


class Misfit(Exception):
    """Says why a correction cannot be applied."""


class Targets:
    def __init__(self, account: Account, cited: Container[int]) -> None:
        """`cited` are the statements that the default table cites."""
        self.statements = list(account.statements)  # and then those that a person adds
        self._account = account
        self._cited = cited
        self._added: dict[tuple[int, int], int] = {}

    def meant(self, start: int, end: int, *, by_rows: bool) -> int:
        """With `by_rows`, an event that has no row means the row that tells of it.

        So a correction holds when a newer model hangs the same row on another word.
        """
        if (added := self._added.get((start, end))) is not None:
            return added
        near = self._overlapping(start, end)
        own = {index: self.statements[index].own_words for index in near}
        exact = [index for index in near if own[index] == (start, end)]
        marked = exact or [n for n in near if own[n][0] < end and start < own[n][1]] or near
        if by_rows:
            marked = list(dict.fromkeys(map(self._row, marked)))
        rows = [index for index in marked if self.statements[index].is_key]
        if len(rows) > 1 and not exact:
            raise Misfit(f"its words belong to {len(rows)} facts; mark one's own word")
        if not marked:
            raise Misfit("no fact cites its words; `add` makes them one")
        return (rows or marked)[0]

    def added(self, start: int, end: int) -> int:
        """A statement of these words, with the date and the people of any event among them."""
        if (start, end) in self._added:
            return self._added[start, end]
        near = {index: self.statements[index] for index in self._overlapping(start, end)}
        if same := [n for n, each in near.items() if each.own_words == (start, end)]:
            return same[0]
        within = [each for each in near.values() if start <= each.own_words[0] < end]
        dated = next((each for each in within if each.when), None)
        beside = next((each.citation for each in near.values()), None)
        words = tidied(self._account.text[start:end])
        citation = Cited(
            document=self._account.source.id,
            page=beside.page if beside else None,
            author=beside.author if beside else None,
            start=start,
            end=end,
            text=words,
            value=dated.citation.value if dated else None,
            factuality=within[0].citation.factuality if within else "asserted",
        )
        who = [
            name for each in near.values() for name in each.who if name.rpartition(" ")[2] in words
        ]
        statement = Statement(
            kind="event",
            citation=citation,
            when=dated.when if dated else None,
            label=dated.label if dated else "",
            who=list(dict.fromkeys(who)),
            is_key=True,
        )
        self._added[start, end] = len(self.statements)
        self.statements.append(statement)
        return self._added[start, end]

    def _row(self, index: int) -> int:
        whole = self.statements[index].part_of
        return index if whole is None or index in self._cited else whole

    def _overlapping(self, start: int, end: int) -> list[int]:
        starts, indices, longest = self._index
        near = indices[bisect_left(starts, start - longest) : bisect_left(starts, end)]
        return sorted(index for index in near if start < self.statements[index].citation.end)

    @cached_property
    def _index(self) -> tuple[list[int], list[int], int]:
        cited = [statement.citation for statement in self._account.statements]
        indices = sorted(range(len(cited)), key=lambda index: cited[index].start)
        longest = max((each.end - each.start for each in cited), default=0)
        return [cited[index].start for index in indices], indices, longest
