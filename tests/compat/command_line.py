#!/usr/bin/env python3
"""Holds today's command line to what scripts and geometry plugins got from release 1.0.0.

1.0.0/json_members.txt has each command, its exit status, and the path and type of every JSON
member that the release printed. Today's answer must have them all, and may have more.
`command_line.py --record FILE` runs the commands of such a file, and prints it anew.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

FROZEN = Path(__file__).resolve().parent / "1.0.0"
PROMPT = "$ brushnav "
TYPES = {dict: "object", list: "array", str: "string", bool: "boolean", int: "number",
         float: "number", type(None): "null"}


@contextmanager
def copy_of_maps() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as top:
        yield Path(shutil.copytree(FROZEN / "maps", Path(top) / "maps"))


def run(folder: Path, command: str, addons: str = "") -> tuple[int, str]:
    """The exit status and the output. `folder` is the user's home too."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    environment |= {"HOME": str(folder), "XDG_CACHE_HOME": os.devnull,
                    "XDG_DATA_DIRS": str(folder), "BRUSHNAV_ADDON_PATH": addons}
    with subprocess.Popen([os.environ["BRUSHNAV"], *command.split()], cwd=folder, env=environment,
                          stdout=subprocess.PIPE, encoding="utf-8") as process:
        assert process.stdout
        output = process.stdout.readline()
        if command.startswith("watch"):  # which prints a line for each build, until it is stopped
            process.terminate()
        output += process.stdout.read()
    return process.returncode, output


def members(value: object, path: str = "$") -> Iterator[str]:
    """Such as "$.warnings[].code string". The elements of an array share one path."""
    yield f"{path} {TYPES[type(value)]}"
    if isinstance(value, dict):
        for name, member in value.items():
            yield from members(member, f"{path}.{name}")
    elif isinstance(value, list):
        for element in value:
            yield from members(element, f"{path}[]")


def describe_answer(folder: Path, command: str) -> list[str]:
    status, output = run(folder, command)
    return [f"status {status}", *sorted(set(members(json.loads(output))))]


def read_record(path: Path) -> Iterator[tuple[str, list[str]]]:
    for section in path.read_text(encoding="utf-8").split(PROMPT)[1:]:
        command, *lines = section.strip().splitlines()
        yield command, lines


class Release1(unittest.TestCase):
    maxDiff = None

    def test_every_json_member_is_still_there(self) -> None:
        record = list(read_record(FROZEN / "json_members.txt"))
        self.assertTrue(record)
        with copy_of_maps() as folder:
            for command, expected in record:
                with self.subTest(command):
                    answer = describe_answer(folder, command)
                    self.assertEqual([line for line in expected if line not in answer], [])

    def test_a_geometry_plugin_shapes_props(self) -> None:
        """geometry_plugin.c says what each prop of gadget.map becomes."""
        heights = {
            "128,188": 2 * 10,  # the plinth is turned and doubled, so it is 128 long in Y
            "164,128": 0,  # and 64 wide in X
            "384,64": 8 + 64,  # the raised box
            "384,192": 8,  # the box on which the plugin passes
        }
        points = " ".join(f"--at {xy},100" for xy in heights)
        addons = os.environ["PLUGIN_FOLDER"]
        with copy_of_maps() as folder:
            probes = json.loads(run(folder, f"probe gadget.map --json {points}", addons)[1])
            build = json.loads(run(folder, "build gadget.map --json", addons)[1])
        self.assertEqual([probe["z"] for probe in probes], list(heights.values()))
        messages = [place["message"] for warning in build["warnings"]
                    for place in warning["places"]]
        self.assertIn("at 128 128 0, its X axis is 0 2 0", "\n".join(messages))


def print_record(path: Path) -> None:
    with copy_of_maps() as folder:
        print("\n\n".join("\n".join([PROMPT + command, *describe_answer(folder, command)])
                          for command, _ in read_record(path)))


if __name__ == "__main__":
    if len(sys.argv) == 3 and sys.argv[1] == "--record":
        print_record(Path(sys.argv[2]))
    else:
        unittest.main()
