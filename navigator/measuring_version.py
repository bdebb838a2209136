#!/usr/bin/env python3
"""Writes a header with a hash of the code that measures, so that no cache outlives a change to it.

Arguments: the source root, the header, its dependency file, and words that name the compiler."""

import hashlib
import sys
from pathlib import Path

FOLDERS = ("base", "geom", "measure", "navigator")


def main() -> None:
    root, header, dependencies = map(Path, sys.argv[1:4])
    sources = sorted(path for folder in FOLDERS for path in (root / folder).rglob("*.[ch]"))
    digest = hashlib.sha256(" ".join(sys.argv[4:]).encode())
    for path in sources:
        digest.update(path.read_bytes())
    header.write_text(f"#define BN_MEASURING_VERSION 0x{digest.hexdigest()[:16]}ULL\n")
    names = [str(path).replace(" ", "\\ ") for path in (header, *sources)]
    dependencies.write_text(f"{names[0]}: {' '.join(names[1:])}\n")


if __name__ == "__main__":
    main()
