import shutil
import textwrap
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from timeloom_core.analysis.english import MODEL, TAG_REACH, EnglishAnalyser
from timeloom_core.english.sentences import MAX_TOKENS
from timeloom_core.errors import InvalidInput, ModelError

analyse = EnglishAnalyser.load().analyse

CLEAN = (
    "Dr. Okafor didn't re-open the well-known clinic on Jan. 5. \"It's shut,\" she said. "
    "They've waited 2,000 days (1826-29) - in the '80s, at 9:30 a.m. on 04/07/2021."
)
TEXTS = st.lists(
    st.sampled_from([*CLEAN.split(), " ", " ", " ", "\n", "\n\n", "’", "🎉", "a@b.org"])
    | st.text(max_size=3),
    max_size=40,
).map("".join)


def reading(text):
    tokens = analyse(text)
    return tokens.words, tokens.lemmas, tokens.tags, tokens.sentence_starts


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("She didn't, won't and cannot", "She did n't , wo n't and can not"),
        ("Ann's dogs' O'Neil I'M dont", "Ann 's dogs ' O'Neil I 'M do nt"),
        ("a well-known co-founder in mid-March", "a well - known co-founder in mid - March"),
        ("(see https://example.org/a?b=2019-05).", "( see https://example.org/a?b=2019-05 ) ."),
        ("ann.lee+1@mail.example.org.", "ann.lee+1@mail.example.org ."),
        ("$1,000.50 on May 5,2019.", "$ 1,000.50 on May 5 , 2019 ."),
        ("at 5p.m., in the U.S.", "at 5 p.m. , in the U.S."),
        ("He sat. Then Sat. came", "He sat . Then Sat. came"),
    ],
)
def test_tokens(text, words):
    assert analyse(text).words == words.split()


WHOLE = """2019-05-06 04/07/2021 3.11.4 202-555-0112 13:55:36 1826-29 2019-05-06T13:55:36Z 21st
1990s '80s a.m. P.M. Sept. Mr. 10:30am o'clock café"""


@pytest.mark.parametrize("word", WHOLE.split())
def test_kept_whole(word):
    assert analyse(f"({word})").words == ["(", word, ")"]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Mr. Lee left the U.S. on Jan. 5.", "He came back."],
        ["It shut at 5 p.m.", "The staff left at 6 p.m. Friday."],
        ['"Why?" she asked.', '"Go home."', "Nobody moved!"],
        ["See No. 5 at example.com, by J. Smith.", "it is short."],
        ["A heading\n", "\nand its text"],
    ],
)
def test_sentences(sentences):
    text = " ".join(sentences)
    tokens = analyse(text)
    starts = [tokens.starts[first] for first in tokens.sentence_starts]
    found = [text[start:end].strip() for start, end in pairwise([*starts, len(text)])]
    assert found == [sentence.strip() for sentence in sentences]


@pytest.mark.parametrize("recase", [str, str.upper, str.lower, str.title])
def test_lemmas_and_tags_in_any_letter_case(recase):
    tokens = analyse(recase("They have taken the children and they may leave."))
    assert " ".join(tokens.lemmas) == "they have take the child and they may leave ."
    assert " ".join(tokens.tags) == "PRP VBP VBN DT NNS CC PRP MD VB ."


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace(" ", "\u2009\u200b"),
        CLEAN.replace("-", "–").replace("'", "’").replace('"', "”"),
        CLEAN.replace(" on ", " 👍🏽 on ❤️"),
        CLEAN.replace("clinic", "cli\u00adnic").replace("9", "９"),
        "\r\n".join(textwrap.wrap(CLEAN, 12, break_on_hyphens=False)),
    ],
)
def test_the_way_a_text_was_saved_changes_nothing(saved):
    assert reading(saved) == reading(CLEAN)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(TEXTS, st.data())
def test_a_region_reads_as_it_does_in_the_whole_text(text, data):
    cuts = st.sampled_from([0, len(text), *(i for i, c in enumerate(text) if c.isspace())])
    start, end = sorted([data.draw(cuts), data.draw(cuts)])
    whole, region = analyse(text), analyse(text, [(start, end)])
    inside = [i for i, offset in enumerate(whole.starts) if start <= offset < end]
    assert region.starts == [whole.starts[i] for i in inside]
    assert region.ends == [whole.ends[i] for i in inside]
    assert region.words == [whole.words[i] for i in inside]
    middle = slice(TAG_REACH, -TAG_REACH)
    assert region.tags[middle] == [whole.tags[i] for i in inside[middle]]


def test_regions_do_not_see_each_other():
    tokens = analyse("They will x march in May", [(0, 9), (12, 24)])
    assert tokens.tags == analyse("They will").tags + analyse("march in May").tags
    assert tokens.sentence_starts == [0, 2]


@pytest.mark.parametrize("unit", ["a", "1-", "a.", "a@", "www.", "'", "\n ", "n't", "-"])
def test_text_without_spaces_gives_short_tokens_and_sentences(unit):
    text = unit * 20_000
    tokens = analyse(text)
    assert "".join(tokens.words) == "".join(text.split())
    assert all(len(word) < 600 for word in tokens.words)
    assert all(b - a <= MAX_TOKENS for a, b in pairwise([*tokens.sentence_starts, len(tokens)]))


@pytest.mark.parametrize("name", ["weights.safetensors", "vocabulary.json", "lemmas.json"])
def test_a_damaged_model_is_refused(tmp_path, name):
    folder = shutil.copytree(MODEL, tmp_path / "model")
    (folder / name).write_bytes((folder / name).read_bytes()[:100])
    with pytest.raises(ModelError, match="train again"):
        EnglishAnalyser.load(folder)


def test_training_learns_a_treebank_and_repeats_itself(tmp_path):
    from timeloom_core.analysis.training.tagger import train_tagger

    with pytest.raises(InvalidInput, match="holds no"):
        train_tagger(tmp_path, tmp_path / "first", epochs=1, seed=0)
    words = [("Dogs", "dog", "NNS"), ("barked", "bark", "VBD"), (".", ".", ".")]
    lines = [f"{n}\t{w}\t{lemma}\t_\t{tag}\t_\t_\n" for n, (w, lemma, tag) in enumerate(words, 1)]
    for split in ("train", "dev"):
        (tmp_path / f"x-{split}.conllu").write_text(("".join(lines) + "\n") * 50)
    first, second = tmp_path / "first", tmp_path / "second"
    for out in (first, second):
        assert train_tagger(tmp_path, out, epochs=20, seed=0).scores == {"tag_accuracy": 100}
    assert EnglishAnalyser.load(first).analyse("Dogs barked.").lemmas == ["dog", "bark", "."]
    weights = "weights.safetensors"
    assert (first / weights).read_bytes() == (second / weights).read_bytes()
