import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from tests.readers.making import compound, lines, mail, outlook, pdf, word
from timeloom_core.deadline import Deadline
from timeloom_core.documents.readers import read_file
from timeloom_core.documents.readers.limits import FileLimits
from timeloom_core.errors import DeadlineExceeded, InvalidInput, OverLimit

PDF = pdf(lines("It fell."), lines("It rose."))
KEY = b"<" + b"ab" * 32 + b">"
PASSWORD = b"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O%b/U%b>>" % (KEY, KEY)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.pdf", pdf(lines("Secret."), trailer=PASSWORD), "encrypted"),
        ("a.docx", compound({"EncryptedPackage": b"x"}), "encrypted"),
        ("a.pdf", PDF[:300], "cut short"),
        ("a.docx", word("One.")[:-99], "cut short"),
        ("a.msg", compound(outlook("A", "B"))[:600], "cut short"),
        ("a.rtf", rb"{\rtf1 It fe", "cut short"),
        ("a.docx", compound({"WordDocument": b"x"}), "Word 97-2003"),
        ("a.pdf", b"<html>Not found", "not a PDF, though named .pdf: it is a web page"),
        ("a.pdf", b"", "it is empty"),
        ("a.txt", b"\xff\xd8\xff\xe0", "a picture"),
        ("a.txt", random.Random(0).randbytes(3000), "not text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_gets_its_cause(name, data, cause):
    with pytest.raises(InvalidInput, match=cause):
        read_file(data, name)


def test_a_mail_that_is_cut_short_says_so():
    [read] = read_file(bytes(mail("It fell.", html="<p>It fell."))[:-60], "a.eml")
    assert "cut short" in read.warnings[0]


@pytest.mark.parametrize(
    ("data", "limit"),
    [
        (PDF, {"max_pages": 1}),
        (PDF, {"max_file_bytes": 100}),
        (pdf(b" " * 3_000_000), {"max_unpacked_bytes": 2_000_000}),
        (word(xml=" " * 3_000_000), {"max_unpacked_bytes": 2_000_000}),
        (word(xml="<w:p/>" * 50_000), {"max_elements": 50_000}),
    ],
    ids=["pages", "size", "pdf", "word", "elements"],
)
def test_a_file_past_a_limit_is_refused(data, limit):
    with pytest.raises(OverLimit, match=next(iter(limit))):
        read_file(data, limits=FileLimits(**limit))


def test_attachments_share_the_limits_of_their_message():
    files = [(f"{n}.txt", b"x" * 600) for n in "ab"]
    nested = mail("1", attachments=[*files, ("", mail("2", attachments=[("", mail("3"))]))])
    outer, text, inner = read_file(
        bytes(nested), limits=FileLimits(max_nesting=1, max_unpacked_bytes=1000)
    )
    assert "max_unpacked_bytes" in outer.warnings[0]
    assert (text.id, "max_nesting" in inner.warnings[0]) == ("a.txt", True)


def test_reading_keeps_to_the_deadline():
    with Deadline(0).applied(), pytest.raises(DeadlineExceeded):
        read_file(PDF)


def test_threads_may_read_pdfs_at_once():
    with ThreadPoolExecutor(8) as pool:
        assert {read[0].text for read in pool.map(read_file, [PDF] * 100)} == {
            "It fell.\n\nIt rose."
        }


@pytest.mark.parametrize(
    "data",
    [PDF, bytes(mail("A", html="<p>A", attachments=[("a.pdf", PDF)])), compound(outlook("A", "B"))],
    ids=["pdf", "mail", "outlook"],
)
def test_damage_gives_a_refusal_or_text_that_can_be_sent(data):
    chance, read = random.Random(0), 0
    for _ in range(100):
        damaged = bytearray(data)
        for _ in range(3):
            damaged[chance.randrange(len(data))] = chance.randrange(256)
        with suppress(InvalidInput):
            read += all(document.model_dump_json() for document in read_file(bytes(damaged)))
    assert read
