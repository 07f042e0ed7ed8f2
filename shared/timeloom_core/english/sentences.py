"""Where English sentences start, from the tokens and their tags."""

from timeloom_core.english.tokeniser import NUMBER_ABBREVIATIONS

MAX_TOKENS = 200

_CLOSERS = frozenset("\"')]") | {"''"}
# After "p.m." or "Inc.", a capital on a word of these classes can only open a sentence.
_OPENING_TAGS = frozenset({"DT", "PRP", "PRP$", "EX", "IN", "CC", "RB", "WRB", "WP", "MD"})


def may_end_sentence(word: str) -> bool:
    return word[-1] in ".!?"


def sentence_starts(
    stops: list[int], words: list[str], tags: list[str], starts: list[int], ends: list[int]
) -> list[int]:
    """The index of the token that follows each of `stops` that does end a sentence."""
    found = []
    for stop in stops:
        after = stop + 1
        while after < len(words) and words[after] in _CLOSERS and starts[after] == ends[after - 1]:
            after += 1
        if after == len(words):
            break
        mark, following = words[stop], words[after]
        if mark[0].isalnum():
            ended = following.istitle() and following != "I" and tags[after] in _OPENING_TAGS
        elif starts[after] == ends[after - 1]:
            ended = len(following) > 1 and following.istitle()  # not "example.com"
        elif mark == "." and following[0].isdigit():
            ended = not stop or words[stop - 1].lower() not in NUMBER_ABBREVIATIONS
        elif after > stop + 1 or mark.startswith(".."):
            ended = not following[0].islower()  # not '"Why?" she asked'
        else:
            ended = True
        if ended:
            found.append(after)
    return found


def bounded(firsts: list[int], count: int) -> list[int]:
    """Sort the sentences' first tokens, and cut whatever runs on past `MAX_TOKENS`."""
    firsts = sorted(set(firsts))
    if count <= MAX_TOKENS:
        return firsts
    return [
        first
        for start, end in zip(firsts, [*firsts[1:], count], strict=True)
        for first in range(start, end, MAX_TOKENS)
    ]
