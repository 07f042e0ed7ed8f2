"""Conflicts planted in real documents: a labelled event, told with another date or denied."""

import re
from calendar import month_name
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from timeloom_core.documents.outline import Outline

REWORDINGS = Path(__file__).with_name("rewordings.tsv")
MONTH = "|".join(f"{name}|{name[:3]}\\.?" for name in month_name[1:])
WEEKDAY = r"(?:[A-Z][a-z]+day,? )?"
DAY = r"\d\d?(?:st|nd|rd|th)?"
# From the finest: a day, a month, a year.
WRITTEN = {
    10: re.compile(rf"{WEEKDAY}(?:(?:{MONTH}) {DAY}\b|\b{DAY} (?:{MONTH}))(?: ?,? \d{{4}})?"),
    7: re.compile(rf"(?:{MONTH}),? \d{{4}}"),
    4: re.compile(r"(?<=[Ii]n )\d{4}\b"),
}
SENTENCE_END = re.compile(r"(?<=[a-z0-9)]{2}[.!?])\s+(?=[A-Z])|\n\s*\n")
ASIDE = re.compile(r" \([^()]*\)|, (?:who|which|where)\b[^,.]*,?")
LEADS = ("Our records show that", "According to the file,", "I recall that", "It is noted that")
TAILS = (", as far as I know.", ", according to a colleague.", ".", ".")
SYNONYMS = {
    "began": "started", "became": "was made", "received": "got", "sent": "mailed",
    "filed": "lodged", "entered": "recorded", "issued": "put out", "joined": "went to",
    "moved": "relocated", "died": "passed away", "married": "wed", "won": "took",
    "appointed": "named", "elected": "voted in", "left": "quit", "signed": "executed",
    "announced": "made known", "held": "staged", "founded": "established", "meeting": "session",
    "released": "published", "returned": "came back", "completed": "finished", "bought": "acquired",
    "purchased": "bought", "opened": "inaugurated", "first": "initial", "large": "big",
    "scheduled": "planned", "served": "worked", "granted": "allowed", "denied": "refused",
    "after": "following", "called": "named", "agreement": "contract", "company": "firm",
}  # fmt: skip


class Plant(NamedTuple):
    source: str
    kind: str  # copied or reworded, with another date; or denied
    document: dict


def plants(documents, random, most_in_one=3):
    """Chosen from the labels alone, with no sight of what Timeloom makes of the text."""
    for document in documents:
        found = {text: rest for event in document.events for text, *rest in told(document, event)}
        for number, text in enumerate(random.sample(sorted(found), min(len(found), most_in_one))):
            words, value, written = found[text]
            is_reworded = random.random() < 0.5
            other = spelt(shifted(value, random), len(value), random)
            retold = (
                reworded(text, words, other, random) if is_reworded else text.replace(words, other)
            )
            request = {
                "id": f"note {number} on {document.id}",
                "text": retold,
                "reference_time": written,
            }
            if other in retold:  # and not in an aside, which went
                yield Plant(document.id, "reworded" if is_reworded else "copied", request)


def rewordings(documents):
    """A model retold these freely, with other dates, before it saw any output."""
    ids = {document.id for document in documents}
    for number, line in enumerate(REWORDINGS.read_text("utf-8").splitlines()):
        part, source, text = line.split("\t")
        if source in ids:
            yield Plant(source, f"freely reworded, {part}", {"id": f"note {number}", "text": text})


def denials(documents, random):
    """One for each document that has a dated deed: its sentence, with "never" before the verb."""
    for document in documents:
        found = [
            (text.replace(verb, f" never{verb}"), written)
            for event in document.events
            if (verb := f" {document.text[event.start : event.end]} ").endswith("ed ")
            for text, _, _, written in told(document, event)
            if text.count(verb) == 1
        ]
        if found:
            text, written = random.choice(found)
            request = {"id": f"denial of {document.id}", "text": text, "reference_time": written}
            yield Plant(document.id, "denied", request)


def told(document, event):
    """The event's sentence, if it writes out the event's date and no other like it."""
    value = (event.date or "").partition("T")[0]
    if not event.worth or not re.fullmatch(r"\d{4}(-\d\d){0,2}", value):
        return
    before = SENTENCE_END.split(document.text[max(event.start - 400, 0) : event.start] + "X")[-1][
        :-1
    ]
    after = SENTENCE_END.split(document.text[event.start : event.start + 400])[0]
    text = " ".join(re.sub(r"\n[> ]+", "\n", before + after).split())
    dates = WRITTEN[len(value)].findall(text)
    number = str(int(value[-2:])) if len(value) == 10 else value[:4]
    if len(dates) == 1 and number in dates[0] and 30 < len(text) < 350 and "@" not in text:
        voice = Outline(document.segments).voice(event.start)
        yield text, dates[0], value, (voice and voice.date) or document.reference_time


def shifted(value, random):
    day = date.fromisoformat(value + "0000-06-15"[len(value) :])
    steps = random.choice([-1, 1]) * random.randint(1, 12 if len(value) == 10 else 3)
    return day + timedelta(steps * {10: 1, 7: 30, 4: 365}[len(value)])


def spelt(day, grain, random):
    days = [f"{day.day} {day:%B %Y}", f"{day:%B} {day.day}, {day.year}"]
    return {10: random.choice(days), 7: f"{day:%B %Y}", 4: str(day.year)}[grain]


def reworded(text, words, other, random):
    """The date moves to the other end, asides go, and some words give way to others."""
    phrase = re.search(rf"\b([Oo]n|[Ii]n) (?:the )?{re.escape(words)} ?,? ?", text)
    rest = ASIDE.sub("", text.replace(phrase[0], "") if phrase else text.replace(words, other))
    rest = " ".join(SYNONYMS.get(word, word) for word in rest.strip(" .,").split())
    rest = re.sub(r"^(The|A|An|He|She|It|They|We|His|Her)\b", lambda m: m[0].lower(), rest)
    if phrase:
        dated = f"{phrase[1].lower()} {other}"
        rest = f"{dated} {rest}" if phrase.start() > len(text) / 3 else f"{rest} {dated}"
    return f"{random.choice(LEADS)} {rest}{random.choice(TAILS)}"
