"""Looking behind a token by looking ahead in the text reversed.

`re` cannot look behind across a gap. `regex` can, but takes three times as long, both to compile
an expression and to try it.
"""

from timeloom_timex.ptime.syntax import elements

_OPPOSITES = {"(?=": "(?<=", "(?!": "(?<!", "(?<=": "(?=", "(?<!": "(?!", "^": r"\Z"}
_UNMIRRORED = ("$", "(?m:", "(?P")

Choices = list[list[str]]


def mirrored(source: str) -> str | None:
    """What matches the reverse of whatever `source` does; None for rarer syntax."""
    if (found := elements(source)) is None:
        return None
    choices: Choices = [[]]
    outer: list[tuple[str, Choices]] = []
    for atom, repeat in found:
        if atom.isalpha():
            choices[-1].append(atom[::-1] + repeat)
        elif atom == "|":
            choices.append([])
        elif atom.startswith(_UNMIRRORED):
            return None
        elif atom[0] == "(":
            outer.append((atom, choices))
            choices = [[]]
        elif atom == ")":
            inner, (opener, choices) = _reversed(choices), outer.pop()
            choices[-1].append(f"{_OPPOSITES.get(opener, opener)}{inner}){repeat}")
        else:
            choices[-1].append(_OPPOSITES.get(atom, atom) + repeat)
    return _reversed(choices)


def _reversed(choices: Choices) -> str:
    return "|".join(["".join(reversed(choice)) for choice in choices])
