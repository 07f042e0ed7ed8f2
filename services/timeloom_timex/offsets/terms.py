"""The names that a document gives to dates: 1 March 2024 (the "Effective Date")."""

import re
from collections.abc import Iterator

from timeloom_core.english.folding import fold, plain
from timeloom_core.english.lists import listed
from timeloom_core.english.origins import name_of
from timeloom_core.english.phrases import BREAK, Piece, phrases, pieces

_QUOTES = ('"', "'")
_LONGEST_TERM, _LONGEST_LEAD = 6, 4  # words
_SENTENCE, _NEAR = 200, 50  # characters
_MADE = {
    phrase.split()[0] for name in ("made", "date") for phrase in listed(f"offsets.term.{name}")
}
_BRACKET_OR_QUOTE = re.compile(r"\W*?(?:\(|,[^.]*['\"])")


def may_be_named(text: str, start: int, end: int) -> bool:
    """A quick test, which most dates outside contracts fail, for either function below."""
    sentence = plain(text[max(start - _SENTENCE, 0) : start])
    if any(map(sentence.__contains__, _MADE)):
        return True
    if _BRACKET_OR_QUOTE.match(fold(text[end : end + _SENTENCE]).replace("_", " ")):
        return True
    words = pieces(text, start - _NEAR, start)
    lead = phrases("offsets.term.before_date").skip_back(words, len(words))
    return lead < _LONGEST_LEAD or bool(phrases("offsets.term.means").before(words, lead))


def names_for(text: str, words: list[Piece], date: range) -> Iterator[str]:
    """The names that the text gives to the date which these of its words state."""
    if _is_one_of_several(words, date):
        return
    for term in (_term_after(words, date.stop), _term_before(text, words, date.start)):
        if term and (name := name_of(text[term[0].start : term[-1].end])):
            yield name


def dates_document(words: list[Piece], first: int) -> bool:
    """Is it the date of "This Agreement is made as of" or of a line that opens "Dated:"?"""
    end = phrases("offsets.term.made_padding").skip_back(words, first)
    made = phrases("offsets.term.made").before(words, end)
    sentence = _sentence_before(words, end - made.length if made else first)
    if made and not sentence:
        return True
    says_made = made or phrases("offsets.term.made").among(sentence)
    if not (says_made and (made or end < first)):
        return False
    # "This Amendment to the Lease dated 1 May" gives the date of the lease.
    selves = [n for n in range(len(sentence)) if phrases("offsets.term.itself").at(sentence, n)]
    subject = sentence[max(selves, default=0) :]
    is_other = phrases("offsets.term.other_document").among(subject) and not (
        phrases("offsets.term.is").before(sentence, len(sentence))
    )
    is_title = all(word.is_capitalised or not word.text.isalpha() for word in sentence)
    return not is_other and (is_title or bool(selves))


def _is_one_of_several(words: list[Piece], date: range) -> bool:
    after = date.stop + (date.stop < len(words) and words[date.stop].text == ",")
    is_open = phrases("offsets.term.alternative").at(words, after)
    return bool(is_open) or phrases("offsets.term.choice").among(
        _sentence_before(words, date.start)
    )


def _sentence_before(words: list[Piece], end: int) -> list[Piece]:
    first = end
    while first and words[first - 1].text not in (".", ";", BREAK):
        first -= 1
    return words[first:end]


def _term_after(words: list[Piece], index: int) -> list[Piece]:
    """(hereinafter the "Closing Date"), or the same after a comma."""
    if index >= len(words) or words[index].text not in "(,":
        return []
    first = phrases("offsets.term.called").skip(words, index + 1)
    is_quoted = first < len(words) and words[first].text in _QUOTES
    term = words[first + is_quoted : first + is_quoted + _LONGEST_TERM + 1]
    closers = _QUOTES if is_quoted else (")",)
    length = next((n for n, word in enumerate(term) if word.text in closers), 0)
    is_term = is_quoted or (words[index].text == "(" and _is_date_term(term[:length]))
    return term[:length] if is_term else []


def _term_before(text: str, words: list[Piece], index: int) -> list[Piece]:
    """The "Closing Date" shall be, or Closing Date: as a form or a table has it."""
    end = phrases("offsets.term.before_date").skip_back(words, index)
    if means := phrases("offsets.term.means").before(words, end):
        end = phrases("offsets.term.means").skip_back(words, end)
        end = phrases("offsets.term.of_document").skip_back(words, end)
    end -= end > 0 and words[end - 1].text == ")"
    is_quoted = end > 0 and words[end - 1].text in _QUOTES
    first = end = end - is_quoted
    while first and end - first < _LONGEST_TERM and _is_of_term(text, words, first, end, is_quoted):
        first -= 1
    term = words[first:end]
    return term if means or (end == index and _is_date_term(term)) else []


def _is_of_term(text: str, words: list[Piece], first: int, end: int, is_quoted: bool) -> bool:
    """Does the word before `first` belong to the term too?"""
    word = words[first - 1]
    if not word.text.isalnum() or is_quoted:
        return word.text.isalnum()
    if first < end and {"\n", "\t"} & set(text[word.end : words[first].start]):
        return False
    # "The closing date" and "date of birth" need no capitals.
    is_plain = _is_date_term(words[first:end]) and end - first == 1
    is_joint = phrases("offsets.words.of").at(words, first - 1) and _is_date_term(
        words[max(first - 2, 0) : first - 1]
    )
    return bool(word.is_capitalised or first == end or is_plain or is_joint) or _is_date_term(
        [word]
    )


def _is_date_term(words: list[Piece]) -> bool:
    return phrases("offsets.term.date").among(words)
