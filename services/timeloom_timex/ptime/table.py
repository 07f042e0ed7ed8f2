"""The token-type file: how the recogniser splits and types text. See docs/token-types.md."""

import re
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import regex
from pydantic import BaseModel, BeforeValidator, Field, ValidationError

from timeloom_core.english.lists import included
from timeloom_core.errors import InvalidInput
from timeloom_timex.ptime.syntax import looks_far_behind

BUILT_IN = Path(__file__).parent / "types"

_REFERENCE = re.compile(r"(?<!\(\?)(?<!\(\?P)<([a-z_]+)>")
_ELEMENT = re.compile(r"\[(?:\\.|[^\]\\])+\]|\\p\{L\}|\\.| \??")
# Gaps are bounded, so that no expression can take long over a run of white space.
_MEANINGS = {" ": r"\s{1,80}", " ?": r"\s{0,80}", r"\p{L}": r"[^\W\d_]"}

Regex = re.Pattern[str] | regex.Pattern[str]


def _split(words: object) -> object:
    return words.split() if isinstance(words, str) else words


# Written as one string, split at white space; an underscore joins the words of a phrase.
Words = Annotated[list[str], BeforeValidator(_split)]
TypeName = Annotated[str, Field(pattern=r"^[A-Z][A-Z_]+$")]


class Illustrated(BaseModel, frozen=True, extra="forbid"):
    """Examples have their token in braces. They are for readers and tests, and are not stored."""

    matches: str | None = Field(None, exclude=True)
    spares: str | None = Field(None, exclude=True)


class Rule(Illustrated, frozen=True):
    """One reading of a token. The first rule whose conditions all hold gives the type."""

    type: TypeName | None = Field(None, description="Without one, the token stays a plain word.")
    words: Words = []
    shape: str | None = Field(None, description="Matches a token that is not all letters.")
    tags: Words = Field([], description="The analyser's tag must start with one of these.")
    after: str | None = Field(None, description="Matches the text that the token comes after.")
    before: str | None = Field(None, description="Matches the text that the token comes before.")
    not_after: str | None = None
    not_before: str | None = None
    written: str | None = Field(None, description="Matches at the token, in its own letter case.")
    joins: Words = Field([], description="Becomes one token with a previous one of these types.")
    ambiguous: bool = Field(False, description="The classifier must take the token for a time.")

    @property
    def expressions(self) -> list[str]:
        """Those that look at the text round the token."""
        stated = self.written, self.after, self.before, self.not_after, self.not_before
        return [source for source in stated if source]


class RangeRule(Illustrated, frozen=True):
    """How a bare number beside a match is the other end of a range, or an item of a list."""

    side: Literal["before", "after"]
    edge: Words = Field(description="The types that the match may have on that side.")
    link: str
    number: str


