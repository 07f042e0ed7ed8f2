import pytest

from tests.readers.making import SENT, compound, mail, mbox, outlook, word
from timeloom_core.documents.readers import read_file
from timeloom_core.documents.readers.formats import format_of


def marked(document, kind):
    return [document.text[s.start : s.end] for s in document.segments if s.kind == kind]


def body(document):
    return document.text.partition("\n\n")[2]


@pytest.mark.parametrize("cte", ["base64", "quoted-printable", "8bit"])
def test_a_mail_is_decoded_and_read_once(cte):
    text = f"{'The café ' * 8}opened on 12 February 2021."
    [read] = read_file(bytes(mail(text, html=f"<p>{text}</p>", cte=cte)), "a.eml")
    header = f"From: Zoë Doe <zoe@example.com>\nTo: bob@example.com\nDate: {SENT}\nSubject: Survey"
    assert read.text == f"{header}\n\n{text}"
    assert (read.title, read.reference_time) == ("Survey", "2024-01-10T09:30:00+01:00")


def test_html_mail_outranks_a_stub_and_keeps_its_quotation():
    html = (
        "<div>Yes.</div><div>Ann wrote:</div><blockquote><p>Sure?</p><blockquote>It fell.<br>Twice."
    )
    [read] = read_file(bytes(mail("See HTML", html=html)))
    assert body(read) == "Yes.\nAnn wrote:\n\n> Sure?\n>\n> > It fell.\n> > Twice."


def test_attachments_are_documents_and_one_that_is_not_read_is_named():
    inner = mail("It rained.", subject="Rain", attachments=[("a.txt", b"Deep.")])
    files = [("a.docx", word("One.")), ("a.docx", word("Two.")), ("s.png", b"\x89PNG"), ("", inner)]
    first, *rest = read_file(bytes(mail("Hello.", attachments=files)), "m.eml")
    assert [d.id for d in rest] == [
        "m.eml/a.docx",
        "m.eml/2 a.docx",
        "m.eml/Rain",
        "m.eml/Rain/a.txt",
    ]
    assert [rest[0].text, rest[1].text, body(rest[2]), rest[3].text] == [
        "One.",
        "Two.",
        "It rained.",
        "Deep.",
    ]
    assert first.warnings == [
        "The attachment s.png was not read. This is a picture. Run OCR on it first."
    ]


@pytest.mark.parametrize(
    ("end", "encoding"), [("\n", "utf-8"), ("\r", "utf-8"), ("\r\n", "utf-16")]
)
def test_a_mailbox_gives_each_message(end, encoding):
    text = mbox(mail("One.\n\nFrom then on.\n>From here."), mail("Two.")).decode()
    read = read_file(text.replace("\n", end).encode(encoding), "a.mbox")
    assert [(d.id, body(d)) for d in read] == [
        ("a.mbox/1", "One.\n\nFrom then on.\nFrom here."),
        ("a.mbox/2", "Two."),
    ]


def test_an_outlook_message_and_the_one_attached_to_it():
    data = compound(outlook("Fwd", "See this.\r\n", outlook("Rain", "It rained.", header=24)))
    outer, inner = read_file(data, "a.msg")
    assert (
        outer.text
        == "From: Zoë Doe\nDate: Wed, 10 Jan 2024 08:30:00 +0000\nSubject: Fwd\n\nSee this."
    )
    assert (inner.title, body(inner), inner.reference_time) == (
        "Rain",
        "It rained.",
        outer.reference_time,
    )


@pytest.mark.parametrize(
    "rich",
    [
        rb"{\rtf1\ansi\ansicpg1252 The caf\'e9 opened.\par It rained.}",
        rb"{\rtf1\ansi\ansicpg1252\fromhtml1 {\*\htmltag64 <p>}\htmlrtf {\htmlrtf0 "
        rb"The caf\'e9 opened.\htmlrtf\par}\htmlrtf0 {\*\htmltag72 </p>}"
        rb"{\*\htmltag64 <p>}It{\*\htmltag84 &#32;}\htmlrtf \'20\htmlrtf0 rained.}",
    ],
)
def test_an_outlook_message_with_only_rich_text(rich):
    [read] = read_file(compound(outlook("News", rich)), "a.msg")
    assert (body(read), read.warnings) == ("The café opened.\n\nIt rained.", [])


