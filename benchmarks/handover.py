"""CPU seconds that each export of a chronology takes: `python benchmarks/handover.py`.

The example matter is copied under other names until it has about so many facts.
"""

import time
from pathlib import Path

import timeloom
from timeloom_core.wire.chronology import Chronology
from timeloom_timeline.handover import FORMATS, hand_over

SIZES = (2_000, 20_000)


def enlarged(matter: Chronology, size: int) -> Chronology:
    documents, facts = [], []
    for n in range(size // len(matter.facts)):
        documents += [d.model_copy(update={"id": f"{n}/{d.id}"}) for d in matter.documents]
        for fact in matter.facts:
            cited = [c.model_copy(update={"document": f"{n}/{c.document}"}) for c in fact.citations]
            facts.append(fact.model_copy(update={"citations": cited}))
    return Chronology(documents=documents, facts=facts)


def main() -> None:
    matter = timeloom.chronology(Path(__file__).parents[1] / "examples/matter", include_text=True)
    chronologies = [enlarged(matter, size) for size in SIZES]
    print("facts", *(len(chronology.facts) for chronology in chronologies), sep="\t")
    for format in FORMATS:
        hand_over(matter, format)  # its library loads once
        seconds = []
        for chronology in chronologies:
            began = time.process_time()
            hand_over(chronology, format)
            seconds.append(f"{time.process_time() - began:.2f}")
        print(format, *seconds, sep="\t")


if __name__ == "__main__":
    main()
