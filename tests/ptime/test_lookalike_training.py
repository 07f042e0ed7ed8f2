"""The command that trains the classifier, on miniature corpora and a miniature encoder."""

import gzip
import io
import json
import tarfile

import pytest
import torch
from transformers import BertConfig, BertModel, BertTokenizer
from typer.testing import CliRunner

import timeloom.cli.commands.train_taggers  # noqa: F401  (registers the command)
from timeloom.cli.app import app
from timeloom.training.lookalikes import texts
from timeloom.training.lookalikes.examples import is_held_out
from timeloom_timex.ptime.lookalikes import Lookalikes, window

PROSE = "The fair is in May this time, and you may come."
TIMEML = """<TimeML><DCT><TIMEX3 tid="t0" type="DATE" value="2020-01-01">2020-01-01</TIMEX3></DCT>
<TEXT>Rain fell in <TIMEX3 tid="t1" type="DATE" value="2019-06">June</TIMEX3>.</TEXT></TimeML>"""
NAMES = [f"text{number}" for number in range(20)]


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(content.encode()) if path.suffix == ".gz" else content.encode())


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("lookalikes")
    corpora, data = home / "corpora", home / "data"
    write(corpora / "story.tml", TIMEML)
    for split in ("te3-tbaq", "wikiwars", "tweets"):
        write(corpora / f"splits/{split}-train.txt", "story.tml")
    for part in ("valid", "test"):
        write(corpora / f"unlabelled/wikitext-2-{part}.txt.gz", "It sold 4 @,@ 300 sheep .")
    write(corpora / "unlabelled/medical_tc_test.csv.gz", "medical_abstract\nAll recovered.")
    for name in texts.STAND_OFF:
        write(corpora / f"standoff/{name}.jsonl.gz", json.dumps({"text": PROSE}))
    (corpora / "documents").mkdir()
    for name in texts.ARCHIVES:
        with tarfile.open(corpora / f"{name}.tar.gz", "w:gz") as archive:
            for member in map(tarfile.TarInfo, NAMES):
                member.size = len(PROSE)
                archive.addfile(member, io.BytesIO(PROSE.encode()))

    rows = [f"{name}\t15\t18\ttime\n{name}\t38\t41\tother\n" for name in NAMES]
    write(data / "lookalikes/labels.tsv", "text\tstart\tend\tlabel\n" + "".join(rows))
    write(data / "lookalikes/stand-ins.toml", "[[other]]\nfind='4,300'\nput='{1900-1999}'\nmost=9")
    write(data / "lookalikes/sentences.marked", "We counted 1950 geese.\n" * 20)
    write(data / "timexes/years.marked", "The {1950} harvest failed.\n" * 20)

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "fair", "you", "geese", "oxen"]
    torch.manual_seed(0)
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 1}
    BertModel(BertConfig(vocab_size=9, num_hidden_layers=1, **sizes)).save_pretrained(home / "bert")
    write(home / "vocab.txt", "\n".join(words))
    BertTokenizer(str(home / "vocab.txt")).save_pretrained(home / "bert")
    return home


def train(home, out, corpora="corpora", data="data", encoder="bert"):
    paths = [home / corpora, "--data", home / data, "--encoder", home / encoder, "--out", out]
    return CliRunner().invoke(app, ["train", "lookalikes", *map(str, paths)])


def test_the_command_learns_its_examples_and_gives_the_same_model_twice(home, tmp_path):
    assert any(map(is_held_out, NAMES))
    for name in ("first", "again"):
        result = train(home, tmp_path / name)
        assert "times kept 100.0, lookalikes refused 100.0" in result.stdout, result.exception
    log_odds = Lookalikes.load(tmp_path / "first").log_odds
    assert log_odds(window("The 1962 harvest failed.", 4, 8)) > 0
    assert log_odds(window("We counted 1962 oxen.", 11, 15)) < 0
    for file in (tmp_path / "first").iterdir():
        assert file.read_bytes() == (tmp_path / "again" / file.name).read_bytes()


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"corpora": "data"}, "Cannot read"),
        ({"data": "corpora"}, "has no lookalikes folder"),
        ({"encoder": "data"}, "Cannot load the encoder"),
    ],
)
def test_a_wrong_folder_is_named_and_nothing_is_written(home, tmp_path, wrong, message):
    result = train(home, tmp_path / "model", **wrong)
    assert message in f"{result.exception} {result.output}"
    assert not (tmp_path / "model").exists()