def test_markdown_loses_its_markup_and_keeps_its_shape():
    source = (
        "# Log\n\n- **Ann** [left](http://a.example/2019/01/02).\n\n"
        "|At|What|\n|-|-|\n|9:00|Up|\n\n```\nx = 1\n```"
    )
    [read] = read_file(source.encode(), "a.md")
    assert read.text == "Log\n\nAnn left.\n\nAt\tWhat\n9:00\tUp\n\nx = 1"
    assert (read.title, marked(read, "heading"), marked(read, "code")) == (
        "Log",
        ["Log"],
        ["x = 1"],
    )
    assert marked(read, "row") == ["At\tWhat", "9:00\tUp"]


def test_html_is_read_as_it_is_shown():
    source = (
        "<html><title>T</title><script>1999</script><p style='display: none'>1998</p>"
        "<table><tr><td><p>In&nbsp;2001<sup>3</sup> it\n fell.</p><p>Then</p></td></tr></table>"
        "<figcaption>A view</figcaption></html>Added."
    )
    [read] = read_file(source.encode(), "misnamed.txt")
    assert read.text == "In 2001 3 it fell.\n\nThen\n\nA view\n\nAdded."
    assert marked(read, "caption") == ["A view"]


def test_word_loses_no_text_silently():
    def p(text):
        return f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>"

    def table(*cells):
        return f"<w:tbl><w:tr>{''.join(f'<w:tc>{cell}</w:tc>' for cell in cells)}</w:tr></w:tbl>"

    box = f"<w:txbxContent>{p('Boxed.')}</w:txbxContent>"
    xml = (
        "<w:p><w:r><w:t>Due </w:t></w:r><w:del><w:r><w:delText>May</w:delText></w:r></w:del>"
        '<w:ins><w:r><w:t>June.</w:t></w:r></w:ins><w:r><w:footnoteReference w:id="2"/>'
        f"<mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
        f"</mc:AlternateContent></w:r></w:p>{table(p('Outer'), table(p('9:00'), p('Up')))}"
    )
    [read] = read_file(word(xml=xml, footnotes=f'<w:footnote w:id="2">{p("Noted.")}</w:footnote>'))
    assert read.text == "Due June.\n\nNoted.\n\nBoxed.\n\nOuter\n\n9:00\tUp"
    assert read.warnings == ["Tracked changes are read as accepted, without 1 deletion."]
    assert read.reference_time is None


def test_rtf_keeps_its_rows_notes_and_header():
    source = (
        rb"{\rtf1\ansi{\info{\creatim\yr2020}}{\header Acme\par}"
        rb"Caf\'e9{\footnote Noted.} \{shut\}.\par"
        rb'{\field{\*\fldinst{HYPERLINK "http://a.example/2019"}}{\fldrslt{Link}}}\par'
        rb"\trowd\intbl 9:00\cell Up\cell\row}"
    )
    [read] = read_file(source)
    assert read.text == "Acme\n\nCafé {shut}.\n\nLink\n\n9:00\tUp\n\nNoted."
    assert (marked(read, "margin"), marked(read, "row")) == (["Acme"], ["9:00\tUp"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("text", ["Zoë left.", "To: Al\r\n3–5 May\r\n\r\n # It’s  £5<b>"])
def test_plain_text_stays_character_for_character(text, encoding):
    assert read_file(text.encode(encoding), "a.txt")[0].text == text


def test_a_mail_named_as_text_is_decoded_only_if_it_has_to_be():
    plain, encoded = (bytes(mail("It fell.", cte=cte)) for cte in ("7bit", "base64"))
    assert read_file(plain, "a.txt")[0].text == plain.decode()
    assert body(read_file(encoded, "a.txt")[0]) == "It fell."


def test_a_tarsqi_file_goes_to_the_timeml_reader():
    assert format_of(b"<DOC>\n<DOCNO>1</DOCNO><TEXT>It fell.</TEXT></DOC>", "a.txt") == "timeml"
