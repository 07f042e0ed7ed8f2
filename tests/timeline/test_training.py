"""Training, on a tiny real BERT with the shipped vocabulary."""

from pathlib import Path

import numpy as np
import pytest
import torch
from tokenizers import Tokenizer
from transformers import BertConfig, BertModel

from timeloom.training.hybrid.batches import Batch
from timeloom.training.hybrid.export import export
from timeloom.training.hybrid.guard import (
    TEST_SPLITS,
    case_texts,
    refuse_test_documents,
    retellings,
)
from timeloom.training.hybrid.loop import Course, fit
from timeloom.training.hybrid.network import Encoder, Network
from timeloom.training.hybrid.objective import imitation_loss, label_loss, run
from timeloom.training.hybrid.passages import read_passages
from timeloom.training.hybrid.prose import passage_example
from timeloom_core.errors import InvalidInput
from timeloom_core.manifest import Manifest
from timeloom_core.timeml.types import AnnotatedText
from timeloom_core.timeml.writer import write_timeml
from timeloom_timeline.assembly.catalogue import SHIPPED
from timeloom_timeline.hybrid.network import FORMAT, KIND, TOKENIZER, HybridNetwork, point
from timeloom_timeline.hybrid.pieces import Framing

COURSE = Course(3, 1e-3, 1e-3, 0.9, step_words=450, windows=(60, 200))


@pytest.fixture(scope="module")
def tokenizer():
    return Tokenizer.from_file(str(SHIPPED / "hybrid" / TOKENIZER))


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bert")
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_attention_heads": 2}
    BertModel(BertConfig(num_hidden_layers=2, **sizes)).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="module")
def examples():
    passages = read_passages(Path(__file__).parents[2] / "data/passages")
    return [passage_example(passage) for passage in passages[:6]]


def test_windows_on_one_line_read_as_the_pretrained_model_reads_each(encoder):
    packed = Encoder(encoder).eval()
    windows = [torch.tensor([101, 2016, 2187, 102]), torch.tensor([101, 2009, 102])]
    positions = torch.cat([torch.arange(len(window)) for window in windows])
    alone = [packed.pretrained(window[None]).last_hidden_state[0] for window in windows]
    owners = torch.tensor([[1, 1, 1, 1, 2, 2, 2]])
    together = packed(torch.cat(windows), positions, 0 * positions, owners)
    torch.testing.assert_close(together, torch.cat(alone), atol=1e-5, rtol=1e-4)


def test_a_batch_costs_what_its_examples_do_alone(encoder, tokenizer, examples):
    network = Network(encoder).eval()
    groups = (examples, *([example] for example in examples))
    batches = [Batch.of(some, tokenizer, Framing()) for some in groups]
    together, *alone = (label_loss(batch, run(network, batch)).item() for batch in batches)
    assert together == pytest.approx(sum(alone), rel=1e-3)


def test_training_lowers_the_loss_and_resumes(encoder, tokenizer, examples, tmp_path):
    batch = Batch.of(examples, tokenizer, Framing())

    def loss(network):
        return label_loss(batch, run(network.eval(), batch)).item()

    def training(network):
        lessons = (lambda _: examples * 2), (lambda _, *rest: label_loss(*rest))
        return fit(network, tokenizer, *lessons, COURSE, tmp_path, seed=0)

    interrupted, resumed = Network(encoder), Network(encoder)
    at_first = loss(interrupted)
    assert next(training(interrupted)) == 1
    assert list(training(resumed)) == [2, 3]
    assert loss(resumed) < loss(interrupted) < at_first


def test_answers_that_differ_cost_more(encoder, tokenizer, examples):
    batch = Batch.of(examples[:2], tokenizer, Framing())
    teacher, other = (run(Network(encoder).eval(), batch) for _ in range(2))
    assert imitation_loss(teacher, teacher) < imitation_loss(other, teacher) / 2


def test_the_exported_model_answers_as_the_torch_one(encoder, tokenizer, examples, tmp_path):
    network = Network(encoder).eval()
    export(network, tokenizer, examples[0], tmp_path)
    Manifest(name="x", kind=KIND, format=FORMAT, data=[], settings={}, scores={}).write(tmp_path)
    model, example = HybridNetwork.load(tmp_path), examples[1]
    reading = model.read(example.tokens)
    prediction = model.link(reading, example.layout)
    with torch.no_grad():
        outputs = run(network, Batch.of([example], tokenizer, Framing()))
    np.testing.assert_allclose(reading.event, outputs["event"].softmax(1), atol=0.02)
    relations = outputs["relation"][: len(prediction.pairs)].softmax(1)
    np.testing.assert_allclose(prediction.relation, relations, atol=0.01)
    for pointer, head, choices in (
        (model.dating, "date", example.dates),
        (model.joining, "mention", example.mentions),
    ):
        chances = point(
            pointer, prediction, choices._replace(features=choices.features.astype(int))
        )
        wanted = outputs[head].softmax(1)[:, 1:]
        np.testing.assert_allclose(chances.reshape(wanted.shape), wanted, atol=0.01)


def test_a_test_document_is_refused_under_any_name(tmp_path):
    text = "The harbour board voted on Tuesday to dredge the northern channel before the winter."
    (tmp_path / "splits").mkdir()
    (tmp_path / "held.tml").write_text(write_timeml(AnnotatedText(text=text)), encoding="utf-8")
    for split in TEST_SPLITS:
        (tmp_path / "splits" / f"{split}.txt").write_text("held.tml\n")
    refuse_test_documents(tmp_path, [AnnotatedText(id="other", text="Something else happened.")])
    for copy in (
        AnnotatedText(id="held", text="Edited."),
        AnnotatedText(id="new", text=f"\n{text.upper()}"),
    ):
        with pytest.raises(InvalidInput, match=f"{copy.id} is a test document"):
            refuse_test_documents(tmp_path, [copy])


def test_a_retold_case_is_known_by_its_words():
    passages = [p.document.text for p in read_passages(Path(__file__).parents[2] / "data/passages")]
    cases = case_texts(Path(__file__).parents[1] / "cases")
    retold = " ".join(reversed(cases[-1].split()[::2]))
    assert retellings([*passages, retold], cases) == [len(passages)]
