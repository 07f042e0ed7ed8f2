from pathlib import Path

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
        XML.replace("Zoë ", "Zo<?page 2?>ë<!-- sic --> "),
        XML.replace("TimeML>", "DOC>"),
        XML.replace(" type=", " TYPE=").replace('value="2024-03-', 'VAL="202403'),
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
        ("</TimeML>", "<?timeloom 3 t1 id=x?></TimeML>", "Upgrade Timeloom"),
        ("</TimeML>", "<?timeloom 2 t1 back=x?></TimeML>", "Line 6: its note is damaged"),
        ("TimeML>", "html>", "root element"),
        (XML, "", "Not well-formed"),
    ],
)
def test_a_fault_is_named(old, new, message):
    with pytest.raises(InvalidInput, match=message):
        read_timeml(XML.replace(old, new))


def test_an_export_of_the_first_release_reads_back_whole():
    document = read_timeml((Path(__file__).parents[1] / "released/export-0.1.0.tml").read_bytes())
    assert (document.id, document.reference_time) == ("order 17", "2024-03-13T09:30:00.5-08:00")
    assert [(e.id, e.text, e.factuality) for e in document.events] == [
        ("whole", "order shipped", "asserted"),
        ("order 17", "shipped", "asserted"),
        ("e2", "arrive", "possible"),
    ]
    assert [(t.id, t.value) for t in document.timexes] == [
        ("sent", "2024-03-08T09:30-05:00"),
        ("t2", "P2W3D"),
        ("t3", "FUTURE_REF"),
    ]
    assert len(document.tlinks) == 7
    assert TLink(source="order 17", target="sent", relation="IS_INCLUDED") in document.tlinks


@pytest.mark.parametrize(
    ("written", "value"),
    [("19980102", "1998-01-02"), ("199801", "1998-01"), ("1998", "1998"), ("1998W01", "1998-W01"),
     ("1998W015", "1998-W01-5"), ("1998SU", "1998-SU"), ("19980102T0930", "1998-01-02T09:30"),
     ("19980102TNI", "1998-01-02TNI"), ("XXXX0102", "XXXX-01-02"), ("P3D", "P3D"),
     ("1998-01-02", "1998-01-02"), ("PAST_REF", "PAST_REF")],
)  # fmt: skip
@pytest.mark.parametrize(
    "dateline", ["19980108", '<TIMEX3 tid="t1" TYPE="DATE" VAL="19980108">01/08/98</TIMEX3>']
)
def test_tarsqi_files(written, value, dateline):
    document = read_timeml(
        f"""<DOC><DOCNO> AP-1 </DOCNO><DATE_TIME>{dateline}</DATE_TIME><BODY><TEXT><s><lex>It</lex>
<EVENT eid="e1" class="OCCURRENCE"><lex pos="VBD">fell</lex></EVENT>
<TIMEX3 tid="t2" TYPE="DATE" VAL="{written}"><lex>then</lex></TIMEX3>.</s></TEXT></BODY>
<MAKEINSTANCE eiid="ei1" eventID="e1" tense="PAST"/>
<TLINK eventInstanceID="ei1" relatedToTime="t2" relType="IS_INCLUDED"/></DOC>"""
    )
    assert (document.id, document.reference_time) == ("AP-1", "1998-01-08")
    assert document.text == "It\nfell\nthen."
    assert [(t.text, t.type, t.value) for t in document.timexes] == [("then", "DATE", value)]
    assert document.tlinks == [TLink(source="e1", target="t2", relation="IS_INCLUDED")]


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
