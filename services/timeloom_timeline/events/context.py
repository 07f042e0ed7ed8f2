"""The words that a reader needs to make sense of an event."""

from bisect import bisect_left, bisect_right

from timeloom_core.tokens import Tokens
from timeloom_timeline.events.syntax import Clause

# A longer clause is cut at a comma, and failing that at the hard limit. Both count characters.
COMFORTABLE = 160
LONGEST = 320

_LOOSE_ENDS = frozenset({",", ";", ":", "-", "--", "(", ")"})


def context(tokens: Tokens, head: int, clause: Clause) -> tuple[int, int]:
    """The offsets of the event's clause, from its subject on."""
    # A reported clause needs its reporter, and one without a verb needs the clause it is in.
    end = clause.end
    own = clause
    while clause.parent and (clause.kind in ("complement", "question") or clause.verb is None):
        clause = clause.parent
    if own.verb is None:
        end = clause.end
    starts, ends, words = tokens.starts, tokens.ends, tokens.words
    first, end = min(clause.start, head), max(end, head + 1)

    if ends[end - 1] - starts[first] > COMFORTABLE:
        beyond = max(bisect_right(ends, starts[first] + COMFORTABLE, first, end), head + 1)
        commas = [index for index in range(head + 1, end) if words[index] == ","]
        end = max((index for index in commas if index <= beyond), default=min(commas, default=end))
        if ends[head] - starts[first] > LONGEST - 40:
            first = max(first, min(own.start, head))
            first = bisect_left(starts, ends[head] - LONGEST + 40, first, head)
        end = bisect_right(ends, starts[first] + LONGEST, head + 1, end)

    while first < head and (words[first] in _LOOSE_ENDS or tokens.tags[first] == "CC"):
        first += 1
    while end - 1 > head and words[end - 1] in _LOOSE_ENDS:
        end -= 1
    if words[first:end].count('"') == 1:
        first += first < head and words[first] == '"'
        end -= end - 1 > head and words[end - 1] == '"'
    return starts[first], ends[end - 1]
