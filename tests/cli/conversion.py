#!/usr/bin/env python3
"""conversion.py BRUSHNAV [COUNT [FIRST]]: converts seeded random carved maps, and compares each
with its result from outside. The brushes are read and judged here, by code that shares nothing
with the converter."""

import itertools
import json
import math
import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Vec = tuple[float, ...]
Plane = tuple[Vec, float]
Brush = list[tuple[Vec, ...]]

EXACT = 0.01
WIDTH_SHARE = 0.02  # docs/rules.md
ROUTE_SHARE = 0.05  # each route is that near the cheapest
SLIVER = 1
N_PROBES, N_ROUTES = 400, 12


def sub(a: Vec, b: Vec) -> Vec:
    return (a[0] - b[0], a[1] - b[1], a[2] - b[2])


def dot(a: Vec, b: Vec) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vec, b: Vec) -> Vec:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def planes_of(brush: Brush) -> list[Plane]:
    normals = [cross(sub(a, b), sub(c, b)) for a, b, c in brush]
    normals = [tuple(v / math.hypot(*n) for v in n) for n in normals]
    return [(n, dot(n, face[1])) for n, face in zip(normals, brush)]


def depth_in(planes: list[Plane], point: Vec) -> float:
    return min(d - dot(n, point) for n, d in planes)


def corners_of(planes: list[Plane]) -> list[Vec]:
    corners: list[Vec] = []
    for (a, p), (b, q), (c, r) in itertools.combinations(planes, 3):
        if abs(size := dot(a, cross(b, c))) > 1e-9:
            parts = zip(cross(b, c), cross(c, a), cross(a, b))
            corner = tuple((p * x + q * y + r * z) / size for x, y, z in parts)
            if depth_in(planes, corner) > -1e-5 and all(math.dist(corner, old) > 1e-5
                                                        for old in corners):
                corners.append(corner)
    return corners


def read_brushes(path: Path, classname: str) -> list[Brush]:
    brushes: list[Brush] = []
    own, depth = "", 0
    for line in path.read_text().splitlines():
        depth += (line == "{") - (line == "}")
        if line.startswith('"classname"'):
            own = line.split('"')[3]
        elif own == classname and line == "{" and depth == 2:
            brushes.append([])
        elif own == classname and line.startswith("("):
            brushes[-1].append(tuple(tuple(map(float, point.split()))
                                     for point in re.findall(r"\((.*?)\)", line)))
    return brushes


def is_whole(brushes: list[Brush]) -> bool:
    return all(v == round(v) for brush in brushes for face in brush for p in face for v in p)


def thin_faults(planes: list[Plane], corners: list[Vec], air: list[list[Plane]]) -> Iterator[str]:
    """A thin wall is right only where it lies between the faces of two rooms."""
    thickness = min(max(d - dot(n, c) for c in corners) for n, d in planes)
    facing = sum(any(dot(n, m) < -1 + 1e-9 and abs(d + e) < EXACT for room in air for m, e in room)
                 for n, d in planes)
    if thickness < SLIVER and facing < 2:
        yield f"the wall at {corners[0]} is {thickness:.3f} thick"


def brush_faults(carved: Path, built: Path) -> Iterator[str]:
    rooms, kept = read_brushes(carved, "func_room"), read_brushes(carved, "worldspawn")
    walls = [brush for brush in read_brushes(built, "worldspawn") if brush not in kept]
    air = [planes_of(room) for room in rooms]
    if is_whole(rooms) and not is_whole(walls):
        yield "the rooms are on whole numbers, and the walls are not"
    if len(walls) > 3 * sum(map(len, rooms)):
        yield f"{len(rooms)} air brushes have {len(walls)} walls"
    for planes in map(planes_of, walls):
        corners = corners_of(planes)
        if any(sum(abs(dot(n, c) - d) < 1e-4 for c in corners) < 3 for n, d in planes):
            yield f"the wall with the planes {planes} is open, or has a needless one"
            continue
        yield from thin_faults(planes, corners, air)
        if any(depth_in(room, corner) > EXACT for room in air for corner in corners):
            yield f"the wall at {corners[0]} reaches into the air"


