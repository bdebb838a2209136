#!/usr/bin/env python3
"""The check of the includes, on small trees with one include each."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import includes


def check(folder: str, header: str, spelling: str = '"{}"',
          opening: str = "/* A file. */") -> tuple[int, str]:
    with tempfile.TemporaryDirectory() as root:
        for name in [*includes.FOLDERS, "tests", "route/low", "route/high", "route/unlisted"]:
            Path(root, name).mkdir()
        Path(root, "route/README.md").write_text("| `low/` | |\n| `./` | |\n| `high/` | |\n")
        Path(root, header).write_text("/* A header. */\n")
        Path(root, folder, "a.c").write_text(f"{opening}\n#include {spelling.format(header)}\n")
        done = subprocess.run([sys.executable, includes.__file__, root],
                              capture_output=True, text=True)
        return done.returncode, done.stderr


class Includes(unittest.TestCase):
    def test_what_is_above_may_be_used(self) -> None:
        for folder, header in [("route", "geom/b.h"), ("host", "map/b.h"), ("host", "host/b.h"),
                               ("plugin", "host/addon.h"), ("route/high", "route/b.h"),
                               ("route", "route/low/b.h"), ("cli", "route/high/b.h"),
                               ("route/low", "route/low/b_private.h")]:
            self.assertEqual(check(folder, header), (0, ""))

    def test_anything_else_fails_with_its_line(self) -> None:
        for folder, header in [("navigator", "map/b.h"), ("host", "route/b.h"),
                               ("map", "measure/b.h"), ("ui", "host/b.h"), ("cli", "ui/b.h"),
                               ("geom", "host/addon.h"), ("cli", "tests/b.h"),
                               ("route", "route/high/b.h"), ("route/low", "route/b.h"),
                               ("route", "geom/b_private.h"), ("route", "route/low/b_private.h")]:
            self.assertEqual(check(folder, header),
                             (1, f"{folder}/a.c:2: {folder}/ may not use {header}\n"))

    def test_a_sub_folder_must_have_its_place_in_the_order(self) -> None:
        self.assertEqual(check("route/unlisted", "geom/b.h"),
                         (1, "route/unlisted/a.c:1: route/README.md does not list "
                             "route/unlisted/\n"))

    def test_a_file_must_open_with_a_comment(self) -> None:
        status, message = check("route", "geom/b.h", opening="#include <math.h>")
        self.assertEqual(status, 1)
        self.assertIn("route/a.c:1: it does not open with a comment", message)

    def test_spelling_hides_nothing(self) -> None:
        for spelling in ["<{}>", '"../{}"']:
            self.assertEqual(check("geom", "map/b.h", spelling)[0], 1)


if __name__ == "__main__":
    unittest.main()
