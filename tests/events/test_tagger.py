import tarfile

from timeloom_core.analysis.english import EnglishAnalyser
from timeloom_timeline.events.tagger import EventTagger

analyse = EnglishAnalyser.load().analyse
tagger = EventTagger.load()


def test_finds_verbs_and_nouns_with_their_classes():
    tokens = analyse("Officials said the union began a strike after the company lowered wages.")
    assert {tokens.words[head]: event_class for head, event_class in tagger.find(tokens)} == {
        "said": "REPORTING",
        "began": "ASPECTUAL",
        "strike": "OCCURRENCE",
        "lowered": "OCCURRENCE",
    }


def test_classifies_any_token_that_the_caller_names():
    tokens = analyse("She said that the table broke.")
    said, table = tagger.classify(tokens, [1, 4])
    assert said == "REPORTING"
    assert table in ("OCCURRENCE", "STATE")


def test_empty_text_has_no_events():
    assert tagger.find(analyse("")) == []
    assert tagger.classify(analyse(""), []) == []


def test_training_learns_from_timeml(tmp_path):
    from timeloom_timeline.events.training import train_events

    text = "".join(
        f'She <EVENT eid="e{n}" class="REPORTING">said</EVENT> so. ' for n in range(2000)
    )
    document = tmp_path / "a.tml"
    document.write_text(f"<TimeML><TEXT>{text}</TEXT></TimeML>")
    for folder in ("splits", "te3-silver"):
        (tmp_path / folder).mkdir()
    for split in ("hybrid-train", "hybrid-dev"):
        (tmp_path / "splits" / f"{split}.txt").write_text("a.tml\n")
    with tarfile.open(tmp_path / "te3-silver" / "te3-silver.tar.gz", "w:gz") as archive:
        archive.add(document, "a.tml")

    assert train_events(tmp_path, tmp_path / "model", seed=0).scores["class_f1"] == 100
    assert EventTagger.load(tmp_path / "model").find(analyse("She said so.")) == [(1, "REPORTING")]
