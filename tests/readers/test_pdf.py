from tests.readers.making import PICTURE, lines, pdf
from tests.readers.test_formats import marked
from timeloom_core.documents.outline import Outline
from timeloom_core.documents.readers import read_file

LEFT = (
    "The board met in the spring and\nagreed that the bridge would be\n"
    "closed for the whole of that\nsummer, while the old piers were\nmended by the council."
)
RIGHT = (
    "Work began in June and went on\nuntil the river rose again and\n"
    "carried off the scaffold that\nthe builders had put up on the\nnorthern bank."
)


def read(*pages):
    return read_file(pdf(*pages))[0]


def test_a_sentence_runs_over_the_page_and_its_margins():
    def page(number, text):
        return [(72, 40, "Acme report of 2020"), *lines(text), (300, 760, f"Page {number} of 2")]

    document = read(
        page(
            1,
            "The surveyor came to the house on twenty-\nfirst March, and again on 12 Febru-\n"
            "ary of the year in which the roof finally",
        ),
        page(2, "fell in."),
    )
    sentence = (
        "twenty-first March, and again on 12 February of the year in which the roof finally fell"
    )
    assert sentence in document.text
    page_at = Outline(document.segments).page
    assert [page_at(document.text.index(word)).page for word in ("roof", "fell")] == [1, 2]
    assert sorted(marked(document, "margin")) == [
        *["Acme report of 2020"] * 2,
        "Page 1 of 2",
        "Page 2 of 2",
    ]


def test_columns_come_in_order_however_they_are_drawn():
    drawn = [*lines(LEFT), *lines(RIGHT, x=320)]
    expected = f"{LEFT}|{RIGHT}".replace("\n", " ").replace("|", "\n\n")
    assert read(drawn).text == expected
    assert read(sorted(drawn, key=lambda line: line[1])).text == expected


def test_a_row_whose_cell_wraps_is_one_line():
    rows = [
        (72, 150, "09:00"), *lines("The pump failed\nagain.", 140, 150), (300, 150, "Ann"),
        (72, 186, "09:30"), *lines("It was mended\nby noon.", 140, 180), (300, 186, "Bob"),
    ]  # fmt: skip
    assert marked(read(rows), "row") == [
        "09:00\tThe pump failed again.\tAnn",
        "09:30\tIt was mended by noon.\tBob",
    ]


def test_line_numbers_are_set_aside():
    numbers = [(40, 150 + 12 * n, f"{n + 1:2}") for n in range(25)]
    assert read([*numbers, *lines(LEFT)]).text == LEFT.replace("\n", " ")


def test_the_dates_of_letters_are_no_running_header():
    document = read(*([(72, 60, f"{day} January 2024"), *lines("Dear Ann,")] for day in (10, 11)))
    assert marked(document, "margin") == []


def test_pages_with_no_text_layer_are_named():
    document = read(lines("Typed."), PICTURE, PICTURE, PICTURE, b"", PICTURE)
    assert document.warnings == [
        "There is no text layer on pages 2-4, 6. Run OCR on the file to have it read."
    ]
