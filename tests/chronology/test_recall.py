"""Mail that is quoted again is not encoded again, and that changes no result."""

import timeloom
from timeloom.matter import account
from timeloom_core.wire.timeline import TimelineRequest
from timeloom_timeline.hybrid import network

FIRST = " ".join(
    f"Crate {n} left the depot on {n} March 2024, and the carrier signed for it a day later."
    for n in range(1, 29)
)
QUOTING = "\n\n-----Original Message-----\nFrom: Ann Doe\nSent: 1 April 2024 09:00\n\n"
THREAD = [
    {"id": "first", "text": FIRST},
    {"id": "reply", "text": f"We paid on 3 April 2024.{QUOTING}{FIRST}"},
]


def test_a_thread_reads_as_its_messages_do_alone():
    alone = timeloom.chronology([account(TimelineRequest(**d)) for d in THREAD], detail="all")
    for thread in (THREAD, THREAD[::-1]):
        assert timeloom.chronology(thread, detail="all").facts == alone.facts


def test_nothing_is_recalled_beyond_one_chronology(monkeypatch):
    encode, encoded = network._encode, []
    monkeypatch.setattr(network, "_encode", lambda *given: encoded.append(1) or encode(*given))

    def windows(work, given):
        encoded.clear()
        work(given)
        return len(encoded)

    first, both = windows(timeloom.chronology, THREAD[:1]), windows(timeloom.chronology, THREAD)
    assert first < both <= first + 2 < 2 * first
    assert windows(timeloom.timeline, FIRST) == first
