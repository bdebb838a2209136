#!/usr/bin/env python3
"""setting_up.py BRUSHNAV: what the setup makes of DarkRadiant's files, without starting it."""

import ast
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Optional
from xml.etree import ElementTree

import level

DARK_MOD = "The Dark Mod 2.0 (Standalone)"
N_COMMANDS = 10
# All that the setup reads of an installation.
INSTALLATION = {
    "commandsystem.xml": "<commandsystem/>",
    "input.xml": '<input><shortcuts name="default"><shortcut command="Undo" key="Z" '
                 'modifiers="CONTROL"/></shortcuts></input>',
    "games/doom3.game": '<game name="Doom 3" prefix=".doom3" basegame="base"/>',
    "games/darkmod.game": f'<game name="{DARK_MOD}" prefix="" basegame=""/>',
}


class Home:
    def __init__(self, program: str, path: Path) -> None:
        self.program, self.path = program, path
        for name, text in INSTALLATION.items():
            self.write(f"opt/share/darkradiant/{name}", text)
        self.map = level.write_game(path / "game")

    def write(self, name: str, text: str) -> Path:
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def choose_game(self, game: str = "Doom 3", engine: str = "game", release: str = "3.7") -> Path:
        return self.write(f".config/darkradiant/{release}/user.xml",
                          f'<user><game><type value="{game}"/></game><paths>'
                          f'<enginePath value="{self.path / engine}/"/></paths></user>')

    def write_input(self, content: str) -> Path:
        return self.write(".config/darkradiant/3.7/input.xml", f"<input>{content}</input>")

    def run(self, *words: str) -> "subprocess.CompletedProcess[str]":
        environment = {**os.environ, "HOME": str(self.path),
                       "XDG_CONFIG_HOME": str(self.path / ".config")}
        return subprocess.run([self.program, *words, "--json", "--no-cache"], env=environment,
                              cwd=self.path, capture_output=True, text=True)

    def ask(self, *words: str) -> Any:
        done = self.run(*words)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def set_up(self, *options: str) -> Any:
        return self.ask("setup", "darkradiant", "--editor-dir=opt", *options)

    def expect_refusal(self, cause: str, *options: str) -> None:
        before = self.files()
        done = self.run("setup", "darkradiant", "--editor-dir=opt", *options)
        assert done.returncode == 2 and cause in done.stderr, done.stderr
        assert self.files() == before

    def files(self) -> dict[Path, Optional[bytes]]:
        return {path: path.read_bytes() if path.is_file() else None
                for path in self.path.rglob("*")}

    def keys(self) -> dict[str, str]:
        lists = ElementTree.parse(self.path / ".config/darkradiant/3.7/input.xml").iter("shortcuts")
        only, = lists
        assert "name" not in only.attrib, "DarkRadiant would pass it over"
        return {each.attrib["command"]: f"{each.get('modifiers', '')} {each.get('key')}".strip()
                for each in only}


def it_is_tried_made_repeated_and_undone(home: Home) -> None:
    home.choose_game()
    before = home.files()
    assert home.set_up("--dry-run")["changed"] and home.files() == before
    home.set_up()
    keys = home.keys()
    assert keys["Undo"] == "CONTROL Z" and len(set(keys.values())) == 1 + N_COMMANDS, keys
    assert (home.path / "game/base/def/brushnav.def").is_file()
    assert not home.set_up()["changed"]
    home.set_up("--remove")
    assert home.files() == before


def the_stock_keys_join_a_file_that_has_no_list(home: Home) -> None:
    home.choose_game()
    path = home.write_input("<mouseToolMappings/>")
    home.set_up()
    assert home.keys()["Undo"] == "CONTROL Z" and "<mouseToolMappings/>" in path.read_text()
    path.write_text(path.read_text().replace('key="Z"', 'key="U"'))
    home.set_up("--remove")
    assert home.keys() == {"Undo": "CONTROL U"}


