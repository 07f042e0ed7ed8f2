"""What the shallow parser builds. Positions are token indexes, and ends are exclusive."""

from dataclasses import dataclass
from typing import Literal

from timeloom_core.english.verb_groups import VerbGroup
from timeloom_core.timeml.types import Factuality

Link = Literal["finite", "imperative", "conjunct", "infinitive", "gerund", "participle"]


@dataclass(slots=True, eq=False)
class Clause:
    kind: str  # "main", or a kind of opener in grammar.toml
    start: int
    subject: int  # where its subject starts, as far as is known
    end: int
    parent: "Clause | None" = None
    governor: "Verb | None" = None  # the verb that came before it
    verb: "Verb | None" = None  # its first finite verb
    asked: bool = False  # it ends in a question mark
    conditioned: bool = False  # an if-clause depends on it


@dataclass(slots=True, eq=False)
class Verb:
    group: VerbGroup
    clause: Clause
    link: Link
    governor: "Verb | None" = None  # the verb that it continues or depends on
    joiner: str = ""  # a conjunct's conjunction
    opens_clause: bool = False  # the next word starts a clause of its own
    factuality: Factuality | None = None  # filled in when first needed


@dataclass(slots=True)
class Noun:
    """An event outside any verb group."""

    clause: Clause
    after: Verb | None  # the last verb before it in its clause
