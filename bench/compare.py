#!/usr/bin/env python3
"""Runs brushnav beside Recast and Detour, and prints Markdown tables (docs/performance.md)."""

import argparse
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean, geometric_mean, median
from typing import Callable

import scenes
from process import Cost, Job, costs_of, run, side_by_side
from sides import BODIES, STEP, Bench, Level, Route

AVERAGES: tuple[Callable[[list[float]], float], ...] = (fmean, median)
THREAD_RUNS = 30  # times --runs: with fewer, noise from a shared machine decides the ratio


def heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n\n| {' | '.join(columns)} |\n|---|{'--:|' * (len(columns) - 1)}")


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def times(cost: Cost) -> str:
    return f"{cost.wall:,.0f} ({cost.cpu:,.0f})"


@dataclass
class Report:
    bench: Bench
    levels: list[Level]
    clock: str
    verdicts: list[tuple[str, ...]] = field(default_factory=list)

    def time(self, cost: Cost) -> float:
        return cost.cpu if self.clock == "cpu" else cost.wall

    def ratio(self, first: Cost, second: Cost) -> float:
        return self.time(first) / self.time(second)

    def at_least(self, what: str, value: float, limit: float) -> None:
        verdict = "pass" if value >= limit else "FAIL"
        self.verdicts.append((what, f"{value:.2g}", f"at least {limit:g}", verdict))

    def at_most(self, what: str, value: float, limit: float) -> None:
        verdict = "pass" if value <= limit else "FAIL"
        self.verdicts.append((what, f"{value:.2g}", f"at most {limit:g}", verdict))

    def largest(self) -> Level:
        return max(self.levels, key=lambda level: len(level.triangles()))


