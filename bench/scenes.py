"""Makes the benchmark's maps, and reads the triangles of a dump."""

import itertools
import re
from pathlib import Path

Point = tuple[float, ...]
NUMBER = r"([-+.\deE]+)"
FACE_POINT = re.compile(rf"\(\s*{NUMBER}\s+{NUMBER}\s+{NUMBER}\s*\)")
ORIGIN = re.compile(rf'"origin"\s+"\s*{NUMBER}\s+{NUMBER}\s+{NUMBER}\s*"')
NAME = re.compile(r'("(?:targetname|target|killtarget)"\s+")(?=[^"])')


def copy_of(text: str, index: int, spacing: int) -> str:
    def moved(match: re.Match[str]) -> str:
        x, y = float(match[1]) + index % 4 * spacing, float(match[2]) + index // 4 * spacing
        # No more digits than the original had, or the copy would take longer to read.
        digits = [len(match[i].partition(".")[2]) for i in (1, 2)]
        return f"{x:.{digits[0]}f} {y:.{digits[1]}f} {match[3]}"

    text = FACE_POINT.sub(lambda match: f"( {moved(match)} )", text)
    text = ORIGIN.sub(lambda match: f'"origin" "{moved(match)}"', text)
    return NAME.sub(rf"\g<1>{index}_", text).replace('"worldspawn"', '"func_group"')


def ten_copies(text: str) -> str:
    """Ten copies of a map, side by side. Its faces must be given as three points each."""
    extent = max(abs(float(match[i])) for match in FACE_POINT.finditer(text) for i in (1, 2))
    spacing = 1 << int(min(2 * extent, 16383)).bit_length()
    return "\n".join([text, *(copy_of(text, index, spacing) for index in range(1, 10))])


def box(low: Point, high: Point) -> str:
    lines = []
    for axis, far in itertools.product(range(3), (False, True)):
        points = [list(high if far else low) for _ in range(3)]
        points[0][(axis + (1 if far else 2)) % 3] += 64
        points[2][(axis + (2 if far else 1)) % 3] += 64
        lines.append(" ".join("( {} {} {} )".format(*point) for point in points))
    return "{\n" + "".join(f"{line} wall 0 0 0 1 1\n" for line in lines) + "}\n"


def door_map(width: float, offset: float) -> str:
    """A floor 512 square. A wall crosses it at x = 256, with a door from y = 224 + offset."""
    brushes = [box((0, 0, -16), (512, 512, 0)),
               box((248, 0, 0), (264, 224 + offset, 128)),
               box((248, 224 + offset + width, 0), (264, 512, 128))]
    return '{\n"classname" "worldspawn"\n' + "".join(brushes) + "}\n"


def triangles_of(dump: Path, groups: tuple[str, ...]) -> list[tuple[Point, ...]]:
    """The triangles of these groups in an input dump, with Y up."""
    vertices: list[Point] = []
    triangles = []
    is_wanted = False
    for kind, *values in map(str.split, dump.read_text().splitlines()):
        if kind == "g":
            is_wanted = values[0] in groups
        elif kind == "v":
            vertices.append(tuple(map(float, values)))
        elif kind == "f" and is_wanted:
            triangles.append(tuple(vertices[int(value) - 1] for value in values))
    return triangles


def obj_of(triangles: list[tuple[Point, ...]]) -> str:
    """An OBJ with shared vertices, so that Recast has as little to read as possible."""
    numbers: dict[Point, int] = {}
    faces = [[numbers.setdefault(point, len(numbers) + 1) for point in triangle]
             for triangle in triangles]
    return ("".join("v {:.9g} {:.9g} {:.9g}\n".format(*point) for point in numbers)
            + "".join("f {} {} {}\n".format(*face) for face in faces))


def floor_near(triangles: list[tuple[Point, ...]], at: Point, within: float) -> float | None:
    """The height of the highest upward face straight over or under `at`, and `within` of it."""
    x, z = at[0], -at[1]
    heights = []
    for a, b, c in triangles:
        weight_a = (b[2] - z) * (c[0] - x) - (b[0] - x) * (c[2] - z)
        if weight_a < 0:
            continue
        weight_b = (c[2] - z) * (a[0] - x) - (c[0] - x) * (a[2] - z)
        weight_c = (a[2] - z) * (b[0] - x) - (a[0] - x) * (b[2] - z)
        total = weight_a + weight_b + weight_c
        if weight_b >= 0 and weight_c >= 0 and total > 1e-6:
            heights.append((weight_a * a[1] + weight_b * b[1] + weight_c * c[1]) / total)
    return max((height for height in heights if abs(height - at[2]) <= within), default=None)
