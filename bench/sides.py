"""Builds one level and finds routes in it, with brushnav and with Recast and Detour."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import scenes
from process import Command, Job, run

STEP = 18
SOLIDS = ("solid", "clip")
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

    def build_job(self, path: Path, n_bodies: int = 1, threads: int = 1, name: str = "out") -> Job:
        output = self.scratch / f"{name}.bnav"
        return Job([*self.brushnav("build", path, n_bodies, threads), "-o", output], "", [output])


def routes_in(text: str) -> list[Route | None]:
    return [None if line == "none" else Route(*map(float, line.split()))
            for line in text.splitlines()]


class Level:
    """What Recast is given and what it made are kept in a folder named for the map's content."""

    def __init__(self, bench: Bench, path: Path) -> None:
        self.bench, self.path, self.name = bench, path, path.stem
        digest = hashlib.sha256(path.read_bytes()).hexdigest()[:12]
        self.folder = bench.scratch / f"{self.name}-{digest}"
        self.folder.mkdir(exist_ok=True)

    def triangles(self, groups: tuple[str, ...] = SOLIDS) -> list[tuple[scenes.Point, ...]]:
        dump = self.folder / "dump.input.obj"
        if not dump.exists():
            run([*self.bench.brushnav("build", self.path), "--set", "dump_input=on",
                 "--set", f"dump_prefix={self.folder / 'dump'}"])
        return scenes.triangles_of(dump, groups)

    def recast_command(self, n_bodies: int) -> Command:
        solids = self.folder / "solids.obj"
        if not solids.exists():
            solids.write_text(scenes.obj_of(self.triangles()))
        sizes = [str(size) for body in BODIES[:n_bodies] for size in (*body, STEP)]
        return [self.bench.build / "bench/recast", "build", solids, self.folder / "navmesh", *sizes]

    def recast_job(self, n_bodies: int) -> Job:
        return Job(self.recast_command(n_bodies), "",
                   [self.folder / f"navmesh.{i}" for i in range(n_bodies)])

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
        """The pairs of points that both sides find a route for, the longest first."""
        kept = self.folder / "pairs.txt"
        if not kept.exists():
            text = run(self.walk("pairs")).stdout
            found = [(route.length, pair) for route, pair in
                     zip(self.detour_routes(text), text.splitlines(keepends=True)) if route]
            kept.write_text("".join(pair for _, pair in sorted(found, reverse=True)))
        return kept.read_text().splitlines(keepends=True)

    def route_job(self, n_bodies: int, pair: str) -> Job:
        # The command line routes for one agent at a time.
        command = (self.walk("each", n_bodies) if n_bodies > 1
                   else [*self.bench.brushnav("route", self.path), "--pairs", "-"])
        return Job(command, pair)
