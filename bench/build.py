#!/usr/bin/env python3
"""Times whole builds, process start included, and prints a Markdown table."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Run:
    seconds: float
    peak_bytes: int
    report: dict[str, int]


def build(program: str, path: Path, threads: int) -> Run:
    # GNU time starts the build, since a child of Python would count Python's memory as its own.
    command = ["time", "-f", "%M", program, "build", str(path), "--json", "--no-cache"]
    start = time.perf_counter()
    done = subprocess.run([*command, "--threads", str(threads)], capture_output=True, text=True)
    seconds = time.perf_counter() - start
    if done.returncode:
        sys.exit(done.stderr)
    return Run(seconds, 1024 * int(done.stderr.split()[-1]), json.loads(done.stdout))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the brushnav to time")
    parser.add_argument("maps", nargs="+", type=Path)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--runs", type=int, default=9, help="the median is shown")
    args = parser.parse_args()
    print("| Map | Brushes | Patches | Time, ms | Peak memory, MB |\n|---|--:|--:|--:|--:|")
    for path in args.maps:
        runs = [build(os.path.abspath(args.program), path, args.threads) for _ in range(args.runs)]
        milliseconds = 1000 * statistics.median(run.seconds for run in runs)
        megabytes = max(run.peak_bytes for run in runs) / 1e6
        report = runs[0].report
        print(f"| {path.stem} | {report['brushes']:,} | {report['patches']:,} "
              f"| {milliseconds:.0f} | {megabytes:.0f} |")


if __name__ == "__main__":
    main()
