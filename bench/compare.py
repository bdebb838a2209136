#!/usr/bin/env python3
"""Runs brushnav beside Recast and Detour, and prints Markdown tables (docs/performance.md)."""

import argparse
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean, geometric_mean, median
from typing import Callable, Iterable, Sequence

import scenes
from process import (CLOCKS, Cost, Failure, Figures, Job, costs_of, figures_in_turns, figures_of,
                     run, side_by_side)
from sides import BODIES, STEP, Bench, Level, Route
from tables import Targets, fraction, heading, percent, rough, row

KINDS = ("quick", "exact")  # of routes
THREAD_RUNS = 10  # times --runs, since two whole processors are rare on a shared machine
SECONDS_A_RUN = 0.5  # a small level gets more turns than --runs, until it has had this long
HEIGHT_PAIRS = 200  # each takes a ray through all triangles


@dataclass
class Report:
    bench: Bench
    levels: list[Level]
    clock: str
    targets: Targets = field(default_factory=Targets)

    def costs(self, jobs: Sequence[Job], runs: int) -> list[Cost]:
        return costs_of(jobs, runs, runs * SECONDS_A_RUN)

    def ratio(self, first: Cost, second: Cost) -> float:
        return first.time(self.clock) / second.time(self.clock)

    def time(self, runs: Sequence[Figures], name: str,
             summary: Callable[[Iterable[float]], float] = fmean) -> float:
        """The median over the runs, of a summary of the times with this name in each."""
        return median(summary(times[CLOCKS.index(self.clock)] for times in figures[name])
                      for figures in runs)

    def largest(self) -> Level:
        return max(self.levels, key=lambda level: len(level.solids))


def route_times(report: Report, level: Level) -> list[list[float]]:
    """Microseconds a route in the first and the second pass: Detour's, quick and exact."""
    commands = [level.detour("time"), *(level.game("time", kind) for kind in KINDS)]
    jobs = [Job(command, "".join(level.pairs)) for command in commands]
    return [[1000 * report.time(runs, name) / len(level.pairs) for name in ("first", "second")]
            for runs in figures_in_turns(jobs, report.bench.runs)]


def excess_cost(level: Level) -> tuple[float, float]:
    """The mean and the worst fraction by which a quick route costs more than the exact one."""
    excess = []
    for quick, (pair, (_, exact)) in zip(level.our_routes("".join(level.answers), "quick"),
                                         level.answers.items()):
        if not quick:
            raise Failure(f"{level.path}: there is an exact route but no quick one for {pair}")
        excess.append(quick.cost / exact.cost - 1 if exact.cost else 0)
    return fmean(excess), max(excess)


def compare_routes(report: Report) -> None:
    heading("A route", "Map", "Pairs", "Detour, µs", "Quick, µs", "Exact, µs",
            "Times Detour's: quick, exact", "Quick's excess: mean, worst")
    ratios, excesses = [], []
    for level in report.levels:
        detour, *ours = route_times(report, level)
        ratios.append([first / detour[0] for first, _ in ours])
        excesses.append(excess_cost(level))
        row(level.name, f"{len(level.pairs):,}",
            *(f"{rough(first)} ({rough(second)})" for first, second in (detour, *ours)),
            ", ".join(map(rough, ratios[-1])), ", ".join(map(percent, excesses[-1])))
    quick, exact = map(geometric_mean, zip(*ratios))
    mean, worst = (max(column) for column in zip(*excesses))
    at_most = report.targets.at_most
    at_most("A quick route, against Detour's time", quick, 1.5, 0.5)
    at_most("Its mean excess cost, on the worst level", mean, 0.01, form=percent)
    at_most("Its worst excess cost", worst, 0.1, form=percent)
    at_most("An exact route, against Detour's time", exact, 5, 2)


