#!/usr/bin/env python3
"""Holds `play` to what is known of one game's shipped levels: they can be finished, their pickups
can be had, and little is wrong with them."""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

LEAST_QUIET = 0.75
MOST_WARNINGS_EACH = 1


def ask(program: str, command: str, path: Path) -> Any:
    done = subprocess.run([program, command, path, "--json"], capture_output=True, text=True)
    if done.returncode not in (0, 1):
        sys.exit(f"{path}: ended with {done.returncode}: {done.stderr}")
    return json.loads(done.stdout)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("least_reached", type=float, help="the share of pickups")
    parser.add_argument("maps", nargs="+", type=Path)
    args = parser.parse_args()
    results: list[bool] = []
    reached: list[bool] = []
    counts: list[int] = []
    for path in args.maps:
        play = ask(args.program, "play", path)
        warnings = [own["message"] for own in play["findings"] if own["severity"] == "warning"]
        counts.append(len(warnings))
        for message in warnings:
            print(f"{path.name}: {message}")
        if play["searched"][0]["mode"] == "single":
            results.append(play["finishable"] is True)
            if not results[-1]:
                print(f"{path.name}: not finished: {play['reason']}")
        reached += [item["reachable"] for item in ask(args.program, "reach", path)["items"]
                    if item["kind"] == "item"]
    print(f"{sum(results)} of {len(results)} single-player levels finished, {sum(reached)} of "
          f"{len(reached)} pickups reached, {counts.count(0)} of {len(counts)} levels without a "
          f"warning, {sum(counts)} in all")
    results += [sum(reached) >= args.least_reached * len(reached) > 0,
                counts.count(0) >= LEAST_QUIET * len(counts),
                sum(counts) <= MOST_WARNINGS_EACH * len(counts)]
    print(f"{sum(results)} passed, {len(results) - sum(results)} failed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
