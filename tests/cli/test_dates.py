import pytest

from timeloom.dates import read_date
from timeloom_core.errors import InvalidInput


@pytest.mark.parametrize(
    ("written", "order", "iso"),
    [
        (" 2024-03-04 ", None, "2024-03-04"),
        ("2024/03/04", "DMY", "2024-03-04"),
        ("20240304", None, "2024-03-04"),
        ("2024-03-04 09:30", None, "2024-03-04T09:30:00"),
        ("3/13/2024", None, "2024-03-13"),
        ("13.03.2024", None, "2024-03-13"),
        ("04/03/2024", "DMY", "2024-03-04"),
        ("3/4/24", "MDY", "2024-03-04"),
        ("March 4, 2024", None, "2024-03-04"),
        ("Mon, 4 Mar 2024 09:30:00 -0800 (PST)", None, "2024-03-04T09:30:00-08:00"),
    ],
)
def test_dates_as_people_write_them(written, order, iso):
    assert read_date(written, order) == iso


@pytest.mark.parametrize(
    "written",
    ["04/03/2024", "24/03/13", "March 2024", "2024", "4 March", "45364", "1710288000", "N/A"],
)
def test_a_date_that_is_partial_or_ambiguous_is_not_guessed(written):
    with pytest.raises(InvalidInput, match=written):
        read_date(written, None)
