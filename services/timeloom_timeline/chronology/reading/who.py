"""Who takes part: the names in a passage, and the pronouns there that can mean only one person."""

from bisect import bisect_left
from collections import Counter, deque
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from timeloom_core import deadline
from timeloom_core.documents.types import Segment
from timeloom_core.english.lists import roles
from timeloom_timeline.chronology.reading.names import FullNames, Naming, namings, surname
from timeloom_timeline.chronology.reading.passages import FINITE, Passage, Passages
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
        voice = subject = None
        for passage in passages:
            deadline.check()
            if voice is not (voice := self._draft.outline.voice(tokens.starts[passage.first])):
                recent.clear()
            recent.append([])
            subject = self._subject(passage) or subject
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
                    name = self._antecedent(role, recent, subject)
                    subject = name or subject
                    # Nobody speaks of the writer or the reader as "he".
                    if voice and name in set(map(self.full_names.of_header, _parties(voice))):
                        name = None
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

    def _subject(self, passage: Passage) -> str | None:
        """The first person who is named before its first verb."""
        for word in range(*passage):
            if self._draft.tokens.tags[word] in FINITE:
                break
            if (naming := self._named.get(word)) and naming.is_person:
                return naming.name
        return None

    def _antecedent(self, sex: str, recent: deque[list[str]], subject: str | None) -> str | None:
        """The only one lately named who could be meant, or the hero if no other took over."""
        fitting = [[n for n in people if self._sexes.get(n, sex) == sex] for people in recent]
        latest = next(filter(None, reversed(fitting)), [])
        hero = self._hero if self._sexes.get(self._hero or "", sex) == sex else None
        name = None
        has_taken_over = subject != hero and any(subject in people for people in fitting[-2:])
        if hero and (hero in fitting[-1] or not has_taken_over):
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
        # A title may be followed by a fuller name. Relatives have their first names.
        opening = [each for each in people[:2] if each.first <= 2 * _OPENING]
        family = surname(hero)
        aliases = {hero, family, *(e.name for e in opening if surname(e.name) == family)}
        own = [each for each in people if each.name in aliases]
        rivals = Counter(each.name for each in people if each.name not in aliases)
        is_bracketed = any("(" in tokens.words[e.first : e.first + _OPENING] for e in opening)
        is_frequent = len(own) + sexes[sex] >= _SHARE_OF_A_LIFE * (len(people) + sexes[sex])
        has_rival = max(rivals.values(), default=0) >= len(own) + is_bracketed
        if has_rival or not (is_frequent or (is_bracketed and sexes[sex])):
            return None
        self._named |= {each.first: each._replace(name=hero) for each in own}
        self._sexes[hero] = sex
        return hero


def _parties(voice: Segment) -> list[str]:
    return [*filter(None, [voice.author]), *voice.recipients[:_MOST]]
