import pytest

from timeloom_core.errors import InvalidInput, OverLimit
from timeloom_core.timeml.corpus import read_corpus
from timeloom_core.timeml.reader import read_timeml
from timeloom_core.timeml.types import TLink

XML = """<?xml version="1.0"?>
<TimeML>
<DCT><TIMEX3 tid="t9" type="DATE" value="2024-03-13" functionInDocument="CREATION_TIME"/></DCT>
<TITLE><EVENT eid="e5" class="OCCURRENCE">Exit</EVENT></TITLE>
<TEXT>Zoë <EVENT eid="e1" class="OCCURRENCE">left</EVENT>
on <TIMEX3 tid="t1" type="DATE" value="2024-03-08" anchorTimeID="t9">Friday</TIMEX3>.</TEXT>
<MAKEINSTANCE eiid="ei7" eventID="e1" tense="PAST"/>
<MAKEINSTANCE eiid="ei8" eventID="e5"/>
<TLINK eventInstanceID="ei7" relatedToTime="t9" relType="BEFORE"/>
<TLINK eventInstanceID="ei8" relatedToTime="t9" relType="BEFORE"/>
</TimeML>"""


def test_entities_point_into_the_text_and_links_name_events():
    document = read_timeml(XML)
    assert (document.text, document.reference_time) == ("Zoë left\non Friday.", "2024-03-13")
    assert [(e.id, e.start, e.end, e.tense) for e in document.events] == [("e1", 4, 8, "PAST")]
    assert [(t.text, t.anchor) for t in document.timexes] == [("Friday", "t0")]
    assert document.tlinks == [TLink(source="e1", target="t0", relation="BEFORE")]


@pytest.mark.parametrize(
    "saved",
    [
        XML.encode("utf-8-sig"),
        XML.encode("utf-16"),
        XML.replace("\n", "\r\n").encode(),
        XML.replace("?>", ' encoding="ISO-8859-1"?>').encode("latin-1"),
        XML.replace("?>", ' encoding="ISO-8859-1"?>'),
        f"\n  {XML}",
        XML.replace("<TimeML>", '<TimeML xmlns="urn:timeml">'),
        XML.replace("OCCURRENCE", "occurrence").replace("BEFORE", "Before"),
    ],
)
def test_files_as_people_save_them_read_the_same(saved):
    assert read_timeml(saved) == read_timeml(XML)


def test_an_ordinary_expression_called_t0_is_not_the_creation_time():
    document = read_timeml(XML.replace('"t1"', '"t0"').replace('ToTime="t9"', 'ToTime="t0"'))
    assert document.tlinks[0].target == document.timexes[0].id != "t0"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('InstanceID="ei7"', 'InstanceID="ei70"', "Line 9: the TLINK names 'ei70'"),
        ('eventID="e1"', 'eventID="e2"', "Line 7: the MAKEINSTANCE names 'e2'"),
        ('relatedToTime="t9"', "", "needs relatedToEventInstance or relatedToTime"),
        ('relType="BEFORE"', "", "Line 9: the TLINK's relation is missing"),
        ('tid="t1"', 'tid="t9"', "Line 6: the id 't9' is used twice"),
        ('tid="t1" type="DATE"', 'tid="t1" type="DAY"', "Line 6: the TIMEX3's type"),
        ("</TEXT>", "</TEXT><TEXT>More.</TEXT>", "several <TEXT>"),
        ("</TEXT>", "", r"line 11, column \d+ \(tag name mismatch\)"),
        ('tense="PAST"', 'comment="timeloom/2"', "Upgrade Timeloom"),
        ("TimeML>", "html>", "root element"),
        (XML, "", "Not well-formed"),
    ],
)
def test_a_fault_is_named(old, new, message):
    with pytest.raises(InvalidInput, match=message):
        read_timeml(XML.replace(old, new))


def test_entities_are_not_expanded():
    with pytest.raises(InvalidInput, match="not expanded"):
        read_timeml('<!DOCTYPE TimeML [<!ENTITY a "b">]><TimeML><TEXT>&a;</TEXT></TimeML>')


def test_tags_cannot_multiply_the_text():
    opening = "".join(f'<EVENT eid="e{n}">' for n in range(20))
    with pytest.raises(OverLimit, match="cover the text"):
        read_timeml(f"<TimeML><TEXT>{opening}ran{'</EVENT>' * 20}</TEXT></TimeML>")


def test_a_corpus_names_documents_and_faults_by_file(tmp_path):
    (tmp_path / "good.tml").write_text(XML, encoding="utf-8")
    assert [document.id for document in read_corpus(tmp_path)] == ["good"]
    (tmp_path / "bad.tml").write_text("<TimeML>")
    with pytest.raises(InvalidInput, match=r"bad\.tml: Not well-formed"):
        read_corpus(tmp_path)