class TypeTable(BaseModel, frozen=True, extra="forbid"):
    read: Literal["words", "lemmas"] = "words"
    whole: list[str] = Field([], description="Tokens that are not split further.")
    breaks: list[str] = Field([], description="White space that no expression crosses.")
    core: Words = Field([], description="Types that can name a time by themselves.")
    alike: list[Words] = Field([], description="Types that can stand in for each other.")
    fields: dict[str, Words] = Field({}, description="What an expression states only once.")
    partial_credit: float = Field(1, gt=0, le=1, description="Scales Cov for a partial match.")
    leaning: dict[TypeName, float] = Field({}, description="Added to the classifier's log odds.")
    lists: dict[str, Words] = {}
    fragments: dict[str, str] = {}
    rule: list[Rule] = Field(min_length=1)
    range: list[RangeRule] = []

    @classmethod
    def load(cls, name: str | Path) -> Self:
        """Read a type file, or a built-in one by name, with the files that it extends."""
        try:
            table = cls.model_validate(_merged(_locate(name, Path())))._with_english()
            table.check()
        except ValidationError as error:
            problem = error.errors()[0]
            place = ".".join(map(str, problem["loc"]))
            raise InvalidInput(f"{name}: {place}: {problem['msg']}.") from error
        except regex.error as error:
            raise InvalidInput(f"{name}: a regular expression is wrong: {error}.") from error
        except RecursionError:
            raise InvalidInput(f"{name}: a file, list or fragment includes itself.") from None
        return table

    def _with_english(self) -> Self:
        """Copy in the words of each `<file.table.group>`, so that a trained set holds them all."""
        try:
            lists = {name: list(included(words)) for name, words in self.lists.items()}
            rules = [r.model_copy(update={"words": list(included(r.words))}) for r in self.rule]
        except KeyError as error:
            raise InvalidInput(f"No English word list is named <{error.args[0]}>.") from None
        return self.model_copy(update={"lists": lists, "rule": rules})

    def words(self, entries: list[str]) -> list[str]:
        """The entries with each `<list>` replaced by its words, and phrases spaced."""
        words = []
        for entry in entries:
            if reference := _REFERENCE.fullmatch(entry):
                if reference[1] not in self.lists:
                    raise InvalidInput(f"The type file has no list or fragment named {entry}.")
                words += self.words(self.lists[reference[1]])
            else:
                words.append(entry.lower().replace("_", " "))
        return list(dict.fromkeys(words))

    def compile(self, source: str) -> Regex:
        """Compile an expression, in which `<name>` is a list or fragment and a space is any gap."""
        source = self.expanded(source)
        plain = _ELEMENT.sub(lambda found: _MEANINGS.get(found[0], found[0]), source)
        # `regex` is slower, but can look behind by any distance, as it must across a gap.
        if not looks_far_behind(source):
            with suppress(re.error):
                return re.compile(plain)
        return regex.compile(plain)

    def expanded(self, source: str) -> str:
        return _REFERENCE.sub(self._referent, source)

    def _referent(self, reference: re.Match[str]) -> str:
        if reference[1] in self.fragments:
            return f"(?:{self.expanded(self.fragments[reference[1]])})"
        words = sorted(self.words([reference[0]]), key=len, reverse=True)
        choice = "|".join(regex.escape(word, literal_spaces=True) for word in words)
        return rf"(?:(?<!\p{{L}})(?:{choice})(?!\p{{L}}))"

    def check(self) -> None:
        """Raises `regex.error` for a wrong expression, and `InvalidInput` for a wrong rule."""
        sources: list[str | None] = [*self.whole, *self.breaks]
        for rule in self.rule:
            if rule.tags and (rule.joins or " " in "".join(self.words(rule.words))):
                raise InvalidInput(f"A rule for {rule.type} with `tags` can only type one word.")
            if not self.words(rule.words) and not rule.shape:
                raise InvalidInput(f"A rule for {rule.type} needs `words` or a `shape`.")
            sources += [rule.shape, *rule.expressions]
        for range_rule in self.range:
            sources += [range_rule.link, range_rule.number]
        for source in filter(None, sources):
            self.compile(source)


def _locate(name: str | Path, folder: Path) -> Path:
    built_in = BUILT_IN / f"{name}.toml"
    return built_in if built_in.is_file() else folder / name


def _merged(path: Path) -> dict[str, Any]:
    """A file's own rules come before those that it extends, and its own names win."""
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InvalidInput(f"Cannot read {path}: {error.strerror}.") from error
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise InvalidInput(f"{path} is not TOML in UTF-8: {error}.") from error
    for parent in str(table.pop("extends", "")).split():
        for key, inherited in _merged(_locate(parent, path.parent)).items():
            own = table.get(key)
            if own is None:
                table[key] = inherited
            elif isinstance(own, dict) and isinstance(inherited, dict):
                table[key] = inherited | own
            elif isinstance(own, list) and isinstance(inherited, list):
                table[key] = own + inherited
            elif key == "core":
                table[key] = f"{own} {inherited}"
    return table
