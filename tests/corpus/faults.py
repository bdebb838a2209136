#!/usr/bin/env python3
"""Plants one fault at a time in shipped Quake levels, and looks for a new warning that names it.

The places are drawn by a seed from the map's own text."""

import argparse
import json
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Callable, Iterator, NamedTuple

Point = list[float]
Finding = dict[str, Any]

LEAST_CAUGHT = 0.9
KEY_FLAGS = {"item_key1": 16, "item_key2": 8}
NOT_ON_NORMAL = 512
WALKERS = re.compile("monster_(army|dog|ogre|knight|hell_knight|demon1|shambler|enforcer|shalrath)")
WAITERS = ("func_door", "func_door_secret", "func_plat", "func_train", "trigger_counter")
SWITCHES = ("func_button", "trigger_once", "trigger_multiple")


class Entity(NamedTuple):
    first: int  # the indices of its lines with braces
    last: int
    keys: dict[str, str]

    def has(self, flag: int) -> bool:
        return bool(int(self.keys.get("spawnflags", "0")) & flag)

    def origin(self) -> Point:
        return [float(word) for word in self.keys["origin"].split()]


class Fault(NamedTuple):
    kind: str
    line: int
    edits: dict[int, str]  # no line is added or removed, so that findings keep their lines
    is_named_by: Callable[[Finding], bool]


class Level:
    def __init__(self, program: str, path: Path) -> None:
        self.program, self.path = program, path
        self.lines = path.read_text(encoding="latin-1").splitlines()
        self.entities: list[Entity] = []
        depth, first, keys = 0, 0, {}
        for index, line in enumerate(map(str.strip, self.lines)):
            if pair := re.fullmatch(r'"(.*?)"\s+"(.*)"', line):
                keys[pair[1]] = pair[2]
            if line == "{" and (depth := depth + 1) == 1:
                first, keys = index, {}
            if line == "}" and (depth := depth - 1) == 0:
                self.entities.append(Entity(first, index, keys))
        result = self.play({})
        self.needed = {step["line"] for step in result["steps"]}
        self.known = {finding["message"] for finding in result["findings"]}

    def play(self, edits: dict[int, str]) -> Any:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, self.path.name)
            lines = (edits.get(index, line) for index, line in enumerate(self.lines))
            path.write_text("\n".join(lines) + "\n", encoding="latin-1")
            done = subprocess.run([self.program, "play", path, "--game", "quake", "--skill",
                                   "normal", "--json", "--no-cache"],
                                  capture_output=True, text=True)
        if done.returncode not in (0, 1):
            sys.exit(f"{self.path}: ended with {done.returncode}: {done.stderr}")
        return json.loads(done.stdout)

    def on_normal(self, *classes: str) -> list[Entity]:
        return [entity for entity in self.entities if not entity.has(NOT_ON_NORMAL)
                and (not classes or entity.keys["classname"] in classes)]

    def with_key(self, entity: Entity, key: str, value: str) -> dict[int, str]:
        return {index: f'"{key}" "{value}"' for index in range(entity.first, entity.last)
                if self.lines[index].strip().startswith(f'"{key}"')}

    def moved_up(self, entity: Entity, rise: float) -> dict[int, str]:
        x, y, z = entity.origin()
        return self.with_key(entity, "origin", f"{x:g} {y:g} {z + rise:g}")

    def bounds(self, entity: Entity) -> tuple[Point, Point]:
        """Of the faces that are square to an axis."""
        found: list[Point] = [[], [], []]
        for line in self.lines[entity.first:entity.last]:
            points = [text.split() for text in re.findall(r"\( (.*?) \)", line)[:3]]
            for axis in range(3 if points else 0):
                if len({point[axis] for point in points}) == 1:
                    found[axis].append(float(points[0][axis]))
        return [min(values) for values in found], [max(values) for values in found]

    def with_boxes(self, boxes: list[tuple[Point, Point]]) -> dict[int, str]:
        is_valve = self.entities[0].keys.get("mapversion") == "220"
        texture = "wall [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1" if is_valve else "wall 0 0 0 1 1"
        brushes = "".join(f'{{\n"classname" "func_group"\n{brush(*box, texture)}}}\n'
                          for box in boxes)
        return {len(self.lines) - 1: f"{self.lines[-1]}\n{brushes}"}


def brush(low: Point, high: Point, texture: str) -> str:
    faces = []
    for axis in range(3):
        for corner, order in (low, (0, 1, 2)), (high, (0, 2, 1)):
            points = [corner, *([value + (k == (axis + step) % 3) for k, value in enumerate(corner)]
                                for step in (1, 2))]
            faces.append(" ".join("( %g %g %g )" % tuple(points[i]) for i in order))
    return "{\n" + "".join(f"{face} {texture}\n" for face in faces) + "}\n"


def grown(box: tuple[Point, Point], margin: float) -> tuple[Point, Point]:
    return [value - margin for value in box[0]], [value + margin for value in box[1]]


def walls_round(box: tuple[Point, Point]) -> Iterator[tuple[Point, Point]]:
    for axis in range(3):
        for side in range(2):
            wall = grown(box, 16)
            wall[1 - side][axis] = box[side][axis]
            yield wall


