"""Windows on the time of writing: "the last 6 months", "older than 2 years"."""

from timeloom_core.english.phrases import phrases
from timeloom_core.english.tense import clause_tense
from timeloom_core.time.counting import Calendar, Count, Limit
from timeloom_core.time.stretches import Stretch
from timeloom_core.wire.recognize import RecognizedTimex
from timeloom_timex.offsets.amounts import Tally
from timeloom_timex.offsets.scene import Scene


def window_count(text: str, timex: RecognizedTimex, scene: Scene, tally: Tally) -> Count | None:
    """How the window is counted from now, if it is one."""
    words = scene.words
    pointer = phrases("offsets.window.pointer").before(words, tally.first)
    if pointer is None or timex.type != "DURATION":
        return None
    if phrases("offsets.window.tied").at(words, scene.inside.stop):
        return None
    if phrases("offsets.window.people").before(words, tally.first - pointer.length):
        return None
    # A story has its own now: "over the next two years he wrote", "for the last month she had".
    tense = clause_tense(text, timex.start, timex.end)
    if tense == "anterior" or (tense == "past" and pointer.key == "ahead"):
        return None
    sign = 1 if pointer.key == "ahead" else -1
    limit: Limit = "at_least" if pointer.key == "older" else "within"
    return Count(tally.duration(), sign, limit, tally.business)


def window(count: Count, now: Stretch, calendar: Calendar) -> Stretch | None:
    found = count.reach(now, calendar)
    if found and count.limit == "at_least":
        # What is older begins where "the last two years" ends, so that the two do not overlap.
        recent = count._replace(limit="within").reach(now, calendar)
        return recent and Stretch(high=recent.low)
    return found
