"""A person's corrections, each tied to the statement whose words it marks."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from timeloom_core import deadline
from timeloom_core.offsets import Offsets
from timeloom_core.wire.chronology import Citation, Correction, Place
from timeloom_timeline.chronology.accounts import Account, Mention, Statement
from timeloom_timeline.chronology.places import located, pinned

_LONGEST_QUOTE = 60


class Corrections:
    """Of two that disagree, the later wins."""

    def __init__(
        self, corrections: Sequence[Correction], accounts: Sequence[Account], *, by_rows: bool
    ) -> None:
        """`by_rows` is for the default table, where one row may tell of several events."""
        self._documents = {a.source.id: _Document(n, a, by_rows) for n, a in enumerate(accounts)}
        self._regroupings: list[tuple[Mention, Mention | None]] = []
        self._tied: dict[Mention, list[int]] = defaultdict(list)
        self.warnings: list[str] = []
        # Additions come first, so that the others can mark them.
        order = sorted(range(len(corrections)), key=lambda number: not corrections[number].add)
        kept = {number: self._tie(number, corrections[number]) for number in order}
        self.kept = [kept[number] for number in range(len(corrections))]

    @cached_property
    def statements(self) -> list[list[Statement]]:
        """Each account's, followed by those that a person has added."""
        return [document.statements for document in self._documents.values()]

    def of(self, group: Sequence[Mention]) -> list[Correction]:
        return [self.kept[n] for n in sorted(n for m in group for n in self._tied.get(m, ()))]

    def regrouped(self, groups: Sequence[Sequence[Mention]]) -> list[list[Mention]]:
        homes = {mention: home for group in groups for home in [set(group)] for mention in home}
        for mention in self._tied:
            homes.setdefault(mention, {mention})
        for mention, other in self._regroupings:
            if other is None:
                homes[mention].remove(mention)
                homes[mention] = {mention}
            elif homes[mention] is not homes[other]:
                small, large = sorted((homes[mention], homes[other]), key=len)
                large |= small
                homes |= dict.fromkeys(small, large)
        return sorted(map(sorted, {id(home): home for home in homes.values()}.values()))

    def _tie(self, number: int, correction: Correction) -> Correction:
        deadline.check()
        found = self._find(correction, add=bool(correction.add))
        partner = correction.merge_with and self._find(correction.merge_with)
        if found is None:
            return correction
        mention, place = found
        self._tied[mention].append(number)
        if correction.split:
            self._regroupings.append((mention, None))
        update = dict(place)
        if partner:
            self._regroupings.append((mention, partner[0]))
            self._tied[partner[0]] += []
            update["merge_with"] = partner[1]
        return correction.model_copy(update=update)

    def _find(self, place: Place, *, add: bool = False) -> tuple[Mention, Place] | None:
        if (document := self._documents.get(place.document)) is None:
            reason = "there is no such document"
        elif (span := located(place, document.text, document.offsets)) is None:
            reason = "its words are not found there"
        elif (index := document.statement_at(*span, add=add)) is None:
            reason = "no fact cites its words; `add` makes them one"
        else:
            bare = Place(document=place.document, start=place.start, end=place.end)
            return (document.number, index), pinned(bare, span, document.text, document.offsets)
        words = f" (“{place.quote[:_LONGEST_QUOTE]}”)" if place.quote else ""
        self.warnings.append(
            f"The correction at {place.start} to {place.end} of {place.document}{words} "
            f"no longer fits: {reason}. It is kept, but not applied."
        )
        return None


class _Document:
    def __init__(self, number: int, account: Account, by_rows: bool) -> None:
        self.number = number
        self.text = account.text
        self.offsets = Offsets(account.text, account.offset_unit)
        self.statements = list(account.statements)
        self._account = account
        self._by_rows = by_rows

    def statement_at(self, start: int, end: int, *, add: bool) -> int | None:
        def fit(index: int) -> tuple[bool, bool, bool, float]:
            statement = self.statements[index]
            cited = statement.citation
            own = statement.own_words
            shared = min(end, cited.end) - max(start, cited.start)
            return (
                (start, end) == own,
                statement.is_key or not self._by_rows,
                own[0] < end and start < own[1],
                shared / (max(end, cited.end) - min(start, cited.start)),
            )

        index = max(self._overlapping(start, end), key=fit, default=None)
        if add and (index is None or not fit(index)[0]):
            return self._add(start, end)
        if index is None or add or not self._by_rows:
            return index
        row = self.statements[index].part_of
        return index if row is None else row

    def _overlapping(self, start: int, end: int) -> list[int]:
        starts, indices, longest = self._index
        near = indices[bisect_left(starts, start - longest) : bisect_left(starts, end)]
        added = range(len(indices), len(self.statements))
        citations = ((n, self.statements[n].citation) for n in (*near, *added))
        return [n for n, cited in citations if cited.start < end and start < cited.end]

    @cached_property
    def _index(self) -> tuple[list[int], list[int], int]:
        cited = [statement.citation for statement in self._account.statements]
        indices = sorted(range(len(cited)), key=lambda n: cited[n].start)
        longest = max((c.end - c.start for c in cited), default=0)
        return [cited[n].start for n in indices], indices, longest

    def _add(self, start: int, end: int) -> int:
        words = " ".join(self.text[start:end].split())
        citation = Citation(document=self._account.source.id, start=start, end=end, text=words)
        self.statements.append(Statement(kind="event", citation=citation, when=None, is_key=True))
        return len(self.statements) - 1