def compare_polygons(report: Report) -> None:
    heading("Polygons", "Map", "Recast", "Ours", "Times as many")
    ratios = []
    for level in report.levels:
        recast, ours = (int(run(command).stdout)
                        for command in (level.detour("polygons"), level.walk("polygons")))
        ratios.append(ours / recast)
        row(level.name, f"{recast:,}", f"{ours:,}", rough(ratios[-1]))
    report.targets.at_most("Polygons, against Recast's", geometric_mean(ratios), 3, 1.5)


def build_jobs(level: Level, n_bodies: int) -> list[Job]:
    builds = [level.recast_job(n_bodies), level.bench.build_job(level.path, n_bodies)]
    ready, longest = level.walk("ready", n_bodies), level.pairs[0]
    if n_bodies > 1:  # the long route may be shut to a larger body, so each stays at its start
        return [*builds, Job(ready, " ".join(2 * longest.split()[:3]))]
    route = [*level.bench.brushnav("route", level.path), "--pairs", "-"]
    return [*builds, Job(ready, longest), Job(route, longest)]


def compare_builds(report: Report, title: str, n_bodies: int) -> list[Sequence[float]]:
    """For each level: how many times faster the build and ready are, and their shares of memory."""
    kinds = ["Build", "Ready", *(["`route`"] if n_bodies == 1 else [])]
    heading(title, "Map", *(f"{kind}, ms" for kind in ("Recast", *kinds)), "Times faster",
            "Recast, MB", "Ours, MB")
    ratios = []
    for level in report.levels:
        costs = report.costs(build_jobs(level, n_bodies), max(report.bench.runs // n_bodies, 1))
        recast, *ours = costs
        speeds = [report.ratio(recast, cost) for cost in ours]
        ratios.append(speeds[:2] + [cost.memory / recast.memory for cost in ours[:2]])
        row(level.name, *(rough(cost.time(report.clock)) for cost in costs),
            ", ".join(map(rough, speeds)), rough(recast.memory),
            ", ".join(rough(cost.memory) for cost in ours))
    return list(zip(*ratios))


def compare_one_agent(report: Report) -> None:
    build, ready, *memories = compare_builds(report, "One agent", 1)
    at_least = report.targets.at_least
    at_least("Map to ready for quick routes, faster than Recast", geometric_mean(ready), 10, 30)
    at_least("`build -o`, faster than Recast", geometric_mean(build), 13, 30)
    at_least("`build -o`, on the worst level", min(build), 6)
    for name, memory in zip(("`build -o`", "Map to ready"), memories):
        report.targets.at_most(f"{name}, against Recast's memory", geometric_mean(memory), 0.5)


def compare_four_agents(report: Report) -> None:
    for name, speeds in zip(("`build -o`", "Map to ready"),
                            compare_builds(report, "Four agents", 4)):
        report.targets.at_least(f"{name} for four agents, faster than Recast",
                                geometric_mean(speeds), 20)


def time_changes(report: Report, mode: str, title: str, whole: str) -> None:
    """Times the changes of a mode of bench/game, against the `whole` that they should save."""
    heading(title, "Map", "Changes", *(column for kind in KINDS for column in (
        f"{kind.capitalize()}: {whole}, ms", "Mean, worst, ms", "Share")))
    shares = []
    for level in report.levels:
        jobs = [Job(level.game(mode, kind), "".join(level.pairs)) for kind in KINDS]
        kinds = figures_in_turns(jobs, report.bench.runs)
        if not (count := len(kinds[0][0]["change"])):
            continue
        times = [(report.time(runs, "whole"), report.time(runs, "change"),
                  report.time(runs, "change", max)) for runs in kinds]
        shares.append([mean / full for full, mean, _ in times])
        row(level.name, str(count), *(cell for full, mean, worst in times for cell in (
            rough(full), f"{rough(mean)}, {rough(worst)}", fraction(mean / full))))
    if not shares:
        raise Failure(f"{title}: no level has one")
    for kind, share in zip(KINDS, zip(*shares)):
        report.targets.at_most(f"{title}, to the next {kind} route, against {whole}",
                               geometric_mean(share), 1 / 10, 1 / 50, fraction)


def time_drag(report: Report) -> None:
    level = report.largest()
    figures = figures_of(Job(["xvfb-run", "-a", report.bench.build / "bench/drag", level.path]))
    full, fill, route = (figures[name][0][0] for name in ("full_build", "to_fill", "to_route"))
    heading("A drag in the editor", "Map", "Full build, ms", "To the fill, ms", "Share",
            "To the route, ms", "Share")
    row(level.name, rough(full), rough(fill), fraction(fill / full), rough(route),
        fraction(route / full))
    report.targets.at_most(f"A drag's step on {level.name}, to the new fill, against a full build",
                           fill / full, 1 / 10, 1 / 50, fraction)


def time_sectors(report: Report) -> None:
    stream, town = report.bench.build / "bench/stream", report.bench.scratch / "town"
    run([stream, "make", town])
    heading("Streaming", "Routes", "The 9th, ms", "The 100th, ms", "Times as long", "9 loaded, MB",
            "100 loaded, MB")
    for kind in KINDS:
        sizes = figures_in_turns([Job([stream, mode, town, kind]) for mode in ("few", "all")],
                                 report.bench.runs)
        few, many = (report.time(runs, "routed") for runs in sizes)
        row(kind.capitalize(),
            *(f"{rough(report.time(runs, 'routed'))} ({rough(report.time(runs, 'loaded'))})"
              for runs in sizes),
            rough(many / few), *(rough(runs[0]["heap"][0][0]) for runs in sizes))
        report.targets.at_most(f"The 100th sector, to the next {kind} route, against the 9th",
                               many / few, 2, 1)
    heap = figures_of(Job([stream, "pass", town, "quick"]))
    print(f"\nPassing through all 100 with nine loaded, the heap stays between"
          f" {rough(min(heap['passing'])[0])} and {rough(max(heap['passing'])[0])} MB."
          f" With all unloaded it is {rough(heap['empty'][0][0])} MB.")


def compare_threads(report: Report) -> None:
    """Two builds side by side show how much of a second processor the machine really gives."""
    level, bench = report.largest(), report.bench
    one, two, pair = costs_of(
        [*(bench.build_job(level.path, threads=count) for count in (1, 2)),
         side_by_side([bench.build_job(level.path, name=name) for name in ("left", "right")])],
        THREAD_RUNS * bench.runs)
    heading("Threads", level.name, "One, ms", "Two, ms", "Times faster", "Two builds at once, ms")
    for name, (first, second, both) in (("Best", (one.best, two.best, pair.best)),
                                        ("Median", (one.wall, two.wall, pair.wall))):
        row(name, *map(rough, (first, second, first / second, both)))
    report.targets.at_least("Two threads, faster than one, in the best runs",
                            one.best / two.best, 1.6)


def compare_copies(report: Report) -> None:
    level = report.levels[0]
    copies = level.folder / "ten.map"
    if not copies.exists():
        copies.write_text(scenes.ten_copies(level.path.read_text("latin-1")), "latin-1")
    one, ten = report.costs([report.bench.build_job(path) for path in (level.path, copies)],
                            report.bench.runs)
    heading("Ten copies", "Map", "One, ms", "Ten, ms", "One, MB", "Ten, MB")
    row(level.name, *map(rough, (one.time(report.clock), ten.time(report.clock), one.memory,
                                 ten.memory)))
    report.targets.at_most("Ten copies, against the time of one", report.ratio(ten, one), 12)
    report.targets.at_most("Ten copies, against the memory of one", ten.memory / one.memory, 12)


def height_errors(level: Level) -> list[str]:
    """Mean and worst error in height, off doors and lifts, which Recast is not given."""
    platforms = level.triangles(("platform",))
    errors = []
    for pair, sides in list(level.answers.items())[:HEIGHT_PAIRS]:
        start = tuple(map(float, pair.split()[:3]))
        truth = scenes.floor_near(level.solids, start, STEP)
        if truth is not None and scenes.floor_near(platforms, start, STEP) is None:
            errors.append([abs(side.start_height - truth) for side in sides])
    return [f"{rough(round(fmean(side), 3))}, {rough(round(max(side), 3))}"
            for side in zip(*errors)]


def narrowest_door(bench: Bench, side: Callable[[Level, str], list[Route | None]]) -> float:
    """Bisects to a quarter unit. A door must pass at eight offsets within one Recast voxel."""
    def passes(width: float, offset: float) -> bool:
        path = bench.scratch / "door.map"
        path.write_text(scenes.door_map(width, offset))
        return side(Level(bench, path), "128 128 0 384 384 0\n")[0] is not None

    cell = BODIES[0][0] / 2 / 3
    shut, clear = 16.0, 80.0
    while clear - shut > 0.25:
        width = (shut + clear) / 2
        if all(passes(width, round(cell * i / 8, 3)) for i in range(8)):
            clear = width
        else:
            shut = width
    return clear


def compare_accuracy(report: Report) -> None:
    heading("Accuracy", "Map", "Recast's height error: mean, worst", "Ours: mean, worst",
            "Detour's excess length: mean, median")
    for level in report.levels:
        excess = [detour.length / ours.length - 1 for detour, ours in level.answers.values()
                  if ours.length]
        row(level.name, *height_errors(level),
            f"{percent(fmean(excess))}, {percent(median(excess))}")
    recast = narrowest_door(report.bench, Level.detour_routes)
    ours = narrowest_door(report.bench, Level.our_routes)
    print(f"\nThe narrowest door that a body {BODIES[0][0]} wide always passes is "
          f"{recast:g} for Recast, and {ours:g} for us.")


ROWS: dict[str, Callable[[Report], None]] = {
    "routes": compare_routes,
    "polygons": compare_polygons,
    "one": compare_one_agent,
    "door": lambda report: time_changes(report, "doors", "A door", "adding the agent"),
    "drag": time_drag,
    "crate": lambda report: time_changes(report, "crate", "A moved crate", "a full build"),
    "sectors": time_sectors,
    "four": compare_four_agents,
    "threads": compare_threads,
    "copies": compare_copies,
    "accuracy": compare_accuracy,
}


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("maps", nargs="+", type=Path)
    parser.add_argument("--rows", default=",".join(ROWS), help="some of: %(default)s")
    parser.add_argument("--runs", type=int, default=3, help="that a median is taken of (3)")
    parser.add_argument("--clock", choices=CLOCKS, default="wall", help="cpu for a busy machine")
    parser.add_argument("--scratch", type=Path, help="keeps Recast's input for the next run")
    args = parser.parse_args()
    if not set(args.rows.split(",")) <= set(ROWS):
        parser.error(f"the rows are {', '.join(ROWS)}")
    if args.runs < 1:
        parser.error("--runs must be at least 1")
    for path in args.maps:
        if not path.is_file():
            parser.error(f"{path} is missing")
    if not (args.build / "bench/recast").exists():
        parser.error(f"{args.build}/bench/recast is not built; it needs librecast-dev and C++")
    return args


def main() -> int:
    args = arguments()
    with tempfile.TemporaryDirectory() as temporary:
        bench = Bench(args.build.resolve(), args.scratch or Path(temporary), args.runs)
        bench.scratch.mkdir(parents=True, exist_ok=True)
        report = Report(bench, [Level(bench, path) for path in args.maps], args.clock)
        for name in args.rows.split(","):
            try:
                ROWS[name](report)
            except Failure as failure:
                report.targets.fail(f"`{name}`", failure)
    report.targets.print("Targets")
    return int(report.targets.is_missed)


if __name__ == "__main__":
    sys.exit(main())
