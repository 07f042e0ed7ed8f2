r"""Rules out most of a token's rules at a glance, by the few characters on each side of it.

A rule's cues are the ways in which the text that it asks for can begin, read outwards from the
token, without spaces and with every digit as 0. Those of `before = ' (?:ago|\d\d? min)'` are "ago",
"0mi" and "00m". They are worked out from the expression, and err only by allowing too much.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from timeloom_core.memo import Memo
from timeloom_timex.ptime.syntax import CHARACTER, Element, elements
from timeloom_timex.ptime.table import TypeTable

GLANCE = 4  # characters, of which one is usually a space
_LENGTH = GLANCE - 1

# These end a cue: anything may follow, or the text stops.
_ANYTHING, _EDGE = "\0", "\1"
_NOTHING, _UNKNOWN = frozenset([""]), frozenset([_ANYTHING])
_DIGIT = re.compile(r"\d")
_MEMBER = re.compile(rf"(?:{CHARACTER}|[^\\])(?:-.)?")
_LOOKS = ("(?=", "(?!", "(?<=", "(?<!")

Cues = frozenset[str]


class Side:
    """For each `GLANCE` on one side of a token, the expressions that may match there, as bits."""

    def __init__(self, table: TypeTable, sources: Iterable[str | None], step: int) -> None:
        """`step` is -1 for the text before a token, and 1 for that after it."""
        self._step = step
        reader = _Reader(table, step)
        self._whole: dict[str, int] = defaultdict(int)
        self._begun: dict[str, int] = defaultdict(int)
        self._by_seen = Memo(self._fitting)
        for place, source in enumerate(sources):
            for cue in reader.cues(source or ""):
                self._whole[cue.rstrip(_ANYTHING)] |= 1 << place
        for cue, rules in self._whole.items():
            for length in range(len(cue)):
                self._begun[cue[:length]] |= rules
        self.allows = Memo(self._allows)

    def _allows(self, glance: str) -> int:
        return self._by_seen[_blurred(glance)[:: self._step][:_LENGTH]]

    def _fitting(self, seen: str) -> int:
        rules = self._begun.get(seen, 0)
        for length in range(len(seen) + 1):
            rules |= self._whole.get(seen[:length], 0)
        return rules


class _Reader:
    """Finds the cues of expressions, from the left if `step` is 1 and from the right if -1."""

    def __init__(self, table: TypeTable, step: int) -> None:
        self._table, self._step = table, step
        self._atoms = Memo(self._atom)

    def cues(self, source: str) -> Cues:
        found = elements(source)
        return _UNKNOWN if found is None else self._group(iter(found))[0]

    def _group(self, rest: Iterator[Element]) -> tuple[Cues, str]:
        """Read up to the closing bracket, and give the repeat that follows it too."""
        choices: list[list[Cues]] = [[]]
        for atom, repeat in rest:
            if atom == ")":
                return self._any_of(choices), repeat
            if atom == "|":
                choices.append([])
            elif atom[0] != "(":
                choices[-1].append(_repeated(self._atoms[atom], repeat))
            else:
                inner = _repeated(*self._group(rest))
                if atom not in _LOOKS:
                    choices[-1].append(_UNKNOWN if atom == "(?m:" else inner)
        return self._any_of(choices), ""

    def _any_of(self, choices: list[list[Cues]]) -> Cues:
        return frozenset().union(*(_in_turn(choice[:: self._step]) for choice in choices))

    def _atom(self, atom: str) -> Cues:
        if atom.isalpha():
            return frozenset([atom[:: self._step][:_LENGTH]])
        if atom[0] == "<" != atom:
            if fragment := self._table.fragments.get(atom[1:-1]):
                return self.cues(fragment)
            words = map(_blurred, self._table.words([atom]))
            return frozenset(word[:: self._step][:_LENGTH] for word in words)
        if atom[0] == "[":
            return _UNKNOWN if atom[1] == "^" else frozenset(map(_cue, _MEMBER.findall(atom[1:-1])))
        if atom in ("^", "$", r"\b"):
            return frozenset([_EDGE]) if atom == ("$" if self._step > 0 else "^") else _NOTHING
        return _UNKNOWN if atom == "." else frozenset([_cue(atom)])


def _cue(character: str) -> str:
    """Of a character, an escape or a range."""
    if character in (r"\s", r"\n", r"\t"):
        return ""
    if character == r"\d" or _blurred(character) == "0-0":
        return "0"
    is_literal = len(character) == 1 or (len(character) == 2 and not character[1].isalpha())
    return _blurred(character[-1]) if is_literal else _ANYTHING


def _repeated(cues: Cues, repeat: str) -> Cues:
    if not repeat or cues == _NOTHING:
        return cues
    some = cues if repeat == "?" else _in_turn([cues, _UNKNOWN])
    return some | _NOTHING if repeat.startswith(("?", "*", "{0")) else some


def _in_turn(parts: Iterable[Cues]) -> Cues:
    finished: set[str] = set()
    begun = {""}
    for part in parts:
        longer = {(cue + more)[:_LENGTH] for cue in begun for more in part}
        begun = {cue for cue in longer if len(cue) < _LENGTH and cue[-1:] not in (_ANYTHING, _EDGE)}
        finished |= longer - begun
        if not begun:
            break
    return frozenset(finished | begun)


def _blurred(text: str) -> str:
    text = "".join(text.split())
    return text if text.isalpha() else _DIGIT.sub("0", text)
