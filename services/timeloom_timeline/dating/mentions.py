"""Mentions of one event, which share a date."""

from collections import defaultdict
from collections.abc import Mapping

from timeloom_core.english.origins import family_of
from timeloom_core.english.signals import POINTING_BACK
from timeloom_timeline.dating.claims import Claim
from timeloom_timeline.dating.resolver import LEAST_FOR_VALUE
from timeloom_timeline.drafting.draft import Draft


def points_back(draft: Draft, row: int) -> bool:
    """Is it a noun that takes its event as known: "the blast", "his death", "before admission"?"""
    word, tokens = draft.last_words[row], draft.tokens
    if not word or tokens.tags[word] != "NN":
        return False
    return tokens.tags[word - 1] == "PRP$" or tokens.lemmas[word - 1] in POINTING_BACK


def namesakes(draft: Draft) -> dict[int, int]:
    """Such a noun with its verb, if its voice tells of only one. The later row is the key."""
    tokens, nouns = draft.tokens, []
    verbs: dict[tuple[str, int], list[int]] = defaultdict(list)
    for row, event in draft.events.items():
        word = draft.last_words[row]
        family = family_of(tokens.words[word].lower(), tokens.lemmas[word]), draft.voices[row]
        if points_back(draft, row):
            nouns.append((row, family))
        elif event.tense == "PAST" and event.factuality == "asserted":
            verbs[family].append(row)
    pairs = ((row, *verbs[family]) for row, family in nouns if len(verbs[family]) == 1)
    return {max(pair): min(pair) for pair in pairs}


def first_mentions(repeats: Mapping[int, int], dated: Mapping[int, Claim]) -> dict[int, int]:
    """The first row of each repeated event. Two mentions that are dated apart stay apart."""
    firsts: dict[int, int] = {}
    sure = {row: claim for row, claim in dated.items() if claim.score >= LEAST_FOR_VALUE}
    for row, earlier in sorted(repeats.items()):
        first = firsts.get(earlier, earlier)
        own, shared = sure.get(row), sure.get(first)
        if own is None or shared is None or own.allows(shared):
            firsts[row] = first
            if own and not (shared and shared.value):
                sure[first] = own
    return firsts
