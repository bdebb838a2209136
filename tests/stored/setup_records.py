#!/usr/bin/env python3
"""Undoes and repeats the setups that release 1.0.0 recorded in 1.0.0/setup, a mapper's home.

TrenchBroom's Quake folder was set up for the games quake and general. Its Quake2 folder was made
by a setup; the mapper then added "mine" to the profiles, and ran the setup again. NetRadiant was
set up once. In both editors the mapper already had an entry called "Mine".
"""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

STORED = Path(__file__).resolve().parent / "1.0.0/setup"
RECORDED_HOME = "/tmp/mapper"
RECORDS = "config/brushnav/setup"
QUAKE, QUAKE_2 = "trenchbroom/games/Quake", "trenchbroom/games/Quake2"
PROFILES, MENU = "CompilationProfiles.cfg", "netradiant/Q3.game/build_menu.xml"
BACKUP = ".brushnav-backup"


class Release1(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.home = Path(shutil.copytree(STORED, Path(folder.name).resolve() / "mapper"))
        for record in (self.home / RECORDS).iterdir():  # whose paths are absolute
            text = record.read_text(encoding="utf-8")
            record.write_text(text.replace(RECORDED_HOME, str(self.home)), encoding="utf-8")

    def set_up(self, words: str) -> dict[str, str]:
        """What was done to each file."""
        own_files = {"HOME": str(self.home), "XDG_CONFIG_HOME": str(self.home / "config"),
                     "XDG_DATA_DIRS": str(self.home)}
        done = subprocess.run([os.environ["BRUSHNAV"], "setup", *words.split(), "--json"],
                              cwd=self.home, env=os.environ | own_files, capture_output=True,
                              encoding="utf-8", check=False)
        self.assertEqual(done.returncode, 0, done.stderr)
        return {Path(file["path"]).relative_to(self.home).as_posix(): file["action"]
                for file in json.loads(done.stdout)["files"]}

    def assert_restored(self, path: str) -> None:
        self.assertEqual((self.home / path).read_bytes(), (STORED / (path + BACKUP)).read_bytes())
        self.assertFalse((self.home / (path + BACKUP)).exists())

    def test_removal_restores_files_and_leaves_no_record(self) -> None:
        self.assertEqual(self.set_up("netradiant --remove"), {
            "radiant/gamepacks/Q3.game/baseq3/0-brushnav.ent": "delete", MENU: "restore"})
        self.set_up("trenchbroom --remove")
        self.assert_restored(MENU)
        self.assert_restored(f"{QUAKE}/{PROFILES}")
        self.assertEqual(list(self.home.rglob("*.fgd")), [])
        self.assertFalse((self.home / "config").exists())  # a setup made that folder

    def test_files_stay_while_another_game_needs_them(self) -> None:
        self.assertEqual(self.set_up("trenchbroom --remove --game quake"), {})
        self.assertEqual(self.set_up("trenchbroom --remove --game general"),
                         {f"{QUAKE}/brushnav.fgd": "delete", f"{QUAKE}/{PROFILES}": "restore"})

    def test_a_file_recorded_as_edited_loses_only_our_entry(self) -> None:
        self.set_up("trenchbroom --remove --game quake2")
        self.assertEqual(json.loads((self.home / QUAKE_2 / PROFILES).read_bytes()),
                         {"profiles": [], "version": 1, "mine": True})

    def test_a_menu_edited_since_loses_only_our_entry(self) -> None:
        menu = self.home / MENU
        menu.write_bytes(menu.read_bytes().replace(b"Mine", b"Newer"))
        self.set_up("netradiant --remove")
        self.assertEqual(menu.read_bytes(),
                         (STORED / (MENU + BACKUP)).read_bytes().replace(b"Mine", b"Newer"))

    def test_a_new_setup_knows_the_old_files_as_its_own(self) -> None:
        actions = self.set_up("trenchbroom --game quake --settings-dir trenchbroom")
        self.assertEqual(actions[f"{QUAKE}/{PROFILES}"], "update")  # the program has moved
        self.assertNotIn("back-up", actions.values())
        self.set_up("trenchbroom --remove")
        self.assert_restored(f"{QUAKE}/{PROFILES}")


if __name__ == "__main__":
    unittest.main()
