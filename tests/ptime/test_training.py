"""Users' own pattern sets: from their files to a set served by name."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

import timeloom.cli.commands.train_patterns  # noqa: F401  (registers the command)
from tests.ptime.marking import mark
from timeloom.cli.app import app
from timeloom_core.analysis.english import EnglishAnalyser
from timeloom_core.errors import InvalidInput, ModelError
from timeloom_timex.ptime.annotations import read_annotations
from timeloom_timex.ptime.candidates import Role
from timeloom_timex.ptime.library import SHIPPED, Library
from timeloom_timex.ptime.pattern_set import Learned
from timeloom_timex.ptime.table import TypeTable
from timeloom_timex.ptime.training import train_set

SPRINTS = """extends = "english"
[[rule]]
type = "SPRINT"
words = "sprint iteration"
"""


@pytest.fixture
def write(tmp_path):
    def write_file(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write_file


@pytest.fixture
def train(tmp_path, write):
    def train_on(main, types="poster", rho=0.5, **others):
        sources = {Role.MAIN: [write("main.marked", main)]}
        for role, lines in others.items():
            sources[Role[role.upper()]] = [write(f"{role}.marked", lines)]
        train_set(sources, tmp_path / "sets" / "own", str(types), EnglishAnalyser.load(), rho)
        return Library(tmp_path / "sets", None).get("own")

    return train_on


def test_the_command_learns_a_set_from_spans_and_a_type_file(tmp_path, write):
    record = {"text": "Ship it in sprint 12.", "timexes": [{"start": 11, "end": 20}]}
    data = write("team.jsonl", f"{json.dumps(record)}\n" * 5)
    options = ["--types", write("types.toml", SPRINTS), "--out", tmp_path / "sets" / "team"]

    result = CliRunner().invoke(app, ["train", "patterns", str(data), *map(str, options)])

    assert "strict_f1 100.0" in result.stdout
    library = Library(tmp_path / "sets", None)
    assert library.manifests()[-1].name == "team"
    assert mark("Due in Iteration 3.", library.get("team").extractor()) == "Due in {Iteration 3}."


def test_cost_counts_only_matches_that_stick_out_of_an_expression(train):
    patterns = train("In {1990}.\nIn {March 1991}.\nIn {March} 1992 too.\nRoom 1993.", rho=0)
    costs = {choice.candidate.pattern: choice.candidate.cost for choice in patterns.selected()}
    assert costs == {("MONTH",): 0, ("MONTH", "YEAR"): 1, ("YEAR",): 2}


def test_rho_trades_recall_for_precision(train):
    patterns = train("Come {today}.\nCome in {1990}.\nRoom 1993.")
    assert mark("today or 2001", patterns.extractor(1)) == "{today} or 2001"
    assert mark("today or 2001", patterns.extractor(0.5)) == "{today} or {2001}"


def test_the_posters_steps_split_merge_and_complete_ranges(train):
    patterns = train("For {5 days}.\nOn {Christmas}.\nIn {1990}.\nOn {Friday}.\nAt {night}.")
    marked = "{9days}, {Valentine Day}, {Monday night}, {1957} and {58}"
    assert mark("9days, Valentine Day, Monday night, 1957 and 58", patterns.extractor()) == marked


def test_the_posters_types_follow_the_tag(train):
    patterns = train("It closed in {January}.")
    assert mark("You may leave in May.", patterns.extractor()) == "You may leave in {May}."


def test_pieces_of_patterns_combine_in_new_ways(train):
    patterns = train("For {about 3 days}.\nSome {2 days ago}.", types="english")
    assert mark("It was about 9 weeks ago.", patterns.extractor()) == "It was {about 9 weeks ago}."


def test_loose_data_weighs_patterns_but_teaches_no_extents(train):
    patterns = train("For {3 days}.", loose="After {2 days of rain}.\nIn {1990}.")
    assert mark("4 days of rain in 1991", patterns.extractor()) == "{4 days} of rain in 1991"


def test_a_script_without_capitals_is_scanned_too(train, write):
    types = write("types.toml", '[[rule]]\ntype = "DAYPOINT"\nwords = "מחר היום"')
    assert mark("נפגש היום שוב", train("נתראה {מחר} כאן", types).extractor()) == "נפגש {היום} שוב"


def test_extra_data_fills_gaps_but_never_outvotes(train):
    patterns = train("On {Friday} at {5:00}.", extra="On {Friday at 5:00}.\nIn {1990}.\n" * 9)
    assert mark("Monday at 6:00, 1991", patterns.extractor()) == "{Monday} at {6:00}, {1991}"


@pytest.mark.parametrize("name", ["general", "news", "narrative", "social"])
def test_shipped_sets_were_trained_with_the_current_types(name):
    types = TypeTable.load(name if name in ("narrative", "social") else "english")
    is_current = Learned.read(SHIPPED / name).table.model_dump() == types.model_dump()
    assert is_current, "Words or token types have changed: run `make patterns`."


def test_the_posters_table_has_its_32_types():
    assert len({rule.type for rule in TypeTable.load("poster").rule}) == 32


def test_a_file_saved_on_windows_reads_the_same(write):
    clean = write("clean.marked", "On {Friday}.\nIn {1990}.\n")
    saved = write("SAVED.MARKED", "\ufeffOn {Friday}.\r\n\r\nIn {1990}.\r\n")
    assert read_annotations(saved) == read_annotations(clean)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.marked", "Fine.\nOn {Friday.", "line 2: A brace has no partner"),
        ("a.jsonl", '{"text": "x"}', "line 1: timexes Field required"),
        ("a.jsonl", '{"text": "x", "timexes": [{"start": 0, "end": 9}]}', "within the text"),
        ("a.jsonl", '{"text": "a b", "timexes": [{"start": 0, "end": 1, "text": "b"}]}', "'a'"),
        ("a.jsonl", '{"text": "in 1999", "timexes": [{"start": 2, "end": 6}]}', "cuts a word"),
        ("a.jsonl", "{}".encode("utf-16"), "not UTF-8"),
    ],
)
def test_bad_data_is_refused_with_its_place(write, name, content, message):
    with pytest.raises(InvalidInput, match=message):
        read_annotations(write(name, content))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("rule = [", "not TOML"),
        ('rule = [{type = "A_B", word = "x"}]', "rule.0.word"),
        ('rule = [{type = "A_B"}]', "needs `words` or a `shape`"),
        ('rule = [{type = "A_B", shape = "("}]', "regular expression"),
        ('rule = [{type = "A_B", words = "<nothing>"}]', "<nothing>"),
        ('extends = "types.toml"', "includes itself"),
    ],
)
def test_a_bad_type_file_is_refused_with_the_cause(write, content, message):
    with pytest.raises(InvalidInput, match=message):
        TypeTable.load(write("types.toml", content))


def test_too_little_data_is_explained(train):
    with pytest.raises(InvalidInput, match="marks no time expression"):
        train("Nothing here.")
    with pytest.raises(InvalidInput, match="give --rho"):
        train("On {Friday}.", rho=None)


def test_a_damaged_set_is_reported(train, tmp_path):
    train("On {Friday}.")
    Path(tmp_path, "sets", "own", "patterns.json").write_text("{")
    with pytest.raises(ModelError, match="not a pattern set"):
        Library(tmp_path / "sets", None).get("own")


def test_a_damaged_rule_is_reported_before_any_text_needs_it(train, tmp_path):
    train("On {Friday}.")
    path = Path(tmp_path, "sets", "own", "patterns.json")
    learned = json.loads(path.read_text("utf-8"))
    learned["table"]["rule"].append({"type": "MONTH", "words": ["brumaire"], "after": "("})
    path.write_text(json.dumps(learned))
    with pytest.raises(ModelError, match="token types are damaged"):
        Library(tmp_path / "sets", None).get("own")
