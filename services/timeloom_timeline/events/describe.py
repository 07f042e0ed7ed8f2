"""How the text presents each event: tense, aspect, polarity, factuality and context."""

from bisect import bisect_right
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from timeloom_core import deadline
from timeloom_core.timeml.types import Aspect, Factuality, Polarity, Tense
from timeloom_core.tokens import Tokens
from timeloom_timeline.events.context import context
from timeloom_timeline.events.factuality import verb_factuality
from timeloom_timeline.events.nouns import noun_factuality
from timeloom_timeline.events.parser import Parser
from timeloom_timeline.events.polarity import is_negative
from timeloom_timeline.events.retag import retag
from timeloom_timeline.events.syntax import Noun, Verb

# A line that ends in one of these tags was wrapped.
UNFINISHED = frozenset({"DT", "PRP$", "POS", "IN", "TO", "CC", "MD", ","})


class Description(NamedTuple):
    tense: Tense
    aspect: Aspect
    polarity: Polarity
    factuality: Factuality
    context: tuple[int, int]


def describe(text: str, tokens: Tokens, heads: Sequence[int]) -> list[Description]:
    """Describe the event at each token index of `heads`, which may come in any order."""
    events = set(heads)
    tokens = retag(tokens, sorted(events))
    bounds = [*tokens.sentence_starts, len(tokens)]
    described: dict[int, Description] = {}
    for sentence in sorted({bisect_right(bounds, head) for head in events}):
        deadline.check()
        for start, end in _lines(text, tokens, bounds[sentence - 1], bounds[sentence], events):
            for head, place in Parser(tokens, start, end).places(events).items():
                described[head] = _description(tokens, head, place)
    return [described[head] for head in heads]


def _description(tokens: Tokens, head: int, place: Verb | Noun) -> Description:
    span = context(tokens, head, place.clause)
    if isinstance(place, Noun):
        factuality = noun_factuality(tokens, head, place)
        polarity: Polarity = "NEG" if factuality == "negated" else "POS"
        return Description("NONE", "NONE", polarity, factuality, span)
    polarity = "NEG" if is_negative(tokens, place) else "POS"
    group = place.group
    return Description(group.tense, group.aspect, polarity, verb_factuality(tokens, place), span)


def _lines(
    text: str, tokens: Tokens, start: int, end: int, events: Container[int]
) -> Iterator[tuple[int, int]]:
    """Split a sentence where a new line plainly starts an item, as in notes, lists and logs."""
    starts, words, tags = tokens.starts, tokens.words, tokens.tags
    position = starts[start]
    while (position := text.find("\n", position, starts[end - 1])) >= 0:
        index = bisect_right(starts, position, start, end)
        word, position = words[index], starts[index]
        is_name = tags[index].startswith("NNP") and index not in events
        in_title = all(map(str.istitle, words[index - 1 : index + 2]))
        if tags[index - 1] not in UNFINISHED and (
            (word.istitle() and word != "I" and not is_name and not in_title)
            or (word in "-*•" and tags[index] != "HYPH")
            or (word[0].isdigit() and words[start][0].isdigit())
        ):
            yield start, index
            start = index
    yield start, end
