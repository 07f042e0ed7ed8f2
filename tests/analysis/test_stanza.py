import pytest

from tests.stanza_models import train_tiny_models
from timeloom_core.analysis.stanza import StanzaAnalyser
from timeloom_core.errors import ModelError

TEXT = "She resigned on Friday. The strike lasted three weeks."


@pytest.fixture(scope="module")
def analyser(tmp_path_factory):
    return StanzaAnalyser.load(train_tiny_models(tmp_path_factory.mktemp("stanza")), "en")


def test_tokens_sentences_lemmas_and_tags(analyser):
    tokens = analyser.analyse(TEXT)
    assert analyser.name == "stanza:en"
    assert tokens.words[:5] == ["She", "resigned", "on", "Friday", "."]
    assert tokens.lemmas[5:] == ["the", "strike", "last", "three", "week", "."]
    assert tokens.tags[:5] == ["PRP", "VBD", "IN", "NNP", "."]
    assert tokens.sentence_starts == [0, 5]


def test_regions_keep_the_offsets_of_the_whole_text(analyser):
    tokens = analyser.analyse(TEXT, [(0, 12), (24, len(TEXT))])
    assert (tokens.words[2], tokens.starts[2], tokens.ends[2]) == ("The", 24, 27)
    assert tokens.sentence_starts == [0, 2]


def test_a_long_text_loses_nothing_at_its_cuts(analyser):
    text = f"{TEXT}\r\n\r\n" * 400
    tokens = analyser.analyse(text)
    assert "".join(tokens.words) == "".join(text.split())
    assert tokens.words == [text[s:e] for s, e in zip(tokens.starts, tokens.ends, strict=True)]


@pytest.mark.parametrize("text", ["", " \n "])
def test_blank_text_has_no_tokens(analyser, text):
    assert len(analyser.analyse(text)) == 0


def test_missing_models_are_named(tmp_path):
    with pytest.raises(ModelError, match="Stanza's 'de' models"):
        StanzaAnalyser.load(tmp_path, "de")
