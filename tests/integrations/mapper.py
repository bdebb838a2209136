"""A mapper's home, with the files that TrenchBroom and NetRadiant-custom come with."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from stand_ins import Finished

GAME_FGD = """\
// A comment with a " and a [
@include "parts\\base.fgd"
@SolidClass = worldspawn : "World" []
@SolidClass base(Named) = func_door : "A door ] with " + "two // strings"
[
    spawnflags(flags) = [ 1 : "Open" : 0 ] // ]
]
@PointClass base(Named) model({{ spawnflags == 1 -> ["a.mdl"][0], "b.mdl" }}) = light []
@SolidClass = func_own [ nav_role(string) : "The game's own" ]
"""
BASE_FGD = """\
@BaseClass = Named [ targetname(target_source) : "Name" ]
@PointClass studio() = misc_model : "A model" []
@SolidClass = func_group : "Group" []"""
GAME_ENT = """\
<?xml version="1.0"?>
<!-- <group name="commented"> -->
<classes>
<group name="worldspawn" color="0 0 0"/>
<group name="func_door" color="0 0 1">A door &amp; more.
<real key="lip" name="Lip" value="8">1 > 0</real>
Notes.</group>
<point name="light" color="1 1 0" box="-8 -8 -8 8 8 8"/>
<group name="func_own" color="0 0 1"><string key="nav_role" name="The game's own"/></group>
<point name="misc_model" color="1 1 0" box="-8 -8 -8 8 8 8"/>
<group name="func_group" color="0 0 1">Group</group>
</classes>
"""
STOCK_PROFILES = '{\n\t"profiles": [{"name": "Stock", "tasks": []}],\n\t"version": 1\n}\n'
STOCK_MENU = """\
<?xml version="1.0"?>
<project version="2.0">
<var name="bsp">"[RadiantPath]q3map2"<cond value="[MonitorAddress]"> -connect</cond></var>
<build name="Stock"><command>[bsp] "[MapFile]"</command></build>
</project>
"""


def write(path: Path, content: str | bytes) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


class Mapper(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.top = Path(folder.name).resolve()
        self.home = self.top / "home"
        self.home.mkdir()
        self.environment = {name: value for name, value in os.environ.items()
                            if not name.startswith("XDG_")}
        self.environment |= {"HOME": str(self.home), "XDG_DATA_DIRS": str(self.top / "share"),
                             "XDG_CACHE_HOME": os.devnull, "PATH": "/usr/bin:/bin"}
        self.program = Path(os.environ["BRUSHNAV"])

        self.quake = self.top / "share/TrenchBroom/games/Quake"
        write(self.quake / "GameConfig.cfg",
              '{ // no JSON\n"entities": { "definitions": [ "Quake.fgd", "Other.fgd" ] } }')
        write(self.quake / "Quake.fgd", GAME_FGD)
        write(self.quake / "parts/base.fgd", BASE_FGD)
        write(self.quake / "CompilationProfiles.cfg", STOCK_PROFILES)
        self.profiles = self.home / ".TrenchBroom/games/Quake/CompilationProfiles.cfg"
        self.fgd = self.profiles.with_name("brushnav.fgd")

        self.radiant = self.top / "radiant"
        self.pack = self.add_pack("Q3", "baseq3", "def xml")
        self.add_pack("QuakeLive", "baseq3", "xml")
        write(self.pack / "baseq3/entities.ent", GAME_ENT)
        write(self.pack / "default_build_menu.xml", STOCK_MENU)
        self.menu = self.home / ".netradiant/1.6.0/Q3.game/build_menu.xml"
        self.ent = self.pack / "baseq3/0-brushnav.ent"

    def add_pack(self, name: str, base: str, types: str) -> Path:
        write(self.radiant / f"gamepacks/games/{name}.game",
              f'<game basegame="{base}" entityclasstype="{types}" modeltypes="md3 obj"/>')
        pack = self.radiant / f"gamepacks/{name}.game"
        (pack / base).mkdir(parents=True)
        return pack

    def brushnav(self, *words: str | Path, status: int = 0) -> Finished:
        finished = subprocess.run([self.program, *words], cwd=self.top, env=self.environment,
                                  capture_output=True, encoding="utf-8", check=False)
        self.assertEqual(finished.returncode, status, finished.stdout + finished.stderr)
        return finished

    def set_up(self, editor: str, *words: str | Path, status: int = 0) -> Finished:
        place = ["--editor-dir", str(self.radiant)] if editor == "netradiant" else []
        return self.brushnav("setup", editor, *place, *words, status=status)

    def snapshot(self) -> dict[Path, bytes | None]:
        return {path: path.read_bytes() if path.is_file() else None for path in self.top.rglob("*")}

    def assert_refused(self, message: str, editor: str, *words: str | Path) -> None:
        before = self.snapshot()
        self.assertIn(message, self.set_up(editor, *words, status=2).stderr)
        self.assertEqual(self.snapshot(), before)