def says(code: str, pattern: str, entities: list[Entity]) -> Callable[[Finding], bool]:
    """With one of these codes, these words, and the line of one of the entities, if any."""
    lines = {entity.first + 1 for entity in entities}
    return lambda finding: bool(re.fullmatch(code, finding["code"])
                                and re.search(pattern, finding["message"])
                                and (not lines or lines & set(finding["lines"])))


def keys_for_doors(level: Level) -> Iterator[tuple[list[Entity], str]]:
    for name, flag in KEY_FLAGS.items():
        if level.on_normal(name) and any(door.has(flag) for door in level.on_normal("func_door")):
            keys = [entity for entity in level.entities if entity.keys["classname"] == name]
            yield keys, "silver" if name == "item_key1" else "gold"


def take_key(level: Level) -> Iterator[Fault]:
    for keys, colour in keys_for_doors(level):
        edits = {index: "" for key in keys for index in range(key.first, key.last + 1)}
        yield Fault("key taken", keys[0].first + 1, edits, says("no-key", f"{colour} key", []))


def mistype_target(level: Level) -> Iterator[Fault]:
    uses = Counter(entity.keys.get("target") for entity in level.entities)
    waiting = {entity.keys.get("targetname") for entity in level.on_normal(*WAITERS)}
    for switch in level.on_normal(*SWITCHES):
        name = switch.keys.get("target")
        if name and name in waiting and uses[name] == 1:
            yield Fault("target mistyped", switch.first + 1,
                        level.with_key(switch, "target", name + "x"),
                        says(".*", re.escape(f'"{name}x"'), []))


def wall_in_exit(level: Level) -> Iterator[Fault]:
    exits = level.on_normal("trigger_changelevel")
    walls = [wall for exit in exits for wall in walls_round(grown(level.bounds(exit), 40))]
    yield Fault("exit walled in", exits[0].first + 1, level.with_boxes(walls),
                says("cannot-finish", "out of reach", exits))


def sink_monster(level: Level) -> Iterator[Fault]:
    for monster in level.on_normal():
        if WALKERS.fullmatch(monster.keys["classname"]):
            yield Fault("monster sunk", monster.first + 1, level.moved_up(monster, -48),
                        says("in-solid", "stuck|falls", [monster]))


def raise_ledge(level: Level) -> Iterator[Fault]:
    """Under each exit that stands upright, so that the floor round it is 64 higher."""
    exits = level.on_normal("trigger_changelevel")
    ledges = []
    for low, high in map(level.bounds, exits):
        ledge = grown((low, high), 48)
        ledge[1][2] = low[2] + 64
        ledges += [ledge] * (high[2] - low[2] > 64)
    if len(ledges) == len(exits):
        yield Fault("ledge raised", exits[0].first + 1, level.with_boxes(ledges),
                    says("cannot-finish", "step|headroom|passage", exits))


def raise_key(level: Level) -> Iterator[Fault]:
    """A key that the walkthrough does without is only noted, as any item is that has a price."""
    for keys, colour in keys_for_doors(level):
        if not any(key.first + 1 in level.needed for key in keys):
            continue
        pillars = [([x - 48, y - 48, z - 64], [x + 48, y + 48, z + 56])
                   for x, y, z in map(Entity.origin, keys)]
        edits = {index: line for key in keys for index, line in level.moved_up(key, 84).items()}
        yield Fault("key on a ledge", keys[0].first + 1, edits | level.with_boxes(pillars),
                    says(".*", f"{colour} key .*(step|headroom|passage|stuck)", keys))


PLANTERS = take_key, mistype_target, wall_in_exit, sink_monster, raise_ledge, raise_key


def check(level: Level, faults: list[Fault]) -> Iterator[bool]:
    with ThreadPoolExecutor(2) as pool:
        results = pool.map(level.play, (fault.edits for fault in faults))
    for fault, result in zip(faults, results):
        new = [finding for finding in result["findings"]
               if finding["severity"] == "warning" and finding["message"] not in level.known]
        is_caught = any(map(fault.is_named_by, new))
        if not is_caught:
            print(f"{level.path.name}:{fault.line}: {fault.kind}: missed; the new warnings are",
                  [finding["message"] for finding in new])
        yield is_caught


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("maps", nargs="+", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--each", type=int, default=2, help="faults of a kind in a level, at most")
    arguments = parser.parse_args()
    planted: Counter[str] = Counter()
    caught: Counter[str] = Counter()
    for path in arguments.maps:
        level = Level(arguments.program, path)
        chance = random.Random(f"{arguments.seed} {level.path.name}")
        kinds = [list(planter(level)) for planter in PLANTERS]
        faults = [own for kind in kinds
                  for own in chance.sample(kind, min(len(kind), arguments.each))]
        for fault, is_caught in zip(faults, check(level, faults)):
            planted[fault.kind] += 1
            caught[fault.kind] += is_caught
    for kind, count in planted.items():
        print(f"{kind}: {caught[kind]} of {count} caught")
    passes = caught.total() >= LEAST_CAUGHT * planted.total() > 0
    print(f"{int(passes)} passed, {int(not passes)} failed")
    return not passes


if __name__ == "__main__":
    sys.exit(main())
