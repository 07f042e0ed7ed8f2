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