def ask(program: str, *words: Any, lines: list[Vec] | None = None) -> Any:
    text = "".join(" ".join(map(repr, line)) + "\n" for line in lines or [])
    done = subprocess.run([program, *map(str, words), "--json", "--no-cache"], input=text,
                          capture_output=True, text=True, check=False)
    return json.loads(done.stdout) if done.returncode in (0, 1) else {"error": done.stderr}


def probe_faults(points: list[Vec], before: list[Any], after: list[Any]) -> Iterator[str]:
    for point, old, new in zip(points, before, after, strict=True):
        if not old or not new:
            if old != new:
                yield f"at {point} the ground was {old}, and is {new}"
            continue
        for key in "z", "headroom", "width", "slope", "water_depth", "travel_cost", "liquid":
            allowed = 2 * WIDTH_SHARE * old[key] + EXACT if key == "width" else EXACT
            if old[key] != new[key] and (key == "liquid" or abs(old[key] - new[key]) > allowed):
                yield f"at {point} the {key} was {old[key]}, and is {new[key]}"


def route_faults(pairs: list[Vec], before: list[Any], after: list[Any]) -> Iterator[str]:
    for pair, old, new in zip(pairs, before, after, strict=True):
        if old["found"] != new["found"]:
            yield f"the route {pair} was {old}, and is {new}"
        elif old["found"] and abs(old["cost"] - new["cost"]) > ROUTE_SHARE * old["cost"] + EXACT:
            yield f"the route {pair} cost {old['cost']}, and costs {new['cost']}"


def verdict_of(played: Any) -> Any:
    return (played.get("finishable"), [step["classname"] for step in played.get("steps", [])],
            sorted(finding["code"] for finding in played.get("findings", [])))


def faults_of(program: str, carved: Path, *options: str) -> Iterator[str]:
    built = carved.with_name(f"{carved.stem}-built.map")
    converted = ask(program, "convert", carved, "-o", built, *options)
    if "error" in converted:
        yield converted["error"]
        return
    yield from (warning["message"] for warning in converted["warnings"])
    yield from brush_faults(carved, built)

    def both(command: str, *words: str, lines: list[Vec] | None = None) -> list[Any]:
        return [ask(program, command, path, *words, *options, lines=lines)
                for path in (carved, built)]

    old, new = both("build")
    if old["game"] != new["game"] or any(w["code"] == "leak" for w in new["warnings"]):
        yield f"the build was {old}, and is {new}"
    dice = random.Random(1)
    rooms = [corners_of(planes_of(room)) for room in read_brushes(carved, "func_room")]
    points = [tuple(dice.uniform(min(axis) - 24, max(axis) + 24) for axis in zip(*room))
              for room in dice.choices([room for room in rooms if room], k=N_PROBES)]
    old, new = both("probe", "--points", "-", lines=points)
    yield from probe_faults(points, old, new)
    feet = [(*point[:2], ground["z"]) for point, ground in zip(points, old) if ground]
    pairs = [(*a, *b) for a, b in zip(feet[:N_ROUTES], feet[N_ROUTES:])]
    if pairs:
        yield from route_faults(pairs, *both("route", "--pairs", "-", lines=pairs))
    old, new = map(verdict_of, both("play"))
    if old != new:
        yield f"play gave {old}, and gives {new}"


def prism(outline: list[Vec], low: list[float], high: list[float]) -> Brush:
    """The outline runs counter-clockwise. Its first three corners set the floor and the ceiling."""
    sides = [((*a, 0), (*a, 64), (*b, 0)) for a, b in zip(outline, outline[1:] + outline[:1])]
    return [*sides, tuple((*p, z) for p, z in zip(outline, low)),
            tuple((*p, z) for p, z in zip(outline, high))[::-1]]


