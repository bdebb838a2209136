"""Runs programs, and measures what a whole process costs."""

import os
import shlex
import statistics
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import NamedTuple, Sequence

Command = Sequence[str | Path]
TIMEOUT_SECONDS = 300


class Cost(NamedTuple):
    wall: float  # ms
    cpu: float  # ms, user and system
    memory: float  # MB at the peak
    best: float  # ms by the wall clock, in the quickest run


class Job(NamedTuple):
    command: Command
    text: str = ""
    outputs: Sequence[Path] = ()


def side_by_side(jobs: Sequence[Job]) -> Job:
    script = "".join(f"{shlex.join(map(str, job.command))} & " for job in jobs) + "wait"
    return Job(["sh", "-c", script], "", [output for job in jobs for output in job.outputs])


def run(command: Command, text: str = "") -> subprocess.CompletedProcess[str]:
    done = subprocess.run(command, input=text, capture_output=True, text=True,
                          timeout=TIMEOUT_SECONDS)
    # For brushnav, 1 with no error message means that the answer is no.
    if done.returncode not in (0, 1) or (done.returncode and not done.stdout):
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stderr}")
    return done


def time_once(job: Job) -> tuple[float, float]:
    command, text, outputs = job
    for output in outputs:  # ext4 would flush a file that replaces another
        output.unlink(missing_ok=True)
    start = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL,
                          stderr=subprocess.DEVNULL) as child:
        guard = threading.Timer(TIMEOUT_SECONDS, child.kill)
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


def peak_memory(job: Job) -> float:
    # GNU time starts it, since a child of Python would count Python's memory as its own.
    return int(run(["time", "-f", "%M", *job.command], job.text).stderr.split()[-1]) * 1024 / 1e6


def costs_of(jobs: Sequence[Job], runs: int) -> list[Cost]:
    """Medians, after one run that warms the file cache and gives the memory. The jobs take turns,
    so that a slow period on the machine affects them all alike."""
    memories = [peak_memory(job) for job in jobs]
    rounds = [[time_once(job) for job in jobs] for _ in range(runs)]
    return [Cost(statistics.median(wall for wall, _ in times),
                 statistics.median(cpu for _, cpu in times), memory, min(times)[0])
            for times, memory in zip(zip(*rounds), memories)]
