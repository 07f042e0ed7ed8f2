"""Who takes part: the names in a passage, and the pronouns there that can mean only one person."""

from bisect import bisect_left
from collections import Counter, deque
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from timeloom_core import deadline
from timeloom_core.english.lists import roles
from timeloom_timeline.chronology.reading.names import FullNames, Naming, namings
from timeloom_timeline.chronology.reading.passages import Passages
from timeloom_timeline.drafting.draft import Draft

_PRONOUNS = roles("facts.pronoun")
_TITLES = roles("facts.title")
_QUOTES = frozenset({'"', "``", "''", "“", "”"})
_MEMORY = 3  # passages over which "he" or "she" looks back
# A life is about one person, who has at least this share of its names and opens it.
_SHARE_OF_A_LIFE = 0.3
_OPENING = 8  # words
_MOST = 8


class Cast:
    def __init__(
        self, draft: Draft, passages: Passages, chances: NDArray[np.float32] | None
    ) -> None:
        self._draft = draft
        found = namings(draft, passages, chances)
        headers = (name for s in draft.segments for name in (s.author, *s.recipients) if name)
        self.full_names = FullNames(found, headers)
        people = {self.full_names.of(each.name) for each in found if each.is_person}
        named = [each._replace(name=self.full_names.of(each.name)) for each in found]
        self._named = {each.first: each._replace(is_person=each.name in people) for each in named}
        self._sexes: dict[str, str] = {}
        self._hero = self._subject_of_a_life()
        self._mentions = list(self._resolved(passages))

    def within(self, start: int, end: int) -> list[str]:
        low, high = (bisect_left(self._mentions, (offset,)) for offset in (start, end))
        return list(dict.fromkeys(name for _, name in self._mentions[low:high]))[:_MOST]

    def _resolved(self, passages: Passages) -> Iterator[tuple[int, str]]:
        tokens = self._draft.tokens
        recent: deque[list[str]] = deque(maxlen=_MEMORY)  # the people of each, in order
        voice = None
        for passage in passages:
            deadline.check()
            if voice is not (voice := self._draft.outline.voice(tokens.starts[passage.first])):
                recent.clear()
            recent.append([])
            is_quoted = not _QUOTES.isdisjoint(tokens.words[slice(*passage)])
            for word in range(*passage):
                role = (
                    _PRONOUNS.get(tokens.words[word].lower())
                    if tokens.tags[word][:3] == "PRP"
                    else None
                )
                name = None
                if naming := self._named.get(word):
                    name = self._met(naming, recent[-1])
                elif role in ("male", "female"):
                    name = self._antecedent(role, recent)
                elif role and voice and not is_quoted:
                    people = [voice.author] if role == "writer" else voice.recipients
                    only = people[0] if len(people) == 1 else None
                    name = only and self.full_names.of_header(only)
                if name:
                    yield tokens.starts[word], name

    def _met(self, naming: Naming, people: list[str]) -> str:
        if naming.is_person:
            people.append(naming.name)
            words = self._draft.tokens.words[max(naming.first - 1, 0) : naming.first + 1]
            for word in words:
                if (sex := _TITLES.get(word.lower().rstrip("."))) in ("male", "female"):
                    self._sexes[naming.name] = sex
        return naming.name

    def _antecedent(self, sex: str, recent: deque[list[str]]) -> str | None:
        """The only one lately named who could be meant, or the hero if no other took over."""
        fitting = [[n for n in people if self._sexes.get(n, sex) == sex] for people in recent]
        latest = next(filter(None, reversed(fitting)), [])
        hero = self._hero if self._sexes.get(self._hero or "", sex) == sex else None
        name = None
        if hero and (not latest or hero in latest[:1] or hero in fitting[-1]):
            name = hero
        elif len({n for people in fitting[-2:] for n in people} | set(latest)) == 1:
            name = latest[0]
        if name:
            self._sexes[name] = sex
            recent[-1].append(name)
        return name

    def _subject_of_a_life(self) -> str | None:
        people = [each for each in self._named.values() if each.is_person]
        if not people or people[0].first > _OPENING or any(s.author for s in self._draft.segments):
            return None
        tokens, hero = self._draft.tokens, people[0].name
        sexes = Counter(_PRONOUNS.get(word.lower()) for word in tokens.words)
        sex = max(("male", "female"), key=sexes.__getitem__)
        own = sum(each.name == hero for each in people)
        if own + sexes[sex] < _SHARE_OF_A_LIFE * (len(people) + sexes[sex]):
            return None
        rivals = Counter(each.name for each in people if each.name != hero)
        has_life_dates = "(" in tokens.words[people[0].first : people[0].first + _OPENING]
        if max(rivals.values(), default=0) >= own + has_life_dates:
            return None
        self._sexes[hero] = sex
        return hero
