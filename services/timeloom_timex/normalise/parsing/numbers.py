"""Numbers that take several words: "twenty-second", "nineteen oh five", "two and a half"."""

from timeloom_core.english.lexicon import NOTHING, Word, word_at

_NUMERIC = ("number", "ordinal", "multiplier", "fraction", "pair")
_FRACTIONS = {"half": "0.5", "quarter": "0.25"}
_SECOND = Word("unit", "second")


def join_numbers(words: list[Word]) -> list[Word]:
    """The same words, with each number as one."""
    joined: list[Word] = []
    for index, word in enumerate(words):
        if word.kind in _NUMERIC or word.means("unit", *_FRACTIONS):
            after = next((w for w in words[index + 1 :] if w.kind != "other"), NOTHING)
            word = _absorb(joined, word, after)
        joined.append(word)
    return _join_years(joined)


def _absorb(before: list[Word], word: Word, after: Word) -> Word:
    """Take from the end of `before` whatever belongs to the same number as `word`."""
    last = word_at(before, len(before) - 1)
    if word.kind == "pair":
        numerator, _, denominator = word.meaning.partition("/")
        if after.kind != "unit" or denominator not in ("2", "3", "4"):
            return word
        word = Word("fraction", str(int(numerator) / int(denominator)))
    if word.kind == "unit":  # "a half-century", "two and half years"
        if after.kind != "unit" or word.plural or last.kind == "ordinal":
            return word
        word = Word("fraction", _FRACTIONS[word.meaning])
    if word.kind == "multiplier":
        if last.kind == "several":
            return before.pop()
        count = before.pop().amount if last.kind == "number" else 1
        # "one thousand nine hundred": the thousands were added before the nine was multiplied.
        thousands = count // 1000 * 1000 if word.amount == 100 else 0
        return _number(thousands + (count - thousands) * word.amount)
    if _is_unit_of_time(last, word, after):
        return _SECOND
    linked = last.means("link", "and")
    whole = word_at(before, len(before) - 2) if linked else last
    if whole.kind == "number" and _adds_to(whole, word, linked=linked):
        del before[-2 if linked else -1 :]
        total = _number(whole.amount + word.amount)
        return total._replace(kind="ordinal") if word.kind == "ordinal" else total
    return word


def _is_unit_of_time(last: Word, word: Word, after: Word) -> bool:
    """Tell "a 30-second delay" from "the 1988 second quarter" and "the twenty-second of June"."""
    if word.kind != "ordinal" or word.meaning != "2" or not _spelled(word):
        return False
    if after.kind in ("unit", "month", "weekday", "day_part", "pointer") or after.means(
        "link", "of"
    ):
        return False
    if last.kind == "number":
        return not (_spelled(last) and last.amount == 20)
    return last.kind in ("each", "fraction") or last.means("article", "a")


def _adds_to(whole: Word, word: Word, *, linked: bool) -> bool:
    if word.kind == "fraction":
        return True
    if not (_spelled(whole) and _spelled(word)) or word.amount <= 0:
        return False
    if word.kind == "ordinal" and whole.amount >= 1000:
        return False
    if whole.amount >= 100:
        return whole.amount % (10 if word.amount < 10 else 100) == 0 and word.amount < 100
    return not linked and whole.amount >= 20 and whole.amount % 10 == 0 and word.amount < 10


def _join_years(words: list[Word]) -> list[Word]:
    """Join "nineteen ninety-six" and "nineteen sixties"; "oh five" becomes 05."""
    joined: list[Word] = []
    for word in words:
        last = word_at(joined, len(joined) - 1)
        if word.kind in ("number", "decade") and last.kind == "number" and _spelled(word):
            if last.amount == 0 and word.amount < 10:
                joined.pop()
                word = word._replace(meaning=f"0{word.meaning}")
                last = word_at(joined, len(joined) - 1)
            in_pairs = last.kind == "number" and _spelled(last) and len(word.meaning) == 2
            if in_pairs and last.amount in range(13, 21):
                word = word._replace(meaning=joined.pop().meaning + word.meaning)
        joined.append(word)
    return joined


def _number(amount: float) -> Word:
    return Word("number", f"{amount:.12g}")


def _spelled(word: Word) -> bool:
    return not word.text[:1].isdigit()
