"""Quoted messages and timed entries against the labels in data/segments; then ordinary prose.

python benchmarks/segments.py DOCUMENTS [--corpora CORPORA]. DOCUMENTS is the folder in which the
corpora's `documents` are unpacked.
"""

import argparse
import gzip
import json
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import timeloom
from timeloom_core.documents.language import is_foreign
from timeloom_core.documents.segmenting import find_segments
from timeloom_core.documents.types import Segment

LABELS = Path(__file__).parent.parent / "data" / "segments"
MINUTE = len("2018-04-18T14:29")


def labelled(name: str) -> list[dict]:
    return [json.loads(line) for line in (LABELS / name).read_text().splitlines()]


def segments_of(path: Path) -> list[Segment]:
    return timeloom.recognize(**timeloom.read(path)[0].model_dump()).segments


def minute(segment: Segment) -> str:
    return (segment.date or "")[:MINUTE]


def quoted_messages(folder: Path, *, shows_misses: bool) -> Counter[str]:
    counts: Counter[str] = Counter()
    for label in labelled("quoted-messages.jsonl"):
        path = folder / label["file"]
        segments = segments_of(path)
        messages = [segment for segment in segments if segment.kind == "message" and segment.start]
        # A quotation that resumes after an answer is the same message.
        found = list({s.dated_by or s.start: s for s in messages}.values())
        for message in label["messages"]:
            counts["labelled"] += 1
            if match := next((s for s in found if minute(s) == message["date"]), None):
                found.remove(match)
                name = path.read_bytes()[slice(*message["author"])].decode()
                counts["right to the minute"] += 1
                counts["with the right author too"] += name.lower() in (match.author or "").lower()
            elif shows_misses:
                print("missed", label["file"], message["date"])
        counts["others, dated"] += sum(segment.date is not None for segment in found)
        counts["others, undated"] += sum(segment.date is None for segment in found)
    return counts


def timed_entries(folder: Path, *, shows_misses: bool) -> Counter[str]:
    """As pasted Markdown, by line; and as the file is read, by value."""
    counts: Counter[str] = Counter()
    for label in labelled("timed-entries.jsonl"):
        text = (folder / label["file"]).read_text()
        entries = [s for s in timeloom.recognize(text).segments if s.kind == "entry"]
        by_line = {text.count("\n", 0, s.start) + 1: minute(s) for s in entries}
        read = Counter(minute(s) for s in segments_of(folder / label["file"]) if s.kind == "entry")
        wanted = Counter(entry["date"] for entry in label["entries"])
        wrong = [entry for entry in label["entries"] if by_line.get(entry["line"]) != entry["date"]]
        counts["labelled"] += wanted.total()
        counts["right, pasted"] += wanted.total() - len(wrong)
        counts["right, read"] += (wanted & read).total()
        counts["others with a time, read"] += sum(
            "T" in value for value in (read - wanted).elements()
        )
        if shows_misses and (wrong or wanted - read):
            print("missed", label["file"], wrong, list(wanted - read))
    return counts


def prose(corpora: Path) -> None:
    """What is found in news and case reports, and the CPU time that looking takes."""
    for name in ("tdg-train", "maccrobat-train"):
        with gzip.open(corpora / "standoff" / f"{name}.jsonl.gz", "rt") as lines:
            texts = [json.loads(line)["text"] for line in lines]
        kinds = Counter(one.segment.kind for text in texts for one in find_segments(text))
        looking = cpu(find_segments, texts) + cpu(is_foreign, texts)
        share = looking / (cpu(timeloom.recognize, texts) - looking)
        print(name, len(texts), "texts", dict(kinds), f"{share:.1%} more CPU")


def cpu(work: Callable[[str], object], texts: list[str]) -> float:
    seconds = []
    for _ in range(5):
        start = time.process_time()
        for text in texts:
            work(text)
        seconds.append(time.process_time() - start)
    return min(seconds)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("documents", type=Path)
    parser.add_argument("--misses", action="store_true", help="list what was not found")
    parser.add_argument("--corpora", type=Path)
    options = parser.parse_args()
    for name, score in (("enron-mixed", quoted_messages), ("postmortems", timed_entries)):
        print(name, dict(score(options.documents / name, shows_misses=options.misses)))
    if options.corpora:
        prose(options.corpora)
