"""How often `timex.offset` agrees with the model-labelled offsets of data/offsets."""

import gzip
import json
import re
import tarfile
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

import typer

from timeloom_core.wire.recognize import Offset, RecognizedTimex, RecognizeRequest
from timeloom_timex.recognizer import Recognizer

LABELS = Path(__file__).parents[1] / "data" / "offsets"
FIELDS = ("amount", "direction", "origin", "limit", "business_days")
ARTICLE = re.compile(r"((the|an?)\s+)?", re.IGNORECASE)


@cache
def documents(corpora: Path, source: str) -> dict[str, str]:
    """The texts of one corpus, by the names that the labels use."""
    if source == "maccrobat-dev":
        with gzip.open(corpora / "standoff" / f"{source}.jsonl.gz") as lines:
            return {f"{source}/{row['id']}": row["text"] for row in map(json.loads, lines)}
    with tarfile.open(next(corpora.glob(f"*/{source}.tar.gz"))) as archive:
        files = {
            member.name: file.read().decode(errors="replace")
            for member in archive
            if (file := archive.extractfile(member))
        }
    if source != "sec-filings":
        return files
    # A token a line becomes a sentence a line, with a space between all tokens.
    return {
        f"{name.removesuffix('.txt')}-{number}": "\n".join(
            " ".join(line.split()[0] for line in sentence.splitlines())
            for sentence in agreement.strip().split("\n\n")
        )
        for name, columns in files.items()
        for number, agreement in enumerate(re.split(r"-DOCSTART-.*\n", columns)[1:], 1)
    }


def faults(label: dict[str, Any], offset: Offset | None, text: str) -> list[str]:
    """An origin is right if it starts as labelled, articles aside, and ends within the label's."""
    if offset is None:
        return list(FIELDS)
    wrong = [name for name in FIELDS if name != "origin" and getattr(offset, name) != label[name]]
    found, origin = offset.origin, label["origin"]
    if found and origin:
        between = text[slice(*sorted((found.start, origin["start"])))]
        is_right = ARTICLE.fullmatch(between) and (
            origin["shortest"] <= found.end <= origin["longest"]
        )
    else:
        is_right = not (found or origin)
    return wrong if is_right else [*wrong, "origin"]


def main(corpora: Path, errors: bool = False) -> None:
    recognizer = Recognizer()

    @cache
    def timexes(text: str) -> list[RecognizedTimex]:
        return recognizer.recognize(RecognizeRequest(text=text)).timexes

    print("| Labels | Count | Amount, direction and origin | With limit and business days |")
    print("|---|---|---|---|")
    for file in sorted(LABELS.glob("*.jsonl")):
        right = Counter[str]()
        labels = [json.loads(line) for line in file.read_text().splitlines()]
        for label in labels:
            name, start, end = label["document"], label["start"], label["end"]
            text = documents(corpora, name.partition("/")[0])[name]
            offset = next(
                (t.offset for t in timexes(text) if t.start < end and start < t.end), None
            )
            wrong = faults(label, offset, text)
            right.update(main=not set(wrong) & set(FIELDS[:3]), all=not wrong)
            if errors and wrong:
                print(wrong if offset else "missed", repr(text[start - 50 : end + 60]), offset)
        shares = " | ".join(f"{right[key] / len(labels):.0%}" for key in ("main", "all"))
        print(f"| {file.stem} | {len(labels)} | {shares} |")


if __name__ == "__main__":
    typer.run(main)
