#!/usr/bin/env python3
"""Checks that no folder under ROOT includes a header from a folder that it may not use."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# Each uses only those before it, as in docs/architecture.md.
FOLDERS = (
    "geom measure route navigator export library map host props plugin integrations ui cli"
).split()
# The editor and its maps know no navigation.
USES_ONLY = {"map": ["geom"], "host": ["geom", "map"]}
# The rest of host/ and ui/ is private: an addon knows the editor by its plugin interface alone.
PRIVATE = ["host", "ui"]
PLUGIN_INTERFACE = Path("host/addon.h")
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


def may_use(folder: str, header: Path) -> bool:
    other = header.parts[0]
    if other == folder:
        return True
    if other in PRIVATE and header != PLUGIN_INTERFACE:
        return False
    return other in USES_ONLY.get(folder, FOLDERS[: FOLDERS.index(folder)])


def includes_of(root: Path, source: Path) -> Iterator[tuple[int, Path]]:
    """The line and the path from `root` of each of the project's own headers."""
    for number, line in enumerate(source.read_text(encoding="utf-8").splitlines(), 1):
        if match := INCLUDE.match(line):
            for header in ((base / match[1]).resolve() for base in (source.parent, root)):
                if header.is_file() and header.is_relative_to(root):
                    yield number, header.relative_to(root)
                    break


def faults_in(root: Path) -> Iterator[str]:
    for folder in FOLDERS:
        if not (root / folder).is_dir():
            yield f"{folder}/ is missing"
        for source in sorted((root / folder).rglob("*.[ch]")):
            for number, header in includes_of(root, source):
                if not may_use(folder, header):
                    yield f"{source.relative_to(root)}:{number}: {folder}/ may not use {header}"


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: includes.py ROOT")
    sys.exit("\n".join(faults_in(Path(sys.argv[1]).resolve())) or 0)
