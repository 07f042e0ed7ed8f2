"""Years that belong to a name, and date nothing else: "the Securities Act of 1933"."""

from collections.abc import Sequence

from timeloom_core.english.lists import word_set
from timeloom_core.english.tokeniser import PUNCTUATION

NAMED_BY_YEAR = word_set("names.year.named")
_LINKS = word_set("names.year.link")


def name_before_year(before: Sequence[str], tags: Sequence[str] = ()) -> int | None:
    """How many words back the name ends, if the year that follows these words is part of one.

    Acts, treaties and the like are known by their word. With `tags`, so is any capitalised noun.
    """
    back = 2 if before and before[-1].strip(PUNCTUATION).lower() in _LINKS else 1
    if len(before) < back:
        return None
    word = before[-back].strip(PUNCTUATION)
    if tags and not tags[-back].startswith("NN"):
        return None
    return back if word.lower() in NAMED_BY_YEAR or (tags and word.istitle()) else None
