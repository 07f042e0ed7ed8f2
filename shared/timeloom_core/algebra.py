"""Table 1 of Leeuwenberg and Moens (2018): each TimeML relation as constraints on end points."""

from enum import IntEnum
from typing import Literal, NamedTuple

from timeloom_core.timeml.types import Relation


class Point(IntEnum):
    """The end points of a link's source X and target Y."""

    SX = 0
    EX = 1
    SY = 2
    EY = 3


class Constraint(NamedTuple):
    left: Point
    operator: Literal["<", "="]
    right: Point


SX, EX, SY, EY = Point
_EQUAL = (Constraint(SX, "=", SY), Constraint(EX, "=", EY))

CONSTRAINTS: dict[str, tuple[Constraint, ...]] = {
    "BEFORE": (Constraint(EX, "<", SY),),
    "AFTER": (Constraint(EY, "<", SX),),
    "INCLUDES": (Constraint(SX, "<", SY), Constraint(EY, "<", EX)),
    "IS_INCLUDED": (Constraint(SY, "<", SX), Constraint(EX, "<", EY)),
    "SIMULTANEOUS": _EQUAL,
    "IBEFORE": (Constraint(EX, "=", SY),),
    "IAFTER": (Constraint(EY, "=", SX),),
    "BEGINS": (Constraint(SX, "=", SY), Constraint(EX, "<", EY)),
    "BEGUN_BY": (Constraint(SX, "=", SY), Constraint(EY, "<", EX)),
    "ENDS": (Constraint(EX, "=", EY), Constraint(SY, "<", SX)),
    "ENDED_BY": (Constraint(EX, "=", EY), Constraint(SX, "<", SY)),
    "IDENTITY": _EQUAL,
    # Footnote 5: TempEval-3 scores these two as SIMULTANEOUS.
    "DURING": _EQUAL,
    "DURING_INV": _EQUAL,
    "VAGUE": (),
}


class Inequality(NamedTuple):
    """left < right if strict, else left <= right."""

    left: Point
    right: Point
    strict: bool


# The same table with each equality written as two weak inequalities.
INEQUALITIES: dict[str, tuple[Inequality, ...]] = {
    relation: (
        *(Inequality(left, right, sign == "<") for left, sign, right in constraints),
        *(Inequality(right, left, False) for left, sign, right in constraints if sign == "="),
    )
    for relation, constraints in CONSTRAINTS.items()
}

# The five relations that models predict, in the order that breaks ties.
COMMON: tuple[Relation, ...] = ("BEFORE", "AFTER", "INCLUDES", "IS_INCLUDED", "SIMULTANEOUS")

# One name for each different set of constraints, again in the order that breaks ties.
DISTINCT: tuple[Relation, ...] = (
    *COMMON, "IBEFORE", "IAFTER", "BEGINS", "BEGUN_BY", "ENDS", "ENDED_BY"
)  # fmt: skip

# How training reads a corpus's rarer labels. OVERLAP, CULMINATES and REINITIATES say too little.
FOLDED: dict[str, Relation] = {
    **{relation: relation for relation in COMMON},
    "IBEFORE": "BEFORE",
    "IAFTER": "AFTER",
    "CONTINUES": "AFTER",
    "BEGUN_BY": "INCLUDES",
    "ENDED_BY": "INCLUDES",
    "BEGINS": "IS_INCLUDED",
    "ENDS": "IS_INCLUDED",
    "DURING": "IS_INCLUDED",
    "INITIATES": "IS_INCLUDED",
    "TERMINATES": "IS_INCLUDED",
    "IDENTITY": "SIMULTANEOUS",
}

_OPPOSITES = {
    "BEFORE": "AFTER", "IBEFORE": "IAFTER", "INCLUDES": "IS_INCLUDED",
    "BEGINS": "BEGUN_BY", "ENDS": "ENDED_BY", "DURING": "DURING_INV",
}  # fmt: skip
# The same link, read from its other end.
CONVERSES = {r: r for r in CONSTRAINTS} | _OPPOSITES | {b: a for a, b in _OPPOSITES.items()}