def random_brush(dice: random.Random, at: Vec, size: int, height: int, grid: int) -> Brush:
    """A box, an octagon, a wedge or a turned box, perhaps with a sloping floor or ceiling."""
    w, h = (dice.randrange(size // 4, size, grid) for _ in "xy")
    cut, lean = min(w, h) // 2, dice.randint(1, size // 4)
    box = [(-w, -h), (w, -h), (w, h), (-w, h)]
    outline = dice.choice([
        box, box, box, [(-w, -h), (w, -h), (lean, h)],
        [(-w, -h), (w, -h + lean), (w, h + lean), (-w, h)],
        [(-w + cut, -h), (w - cut, -h), (w, -h + cut), (w, h - cut), (w - cut, h), (-w + cut, h),
         (-w, h - cut), (-w, -h + cut)]])
    rise, pitch = (dice.choice([0, 0, 0, dice.randint(1, w // 2)]) for _ in "fc")
    z = at[2]
    return prism([(at[0] + x, at[1] + y) for x, y in outline], [z, z - rise, z - rise],
                 [z + height, z + height + pitch, z + height + pitch])


def random_map(seed: int) -> str:
    dice = random.Random(seed)
    grid, turn = dice.choice([1, 16, 16]), dice.choice([0, 0, 0, dice.uniform(0, math.pi)])
    spots = [(0, 0, 0)]
    for _ in range(dice.randint(1, 8)):
        x, y, z = dice.choice(spots)
        spots.append((x + dice.randrange(-256, 257, grid), y + dice.randrange(-256, 257, grid),
                      z + dice.choice([0, 0, 0, 16, -16, -48, 144])))

    def brushes(count: int, size: int, height: int) -> list[Brush]:
        return [random_brush(dice, (x + dice.randrange(-64, 65, grid), y, z), size,
                             dice.randint(8, height), grid)
                for x, y, z in dice.choices(spots, k=count)]

    def words(point: Vec) -> str:
        x, y, z = point
        turned = (x * math.cos(turn) - y * math.sin(turn), x * math.sin(turn) + y * math.cos(turn))
        return " ".join(f"{v + 0.0:.13g}" for v in (*turned, z))

    def entity(classname: str, solids: list[Brush], texture: str = "stone", **keys: Any) -> str:
        lines = ["{", *(f'"{k}" "{v}"' for k, v in {"classname": classname, **keys}.items())]
        for solid in solids:
            lines += ["{", *(" ".join(f"( {words(p)} )" for p in face) + f" {texture} 0 0 0 1 1"
                             for face in solid), "}"]
        return "\n".join([*lines, "}\n"])

    text = entity("worldspawn", brushes(dice.randint(0, 2), 64, 160), _world="solid")
    for spot in spots:
        costs: list[dict[str, Any]] = [{}, {}, {"travel_cost": dice.choice([0.5, 1, 3])}]
        cost = dice.choice(costs)
        room = random_brush(dice, spot, 192, dice.choice([48, 96, 128, 128]), grid)
        text += entity("func_room", [room], "air", **cost)
    text += entity("func_group", brushes(1, 128, 48), dice.choice(["*water", "*lava"]))
    text += entity("func_detail", brushes(2, 64, 64))
    text += entity("func_detail", brushes(1, 64, 64),
                   nav_role=dice.choice(["obstacle", "walkable_top", "both", "ignore"]))
    text += entity("func_door", brushes(1, 64, 96), angle=-1)
    text += entity("trigger_changelevel", brushes(1, 64, 96), "trigger")
    text += entity("light", [], origin=words(tuple(dice.randint(-400, 400) for _ in "xyz")))
    if dice.random() < 0.8:
        text += entity("info_player_start", [], origin=words((0, -8, 24)))
    return text


def main(program: str, count: int = 12, first: int = 0) -> int:
    n_failed = 0
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(first, first + count):
            path = Path(folder, f"{seed}.map")
            path.write_text(random_map(seed))
            faults = list(faults_of(program, path))
            n_failed += bool(faults)
            for fault in faults[:3]:
                print(f"seed {seed}: {fault[:400]}")
    print(f"{count - n_failed} of {count} maps are the same")
    return int(n_failed > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], *map(int, sys.argv[2:])))
