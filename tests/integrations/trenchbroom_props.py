"""A prop is measured where TrenchBroom draws it from the definitions that `brushnav setup` writes.

The drawing is worked out here, with Assimp, by the rules in TrenchBroom's LoadAssimpModel.cpp,
ModelDefinition.cpp, EntityRotation.cpp and Entity.cpp."""

import base64
import json
import math
import os
import re
import struct
import subprocess
import unittest
from pathlib import Path

import maps
from definition_readers import read_fgd
from mapper import Mapper, write

Point = tuple[float, ...]

GAMES = sorted(path.parent.name
               for path in (Path(__file__).parents[2] / "data/games").glob("*/game.ini"))
METRES = {"func_godot": 32, "bevy_trenchbroom": 39.37}
KEYS: list[dict[str, str]] = [
    {}, {"scale": "1.5"}, {"scale": "-1"}, {"scale": ""}, {"scale": "1 2 0.5", "angle": "30"},
    {"angle": "-1"}, {"angle": "-2"}, {"angles": "20 130 -40", "angle": "5", "scale": "0.75"},
    {"mangle": "-35 10 65", "angle": "5"}]
FLOOR = -400
SPACING = 640


def obj(points: list[Point]) -> bytes:
    return ("".join("v {} {} {}\n".format(*point) for point in points) + "f 1 2 3\n").encode()


def floats(order: str, points: list[Point]) -> bytes:
    return b"".join(struct.pack(order + "3f", *point) for point in points)


def gltf(points: list[Point]) -> bytes:
    uri = "data:application/octet-stream;base64," + base64.b64encode(floats("<", points)).decode()
    return json.dumps({
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0, "rotation": [0, 0.6, 0, 0.8]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"byteLength": 36, "uri": uri}]}).encode()


def md5mesh(points: list[Point]) -> bytes:
    """Assimp 5.2 needs two bytes at the end of each line."""
    return "\r\n".join([
        "MD5Version 10", 'commandline ""', "numJoints 1", "numMeshes 1", "joints {",
        '"root" -1 ( 0 0 0 ) ( 0 0 0 )', "}", "mesh {", 'shader "a"', "numverts 3",
        *(f"vert {i} ( 0 0 ) {i} 1" for i in range(3)), "numtris 1", "tri 0 0 1 2", "numweights 3",
        *("weight {} 0 1 ( {} {} {} )".format(i, *point) for i, point in enumerate(points)),
        "}", ""]).encode()


def lwo(points: list[Point]) -> bytes:
    def chunk(name: bytes, content: bytes) -> bytes:
        return name + struct.pack(">I", len(content)) + content

    return chunk(b"FORM", b"LWO2" + chunk(b"TAGS", b"a\0") + chunk(b"LAYR", bytes(18))
                 + chunk(b"PNTS", floats(">", points))
                 + chunk(b"POLS", b"FACE" + struct.pack(">4H", 3, 0, 1, 2))
                 + chunk(b"PTAG", b"SURF" + bytes(4)))


def iqm(points: list[Point]) -> bytes:
    header = [2, 220, 0, 4, 124, 1, 128, 1, 3, 152, 1, 172, *[0] * 15]
    return (b"INTERQUAKEMODEL\0" + struct.pack("<27I", *header) + b"\0a\0\0"
            + struct.pack("<14I", 1, 1, 0, 3, 0, 1, 0, 0, 7, 3, 184, 0, 1, 2) + floats("<", points))


def loaded(path: Path) -> list[Point]:
    line = subprocess.check_output([os.environ["PRINT_MODEL"], path], text=True)
    x, y, z = ([float(word) for word in line.split()[-9:]][axis::3] for axis in range(3))
    return list(zip(z, x, y))


