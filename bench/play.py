#!/usr/bin/env python3
"""Times `play` on whole levels, and prints a Markdown table (docs/performance.md)."""

import argparse
import sys
from pathlib import Path

from process import Failure, Job, costs_of
from tables import Targets, heading, megabytes, rough, row

MOST_MILLISECONDS = 2000


def seconds(milliseconds: float) -> str:
    return f"{rough(milliseconds / 1000)} s"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("maps", nargs="+", type=Path, help="levels that can be finished")
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    jobs = [Job([args.build / "cli/brushnav", "play", path, "--no-cache"]) for path in args.maps]
    try:
        costs = costs_of(jobs, max(args.runs, 1))
    except Failure as error:
        sys.exit(str(error))
    heading("Each level", "Level", "Wall clock", "Processor", "Memory")
    for path, cost in zip(args.maps, costs):
        row(path.stem, seconds(cost.wall), seconds(cost.cpu), megabytes(cost.memory))
    targets = Targets()
    targets.at_most("`play`, on the slowest level", max(cost.wall for cost in costs),
                    MOST_MILLISECONDS, form=seconds)
    targets.print("Target for play")
    return int(targets.is_missed)


if __name__ == "__main__":
    sys.exit(main())
