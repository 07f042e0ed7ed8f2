"""TIMEX3 values as calendar intervals, and arithmetic on them."""

from zoneinfo import ZoneInfo

import pytest

from tests.stretches import bounds, extent, seconds
from timeloom_core.time.durations import shift


@pytest.mark.parametrize(
    ("value", "begins_at", "ends_before"),
    [
        ("2024-02-29", "2024-02-29T00:00:00", "2024-03-01T00:00:00"),
        ("2020-W53", "2020-12-28T00:00:00", "2021-01-04T00:00:00"),
        ("2024-W10-WE", "2024-03-09T00:00:00", "2024-03-11T00:00:00"),
        ("2024-W10-5", "2024-03-08T00:00:00", "2024-03-09T00:00:00"),
        ("2023-12", "2023-12-01T00:00:00", "2024-01-01T00:00:00"),
        ("2023-SU", "2023-06-01T00:00:00", "2023-09-01T00:00:00"),
        ("2023-WI", "2022-12-01T00:00:00", "2023-03-01T00:00:00"),
        ("2023-Q4", "2023-10-01T00:00:00", "2024-01-01T00:00:00"),
        ("2023-H1", "2023-01-01T00:00:00", "2023-07-01T00:00:00"),
        ("0079", "0079-01-01T00:00:00", "0080-01-01T00:00:00"),
        ("199", "1990-01-01T00:00:00", "2000-01-01T00:00:00"),
        ("18XX", "1800-01-01T00:00:00", "1900-01-01T00:00:00"),
        ("BC0001", "+000000-01-01T00:00:00", "0001-01-01T00:00:00"),
        ("BC0044-03-15", "-000043-03-15T00:00:00", "-000043-03-16T00:00:00"),
        ("BC04", "-000498-01-01T00:00:00", "-000398-01-01T00:00:00"),
        ("9999", "9999-01-01T00:00:00", "+010000-01-01T00:00:00"),
        ("2024-03-12TNI", "2024-03-12T21:00:00", "2024-03-13T06:00:00"),
        ("2024-03-12T24:00", "2024-03-13T00:00:00", "2024-03-13T00:01:00"),
        ("2024-03-12T08:15:42.5", "2024-03-12T08:15:42", "2024-03-12T08:15:43"),
    ],
)
def test_interval(value, begins_at, ends_before):
    found = bounds(value)
    assert (found.begins_at, found.ends_before) == (begins_at, ends_before)
    assert extent(value) == (seconds(begins_at), seconds(ends_before))


@pytest.mark.parametrize(
    "value",
    [None, "", "XXXX-03-05", "2024-XX-05", "PAST_REF", "P3D", "2023-02-30", "2023-13", "2021-W53",
     "2024-03-12T25:00", "2024-03T10:00", "2024-03-12T10:00+99:00", "２０２４"],
)  # fmt: skip
def test_no_place_on_the_calendar(value):
    assert bounds(value) is None
    assert extent(value) is None


def test_a_day_keeps_its_zone_across_a_clock_change():
    day = bounds("2024-03-31", ZoneInfo("Europe/London"))
    assert day.begins_at == "2024-03-31T00:00:00+00:00"
    assert day.ends_before == "2024-04-01T00:00:00+01:00"


def test_an_offset_in_the_value_outranks_the_zone_but_leaves_the_extent_local():
    value = "2022-08-11T10:15+0530"
    assert bounds(value, ZoneInfo("Europe/London")).begins_at == "2022-08-11T10:15:00+05:30"
    assert extent(value) == extent("2022-08-11T10:15")


@pytest.mark.parametrize(
    ("value", "duration", "sign", "expected"),
    [
        ("2021-11-01", "P3D", -1, "2021-10-29"),
        ("2021-11-01", "P2W", 1, "2021-11-15"),
        ("2021-01-31", "P1M", 1, "2021-02"),
        ("2021-11-01", "P2Y", -1, "2019"),
        ("2021-11", "P1Y6M", 1, "2023-05"),
        ("2020-W53", "P1W", 1, "2021-W01"),
        ("2021-WI", "P1Y", 1, "2022"),
        ("0010", "P2DE", -1, "BC0011"),
        ("2021-11-01T10:00Z", "PT36H", 1, "2021-11-02T22:00Z"),
        ("2021-11-01T10:00", "P1D", 1, "2021-11-02"),
        ("2021-11", "P3D", 1, None),
        ("2021-11-01", "PT3H", 1, None),
        ("199", "P3Y", 1, None),
        ("2021-11-01", "PXD", 1, None),
        ("XXXX-11-01", "P3D", 1, None),
        ("2021-11-01", "P999999999D", 1, None),
        ("2021", "P9000Y", 1, None),
    ],
)
def test_shift(value, duration, sign, expected):
    assert shift(value, duration, sign) == expected
