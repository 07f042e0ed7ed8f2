import numpy as np

from timeloom_core.analysis.english import MODEL, word_features
from timeloom_core.analysis.numbering import Numbering
from timeloom_core.analysis.window import WindowNetwork
from timeloom_core.memo import BatchMemo, Recent


def test_words_get_their_places_and_others_none():
    words = [f"w{number}" for number in range(500)]
    assert Numbering(words)(["", *words, "w500"]).tolist() == [-1, *range(500), -1]
    assert Numbering([])(words).tolist() == [-1] * 500


def test_a_word_has_one_vector_whatever_it_is_embedded_with():
    network = WindowNetwork.read(MODEL)
    features = list(map(word_features, ["The", "zzqx", "1984", "sailed"]))
    for own, vector in zip(features, network.vectors(features), strict=True):
        assert network.vectors([own]) == [vector]
        alone, among = (np.frombuffer(each, np.float32) for each in (network.vector(own), vector))
        assert np.allclose(alone, among, atol=1e-5)


def test_only_new_keys_are_worked_out_and_each_once():
    asked = []
    upper = BatchMemo(lambda keys: asked.append(keys) or map(str.upper, keys), size=3)
    assert [upper(keys) for keys in ("aba", "bc", "cd", "a")] == [
        list(keys) for keys in ("ABA", "BC", "CD", "A")
    ]
    assert asked == [["a", "b"], ["c"], ["d"], ["a"]]


def test_the_least_lately_used_result_goes_first():
    recent, asked = Recent(2), []
    for key in "abacab":
        assert recent.get(key, lambda key=key: asked.append(key) or key) == key
    assert asked == list("abcb")
