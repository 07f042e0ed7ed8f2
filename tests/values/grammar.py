"""The ways that people write dates, clocks, ranges and lengths, as strategies.

Each draws a phrase together with its value, and knows nothing of how the parser works.
"""

from calendar import monthrange
from datetime import date, timedelta

from hypothesis import strategies as st

ONES = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen""".split()  # noqa: SIM905
TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()  # noqa: SIM905
ODD_ORDINALS = {
    "one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth",
    "nine": "ninth", "twelve": "twelfth", "twenty": "twentieth", "thirty": "thirtieth",
}  # fmt: skip


def spelled(number, joint=" "):
    if number < 20:
        return ONES[number]
    if number < 100:
        return TENS[number // 10 - 2] + (joint + ONES[number % 10] if number % 10 else "")
    size, name = (100, "hundred") if number < 1000 else (1000, "thousand")
    rest = number % size
    link = " and " if rest < 100 else " "
    return f"{spelled(number // size)} {name}" + (link + spelled(rest, joint) if rest else "")


def spelled_ordinal(number, joint=" "):
    *tens, last = spelled(number).split()
    return joint.join([*tens, ODD_ORDINALS.get(last, f"{last}th")])


def numbered(number):
    ending = {1: "st", 2: "nd", 3: "rd"}.get(0 if 10 < number < 14 else number % 10, "th")
    return f"{number}{ending}"


def spelled_year(year):
    century, rest = divmod(year, 100)
    if century == 20 and rest < 10:
        return spelled(year)
    tail = "hundred" if not rest else f"oh {spelled(rest)}" if rest < 10 else spelled(rest, "-")
    return f"{spelled(century)} {tail}"


def one_of(draw, *choices):
    return draw(st.sampled_from(choices))


def written_day(draw, year, month, day):
    """With its month in words. The day need not exist."""
    first = date(2000, month, 1)
    name = one_of(draw, f"{first:%B}", f"{first:%b}", f"{first:%B}".upper())
    ordinal = one_of(draw, numbered(day), spelled_ordinal(day), spelled_ordinal(day, "-"))
    in_words = [spelled_year(year)] if 1300 <= year < 2100 else []
    told = one_of(draw, str(year), str(year), *in_words)
    return one_of(
        draw,
        f"{day} {name} {year}", f"{name} {day}, {told}", f"{name} {ordinal}, {told}",
        f"the {ordinal} of {name}, {told}", f"{numbered(day)} {name} {told}",
        f"{name} the {ordinal}, {told}", f"the {ordinal} day of {name}, {told}",
        f"{day} of {name} {year}", f"{day:02}-{name}-{year}", f"{year}/{name}/{day}",
        f"{year} {name} {day}", f"{name}/{day}/{year}",
    )  # fmt: skip


@st.composite
def days(draw):
    day = draw(st.dates(date(1753, 1, 1), date(2299, 12, 31)))
    if draw(st.booleans()):
        weekday = one_of(draw, "", "", f"{day:%A}, ", f"{day:%a} ")
        return weekday + written_day(draw, day.year, day.month, day.day), day
    forms = ["%Y-%m-%d", "%Y/%m/%d", "%m/%d/%Y", "%d.%m.%Y", "%Y%m%d", "%Y-%j", "%m / %d / %Y"]
    return day.strftime(one_of(draw, *forms)), day


@st.composite
def impossible_days(draw):
    year, month = draw(st.integers(1753, 2099)), draw(st.integers(1, 12))
    length = monthrange(year, month)[1]
    if length < 31 and draw(st.booleans()):
        return written_day(draw, year, month, length + 1)
    day = date(year, month, draw(st.integers(1, length)))
    wrong = day + timedelta(draw(st.integers(1, 6)))
    return f"{wrong:%A}, {written_day(draw, year, month, day.day)}"


@st.composite
def clocks(draw):
    hour, minute = draw(st.integers(0, 23)), draw(st.integers(0, 59) | st.sampled_from([0, 15, 45]))
    dial, half = hour % 12 or 12, "am" if hour < 12 else "pm"
    halves = [half, half.upper(), f"{half[0]}.m."]
    if 4 < hour < 22:
        halves.append(
            f"in the {'morning' if hour < 12 else 'afternoon' if hour < 18 else 'evening'}"
        )
    said = one_of(draw, *halves)
    forms = [f"{hour:02}:{minute:02}"] * (hour < 10 or hour > 12)
    forms += [f"{hour}h{minute:02}", f"{dial}:{minute:02} {said}", f"{dial}.{minute:02}{half}"]
    if minute == 0:
        forms += [f"{dial} {said}", f"{spelled(dial)} o'clock {said}"]
    else:
        minutes = spelled(minute) if minute > 9 else f"oh {spelled(minute)}"
        forms += [f"{spelled(dial)} {minutes} {said}"]
    if 1 < minute <= 30:
        past = {15: "a quarter", 30: "half"}.get(minute, f"{minute} minutes")
        forms += [f"{past} past {dial} {said}", f"{spelled(minute)} past {spelled(dial)} {said}"]
    if 30 < minute < 59 and dial < 11:
        to = "a quarter" if minute == 45 else f"{spelled(60 - minute)} minutes"
        forms += [f"{to} to {dial + 1} {said}"]
    return one_of(draw, *forms), f"T{hour:02}:{minute:02}"


@st.composite
def times(draw):
    (day_text, day), (clock_text, clock) = draw(days()), draw(clocks())
    phrase = one_of(draw, f"{day_text} at {clock_text}", f"{clock_text} on {day_text}")
    return phrase, f"{day}{clock}"


@st.composite
def day_ranges(draw):
    """Marked, since each end is an expression."""
    first = draw(st.dates(date(1900, 1, 1), date(2099, 1, 1)))
    last = first + timedelta(draw(st.integers(1, 90)))
    to = one_of(draw, " to ", " through ", " until ", " - ", "–")
    forms = [
        (f"{first.day} {first:%B}", f"{last.day} {last:%B %Y}"),
        (f"{first:%B} {first.day}", f"{last:%B} {last.day}, {last.year}"),
        (f"{first.day} {first:%B %Y}", f"{last.day} {last:%B}"),
    ]
    if first.month == last.month:
        forms += [
            (str(first.day), f"{last.day} {last:%B %Y}"),
            (f"the {numbered(first.day)}", f"the {numbered(last.day)} of {last:%B %Y}"),
            (f"{first:%B} {first.day}", f"{last.day}, {last.year}"),
        ]
    left, right = one_of(draw, *forms)
    return f"{{{left}}}{to}{{{right}}}", [str(first), str(last)]


@st.composite
def lengths(draw):
    units = [
        ("year", "P{}Y"),
        ("month", "P{}M"),
        ("week", "P{}W"),
        ("day", "P{}D"),
        ("hour", "PT{}H"),
    ]
    number, (unit, value) = draw(st.integers(2, 999)), one_of(draw, *units)
    count = one_of(
        draw, number, spelled(number), spelled(number, "-"), f"{spelled(number)} ({number})"
    )
    forms = [(f"{count} {unit}s", value.format(number))]
    if unit == "hour":
        minutes = draw(st.integers(2, 59))
        forms += [
            (f"{count} hours and {spelled(minutes)} minutes", f"PT{number}H{minutes}M"),
            (f"{spelled(number)} and a half hours", f"PT{number}H30M"),
            (f"{count} hours and a quarter", f"PT{number}H15M"),
            (f"{number}¾ hours", f"PT{number}H45M"),
        ]
    return one_of(draw, *forms)
