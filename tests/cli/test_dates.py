import pytest

import timeloom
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
        ("Wed Mar 13 2024 09:30:01 GMT-0700", None, "2024-03-13T09:30:01-07:00"),
        ("Wed Mar 13 2024 09:30:01 GMT-0700 (Mountain Time)", None, "2024-03-13T09:30:01-07:00"),
        ("2024-03-13 09:30 UTC+2", None, "2024-03-13T09:30:00+02:00"),
        ("4 Mar 2024 09:30 PST", None, "2024-03-04T09:30:00-08:00"),
        ("4 Mar 2024 09:30 XYZ", None, "2024-03-04T09:30:00"),
        ("Wed Mar 13 09:30:01 +0000 2024", None, "2024-03-13T09:30:01+00:00"),
        ("13-Mar-75", None, "1975-03-13"),
        ("April/23/21, 7:05 PM", None, "2021-04-23T19:05:00"),
        ("2021.Apr.23", None, "2021-04-23"),
        ("13. 3. 2024", None, "2024-03-13"),
        ("20240313093000", None, "2024-03-13T09:30:00"),
    ],
)
def test_dates_as_people_write_them(written, order, iso):
    assert read_date(written, order) == iso


@pytest.mark.parametrize(
    "written",
    ["04/03/2024", "24/03/13", "March 2024", "2024", "4 March", "45364", "1710288000", "N/A",
     "240313", "yesterday", "Friday", "March 4-6, 2024", "before 4 March 2024", "30 Feb 2024",
     "2024-03-13 25:00"],
)  # fmt: skip
def test_a_date_that_is_partial_or_ambiguous_is_not_guessed(written):
    with pytest.raises(InvalidInput, match=written):
        read_date(written, None)


@pytest.mark.parametrize(
    "written", ["2016-12-31t23:59:59z", "2016-12-31T23:59:60Z", "2016-12-31 15:59:60.5-08:00"]
)
def test_every_spelling_of_rfc_3339_is_a_reference_time(written):
    assert timeloom.recognize("today", reference_time=written).timexes[0].value == "2016-12-31"