def scale_of(expression: str, keys: dict[str, str]) -> list[float] | None:
    """None if TrenchBroom cannot evaluate it."""
    if match := re.fullmatch(r"\[(\w+), (\S+)\]", expression):
        numbers = [float(word) for word in (keys.get(match[1]) or match[2]).split()]
        return numbers * (3 // len(numbers))
    match = re.fullmatch(r'\{\{ (\w+) == undefined -> (\S+), \1 == "" -> \2, \1 \* (\S+) \}\}',
                         expression)
    assert match, expression
    value = keys.get(match[1])
    if not value:
        return [float(match[2])] * 3
    return None if " " in value else [float(value) * float(match[3])] * 3


def rotated(point: Point, keys: dict[str, str]) -> Point:
    angles = keys.get("angles", keys.get("mangle"))
    x, y, z = point
    if not angles and keys.get("angle") in ("-1", "-2"):
        return (-z, y, x) if keys["angle"] == "-1" else (z, y, -x)
    words = angles.split() if angles else ["0", keys.get("angle", "0"), "0"]
    pitch, yaw, roll = (complex(math.cos(turn), math.sin(turn))
                        for turn in (math.radians(float(word)) for word in words))
    yz = complex(y, z) * roll
    zx = complex(yz.imag, x) * pitch
    xy = complex(zx.imag, yz.real) * yaw
    return xy.real, xy.imag, zx.real


class Props(Mapper):
    def check(self, game: str, heading: str, **world: str) -> None:
        self.set_up("trenchbroom", "--game", game, "--editor-game", "Quake")
        definitions = self.fgd.read_text()
        self.assertLessEqual({"angles", "scale"}, set(read_fgd(definitions)["prop_model"].keys))
        expression = re.findall(r'model\(\{ "path": model, "scale": (.*) \}\) = prop_model',
                                definitions)[0]
        unit = METRES.get(game, 1)
        self.assertAlmostEqual(sum(scale_of(expression, {}) or []) / 3, unit, delta=0.001)
        points: list[Point] = [tuple(number / unit for number in point)
                               for point in ((10, 20, 30), (90, -30, 45), (-20, 70, 110))]
        props, probes = "", []
        for column, encode in enumerate((obj, gltf, md5mesh, lwo, iqm)):
            model = write(self.top / f"a.{encode.__name__}", encode(points))
            corners = loaded(model)
            for row, keys in enumerate(KEYS):
                if not (scale := scale_of(expression, keys)):
                    continue
                x, y = column * SPACING, row * SPACING
                props += maps.entity("prop_model", origin=f"{x} {y} 0", model=model.name,
                                     nav_role="walkable_top", **keys)
                xs, ys, zs = zip(*(rotated(tuple(a * b for a, b in zip(corner, scale)), keys)
                                   for corner in corners))
                for end, inward in ((min, 0.25), (max, -0.25)):
                    for dx, dy, z in ((1, 1, max(zs)), (-1, 1, FLOOR), (1, -1, FLOOR)):
                        probes.append((f"{x + end(xs) + dx * inward:.3f},"
                                       f"{y + end(ys) + dy * inward:.3f},400", z, model.name, keys))
        floor = maps.box((-SPACING, -SPACING, FLOOR - 16), (5 * SPACING, 9 * SPACING, FLOOR))
        level = write(self.top / "props.map",
                      heading + maps.entity("worldspawn", floor, **world) + props)
        found = json.loads(self.brushnav("probe", level, "--game", game, "--json",
                                         *(f"--at={probe[0]}" for probe in probes)).stdout)
        for answer, (_, z, *what) in zip(found, probes, strict=True):
            self.assertAlmostEqual(answer["z"], z, delta=0.02, msg=what)

    def test_in_every_game(self) -> None:
        for game in GAMES:
            with self.subTest(game):
                self.check(game, "// Game: Any\n")

    def test_in_an_exported_map_which_has_no_comments(self) -> None:
        self.check("quake", "", _tb_def="external:brushnav.fgd")


if __name__ == "__main__":
    unittest.main()
