"""Where the words that are counted from end: "after | written notice | from the Lender"."""

from timeloom_core.english.lists import listed, word_set
from timeloom_core.english.phrases import BREAK, Piece, phrases
from timeloom_core.english.verbs import is_past_form
from timeloom_timex.offsets.amounts import typed

_STOPS = word_set("offsets.origin.stop")
_HEADS = word_set("offsets.origin.heads")
_DETERMINERS = word_set("offsets.origin.determiners")
_VERBS = word_set("offsets.origin.verbs")
_UNFINISHED = word_set("offsets.origin.unfinished")
_EVENTS = word_set("offsets.origin.events")
_EVENT_ENDINGS = listed("offsets.origin.event_endings")
_ADVERB_ENDINGS = listed("verbs.ending.adverb")
_JOINTS = word_set("offsets.origin.joints")
_DATED = word_set("offsets.origin.dated")
_MOST_WORDS = 20


def origin_end(words: list[Piece], first: int, dates: dict[int, int]) -> int:
    """The index past the origin, or `first` if there is none.

    `dates` has the end of each date by its start, since no mark within one ends the origin.
    """
    index = first
    while index < min(len(words), first + _MOST_WORDS):
        if date_end := dates.get(words[index].start):
            while index < len(words) and words[index].end <= date_end:
                index += 1
        elif (clause := phrases("offsets.origin.clause").at(words, index)) and (
            index == first or words[index - 1].text in _HEADS or _continues(words, first, index)
        ):
            index += clause.length
        elif _is_label(words, index):
            index += 3
        elif _ends_origin(words, first, index):
            break
        else:
            index += 1
    while index > first and words[index - 1].text in (*_DETERMINERS, *_DATED, *_JOINTS, '"', "'"):
        index -= 1
    return index


def _is_label(words: list[Piece], index: int) -> bool:
    """The (i) of "the earlier of (i) notice and (ii) the sale"."""
    marks = [word.text for word in words[index : index + 3]]
    is_awaited = words[index - 1].text in _DATED or words[index - 1].text in _STOPS
    return is_awaited and marks[::2] == ["(", ")"] and len(marks[1]) <= 3


def _continues(words: list[Piece], first: int, index: int) -> bool:
    """As a pronoun does in "the date on which it is served" and "when you open it"."""
    opener = phrases("offsets.origin.clause").before(words, index)
    is_object = words[first].text in _STOPS and typed(words[index].text).kind == "other"
    return bool(opener) or (is_object and words[index].text in word_set("offsets.origin.objects"))


def _ends_origin(words: list[Piece], first: int, index: int) -> bool:
    word = words[index]
    if not word.text[0].isalnum():
        return not _is_inside_word(words, index)
    if index == first:
        return word.text in _STOPS
    last = words[index - 1]
    if word.text in _JOINTS and index + 1 < len(words):
        # "The expiry or termination of", "the later of the sale and the vote".
        is_choice = phrases("offsets.term.choice").among(words[first:index])
        return not (is_choice or (is_event(last) and is_event(words[index + 1])))
    if word.text in _STOPS:
        return last.text not in _UNFINISHED
    if word.text in _DETERMINERS:
        return word.is_capitalised or (last.text not in _HEADS and is_event(last, verbal=False))
    is_verb = (
        word.text.endswith(_ADVERB_ENDINGS)
        or word.text in _VERBS
        or (is_past_form(word.text) and word.text not in _DATED)
    )
    return is_verb and not word.is_capitalised and is_event(last)


def is_event(word: Piece, *, verbal: bool = True) -> bool:
    """The Commission is no event, and "closing the account" is not yet a whole one."""
    if word.text in _EVENTS:
        return verbal or not word.text.endswith(listed("verbs.ending.gerund"))
    return not word.is_capitalised and word.text.endswith(_EVENT_ENDINGS)


def _is_inside_word(words: list[Piece], index: int) -> bool:
    """A possessive, a quotation mark, or the stop or stroke of "U.S." and "and/or"."""
    mark = words[index]
    if mark.text in ("'", '"', "&", "$"):
        return True
    if not 0 < index < len(words) - 1 or mark.text not in "./":
        return False
    last, following = words[index - 1], words[index + 1]
    is_initial = len(last.text) == 1 and last.is_capitalised and following.text != BREAK
    return is_initial or (following.start == mark.end and following.text.isalnum())
