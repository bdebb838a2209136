"""A Doom 3 game of one level: two black rooms, with a door of 40 that a brush plugs."""

import struct
from pathlib import Path

Corner = tuple[int, int, int]

BLACK = "textures/test/black"
PLUG = "textures/test/plug"

DEFINITIONS = """
entityDef worldspawn { "editor_mins" "?" "editor_maxs" "?" }
entityDef func_static { "editor_mins" "?" "editor_maxs" "?" }
entityDef info_player_start { "editor_mins" "-16 -16 0" "editor_maxs" "16 16 64" }
entityDef info_null { "editor_color" "1 1 1" "editor_mins" "-2 -2 0" "editor_maxs" "2 2 4" }
"""
MATERIALS = f"""
{BLACK} {{ qer_editorimage {BLACK} }}
{PLUG} {{ qer_editorimage {BLACK} }}
textures/common/nodraw {{ qer_editorimage {BLACK} nonsolid }}
"""


def box(low: Corner, high: Corner, material: str = BLACK) -> str:
    faces = ""
    for axis in range(3):
        for sign, distance in (1, -high[axis]), (-1, low[axis]):
            normal = " ".join(str(sign * (each == axis)) for each in range(3))
            faces += f'( {normal} {distance} ) ( ( 0.1 0 0 ) ( 0 0.1 0 ) ) "{material}" 0 0 0\n'
    return f"{{\nbrushDef3\n{{\n{faces}}}\n}}\n"


def entity(brushes: str = "", **keys: str) -> str:
    return "{\n" + "".join(f'"{key}" "{value}"\n' for key, value in keys.items()) + brushes + "}\n"


def map_text() -> str:
    world = [
        box((0, 0, -16), (640, 256, 0)), box((0, 0, 128), (640, 256, 144)),
        box((-16, 0, 0), (0, 256, 128)), box((640, 0, 0), (656, 256, 128)),
        box((0, -16, 0), (640, 0, 128)), box((0, 256, 0), (640, 272, 128)),
        box((384, 0, 0), (400, 108, 128)), box((384, 148, 0), (400, 256, 128)),
        box((384, 108, 0), (400, 148, 128), PLUG),
        box((96, 0, 50), (256, 96, 128)),  # a player crouches under this, and a monster cannot
    ]
    crate = box((560, 200, 0), (600, 240, 40))
    return ("Version 2\n" + entity("".join(world), classname="worldspawn") +
            entity(classname="info_null", name="here", origin="320 128 0") +
            entity(classname="info_null", name="there", origin="520 128 0") +
            entity(crate, classname="func_static", name="crate", model="crate", nav_role="wall"))


def write_game(engine: Path) -> Path:
    """Returns the map's path."""
    image = struct.pack("<2xB9xHHBB", 2, 8, 8, 24, 0) + bytes(8 * 8 * 3)
    files = {
        "def/test.def": DEFINITIONS.encode(),
        "materials/test.mtr": MATERIALS.encode(),
        f"{BLACK}.tga": image,
        "maps/rooms.map": map_text().encode(),
        # Without this, DarkRadiant stops to say that it is missing.
        "maps/rooms.darkradiant": b"DarkRadiant Map Information File Version 2\n{\n}\n",
    }
    for name, content in files.items():
        path = engine / "base" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return engine / "base/maps/rooms.map"
