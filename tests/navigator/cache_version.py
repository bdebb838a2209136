#!/usr/bin/env python3
"""The disk cache's version must change with any source file that measures, however deep it lies."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "navigator" / "measuring_version.py"


class MeasuringVersion(unittest.TestCase):
    def setUp(self) -> None:
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def version_after_writing(self, name: str, text: str) -> str:
        source, header = self.root / name, self.root / "version.h"
        source.parent.mkdir(parents=True, exist_ok=True)
        source.write_text(text)
        subprocess.run([sys.executable, SCRIPT, self.root, header, self.root / "version.d", "cc"],
                       check=True)
        return header.read_text()

    def test_measuring_code_changes_it(self) -> None:
        for name in ["base/a.c", "geom/a.h", "measure/cells/a.c", "navigator/cache/disk/a.h"]:
            first = self.version_after_writing(name, "1")
            self.assertNotEqual(self.version_after_writing(name, "2"), first, name)
            self.assertEqual(self.version_after_writing(name, "1"), first, name)
            self.assertIn(name, (self.root / "version.d").read_text())

    def test_other_code_does_not(self) -> None:
        self.assertEqual(self.version_after_writing("ui/pages/a.c", "1"),
                         self.version_after_writing("ui/pages/a.c", "2"))


if __name__ == "__main__":
    unittest.main()
