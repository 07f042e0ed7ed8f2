"""Stanza as the analyser of a set, and Timeloom as a processor of Stanza, on real tiny models."""

import pytest

from tests.ptime.marking import mark
from tests.stanza_models import train_tiny_models
from timeloom_core.errors import InvalidInput, ModelError
from timeloom_timex.ptime.candidates import Role
from timeloom_timex.ptime.library import Library, load_analyser
from timeloom_timex.ptime.training import train_set

stanza = pytest.importorskip("stanza")

BY_LEMMA = """read = "lemmas"
rule = [{type = "UNIT", words = "day week", tags = "NN"}, {type = "NUMBER", words = "two three"}]
"""


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    return train_tiny_models(tmp_path_factory.mktemp("stanza"))


@pytest.fixture
def pipeline(models):
    import timeloom_timex.stanza_processor  # noqa: F401  (registers the processor)

    return lambda **options: stanza.Pipeline(
        "en", str(models), processors="tokenize,pos,lemma,timex", download_method=None, **options
    )


def test_a_set_is_trained_and_served_with_stanzas_lemmas_and_tags(models, tmp_path):
    (tmp_path / "types.toml").write_text(BY_LEMMA)
    (tmp_path / "data.marked").write_text("The strike lasted {three weeks}.")
    sources, types = {Role.MAIN: [tmp_path / "data.marked"]}, str(tmp_path / "types.toml")

    manifest = train_set(sources, tmp_path / "own", types, load_analyser("stanza:en", models), 1)

    assert manifest.settings["analyser"] == "stanza:en"
    extractor = Library(tmp_path, models).get("own").extractor()
    assert mark("He left two days ago.", extractor) == "He left {two days} ago."
    with pytest.raises(ModelError, match="TIMELOOM_STANZA_DIR"):
        Library(tmp_path, None).get("own")


def test_the_processor_gives_documents_and_sentences_their_timexes(pipeline):
    nlp = pipeline(timex_reference_time="2024-03-13")
    document = nlp("She resigned on Friday.\n\nThey met in March 2019.")
    assert [timex.value for timex in document.timexes] == ["2024-03-08", "2019-03"]
    assert [[t.text for t in s.timexes] for s in document.sentences] == [["Friday"], ["March 2019"]]


def test_each_document_may_have_its_own_reference_time(pipeline):
    documents = [stanza.Document([], text="It rained yesterday.") for _ in range(2)]
    documents[0].reference_time = "2020-01-02"
    values = [document.timexes[0].value for document in pipeline()(documents)]
    assert values == ["2020-01-01", "XXXX-XX-XX"]


def test_a_wrong_option_fails_when_the_pipeline_is_built(pipeline):
    with pytest.raises(InvalidInput, match="timex_rho"):
        pipeline(timex_rho=7)
