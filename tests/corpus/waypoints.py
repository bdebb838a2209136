#!/usr/bin/env python3
"""Holds brushnav against the waypoints that players placed in Nexuiz maps.

NAME.waypoints and NAME.waypoints.cache lie beside each NAME.map."""

import argparse
import json
import math
import subprocess
import sys
from pathlib import Path
from typing import Any

Point = tuple[float, ...]

FEET = 24  # below a waypoint
HALF_WIDTH = 16  # a player may stand with only a corner of the box on the ground
SLACK = 4
LEAST_ON_GROUND = 0.95
LEAST_ROUTED = 0.90


def feet_of(text: str) -> Point:
    x, y, z = map(float, text.strip().strip("'").split())
    return x, y, z - FEET


def ask(program: str, words: list[str], rows: list[Point]) -> list[Any]:
    text = "".join(" ".join(map(str, row)) + "\n" for row in rows)
    command = [program, *words, "-", "--agent", "player", "--json"]
    done = subprocess.run(command, input=text, capture_output=True, text=True)
    if done.returncode > 1:
        sys.exit(done.stderr)
    answers: list[Any] = json.loads(done.stdout)
    return answers


def without_ground(program: str, path: Path, spots: list[Point]) -> list[Point]:
    across = (0, -HALF_WIDTH, HALF_WIDTH)
    offsets = [(dx, dy) for dx in across for dy in across]
    rows: list[Point] = [(x + dx, y + dy, z + SLACK) for x, y, z in spots for dx, dy in offsets]
    answers = ask(program, ["probe", str(path), "--points"], rows)
    found = [got is not None and got["z"] >= row[2] - 2 * SLACK for row, got in zip(rows, answers)]
    count = len(offsets)
    return [spot for i, spot in enumerate(spots) if not any(found[i * count:(i + 1) * count])]


def is_among(point: Point, spots: list[Point]) -> bool:
    return any(math.dist(point, spot) < 1 for spot in spots)


def check(program: str, path: Path) -> bool:
    spots = [feet_of(line) for line in path.with_suffix(".waypoints").read_text().splitlines()[::3]]
    lines = path.with_suffix(".waypoints.cache").read_text().splitlines()
    ends = [[feet_of(end) for end in line.split("*")] for line in lines]
    links = [pair[0] + pair[1] for pair in ends if all(is_among(end, spots) for end in pair)]
    floating = without_ground(program, path, spots)
    routes = ask(program, ["route", str(path), "--pairs"], links)
    routed = sum(route["found"] for route in routes)
    for spot in floating:
        print(f"{path.name}: no ground at {spot}")
    grounded = len(spots) - len(floating)
    print(f"{path.name}: {grounded} of {len(spots)} waypoints have ground, "
          f"{routed} of {len(links)} links have a route")
    return grounded >= LEAST_ON_GROUND * len(spots) and routed >= LEAST_ROUTED * len(links) > 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("maps", nargs="+", type=Path)
    args = parser.parse_args()
    results = [check(args.program, path) for path in args.maps]
    print(f"{sum(results)} passed, {len(results) - sum(results)} failed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
