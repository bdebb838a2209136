#!/usr/bin/env python3
"""Times the commands on a level and on one with ten times the input, and prints a Markdown table
(docs/performance.md)."""

import argparse
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from process import CLOCKS, Command, Cost, Failure, Job, OverLimit, costs_in_turns, run
from tables import Targets, heading, megabytes, multiple, rough, row

# A command's words, and the file that it writes.
COMMANDS = {
    "route": ("route", None),
    "reach": ("reach", None),
    "plan": ("plan", "out.png"),
    "detour": ("export --format detour", "out.bin"),
    "godot": ("export --format godot", "out.tres"),
    "obj": ("export --format obj", "out.obj"),
    "prt": ("export --format prt", "out.prt"),
    "pts": ("export --format pts", "out.pts"),
}
TAKE_ENDS = ("route", "pts")  # those of the long route
SECONDS_A_RUN = 0.5  # a quick command gets more turns than --runs, until it has had this long


class Case(NamedTuple):
    shape: str
    sizes: tuple[int, int]
    max_ratio: float = 15
    commands: tuple[str, ...] = tuple(COMMANDS)


CASES = [
    Case("costs", (100, 1000)),
    Case("grate", (28, 88)),  # bars each way, so the holes grow tenfold
    Case("spiral", (90, 900)),
    Case("storeys", (5, 50)),
    Case("terrain", (3600, 36000)),
    Case("span", (20000, 200000), max_ratio=3),  # the same brushes, further apart
    Case("spiral", (100, 1000), commands=("plan",)),
    Case("trees", (1000, 10000), commands=("godot",)),
]
SHAPES = list(dict.fromkeys(case.shape for case in CASES))


class Level(NamedTuple):
    path: Path
    ends: list[str]  # as options


@dataclass
class Growth:
    args: argparse.Namespace
    scratch: Path
    targets: Targets

    def brushnav(self, words: str, path: Path) -> Command:
        return [self.args.build / "cli/brushnav", *words.split(), path, "--no-cache",
                "--threads", "1"]

    def costs(self, jobs: list[Job]) -> list[Cost]:
        return costs_in_turns(jobs, self.args.runs, self.args.runs * SECONDS_A_RUN, self.args.limit)

    def ratio(self, first: Cost, second: Cost) -> float:
        return first.time(self.args.clock) / second.time(self.args.clock)

    def seconds(self, cost: Cost) -> str:
        return f"{rough(cost.time(self.args.clock) / 1000)} s"

    def level(self, shape: str, size: int) -> Level:
        path = self.scratch / f"{shape}{size}.map"
        numbers = run([sys.executable, self.args.generator, shape, str(size), path]).stdout.split()
        return Level(path, [f"--from={','.join(numbers[:3])}", f"--to={','.join(numbers[3:])}"])

    def job(self, name: str, level: Level) -> Job:
        words, output = COMMANDS[name]
        command = [*self.brushnav(words, level.path), "--profiles", self.args.profiles,
                   "--agent", self.args.agent, *(level.ends if name in TAKE_ENDS else [])]
        if not output:
            return Job(command)
        path = self.scratch / output
        return Job([*command, "-o", path], "", [path])


def time_case(growth: Growth, case: Case, commands: list[str]) -> None:
    sizes = [max(round(size * growth.args.scale), 2) for size in case.sizes]
    title = f"{case.shape}, {sizes[0]:,} to {sizes[1]:,}"
    levels = [growth.level(case.shape, size) for size in sizes]
    cells, ratios, memories = dict.fromkeys(commands, ""), [], []
    for name in (name for name in commands if name in case.commands):
        try:
            small, large = growth.costs([growth.job(name, level) for level in levels])
        except Failure as failure:
            growth.targets.fail(f"{title}: `{name}`", failure)
            is_slow = isinstance(failure, OverLimit)
            cells[name] = f"over {growth.args.limit} s" if is_slow else "failed"
            continue
        ratios.append((growth.ratio(large, small), name))
        memories.append(large.memory)
        cells[name] = f"{multiple(ratios[-1][0])}, {growth.seconds(large)}"
    row(title, *cells.values(), rough(max(memories)) if memories else "")
    if ratios:
        worst, name = max(ratios)
        growth.targets.at_most(f"{title}: at worst, `{name}`", worst, case.max_ratio)


def time_shapes(growth: Growth, shapes: list[str], commands: list[str]) -> None:
    cases = [case for case in CASES if case.shape in shapes and set(commands) & set(case.commands)]
    if cases:
        heading("Ten times the input", "Shape", *(f"`{name}`" for name in commands), "Most MB")
    for case in cases:
        try:
            time_case(growth, case, commands)
        except Failure as failure:
            growth.targets.fail(case.shape, failure)


def time_report(growth: Growth, path: Path) -> None:
    """For all of its game's agents, against a build that writes no file."""
    command, page = growth.brushnav("build", path), growth.scratch / "report.html"
    title = f"The report on {path.stem}"
    try:
        build, report = growth.costs([Job(command), Job([*command, "--report", page], "", [page])])
    except Failure as failure:
        growth.targets.fail(title, failure)
        return
    growth.targets.at_most(f"{title} ({growth.seconds(report)}), against a build",
                           growth.ratio(report, build), 5)
    growth.targets.at_most("Its memory", report.memory, 600, form=megabytes)


def names(text: str) -> list[str]:
    return [name for name in text.split(",") if name]


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("generator", type=Path,
                        help="a Python script that takes SHAPE SIZE OUT.map, and prints two ends")
    parser.add_argument("--report", type=Path, metavar="MAP", help="also time its report")
    parser.add_argument("--shapes", type=names, default=",".join(SHAPES),
                        help="some of: %(default)s")
    parser.add_argument("--commands", type=names, default=",".join(COMMANDS),
                        help="some of: %(default)s")
    parser.add_argument("--profiles", type=Path, help="(agents.ini beside the generator)")
    parser.add_argument("--agent", default="scout", help="(%(default)s)")
    parser.add_argument("--limit", type=int, default=30, help="processor seconds for a run (30)")
    parser.add_argument("--scale", type=float, default=1, help="multiplies every size, for a trial")
    parser.add_argument("--runs", type=int, default=1, help="that a median is taken of (1)")
    parser.add_argument("--clock", choices=CLOCKS, default="wall", help="cpu for a busy machine")
    args = parser.parse_args()
    args.profiles = args.profiles or args.generator.with_name("agents.ini")
    for option, known in (("shapes", SHAPES), ("commands", list(COMMANDS))):
        if not set(getattr(args, option)) <= set(known):
            parser.error(f"the {option} are {', '.join(known)}")
    if min(args.runs, args.limit, args.scale) <= 0:
        parser.error("--runs, --limit and --scale must be above 0")
    for path in (args.build / "cli/brushnav", args.generator, args.profiles, args.report):
        if path and not path.is_file():
            parser.error(f"{path} is missing")
    return args


def main() -> int:
    args = arguments()
    with tempfile.TemporaryDirectory() as scratch:
        growth = Growth(args, Path(scratch), Targets())
        time_shapes(growth, args.shapes, args.commands)
        if args.report:
            time_report(growth, args.report)
    growth.targets.print("Targets for growth")
    return int(growth.targets.is_missed)


if __name__ == "__main__":
    sys.exit(main())
