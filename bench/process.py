"""Runs programs, and measures what a whole process costs."""

import os
import statistics
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import NamedTuple, Sequence

Command = Sequence[str | Path]
MOST_SECONDS = 300


class Cost(NamedTuple):
    wall: float  # ms
    cpu: float  # ms, user and system
    memory: float  # MB at the peak


def run(command: Command, text: str = "") -> subprocess.CompletedProcess[str]:
    done = subprocess.run(command, input=text, capture_output=True, text=True, timeout=MOST_SECONDS)
    # For brushnav, 1 with no error message means that the answer is no.
    if done.returncode not in (0, 1) or (done.returncode and not done.stdout):
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stderr}")
    return done


def time_once(command: Command, text: str) -> tuple[float, float]:
    start = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL,
                          stderr=subprocess.DEVNULL) as child:
        guard = threading.Timer(MOST_SECONDS, child.kill)
        guard.start()
        if child.stdin:
            child.stdin.write(text.encode())
            child.stdin.close()
        _, status, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - start
        guard.cancel()
        child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode not in (0, 1):
        sys.exit(f"{' '.join(map(str, command))} ended with {child.returncode}")
    return 1000 * wall, 1000 * (usage.ru_utime + usage.ru_stime)


def cost_of(command: Command, runs: int, text: str = "") -> Cost:
    """Medians, after one run that warms the file cache and gives the memory."""
    # GNU time starts that one, since a child of Python would count Python's memory as its own.
    kibibytes = int(run(["time", "-f", "%M", *command], text).stderr.split()[-1])
    walls, cpus = zip(*(time_once(command, text) for _ in range(runs)))
    return Cost(statistics.median(walls), statistics.median(cpus), kibibytes * 1024 / 1e6)
