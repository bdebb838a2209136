#!/usr/bin/env python3
"""in_editor.py BRUSHNAV: sets up the real DarkRadiant in a new home, and uses every command."""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree
from xml.sax.saxutils import quoteattr

import level
from driver import EXIT_KEY, ORDER_KEY, ORDER_SCRIPT, Driver, darkradiant

OPEN, CROUCH, UNUSABLE, LINE = 0x009e73, 0xf0e442, 0xd55e00, 0xff00ff
VIEW = "FocusViews '8 128 40' '-10 0 0'"
VIEW_OF_DOOR = "FocusViews '330 90 40' '-30 50 0'"


class Mapper:
    """Whose paths have what a shell, XML, Python or DarkRadiant's commands could trip on."""

    def __init__(self, program: str, top: Path) -> None:
        self.program = program
        self.home = top / "o'brien; $(é) & co"
        self.settings = self.home / ".config/darkradiant/3.7"
        self.settings.mkdir(parents=True)
        self.environment = {"HOME": str(self.home), "PATH": os.environ["PATH"],
                            "TMPDIR": str(self.home), "LC_ALL": "C.UTF-8", "NO_AT_BRIDGE": "1"}
        engine = self.home / 'the "game"'
        self.map = level.write_game(engine)
        (top / "order.py").write_text(ORDER_SCRIPT)
        order = quoteattr(f'RunScript "../../../..{top}/order.py"')
        (self.settings / "user.xml").write_text(
            f'<user><game><type value="Doom 3"/></game>'
            f'<paths><enginePath value={quoteattr(f"{engine}/")}/></paths><ui><commandsystem>'
            f'<binds><bind name="Order" value={order}/></binds></commandsystem></ui></user>')

    def brushnav(self, *words: str) -> str:
        return subprocess.run([self.program, *words], env=self.environment, check=True,
                              stdout=subprocess.PIPE, text=True).stdout

    def add_own_keys(self) -> None:
        tree = ElementTree.parse(self.settings / "input.xml")
        for command, key in ("Order", ORDER_KEY), ("Exit", EXIT_KEY):
            ElementTree.SubElement(tree.findall("shortcuts")[0], "shortcut", command=command,
                                   key=key)
        tree.write(self.settings / "input.xml")


def expect_colours(driver: Driver, *colours: int) -> None:
    driver.until(f"just the colours {[hex(each) for each in colours]}",
                 lambda: driver.colours_shown([OPEN, CROUCH, UNUSABLE, LINE]) == set(colours))


def the_fill_is_drawn_and_cleared(driver: Driver, _: Mapper) -> None:
    driver.execute(VIEW)
    expect_colours(driver)
    driver.press("F8")
    expect_colours(driver, OPEN, CROUCH)
    driver.order("print('modified by the fill:', GlobalMap.isModified())")
    driver.expect_said("modified by the fill: False")
    driver.press("F5")
    driver.answer("Menu", "Tab", "Down", "Down", "Down", "alt+o")
    expect_colours(driver)


def a_cost_volume_opens_the_unsaved_door(driver: Driver, _: Mapper) -> None:
    driver.select("here", "there")
    driver.press("F9")
    driver.answer("No route", "Return")
    driver.execute(f"UnSelectSelection; SelectItemsByShader {level.PLUG}")
    driver.press("shift+F6")
    driver.answer("Cost volume", "Tab", "3", "alt+o")
    driver.select("there", "here")
    driver.execute(VIEW_OF_DOOR)
    driver.press("F9")
    driver.answer("Route", "Return")
    driver.expect_said("From there to here:")
    driver.expect_said("Length 200, cost 232.")  # 16 of it three times over
    driver.select()
    expect_colours(driver, LINE)
    driver.press("shift+F9")
    expect_colours(driver)


def another_agent_has_its_own_fill_and_blocker(driver: Driver, _: Mapper) -> None:
    driver.execute(VIEW)
    driver.press("shift+F8")
    driver.answer("Agent", "Tab", "Down", "alt+o")
    expect_colours(driver, OPEN, UNUSABLE)
    driver.select("here", "there")
    driver.press("F9")
    driver.answer("No route", "Return")
    driver.expect_said("gap is 40 wide, monster needs 48")


def an_error_is_shown(driver: Driver, mapper: Mapper) -> None:
    settings = mapper.map.with_name("brushnav.ini")
    settings.write_text("stair_rise = high\n")
    driver.press("F8")
    driver.answer("Cannot go on", "Return")
    driver.expect_said("brushnav.ini:1: ")
    settings.unlink()


