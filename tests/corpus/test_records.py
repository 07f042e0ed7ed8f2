import pytest

from timeloom.corpus.records import Columns, Corpus, Record
from timeloom_core.errors import InvalidInput

RECORDS = [Record("a", 'Zoë said "no",\nthen left.', "2024-03-13"), Record("7", "It rained.")]
CSV = 'id,text,date\na,"Zoë said ""no"",\nthen left.",2024-03-13\n7,It rained.,\n'
JSONL = (
    '{"id": "a", "text": "Zoë said \\"no\\",\\nthen left.", "date": "2024-03-13"}\n'
    '{"id": 7, "text": "It rained.", "author": "Al"}\n'
)


@pytest.fixture
def read(tmp_path):
    def read(name, content, encoding="utf-8", **columns):
        (tmp_path / name).write_bytes(
            content if isinstance(content, bytes) else content.encode(encoding)
        )
        return list(Corpus(tmp_path / name, Columns(**columns), encoding))

    return read


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("plain.csv", CSV),
        ("marked.CSV", f"\ufeff{CSV}"),
        ("titled.csv", f"Mail, March,\n\n{CSV}\n,,\n"),
        ("capitals.csv", CSV.replace("id,text,date", "ID, Text ,Date")),
        ("semicolons.csv", CSV.replace(",", ";").replace(";\nthen", ",\nthen")),
        ("tabs.tsv", CSV.replace(",", "\t").replace("\t\nthen", ",\nthen")),
        ("plain.jsonl", JSONL),
        ("windows.jsonl", "\ufeff" + JSONL.replace("}\n", "}\r\n\r\n")),
        ("requests.ndjson", JSONL.replace('"date"', '"reference_time"')),
    ],
)
def test_files_as_people_save_them_read_the_same(read, name, content):
    assert read(name, content) == RECORDS


def test_other_columns_and_encodings_can_be_named(read):
    content = CSV.replace("id,text,date", "key,body,sent")
    assert read("mail.csv", content, "utf-16", id="key", text="body", date="sent") == RECORDS


@pytest.mark.parametrize(
    ("name", "bad", "own_id", "fault"),
    [
        ("a.csv", b"id,text\nx,One, two\n", "x", "Line 2 has too many cells"),
        ("a.csv", b'id,text\nx,"One" two\n', "line 2", "quote is unbalanced"),
        ("a.csv", b"id,text\nx,Zo\xeb\n", "x", "--encoding"),
        ("a.jsonl", b'{"id": "x", "text": "cut\n', "line 1", "not one whole JSON object"),
        ("a.jsonl", b'{"id": "x", "body": "One"}\n', "x", "has no 'text'"),
        ("a.jsonl", b'{"id": "x", "text": null}\n', "x", "is not text"),
    ],
)
def test_a_bad_record_spoils_only_itself(read, name, bad, own_id, fault):
    good = b"y,Fine\n" if name.endswith("csv") else b'{"id": "y", "text": "Fine"}\n'
    first, second = read(name, bad + good)
    assert (first.id, second) == (own_id, Record("y", "Fine"))
    assert fault in first.fault


@pytest.mark.parametrize(
    ("name", "content", "columns", "cause"),
    [
        ("a.csv", "id,body\n1,One\n", {}, "--text-column"),
        ("a.csv", CSV, {"date": "sent"}, "no column 'sent'"),
        ("a.csv", "text,Text\nOne,Two\n", {}, "2 columns called 'text'"),
        ("a.csv", CSV.encode("utf-16"), {}, "--encoding"),
        ("a.xlsx", b"PK", {}, "not a folder, or a .jsonl"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_whole(read, name, content, columns, cause):
    with pytest.raises(InvalidInput, match=cause):
        read(name, content, **columns)


def test_a_folder_is_read_in_order_without_hidden_or_other_files(tmp_path):
    (tmp_path / "sub").mkdir()
    for name in ["sub/b.TXT", "z.tml", "a.txt", "._a.txt", "out.jsonl"]:
        (tmp_path / name).write_text("Text.")
    corpus = Corpus(tmp_path, Columns(), "utf-8")
    assert [record.id for record in corpus] == ["a.txt", "sub/b.TXT", "z.tml"]
    assert corpus.count() == 3


def test_a_linked_folder_is_read_once(tmp_path):
    for name in ("in", "elsewhere"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "a.txt").write_text("Text.")
    (tmp_path / "in/link").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "elsewhere/back").symlink_to(tmp_path / "in")
    corpus = Corpus(tmp_path / "in", Columns(), None)
    assert ([record.id for record in corpus], corpus.other_files()) == (["a.txt", "link/a.txt"], [])


@pytest.mark.parametrize("header", ["id\ttext", "text\tid", "text"])
def test_a_quote_in_a_tsv_is_the_texts_own(read, header):
    texts = ['"It began', "in May", 'and ended."', '"I quit," she said', '"Never closed', "Last"]
    rows = [header, *(header.replace("text", text) for text in texts)]
    assert [record.content for record in read("a.tsv", "\n".join(rows))] == texts


@pytest.mark.parametrize(
    "row", ["He left in 1990, and returned in 1995.", "He paid 1,000 in 1995."]
)
def test_text_that_runs_into_the_next_column_is_not_lost_silently(read, row):
    cut, whole = read("a.csv", f"id,text,notes\na,{row},\nb,It rained.,a note,\n")
    assert ("too many cells" in cut.fault, whole) == (True, Record("b", "It rained."))


def test_an_empty_date_gives_way_to_the_reference_time(read):
    line = '{"id": "a", "text": "", "date": null, "reference_time": "2020-01-10"}'
    table = "id,text,date,reference_time\na,,,2020-01-10"
    assert read("a.jsonl", line) == read("a.csv", table) == [Record("a", "", "2020-01-10")]


def test_a_lone_surrogate_is_not_blamed_on_the_encoding(read):
    assert "lone surrogate" in read("a.jsonl", '{"text": "Cut \\ud83d"}')[0].fault


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_tables_encoding_is_detected(read, encoding):
    assert read("a.csv", CSV.encode(encoding), None) == RECORDS
