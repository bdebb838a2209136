"""The small maps that the manual's examples name."""

Corner = tuple[int, int, int]


def box(low: Corner, high: Corner) -> str:
    faces = []
    for axis in range(3):
        for corner, turn in ((low, (1, 2)), (high, (2, 1))):
            points = [list(corner) for _ in range(3)]
            points[1][(axis + turn[0]) % 3] += 1
            points[2][(axis + turn[1]) % 3] += 1
            faces.append(" ".join(f"( {x} {y} {z} )" for x, y, z in points) + " wall 0 0 0 1 1\n")
    return "{\n" + "".join(faces) + "}\n"


def entity(classname: str, *brushes: str, **keys: str) -> str:
    lines = [f'"{key}" "{value}"\n' for key, value in {"classname": classname, **keys}.items()]
    return "{\n" + "".join(lines) + "".join(brushes) + "}\n"


def yard(door_width: int = 48) -> str:
    """Two rooms with a door at 256,128, a crawlway, a ledge out of reach, a promise, an exit."""
    half = door_width // 2
    return "".join([
        entity("worldspawn", _world="solid"),
        entity("func_room", box((0, -192, 0), (256, 512, 256))),
        entity("func_room", box((0, 512, 128), (256, 704, 256))),
        entity("func_room", box((272, 0, 0), (576, 256, 128)), box((576, 0, 0), (704, 128, 40))),
        entity("func_room", box((256, 128 - half, 0), (272, 128 + half, 128))),
        entity("info_player_start", origin="64 64 24"),
        entity("item_health", origin="400 200 16"),
        entity("nav_promise", origin="64 64 0", target="far_room", agent="human"),
        entity("nav_end", origin="512 64 0", targetname="far_room"),
        entity("trigger_changelevel", box((544, 224, 0), (576, 256, 96))),
    ])


def locked_yard() -> str:
    """The door needs the gold key, which lies before it."""
    door = entity("func_door", box((256, 104, 0), (272, 152, 128)), spawnflags="8", angle="-1")
    return yard() + door + entity("item_key2", origin="128 256 24")


def leaky() -> str:
    """A floor under no roof."""
    return (entity("worldspawn", box((0, 0, -16), (256, 256, 0)))
            + entity("info_player_start", origin="64 64 24"))