def compare_builds(report: Report, title: str, n_bodies: int, min_speedup: float) -> None:
    kinds = ("build", "router", "long route")
    heading(title, "Map", "Recast, ms", *(f"{kind.capitalize()}, ms" for kind in kinds),
            "Times faster", "Recast, MB", "Ours, MB")
    speeds, ratios = [], []
    for level in report.levels:
        longest = level.pairs()[0]
        zero_length = " ".join(2 * longest.split()[:3]) + "\n"
        jobs = [level.recast_job(n_bodies), report.bench.build_job(level.path, n_bodies),
                level.route_job(n_bodies, zero_length), level.route_job(n_bodies, longest)]
        recast, *ours = costs_of(jobs, max(report.bench.runs // n_bodies, 1))
        speeds.append([report.ratio(recast, cost) for cost in ours])
        ratios.append([cost.memory / recast.memory for cost in ours])
        row(level.name, *(f"{report.time(cost):,.0f}" for cost in (recast, *ours)),
            ", ".join(f"{speed:.1f}" for speed in speeds[-1]), f"{recast.memory:.0f}",
            ", ".join(f"{cost.memory:.0f}" for cost in ours))
    for kind, speed, ratio in zip(kinds, zip(*speeds), zip(*ratios)):
        if kind == "long route":  # Recast's process finds no route, so there is no target
            print(f"\nWith a long route, we are {geometric_mean(speed):.1f} times faster, in"
                  f" {geometric_mean(ratio):.2f} of the memory.")
            continue
        report.at_least(f"{title}, {kind}: times faster", geometric_mean(speed), min_speedup)
        if n_bodies > 1:
            continue
        report.at_least(f"{title}, {kind}: on the worst level", min(speed), 5)
        report.at_most(f"{title}, {kind}: share of Recast's memory", geometric_mean(ratio), 0.5)


def routes_of_both(level: Level) -> list[tuple[str, Route, Route]]:
    pairs = level.pairs()
    text = "".join(pairs)
    found = [(pair, ours, detour) for pair, ours, detour
             in zip(pairs, level.our_routes(text), level.detour_routes(text)) if ours and detour]
    if not found:
        sys.exit(f"{level.path}: there is no route that both sides find")
    return found


def route_times(level: Level) -> list[list[float]]:
    """Microseconds for the same pairs: by Detour, by Detour with its ends, by tables, by search."""
    text = "".join(pair for pair, _, _ in routes_of_both(level))
    sides = (level.detour_routes(text), level.detour_routes(text, "ends"),
             level.our_routes(text, "tables"), level.our_routes(text))
    if not all(all(side) for side in sides):
        sys.exit(f"{level.path}: a route that was found once was not found again")
    return [[route.microseconds for route in side if route] for side in sides]


def compare_routes(report: Report) -> None:
    heading("Routes: mean and median", "Map", "Pairs", "Detour, µs", "With its ends, µs",
            "Tables, µs", "Search, µs", "Tables' share", "Map to tables, ms", "MB")
    levels = []
    for level in report.levels:
        sides = route_times(level)
        levels.append(sides)
        tables, = costs_of([Job(level.walk("tables"))], 1)
        row(level.name, str(len(sides[0])),
            *(f"{fmean(side):.1f}, {median(side):.1f}" for side in sides),
            ", ".join(f"{average(sides[2]) / average(sides[0]):.1f}" for average in AVERAGES),
            f"{report.time(tables):,.0f}", f"{tables.memory:.0f}")
    ratios = [[geometric_mean(average(sides[ours]) / average(sides[theirs]) for sides in levels)
               for average in AVERAGES] for ours, theirs in ((2, 0), (2, 1), (3, 1), (3, 0))]
    print("\nWith the ends timed on both sides, tables take {:.1f} and {:.1f} times Detour's time,"
          " and a search {:.1f} and {:.1f}.".format(*ratios[1], *ratios[2]))
    report.at_most("A route from tables: share of Detour's time", ratios[0][0], 5)
    print(f"Until a router has its tables, a route takes {ratios[3][0]:.1f} times Detour's time.")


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
        row(name, f"{first:.0f}", f"{second:.0f}", f"{first / second:.2f}", f"{both:.0f}")
    report.at_least("Two threads, best runs: times faster", one.best / two.best, 1.6)


def compare_copies(report: Report) -> None:
    level = report.levels[0]
    copies = level.folder / "ten.map"
    if not copies.exists():
        copies.write_text(scenes.ten_copies(level.path.read_text("latin-1")), "latin-1")
    one, ten = costs_of([report.bench.build_job(path) for path in (level.path, copies)],
                        report.bench.runs)
    heading("Ten copies", "Map", "One, ms (CPU)", "Ten, ms (CPU)", "One, MB", "Ten, MB")
    row(level.name, times(one), times(ten), f"{one.memory:.1f}", f"{ten.memory:.1f}")
    report.at_most("Ten copies: times the time", report.ratio(ten, one), 12)
    report.at_most("Ten copies: times the memory", ten.memory / one.memory, 12)


def move_crate(report: Report) -> None:
    print("\n### Moving a crate\n")
    paths = [level.path for level in report.levels]
    print(run([report.bench.build / "bench/edit", *paths]).stdout, end="")


def height_errors(level: Level, routes: list[tuple[str, Route, Route]]) -> list[str]:
    """Mean and worst error in height, off doors and lifts, which Recast is not given."""
    solids, platforms = level.triangles(), level.triangles(("platform",))
    errors = []
    for pair, *sides in routes:
        start = tuple(map(float, pair.split()[:3]))
        truth = scenes.floor_near(solids, start, STEP)
        if truth is not None and scenes.floor_near(platforms, start, STEP) is None:
            errors.append([abs(side.start_height - truth) for side in reversed(sides)])
    return [f"{fmean(side):.3f}, {max(side):.3f}" for side in zip(*errors)]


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
            "Detour's length over ours: mean, median")
    for level in report.levels:
        routes = routes_of_both(level)
        lengths = [detour.length / ours.length for _, ours, detour in routes if ours.length]
        row(level.name, *height_errors(level, routes),
            f"{fmean(lengths):.3f}, {median(lengths):.3f}")
    recast, ours = (narrowest_door(report.bench, side)
                    for side in (Level.detour_routes, Level.our_routes))
    print(f"\nThe narrowest door that a body {BODIES[0][0]} wide always passes: "
          f"{recast:g} for Recast, and {ours:g} for us.")


ROWS: dict[str, Callable[[Report], None]] = {
    "one": lambda report: compare_builds(report, "One agent", 1, 10),
    "four": lambda report: compare_builds(report, "Four agents", 4, 20),
    "routes": compare_routes,
    "threads": compare_threads,
    "copies": compare_copies,
    "crate": move_crate,
    "accuracy": compare_accuracy,
}


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("maps", nargs="+", type=Path)
    parser.add_argument("--rows", default=",".join(ROWS), help="some of: %(default)s")
    parser.add_argument("--runs", type=int, default=15, help="a quarter as many for four agents")
    parser.add_argument("--clock", choices=["wall", "cpu"], default="wall", help="for the ratios")
    parser.add_argument("--scratch", type=Path, help="keeps Recast's input for the next run")
    args = parser.parse_args()
    if not set(args.rows.split(",")) <= set(ROWS):
        parser.error(f"the rows are {', '.join(ROWS)}")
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
            ROWS[name](report)
    heading("Targets, by geometric means", "", "Measured", "Must be", "")
    for verdict in report.verdicts:
        row(*verdict)
    return int(any(verdict[-1] != "pass" for verdict in report.verdicts))


if __name__ == "__main__":
    sys.exit(main())
