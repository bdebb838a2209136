"""Runs programs, and measures what a whole process costs or reads the times that it prints."""

import os
import resource
import shlex
import signal
import statistics
import subprocess
import tempfile
import threading
import time
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple, Sequence

Command = Sequence[str | Path]
Figures = dict[str, list[list[float]]]
CLOCKS = ("wall", "cpu")  # in the order that bench/stopwatch.c prints them
TIMEOUT_SECONDS = 300


class Failure(Exception):
    """A program failed, so that there is no figure."""


class OverLimit(Failure):
    """A program used up its processor time."""


class Cost(NamedTuple):
    wall: float  # ms
    cpu: float  # ms, user and system
    memory: float  # MB at the peak
    best: float  # ms by the wall clock, in the quickest run

    def time(self, clock: str) -> float:
        return self[CLOCKS.index(clock)]


class Job(NamedTuple):
    command: Command
    text: str = ""
    outputs: Sequence[Path] = ()


def side_by_side(jobs: Sequence[Job]) -> Job:
    script = "".join(f"{shlex.join(map(str, job.command))} & " for job in jobs) + "wait"
    return Job(["sh", "-c", script], "", [output for job in jobs for output in job.outputs])


def failure_of(command: Command, status: int, errors: str) -> Failure:
    return Failure(f"{shlex.join(map(str, command))} ended with {status}\n{errors}".strip())


def run(command: Command, text: str = "") -> subprocess.CompletedProcess[str]:
    try:
        done = subprocess.run(command, input=text, capture_output=True, text=True,
                              timeout=TIMEOUT_SECONDS)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Failure(str(error)) from error
    if done.returncode:
        raise failure_of(command, done.returncode, done.stderr)
    return done


def figures_of(job: Job) -> Figures:
    """Runs a program whose lines are a name and numbers. A name may come many times."""
    figures: Figures = defaultdict(list)
    for name, *numbers in map(str.split, run(job.command, job.text).stdout.splitlines()):
        figures[name].append([float(number) for number in numbers])
    return figures


def figures_in_turns(jobs: Sequence[Job], runs: int) -> list[Sequence[Figures]]:
    """Each job's runs. The jobs take turns, so that a slow period affects them all alike."""
    return list(zip(*([figures_of(job) for job in jobs] for _ in range(runs))))


def time_once(job: Job, cpu_seconds: int) -> Cost:
    """The memory is never less than Python's own, which a child starts with."""
    for output in job.outputs:  # ext4 would flush a file that replaces another
        output.unlink(missing_ok=True)
    with tempfile.TemporaryFile("w+") as text, tempfile.TemporaryFile("w+") as errors:
        print(job.text, end="", file=text, flush=True)
        text.seek(0)
        start = time.perf_counter()
        child = subprocess.Popen(job.command, stdin=text, stdout=subprocess.DEVNULL, stderr=errors)
        resource.prlimit(child.pid, resource.RLIMIT_CPU, (cpu_seconds, cpu_seconds))
        guard = threading.Timer(cpu_seconds + TIMEOUT_SECONDS, child.kill)
        guard.daemon = True
        guard.start()
        _, status, usage = os.wait4(child.pid, 0)
        wall, cpu = 1000 * (time.perf_counter() - start), usage.ru_utime + usage.ru_stime
        guard.cancel()
        child.returncode = os.waitstatus_to_exitcode(status)
        # The kernel counts towards the limit by ticks, so it may stop a program a little early.
        if child.returncode == -signal.SIGKILL and cpu > 0.8 * cpu_seconds:
            raise OverLimit(f"{shlex.join(map(str, job.command))} took over {cpu_seconds} s")
        if child.returncode:
            errors.seek(0)
            raise failure_of(job.command, child.returncode, errors.read())
    return Cost(wall, 1000 * cpu, usage.ru_maxrss * 1024 / 1e6, wall)


def costs_in_turns(jobs: Sequence[Job], runs: int, min_seconds: float = 0,
                   cpu_seconds: int = TIMEOUT_SECONDS) -> list[Cost]:
    """Medians of at least `runs` turns, and of more until `min_seconds` have passed."""
    end = time.perf_counter() + min_seconds
    turns: list[list[Cost]] = []
    while len(turns) < runs or time.perf_counter() < end:
        turns.append([time_once(job, cpu_seconds) for job in jobs])
    return [Cost(statistics.median(cost.wall for cost in costs),
                 statistics.median(cost.cpu for cost in costs),
                 max(cost.memory for cost in costs), min(cost.wall for cost in costs))
            for costs in zip(*turns)]


def peak_memory(job: Job) -> float:
    # GNU time starts it, since a child of Python would count Python's memory as its own.
    return int(run(["time", "-f", "%M", *job.command], job.text).stderr.split()[-1]) * 1024 / 1e6


def costs_of(jobs: Sequence[Job], runs: int, min_seconds: float = 0) -> list[Cost]:
    """As costs_in_turns, after one run that warms the file cache and gives the exact memory."""
    memories = [peak_memory(job) for job in jobs]
    return [cost._replace(memory=memory)
            for cost, memory in zip(costs_in_turns(jobs, runs, min_seconds), memories)]
