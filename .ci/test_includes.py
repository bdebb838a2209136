#!/usr/bin/env python3
"""The check of the includes, on small trees with one include each."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import includes


def check(folder: str, header: str, spelling: str = '"{}"') -> tuple[int, str]:
    with tempfile.TemporaryDirectory() as root:
        for name in [*includes.FOLDERS, "tests"]:
            Path(root, name).mkdir()
        Path(root, header).touch()
        Path(root, folder, "a.c").write_text(f"#include <math.h>\n#include {spelling}\n"
                                             .format(header))
        done = subprocess.run([sys.executable, includes.__file__, root],
                              capture_output=True, text=True)
        return done.returncode, done.stderr


class Includes(unittest.TestCase):
    def test_what_is_above_may_be_used(self) -> None:
        for folder, header in [("route", "geom/b.h"), ("host", "map/b.h"), ("host", "host/b.h"),
                               ("plugin", "host/addon.h")]:
            self.assertEqual(check(folder, header), (0, ""))

    def test_anything_else_fails_with_its_line(self) -> None:
        for folder, header in [("navigator", "map/b.h"), ("host", "route/b.h"),
                               ("map", "measure/b.h"), ("ui", "host/b.h"), ("cli", "ui/b.h"),
                               ("geom", "host/addon.h"), ("cli", "tests/b.h")]:
            self.assertEqual(check(folder, header),
                             (1, f"{folder}/a.c:2: {folder}/ may not use {header}\n"))

    def test_spelling_hides_nothing(self) -> None:
        for spelling in ["<{}>", '"../{}"']:
            self.assertEqual(check("geom", "map/b.h", spelling)[0], 1)


if __name__ == "__main__":
    unittest.main()