def the_users_keys_stay_theirs(home: Home) -> None:
    home.choose_game()
    home.write_input('<shortcuts><shortcut command="Mine" key="F8" modifiers=""/>'
                     '<shortcut command="BrushnavRoute" key="R" modifiers="ALT"/></shortcuts>')
    notes = home.set_up()["notes"]
    keys = home.keys()
    assert [keys[name] for name in ("Mine", "BrushnavShowFill", "BrushnavChooseAgent",
                                    "BrushnavRoute")] == ["F8", "", "SHIFT F8", "ALT R"], keys
    assert "Undo" not in keys
    assert sum("BrushnavShowFill has no key" in note for note in notes) == 1, notes


def the_newest_release_is_chosen_unless_one_is_named(home: Home) -> None:
    older, newer = home.choose_game(release="3.9"), home.choose_game(release="3.10")
    home.set_up()
    assert "Brushnav" in newer.read_text() and "Brushnav" not in older.read_text()
    home.set_up("--editor-version=3.9.0")
    assert "Brushnav" in older.read_text()


def the_games_folder_is_one_that_darkradiant_searches(home: Home) -> None:
    for game, engine, folder in (DARK_MOD, "game", "game"), ("Doom 3", "absent", ".doom3/base"):
        home.choose_game(game, engine)
        home.set_up()
        assert (home.path / folder / "materials/brushnav.mtr").is_file(), game
    home.write(".config/darkradiant/3.7/user.xml",
               f"<user><game><type>{DARK_MOD}</type></game><paths><enginePath>/absent</enginePath>"
               f"<modPath>{home.path}/a&amp;b</modPath></paths></user>")
    home.write("a&b/darkmod.txt", "")
    home.set_up()
    assert (home.path / "a&b/materials/brushnav.mtr").is_file()


def options_reach_the_scripts_as_they_were_typed(home: Home) -> None:
    home.choose_game()
    folder = home.write("it's \\ \"é\"/def/own.def", "").parents[1]
    home.set_up("--game=darkmod", "--agent=guard", f"--game-dir={folder}", "--editor-version=3.7")
    script = ast.parse((home.path / ".config/brushnav/darkradiant/BrushnavRoute.py").read_text())
    values = [ast.literal_eval(line.value) for line in script.body if isinstance(line, ast.Assign)]
    assert ["--game", "darkmod", "--game-dir", str(folder), "--agent", "guard"] in values, values


def what_is_missing_or_broken_is_named(home: Home) -> None:
    home.expect_refusal("start it once")
    home.choose_game(game="")
    home.expect_refusal("give --game-dir")
    home.choose_game()
    home.expect_refusal("DarkRadiant was not found", "--editor-dir=game")
    home.write_input("\n<shortcuts>")
    home.expect_refusal("input.xml:2: cannot be read as XML")


def the_fill_is_triangles_that_cover_the_floor(home: Home) -> None:
    """DarkRadiant would leave out whatever follows a face's fourth corner."""
    told = home.ask("overlay", str(home.map), "--editor=darkradiant", "--output=out")
    lines = [line.split() for line in (home.path / "out" / told["model"]).read_text().splitlines()]
    corners = [complex(float(line[1]), float(line[2])) for line in lines if line[:1] == ["v"]]
    faces = [[corners[int(word) - 1] for word in line[1:]] for line in lines if line[:1] == ["f"]]
    area = sum(((b - a).conjugate() * (c - a)).imag / 2 for a, b, c in faces)
    assert abs(area - (640 - 16) * 256) < 1, area
    assert not (home.map.parent / "brushnav").exists()


CASES = [
    it_is_tried_made_repeated_and_undone,
    the_stock_keys_join_a_file_that_has_no_list,
    the_users_keys_stay_theirs,
    the_newest_release_is_chosen_unless_one_is_named,
    the_games_folder_is_one_that_darkradiant_searches,
    options_reach_the_scripts_as_they_were_typed,
    what_is_missing_or_broken_is_named,
    the_fill_is_triangles_that_cover_the_floor,
]


def main(program: str) -> None:
    for case in CASES:
        with tempfile.TemporaryDirectory() as top:
            case(Home(os.path.abspath(program), Path(top).resolve()))
        print("ok:", case.__name__.replace("_", " "), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
