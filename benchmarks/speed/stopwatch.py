"""Run a command on so many cores, and print its time and memory: `stopwatch.py CORES COMMAND...`.

This is a process of its own because Linux counts a parent's memory in its child's peak.
"""

import json
import os
import resource
import subprocess
import sys
import time


def main(cores: str, *command: str) -> None:
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: int(cores)])
    began = time.perf_counter()
    finished = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    seconds = time.perf_counter() - began
    if finished.returncode:
        sys.exit(finished.stderr)
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu, peak = usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6
    print(json.dumps({"seconds": seconds, "cpu": cpu, "peak": peak}))


if __name__ == "__main__":
    main(*sys.argv[1:])
