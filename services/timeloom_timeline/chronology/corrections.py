"""A person's corrections, each tied to the statement whose words it marks."""

from collections import defaultdict
from collections.abc import Sequence

from timeloom_core import deadline
from timeloom_core.wire.chronology import LONGEST_QUOTE, Correction, Detail, Place
from timeloom_timeline.chronology.accounts import Account, Groups, Mention, Statement
from timeloom_timeline.chronology.places import Finder
from timeloom_timeline.chronology.reading.passages import tidied
from timeloom_timeline.chronology.targets import Misfit, Targets

_SHOWN = 60  # characters of a quote, in a warning


class Corrections:
    """Of two that disagree, the later wins."""

    def __init__(
        self,
        corrections: Sequence[Correction],
        accounts: Sequence[Account],
        groups: Groups,
        detail: Detail | None,
    ) -> None:
        self._groups = groups
        self._numbers = {account.source.id: n for n, account in enumerate(accounts)}
        self._finders = [Finder(account.text, account.offset_unit) for account in accounts]
        cited = _cited(accounts, groups if corrections else ())
        self._targets = list(map(Targets, accounts, cited))
        self._regroupings: dict[int, tuple[Mention, Mention | None]] = {}
        self._tied: dict[Mention, list[int]] = defaultdict(list)
        self.warnings: list[str] = []
        # Additions come first, so that the others can mark them.
        order = sorted(range(len(corrections)), key=lambda number: not corrections[number].add)
        kept = {number: self._tie(number, corrections[number], detail) for number in order}
        self.kept = [kept[number] for number in range(len(corrections))]

    def statements(self, group: Sequence[Mention]) -> list[Statement]:
        return [self._targets[account].statements[index] for account, index in group]

    def of(self, group: Sequence[Mention]) -> list[Correction]:
        if self._tied.keys().isdisjoint(group):
            return []
        numbers = (number for mention in group for number in self._tied.get(mention, ()))
        return [self._applied(number) for number in sorted(numbers)]

    def groups(self) -> list[list[Mention]]:
        """The facts, once a person's additions, splits and merges are made."""
        untouched = []
        homes: dict[Mention, set[Mention]] = {}
        for group in self._groups:
            if self._tied.keys().isdisjoint(group):
                untouched.append(group)
            else:
                home = set(group)
                homes |= dict.fromkeys(group, home)
        for mention in self._tied:
            homes.setdefault(mention, {mention})
        for number, (mention, other) in sorted(self._regroupings.items()):
            if self.kept[number].split:
                homes[mention].remove(mention)
                homes[mention] = {mention}
            if other and homes[mention] is not homes[other]:
                small, large = sorted((homes[mention], homes[other]), key=len)
                large |= small
                homes |= dict.fromkeys(small, large)
        touched = {id(home): home for home in homes.values()}.values()
        return sorted(map(sorted, [*untouched, *touched]))

    def _applied(self, number: int) -> Correction:
        """Without a merge whose other half no longer fits."""
        _, other = self._regroupings.get(number, (None, None))
        correction = self.kept[number]
        return correction if other else correction.model_copy(update={"merge_with": None})

    def _tie(self, number: int, correction: Correction, detail: Detail | None) -> Correction:
        deadline.check()
        detail = correction.detail or detail or "key"
        if (found := self._find(correction, detail, add=bool(correction.add))) is None:
            return correction
        mention, place = found
        update = dict(place) | {"detail": detail}
        self._tied[mention].append(number)
        other = None
        if correction.merge_with and (partner := self._find(correction.merge_with, detail)):
            other, update["merge_with"] = partner
            self._tied.setdefault(other, [])
        if correction.split or other:
            self._regroupings[number] = mention, other
        return correction.model_copy(update=update)

    def _find(
        self, place: Place, detail: Detail, *, add: bool = False
    ) -> tuple[Mention, Place] | None:
        try:
            if (account := self._numbers.get(place.document)) is None:
                raise Misfit("there is no such document")
            if (span := self._finders[account].find(place)) is None:
                raise Misfit("its words are not found there, or are found twice")
            if span[1] - span[0] > LONGEST_QUOTE:
                raise Misfit(f"it marks more than {LONGEST_QUOTE:,} characters")
            targets = self._targets[account]
            index = targets.added(*span) if add else targets.meant(*span, by_rows=detail == "key")
        except Misfit as reason:
            words = f" (“{tidied(place.quote[:_SHOWN])}”)" if place.quote else ""
            span_of = f"at {place.start} to {place.end} of" if place.end else "of"
            self.warnings.append(
                f"The correction {span_of} {place.document}{words} "
                f"no longer fits: {reason}. It is kept, but not applied."
            )
            return None
        return (account, index), self._finders[account].place(place.document, *span)


def _cited(accounts: Sequence[Account], groups: Groups) -> list[set[int]]:
    """For each account, the statements that the default table cites."""
    cited: list[set[int]] = [set() for _ in accounts]
    for group in groups:
        if any(accounts[account].statements[index].is_key for account, index in group):
            for account, index in group:
                cited[account].add(index)
    return cited
