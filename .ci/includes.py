#!/usr/bin/env python3
"""Checks the layout of the sources under ROOT.

Each folder may include only from those before it, and so may each sub-folder among its siblings,
whose order is that of the table in their folder's README.md. A private header stays within its own
directory. Every source file opens with a comment."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# Each uses only those before it, as in docs/architecture.md.
FOLDERS = ("base geom measure route navigator crowd export library map host props plugin play "
           "report integrations ui cli").split()
# The editor and its maps know no navigation.
USES_ONLY = {"map": ["base", "geom"], "host": ["base", "geom", "map"]}
# The rest of host/ and ui/ is private: an addon knows the editor by its plugin interface alone.
PRIVATE = ["host", "ui"]
PLUGIN_INTERFACE = Path("host/addon.h")
# Shared by the sub-folders of its folder, but not for any other.
INTERNAL = [Path("navigator/ground/storage.h")]
PRECOMPILED = Path("host/pch")
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')
TABLE_ROW = re.compile(r"^\| `([\w.]+)/` \|", re.MULTILINE)


def sub_folders(root: Path, folder: str) -> list[Path]:
    """In their order of use, with the folder itself where its table has `./`."""
    readme = root / folder / "README.md"
    names = TABLE_ROW.findall(readme.read_text(encoding="utf-8")) if readme.is_file() else ["."]
    return [Path(folder, name) for name in names]


def may_use(source: Path, header: Path, order: list[Path]) -> bool:
    folder, other = source.parts[0], header.parts[0]
    if header.name.endswith("_private.h"):
        return header.parent == source.parent
    if other == folder:
        return header.parent in order[: order.index(source.parent) + 1]
    if header in INTERNAL or (other in PRIVATE and header != PLUGIN_INTERFACE):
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


def faults_in_file(root: Path, source: Path, order: list[Path]) -> Iterator[str]:
    if not (root / source).read_text(encoding="utf-8").startswith("/*"):
        yield f"{source}:1: it does not open with a comment that says what it does"
    if source.parent in order:
        for number, header in includes_of(root, root / source):
            if not may_use(source, header, order):
                yield f"{source}:{number}: {source.parent}/ may not use {header}"
    elif source.parent != PRECOMPILED:
        yield f"{source}:1: {source.parts[0]}/README.md does not list {source.parent}/"


def faults_in(root: Path) -> Iterator[str]:
    for folder in FOLDERS:
        order = sub_folders(root, folder)
        yield from (f"{path}/ is missing" for path in order if not (root / path).is_dir())
        for source in sorted((root / folder).rglob("*.[ch]")):
            yield from faults_in_file(root, source.relative_to(root), order)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: includes.py ROOT")
    sys.exit("\n".join(faults_in(Path(sys.argv[1]).resolve())) or 0)
