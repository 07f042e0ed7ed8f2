"""The many ways to write each kind of expression, listed in phrasings.txt."""

from pathlib import Path

import pytest

from tests.values.marked import marked_values, values


def read_phrasings():
    options = {}
    for line in Path(__file__).with_name("phrasings.txt").read_text("utf-8").splitlines():
        if line.startswith("@"):
            reference, *others = line.split()[1:]
            options = dict(option.split("=") for option in others)
            options["reference_time"] = None if reference == "none" else reference
        elif line and not line.startswith("#"):
            yield line, options


PHRASINGS = list(read_phrasings())
DISGUISES = {
    "upper case": str.upper,
    "lower case": str.lower,
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "hard wraps": lambda text: text.replace(" ", "\r\n"),
    "typographic marks": lambda text: text.replace("-", "‑").replace("'", "’"),
    "byte-order mark and emoji": lambda text: f"\ufeff🎉 {text}",
}


@pytest.mark.parametrize(("marked", "options"), PHRASINGS, ids=[line for line, _ in PHRASINGS])
def test_value(marked, options):
    assert values(marked, **options) == marked_values(marked)


@pytest.mark.parametrize("disguise", DISGUISES)
def test_typography_changes_no_value(disguise):
    changed = [
        marked
        for marked, options in PHRASINGS
        if values(DISGUISES[disguise](marked), **options) != values(marked, **options)
    ]
    assert changed == []
