"""Model-labelled passages in the markup that data/passages/README.md describes."""

import re
from dataclasses import dataclass
from pathlib import Path

from timeloom_core.errors import InvalidInput
from timeloom_core.timeml.types import AnnotatedText, Event, Timex, TimexType

_MARK = re.compile(
    r"\[(?P<word>[^\]]+?) (?P<position>\?|[\d.]+(?:-[\d.]+)?)(?P<options>(?: [@<>~=!][^\] ]+)*)\]"
    r"|\{(?P<label>\w+) (?P<phrase>[^|}]+)\|(?P<value>[^}]+)\}"
)
_DURATION = re.compile(r"PT?[\dX]")
_CLOCK = re.compile(r"\dT|XT")


@dataclass(frozen=True, slots=True)
class Passage:
    genre: str
    document: AnnotatedText
    now: float | None  # the reference time's position
    positions: dict[str, tuple[float, float]]  # by event id, for the events that have one
    marks: dict[tuple[str, str], str]  # one of @ < > ~ for an (event id, timex id)
    dates: dict[str, str]  # by event id, the value that it begins in


def read_passages(folder: Path) -> list[Passage]:
    return [
        _passage(f"{file.stem}-{number}", block)
        for file in sorted(folder.glob("*.txt"))
        for number, block in enumerate(file.read_text("utf-8").strip().split("\n\n"), start=1)
    ]


def _passage(name: str, block: str) -> Passage:
    header, _, body = block.strip().partition("\n")
    fields = dict(field.split("=") for field in header.split()[1:])
    text = ""
    events: list[Event] = []
    timexes: list[Timex] = []
    positions: dict[str, tuple[float, float]] = {}
    marks: dict[tuple[str, str], str] = {}
    dates: dict[str, str] = {}
    consumed = 0
    for mark in _MARK.finditer(body):
        text += body[consumed : mark.start()]
        consumed = mark.end()
        words = mark["word"] or mark["phrase"]
        span = {"start": len(text), "end": len(text) + len(words), "text": words}
        text += words
        if value := mark["value"]:
            attributes = {"id": f"t-{mark['label']}", "type": _type(value), "value": value}
            timexes.append(Timex.model_validate(span | attributes))
            continue
        event_id = f"e{len(events) + 1}"
        options = [(option[0], option[1:]) for option in mark["options"].split()]
        attributes = {"id": event_id, "factuality": dict(options).get("!", "asserted")}
        events.append(Event.model_validate(span | attributes))
        if mark["position"] != "?":
            ends = [float(number) for number in mark["position"].split("-")]
            positions[event_id] = (min(ends), max(ends))
        marks |= {(event_id, f"t-{label}"): sign for sign, label in options if sign in "@<>~"}
        if date := dict(options).get("="):
            dates[event_id] = date
    text += body[consumed:]

    values = {timex.id: timex.value or "" for timex in timexes}
    if re.search(r"[][{}]", text) or any(timex_id not in values for _, timex_id in marks):
        raise InvalidInput(f"Passage {name} has a broken mark or an unknown label.")
    dates |= {event: values[timex] for (event, timex), sign in marks.items() if sign == "@"}
    reference = None if fields["reference"] == "none" else fields["reference"]
    return Passage(
        genre=fields["genre"],
        document=AnnotatedText(
            id=name, text=text, reference_time=reference, timexes=timexes, events=events
        ),
        now=float(fields["now"]) if "now" in fields else None,
        positions=positions,
        marks=marks,
        dates=dates,
    )


def _type(value: str) -> TimexType:
    if _DURATION.match(value):
        return "DURATION"
    return "TIME" if _CLOCK.search(value) else "DATE"
