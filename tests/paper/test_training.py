from typing import get_args

import numpy as np
import pytest
from typer.testing import CliRunner

from timeloom.cli.app import app
from timeloom.cli.commands import evaluate, train_timeline  # noqa: F401
from timeloom_core.analysis.english import EnglishAnalyser
from timeloom_core.errors import InvalidInput, ModelError
from timeloom_core.timeml.corpus import read_corpus
from timeloom_core.timeml.types import AnnotatedText, Event
from timeloom_timeline.paper.direct import NETWORK_FILE, VOCABULARY_FILE, WINDOW, DirectModel
from timeloom_timeline.paper.settings import Kind, Loss, Settings
from timeloom_timeline.paper.training import run
from timeloom_timeline.paper.training.examples import Example, split
from timeloom_timeline.paper.training.trainer import Trainer
from timeloom_timeline.paper.training.vectors import glove_vectors

QUICK = {"learning_rate": 0.03, "averaging": 0.5, "max_epochs": 15}


def trained(settings, material):
    trainer = Trainer(settings, *material)
    while trainer.standing.epoch < trainer.last_epoch:
        trainer.run_epoch()
    return trainer


@pytest.mark.parametrize("loss", get_args(Loss))
@pytest.mark.parametrize("kind", get_args(Kind))
def test_each_model_learns_an_order_under_each_loss(kind, loss, material):
    assert trained(Settings(kind=kind, loss=loss, **QUICK), material).standing.accuracy == 100


def test_training_stops_when_patience_runs_out(material):
    standing = trained(Settings(kind="s-tlm", patience=3), material).standing
    assert standing.epoch == standing.best_epoch + 3


@pytest.mark.parametrize("kind", get_args(Kind))
def test_the_exported_model_agrees_with_torch(kind, material, tmp_path):
    settings = Settings(kind=kind, **QUICK)
    run.train(tmp_path, settings, *material, ["tiny"])
    trainer, model = trained(settings, material), DirectModel.load(tmp_path)

    event = Event(id="e1", start=0, end=1, text="x")
    documents = [
        material[2][0].document,
        AnnotatedText(text="Words that it has never seen. " * 300, events=[event]),
        AnnotatedText(text="No entities here."),
    ]
    for example in map(Example.of, documents):
        expected = trainer.best(*trainer.inputs(example)).detach().numpy()
        intervals = model.place(example.document, example.tokens)
        np.testing.assert_allclose(intervals, expected, atol=1e-5)
        assert intervals[0, 0] == 0
        assert (intervals[:, 0] < intervals[:, 1]).all()
    wordless = AnnotatedText(text=" ", events=[event])
    assert model.place(wordless, EnglishAnalyser.load().analyse(" ")).shape == (2, 2)


def test_windows_place_a_long_text_as_one_pass_would(material, tmp_path):
    settings = Settings(**QUICK)
    run.train(tmp_path, settings, *material, ["tiny"])
    trainer = trained(settings, material)
    text = "She left. " * WINDOW
    starts = range(4, len(text), 10)
    events = [Event(id=f"e{i}", start=i, end=i + 4, text="left") for i in starts]
    example = Example.of(AnnotatedText(text=text, events=events))

    intervals = DirectModel.load(tmp_path).place(example.document, example.tokens)

    expected = trainer.best(*trainer.inputs(example)).detach().numpy()
    np.testing.assert_allclose(intervals, expected, atol=0.01)


def interrupt(folder, settings, material, monkeypatch):
    run_epoch = Trainer.run_epoch

    def until_interrupted(trainer):
        if trainer.standing.epoch == 1:
            raise KeyboardInterrupt
        run_epoch(trainer)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Trainer, "run_epoch", until_interrupted)
        run.train(folder, settings, *material, ["tiny"])


def test_a_resumed_run_ends_as_an_unbroken_one_does(material, tmp_path, monkeypatch):
    settings = Settings(averaging=0.5, learning_rate=0.01, max_epochs=20)
    unbroken, resumed = tmp_path / "unbroken", tmp_path / "resumed"
    assert run.train(unbroken, settings, *material, ["tiny"]).settings["best_epoch"] > 1
    interrupt(resumed, settings, material, monkeypatch)

    with pytest.raises(InvalidInput, match="other data or settings"):
        run.train(resumed, Settings(seed=1), *material, ["tiny"])
    run.train(resumed, settings, *material, ["tiny"])

    assert (resumed / NETWORK_FILE).read_bytes() == (unbroken / NETWORK_FILE).read_bytes()
    assert not list(resumed.glob("checkpoint*"))


@pytest.mark.parametrize("file", [NETWORK_FILE, VOCABULARY_FILE])
def test_a_damaged_model_is_refused(file, material, tmp_path):
    run.train(tmp_path, Settings(kind="s-tlm", max_epochs=1), *material, ["tiny"])
    (tmp_path / file).write_bytes((tmp_path / file).read_bytes()[:20])
    with pytest.raises(ModelError, match="corrupt"):
        DirectModel.load(tmp_path)


def test_development_texts_are_never_trained_on(corpus):
    documents = read_corpus(corpus)
    training, development = split(documents, documents[:2])
    assert [[e.document.id for e in part] for part in (development, training)] == [
        ["0", "1"],
        ["2", "3", "4", "5"],
    ]


def test_missing_attributes_are_filled_in(material):
    assert {event.tense for event in material[1][0].document.events} == {"PAST"}


def test_a_corpus_without_links_is_refused():
    with pytest.raises(InvalidInput, match="TLINKs"):
        split([AnnotatedText(text="One."), AnnotatedText(text="Two.")])


def test_a_glove_file_reads_the_same_however_it_was_saved(tmp_path):
    path = tmp_path / "glove.txt"
    path.write_bytes("\ufeffCafé 1 2\r\n. . . 3 4 \r\n\r\n".encode())
    _, words, table = glove_vectors(path, ())
    assert (words, table.tolist()) == (["café", ". . ."], [[1, 2], [3, 4]])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no word vectors"),
        (b"a 1 2\nb 1", "line 2"),
        (b"a 1 2\nb 1 nan", "line 2"),
        (b"2 2\na 1 2", "line 1"),
        ("a 1 2".encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_bad_glove_file_is_refused(content, message, tmp_path):
    (tmp_path / "glove.txt").write_bytes(content)
    with pytest.raises(InvalidInput, match=message):
        glove_vectors(tmp_path / "glove.txt", ())


def test_the_commands_train_a_model_and_score_it(corpus, glove, tmp_path):
    changes = [f"--set={name}={value}" for name, value in QUICK.items()]
    command = ["train", "timeline", str(corpus), f"--out={tmp_path / 'mine'}", f"--glove={glove}"]
    held_out = str(corpus / "0.tml")
    runner = CliRunner()

    trained_model = runner.invoke(app, [*command, *changes, f"--dev={held_out}"])
    scored = runner.invoke(app, ["evaluate", held_out, f"--model={tmp_path / 'mine'}"])

    # The model says BEFORE where the gold says IBEFORE; the other two reduced links agree.
    assert trained_model.stdout.endswith(": 66.7.\n")
    assert scored.stdout.split()[-5:] == ["temporal", "awareness", "66.67", "66.67", "66.67"]
    with pytest.raises(InvalidInput, match="--overwrite"):
        runner.invoke(app, command, catch_exceptions=False)
