"""Numbers that take several words: "twenty-second", "nineteen oh five", "two and a half"."""

from timeloom_core.english.lexicon import NOTHING, Word, word_at

_NUMERIC = ("number", "ordinal", "multiplier", "fraction")
_JOINING = (*_NUMERIC, "pair")
_FRACTIONS = {"half": 0.5, "quarter": 0.25}
_SECOND = Word("unit", "second")


def join_numbers(words: list[Word]) -> list[Word]:
    """The same words, with each number as one, and without the commas that kept them apart."""
    if not any(word.kind in _JOINING or word.meaning in _FRACTIONS for word in words):
        return [word for word in words if word.kind != "comma"]
    joined: list[Word] = []
    for index, word in enumerate(words):
        last = joined[-1] if joined else NOTHING
        if last.kind == "fraction" and (word.means("link", "of") or word.means("article", "a")):
            continue  # "three quarters of an hour"
        if word.kind == "pair" or (word.kind == "unit" and word.meaning in _FRACTIONS):
            word = _as_fraction(joined, word, words[index + 1 :])
        if word.kind == "multiplier" or (word.kind in _NUMERIC and joined):
            after = next((w for w in words[index + 1 :] if w.kind != "other"), NOTHING)
            word = _absorb(joined, word, after)
        elif last.kind == "ordinal" and word.means("pointer", "last"):
            word = _from_the_end(joined, word, words[index + 1 :])
        joined.append(word)
    return [word for word in _join_years(joined) if word.kind != "comma"]


def _as_fraction(before: list[Word], word: Word, rest: list[Word]) -> Word:
    """Tell "a quarter of an hour" and "a day and a half" from "the first quarter of the year"."""
    asides = (("link", "of"), ("article", "a"))
    measured = next((w for w in rest if w[:2] not in asides and w.kind != "other"), NOTHING)
    if word.kind == "pair":
        numerator, _, denominator = word.meaning.partition("/")
        is_proper = denominator in ("2", "3", "4") and numerator < denominator
        is_length = measured.kind == "unit" or _follows_unit(before, len(before))
        return _fraction(int(numerator) / int(denominator)) if is_proper and is_length else word
    last = word_at(before, len(before) - 1)
    is_counted = last.means("article", "a") or last.means("number", "1", "3")
    leads = measured.kind in ("unit", "multiplier") and last.kind != "ordinal"
    if word.meaning == "quarter" and word_at(rest, 0).kind == "article":
        leads = False  # "the quarter a year ago"
    if not (leads or _follows_unit(before, len(before) - is_counted)):
        return word
    count = before.pop() if is_counted else last
    return _fraction(_FRACTIONS[word.meaning] * (3 if count.meaning == "3" else 1))


def _follows_unit(before: list[Word], index: int) -> bool:
    unit = word_at(before, index - 2)
    is_whole = unit.kind == "unit" and unit.meaning not in _FRACTIONS
    return is_whole and word_at(before, index - 1).means("link", "and")


def _from_the_end(before: list[Word], last: Word, rest: list[Word]) -> Word:
    """Tell "the second last day of May" from "May 2nd last year"."""
    is_place = before[-1].meaning in ("2", "3", "4") and any(w.means("link", "of") for w in rest)
    is_day = word_at(before, len(before) - 2).kind == "month"
    return Word("ordinal", f"-{before.pop().meaning}") if is_place and not is_day else last


def _absorb(before: list[Word], word: Word, after: Word) -> Word:
    """Take from the end of `before` whatever belongs to the same number as `word`."""
    last = word_at(before, len(before) - 1)
    if word.kind == "multiplier":
        if last.kind == "several":
            return before.pop()
        count = before.pop().amount if last.kind in ("number", "fraction") else 1
        # "one thousand nine hundred": the thousands were added before the nine was multiplied.
        thousands = count // 1000 * 1000 if word.amount == 100 else 0
        return _number(thousands + (count - thousands) * word.amount)
    if _is_unit_of_time(last, word, after):
        return _SECOND
    if last.kind == word.kind and last.meaning == word.meaning and _is_repeat(last, word, after):
        return before.pop()
    if _is_next_group(last, word, after):
        return word._replace(meaning=before.pop().meaning + word.meaning, text=f"{last.text},")
    linked = last.means("link", "and")
    whole = word_at(before, len(before) - 2) if linked else last
    if whole.kind == "number" and _adds_to(whole, word, linked=linked):
        del before[-2 if linked else -1 :]
        total = _number(whole.amount + word.amount)
        return total._replace(kind="ordinal") if word.kind == "ordinal" else total
    return word


def _is_repeat(last: Word, word: Word, after: Word) -> bool:
    """As contracts write "thirty (30) days"."""
    return last.is_spelled != word.is_spelled and after.kind != "meridiem"


def _is_next_group(last: Word, word: Word, after: Word) -> bool:
    """As in "10 000 years"."""
    is_group = word.kind == "number" and len(word.text) == 3 and word.text.isdigit()
    is_first = last.kind == "number" and last.text.rstrip(",").isdigit() and len(last.text) <= 4
    return is_group and is_first and not last.is_year and (after.plural or word.text == "000")


def _is_unit_of_time(last: Word, word: Word, after: Word) -> bool:
    """Tell "a 30-second delay" from "the 1988 second quarter" and "the twenty-second of June"."""
    if word.kind != "ordinal" or word.meaning != "2" or not word.is_spelled:
        return False
    if after.kind in ("unit", "month", "weekday", "day_part", "pointer") or after.means(
        "link", "of"
    ):
        return False
    if last.kind == "number":
        return not (last.is_spelled and last.amount == 20)
    return last.kind in ("each", "fraction") or last.means("article", "a")


def _adds_to(whole: Word, word: Word, *, linked: bool) -> bool:
    if word.kind == "fraction":
        return True
    if not (whole.is_spelled and word.is_spelled) or word.amount <= 0:
        return False
    if word.kind == "ordinal" and whole.amount >= 1000:
        return False
    if whole.amount >= 100:
        return whole.amount % (10 if word.amount < 10 else 100) == 0 and word.amount < 100
    return not linked and whole.amount >= 20 and whole.amount % 10 == 0 and word.amount < 10


def _join_years(words: list[Word]) -> list[Word]:
    """Join "nineteen ninety-six" and "nineteen sixties"; "oh five" becomes 05.

    It works from the end, since the year is the last pair in "May sixteen nineteen ninety".
    """
    joined: list[Word] = []
    for word in reversed(words):
        tail = joined[-1] if joined else NOTHING
        is_pair = word.kind == "number" and tail.kind in ("number", "decade")
        if is_pair and word.is_spelled and tail.is_spelled:
            is_padding = word.amount == 0 and len(tail.meaning) in (1, 3)
            first_century = 10 if tail.amount >= 60 else 13  # "ten fifteen" is a time
            if is_padding or (len(tail.meaning) == 2 and word.amount in range(first_century, 21)):
                word = tail._replace(meaning=word.meaning + joined.pop().meaning)
        joined.append(word)
    return joined[::-1]


def _number(amount: float) -> Word:
    return Word("number", f"{amount:.12g}")


def _fraction(amount: float) -> Word:
    return Word("fraction", str(amount))
