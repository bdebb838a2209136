"""One level, as each of the two sides builds it and routes in it."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import scenes
from process import Command, Cost, cost_of, run

STEP = 18
BODIES = [(32, 56), (24, 40), (48, 72), (64, 88)]


class Route(NamedTuple):
    microseconds: float
    length: float  # seen from above
    start_height: float


@dataclass
class Bench:
    build: Path
    scratch: Path
    runs: int

    def profiles(self, n_bodies: int) -> Path:
        path = self.scratch / f"walkers{n_bodies}.ini"
        path.write_text("".join(
            f"[walker{width}]\nwidth = {width}\nheight = {height}\nstep = {STEP}\n"
            "max_slope = 45\nwade_share = 16\nlinks = none\n"
            for width, height in BODIES[:n_bodies]))
        return path

    def brushnav(self, verb: str, path: Path, n_bodies: int = 1, threads: int = 1) -> Command:
        return [self.build / "cli/brushnav", verb, path, "--no-cache", "--threads", str(threads),
                "--profiles", self.profiles(n_bodies)]

    def build_cost(self, path: Path, n_bodies: int = 1, threads: int = 1) -> Cost:
        command = self.brushnav("build", path, n_bodies, threads)
        return cost_of([*command, "-o", self.scratch / "out.bnav"], self.runs)


def routes_in(text: str) -> list[Route | None]:
    return [None if line == "none" else Route(*map(float, line.split()))
            for line in text.splitlines()]


class Level:
    """What Recast is given and what it took are kept in a folder named for the map's content."""

    def __init__(self, bench: Bench, path: Path) -> None:
        self.bench, self.path, self.name = bench, path, path.stem
        digest = hashlib.sha256(path.read_bytes()).hexdigest()[:12]
        self.folder = bench.scratch / f"{self.name}-{digest}"
        self.folder.mkdir(exist_ok=True)

    def triangles(self) -> list[tuple[scenes.Point, ...]]:
        dump = self.folder / "dump.input.obj"
        if not dump.exists():
            run([*self.bench.brushnav("build", self.path), "--set", "dump_input=on",
                 "--set", f"dump_prefix={self.folder / 'dump'}"])
        return scenes.solid_triangles(dump)

    def recast_command(self, n_bodies: int) -> Command:
        solids = self.folder / "solids.obj"
        if not solids.exists():
            solids.write_text(scenes.obj_of(self.triangles()))
        sizes = [str(size) for body in BODIES[:n_bodies] for size in (*body, STEP)]
        return [self.bench.build / "bench/recast", "build", solids, self.folder / "navmesh", *sizes]

    def recast_cost(self, n_bodies: int) -> Cost:
        kept = self.folder / f"recast{n_bodies}.json"
        if not kept.exists():
            cost = cost_of(self.recast_command(n_bodies), max(self.bench.runs // 3, 1))
            kept.write_text(json.dumps(cost))
        return Cost(*json.loads(kept.read_text()))

    def detour_routes(self, pairs: str, mode: str = "route") -> list[Route | None]:
        navmesh = self.folder / "navmesh.0"
        if not navmesh.exists():
            run(self.recast_command(1))
        return routes_in(run([self.bench.build / "bench/recast", mode, navmesh], pairs).stdout)

    def walk(self, mode: str, n_bodies: int = 1) -> Command:
        return [self.bench.build / "bench/walk", mode, self.path, self.bench.profiles(n_bodies)]

    def our_routes(self, pairs: str, mode: str = "time") -> list[Route | None]:
        return routes_in(run(self.walk(mode), pairs).stdout)

    def pairs(self) -> list[str]:
        """Those that both sides can walk, the longest first."""
        kept = self.folder / "pairs.txt"
        if not kept.exists():
            text = run(self.walk("pairs")).stdout
            found = [(route.length, pair) for route, pair in
                     zip(self.detour_routes(text), text.splitlines(keepends=True)) if route]
            kept.write_text("".join(pair for _, pair in sorted(found, reverse=True)))
        return kept.read_text().splitlines(keepends=True)

    def route_cost(self, n_bodies: int) -> Cost:
        # The command line routes for one agent at a time.
        command = (self.walk("each", n_bodies) if n_bodies > 1
                   else [*self.bench.brushnav("route", self.path), "--pairs", "-"])
        return cost_of(command, self.bench.runs, "".join(self.pairs()[:1]))