def a_warning_leads_to_its_entity_and_a_role_mends_it(driver: Driver, _: Mapper) -> None:
    driver.press("shift+F7")
    driver.answer("Warning", "Return")
    driver.expect_said("1 of 1: crate: ")
    driver.select()
    driver.execute(VIEW)
    driver.press("F7")
    driver.answer("Warnings", "alt+o")
    driver.order("eye = GlobalCameraManager.getActiveView().getCameraOrigin()\n"
                 "print('eye in the far room:', 400 < eye.x() < 640)")
    driver.expect_said("eye in the far room: True")
    driver.press("F6")
    driver.answer("Role", "Tab", "Down", "Down", "alt+o")
    driver.press("F7")
    driver.answer("No warnings", "Return")


def the_saved_map_has_the_edits_and_no_overlay(driver: Driver, mapper: Mapper) -> None:
    driver.execute(VIEW)
    expect_colours(driver, OPEN, UNUSABLE)
    driver.press("ctrl+s")  # a stock shortcut
    driver.until("the map to be saved", lambda: "func_room" in mapper.map.read_text())
    driver.order("")
    saved = mapper.map.read_text()
    assert '"nav_role" "both"' in saved, saved
    assert saved.count('"classname"') == 5 and saved.count("brushDef3") == 11, saved
    assert saved.count("textures/common/nodraw") == 6 and level.PLUG not in saved, saved
    for path in mapper.map.parent.iterdir():
        assert path.name.startswith("rooms."), f"{path} was left behind"
        assert "brushnav" not in path.read_text() and ".obj" not in path.read_text(), path
    ground, = json.loads(mapper.brushnav("probe", str(mapper.map), "--at=392,128,8", "--json"))
    assert ground["travel_cost"] == 3, ground


def a_finding_is_marked_as_intended_and_undone(driver: Driver, _: Mapper) -> None:
    driver.select("here")
    driver.execute("SetEntityKeyValue classname info_player_start")  # of a level with no exit
    driver.press("shift+F7")
    driver.answer("Warning", "Return")
    driver.expect_said("no exit can be reached")
    found = re.search(r"\[cannot-finish (\w{8})\]", driver.console())
    assert found, driver.console()
    key = f"_nav_intended_{found[1]}"

    def expect_mark(when: str, value: str) -> None:
        driver.order("world = GlobalMap.getWorldSpawn().getEntity()\n"
                     f"print({when!r}, [world.getKeyValue({key!r})])")
        driver.expect_said(f"{when} [{value!r}]")

    driver.press("shift+F5")
    expect_mark("marked:", "cannot-finish")
    driver.press("F7")
    driver.answer("No warnings", "Tab", "End", "alt+o")
    driver.answer("Notes", "alt+o")
    driver.expect_said(f"[cannot-finish {found[1]}, intended]")
    driver.execute("Undo")
    expect_mark("undone:", "")
    driver.press("ctrl+s")


CASES = [
    the_fill_is_drawn_and_cleared,
    a_cost_volume_opens_the_unsaved_door,
    another_agent_has_its_own_fill_and_blocker,
    an_error_is_shown,
    a_warning_leads_to_its_entity_and_a_role_mends_it,
    the_saved_map_has_the_edits_and_no_overlay,
    a_finding_is_marked_as_intended_and_undone,
]


def removal_leaves_the_mappers_own(mapper: Mapper) -> None:
    """By now DarkRadiant has written its settings anew."""
    assert not json.loads(mapper.brushnav("setup", "darkradiant", "--json"))["changed"]
    mapper.brushnav("setup", "darkradiant", "--remove")
    for name in "user.xml", "input.xml":
        text = (mapper.settings / name).read_text()
        assert "Brushnav" not in text and '"Order"' in text, text
    assert '"SaveMap"' in (mapper.settings / "input.xml").read_text()
    assert not list(mapper.map.parents[1].rglob("*brushnav*"))


def main(program: str) -> None:
    with tempfile.TemporaryDirectory() as top:
        mapper = Mapper(os.path.abspath(program), Path(top))
        mapper.brushnav("setup", "darkradiant")
        mapper.add_own_keys()
        mapper.brushnav("setup", "darkradiant")
        with darkradiant(mapper.home, mapper.environment, mapper.map.name) as driver:
            for case in CASES:
                case(driver, mapper)
                print("ok:", case.__name__.replace("_", " "), flush=True)
            driver.exit()
        removal_leaves_the_mappers_own(mapper)


if __name__ == "__main__":
    main(*sys.argv[1:])
