"""The parts of a text that give no events."""

import pytest

from tests.segments.finding import words

ASIDES = ("header", "signature", "disclaimer", "caption", "references")
PROSE = "The boiler failed, and we called the plumber."


@pytest.mark.parametrize(
    ("kind", "aside"),
    [
        ("signature", "Kind regards,\nAnn Doe\nHead of Planning\n+44 113 496 0000"),
        ("signature", "Sent from my iPhone"),
        (
            "disclaimer",
            "This e-mail is confidential. If you are not the intended\nrecipient, delete it.",
        ),
        ("caption", "Figure 2: Errors rose after the release."),
        ("references", "References\n\nDoe, A. (2019). Boilers That Failed. Leeds: Mill Press."),
    ],
)
def test_an_aside_ends_where_the_prose_goes_on(kind, aside):
    text = f"{PROSE}\n\n{aside}\n\n{PROSE}"
    assert words(text, kind) == words(text, *ASIDES) == [aside]


@pytest.mark.parametrize(
    "text",
    [
        "Thanks,\nthe boiler was mended and the plumber has left.",
        "Thank you.\nCourt Adjourned",
        "Figure 2 shows that errors rose.",
        "Errors rose after the release, as can be seen in\nFigure 2. They fell at noon.",
        "References\n\nHer last employer wrote to us in 2019, and praised her work.",
        "The recipient shall keep the terms confidential, and report any sent in error.",
    ],
)
def test_what_is_no_aside(text):
    assert words(f"{PROSE}\n\n{text}", *ASIDES) == []
