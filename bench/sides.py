"""Builds one level and finds routes in it, with brushnav and with Recast and Detour."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import scenes
from process import Command, Failure, Job, run

STEP = 18
SOLIDS = ("solid", "clip")
BODIES = [(32, 56), (24, 40), (48, 72), (64, 88)]  # bench/world.c has the first too


class Route(NamedTuple):
    length: float  # seen from above
    start_height: float
    cost: float = 0  # ours only


@dataclass
class Bench:
    build: Path
    scratch: Path
    runs: int

    def profiles(self, n_bodies: int) -> Path:
        path = self.scratch / f"walkers{n_bodies}.ini"
        path.write_text("".join(
            f"[walker{width}]\nwidth = {width}\nheight = {height}\nstep = {STEP}\n"
            "max_slope = 45\nwade_share = 16\nlinks = none\nquick_routes = true\n"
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

    @cached_property
    def solids(self) -> list[tuple[scenes.Point, ...]]:
        return self.triangles(SOLIDS)

    def triangles(self, groups: tuple[str, ...]) -> list[tuple[scenes.Point, ...]]:
        dump = self.folder / "dump.input.obj"
        if not dump.exists():
            run([*self.bench.brushnav("build", self.path), "--set", "dump_input=on",
                 "--set", f"dump_prefix={self.folder / 'dump'}"])
        return scenes.triangles_of(dump, groups)

    def recast_command(self, n_bodies: int) -> Command:
        solids = self.folder / "solids.obj"
        if not solids.exists():
            solids.write_text(scenes.obj_of(self.solids))
        sizes = [str(size) for body in BODIES[:n_bodies] for size in (*body, STEP)]
        return [self.bench.build / "bench/recast", "build", solids, self.folder / "navmesh", *sizes]

    def recast_job(self, n_bodies: int) -> Job:
        return Job(self.recast_command(n_bodies), "",
                   [self.folder / f"navmesh.{i}" for i in range(n_bodies)])

    def detour(self, mode: str) -> Command:
        navmesh = self.folder / "navmesh.0"
        if not navmesh.exists():
            run(self.recast_command(1))
        return [self.bench.build / "bench/recast", mode, navmesh]

    def detour_routes(self, pairs: str) -> list[Route | None]:
        return routes_in(run(self.detour("answer"), pairs).stdout)

    def walk(self, mode: str, n_bodies: int = 1) -> Command:
        return [self.bench.build / "bench/walk", mode, self.path, self.bench.profiles(n_bodies)]

    @cached_property
    def ground(self) -> Path:
        path = self.folder / "ground.bnav"
        run([*self.bench.brushnav("build", self.path), "-o", path])
        return path

    def game(self, mode: str, routes: str) -> Command:
        """`routes` is "quick" or "exact"."""
        source = self.path if mode == "crate" else self.ground
        return [self.bench.build / "bench/game", mode, source, routes]

    def our_routes(self, pairs: str, routes: str = "exact") -> list[Route | None]:
        return routes_in(run(self.game("answer", routes), pairs).stdout)

    @cached_property
    def answers(self) -> dict[str, tuple[Route, Route]]:
        """Detour's route and our exact one, for the random pairs that have both."""
        text = run(self.walk("pairs")).stdout
        answers = {pair: (detour, ours) for pair, detour, ours in
                   zip(text.splitlines(keepends=True), self.detour_routes(text),
                       self.our_routes(text)) if detour and ours}
        if not answers:
            raise Failure(f"{self.path}: there is no route that both sides find")
        return answers

    @cached_property
    def pairs(self) -> list[str]:
        """The longest is first, and the rest stay in random order."""
        longest = max(self.answers, key=lambda pair: self.answers[pair][0].length)
        return [longest, *(pair for pair in self.answers if pair != longest)]
