"""The entity definitions that `brushnav setup` writes."""

import json
import os
import re
import subprocess
import unittest
from pathlib import Path

import maps
from definition_readers import Classes, read_ent, read_fgd
from mapper import BASE_FGD, GAME_ENT, GAME_FGD, Mapper, write

ROLES = ["", "obstacle", "walkable_top", "both", "ignore"]
# Those that have no field in our editor, or one that depends on the profiles.
OTHER_KEYS = {"prop_model": {"model"}, "nav_link": {"target"}, "nav_end": {"targetname"},
              "nav_promise": {"target", "agent"}}


class Definitions(Mapper):
    def of_each_editor(self) -> dict[str, Classes]:
        """All for Quake 3, in which misc_model is a prop."""
        game = ("--game", "quake3")
        self.set_up("trenchbroom", *game, "--editor-game", "Quake")
        self.set_up("netradiant", *game)
        found = {"trenchbroom": read_fgd(self.fgd.read_text()),
                 "netradiant": read_ent(self.ent.read_bytes())}
        for editor in ("hammer", "jack"):
            self.set_up(editor, *game, "--definitions", self.quake / "Quake.fgd")
            path = self.home / f".config/brushnav/{editor}/brushnav-quake3.fgd"
            found[editor] = read_fgd(path.read_text())
        return found

    def test_they_hold_the_fields_of_the_addon(self) -> None:
        fields = json.loads(subprocess.check_output(os.environ["PRINT_FIELDS"]))
        source = (Path(__file__).parents[2] / "plugin/entities/fields.c").read_text()
        self.assertEqual({key["label"] for keys in fields.values() for key in keys.values()}
                         | {"Agent"}, set(re.findall(r'\.label = "(.*)"', source)))
        fields["func_door"] = fields.pop("any brushes")
        fields["misc_model"] = fields.pop("any prop")
        others = OTHER_KEYS | {"func_door": {"spawnflags", "lip"}}
        for editor, classes in self.of_each_editor().items():
            placing = {"scale", "angles"} if editor == "trenchbroom" else set()
            for name, keys in fields.items():
                with self.subTest(editor=editor, classname=name):
                    defined = classes[name].keys
                    self.assertEqual(set(defined) - others.get(name, set()) - placing,
                                     set(keys))
                    self.assertLessEqual(OTHER_KEYS.get(name, set()), set(defined))
                    for key, field in keys.items():
                        self.assertEqual(defined[key].label, field["label"])
                        self.assertIn(field["help"], defined[key].help)
                        self.assertEqual(defined[key].choices[1:], field["choices"])
                        self.assertFalse(defined[key].default)

    def test_so_do_darkradiants(self) -> None:
        share = self.top / "opt/share/darkradiant"
        write(share / "commandsystem.xml", "<commandsystem/>")
        write(share / "input.xml", '<input><shortcuts name="default"> </shortcuts></input>')
        write(share / "games/doom3.game", '<game name="Doom 3" prefix=".doom3" basegame="base"/>')
        write(self.home / ".config/darkradiant/3.7/user.xml", "<user/>")
        self.set_up("darkradiant", "--editor-dir", "opt", "--game-dir", "home")
        classes = dict(re.findall(r"entityDef (\w+) \{(.*?)\}",
                                  (self.home / "def/brushnav.def").read_text(), re.DOTALL))
        fields = json.loads(subprocess.check_output(os.environ["PRINT_FIELDS"]))
        self.assertEqual(set(classes), set(fields) - {"any brushes", "any prop"})
        for name, text in classes.items():
            helps = dict(re.findall(r'"editor_\w+ (\w+)" "(.*)"', text))
            self.assertEqual(set(helps) - OTHER_KEYS.get(name, set()), set(fields[name]))
            for key, field in fields[name].items():
                self.assertIn(field["help"], helps[key])
                self.assertTrue(helps[key].endswith(", ".join(field["choices"])))

    def test_the_games_classes_stay_and_gain_a_role(self) -> None:
        for editor, classes in self.of_each_editor().items():
            with self.subTest(editor=editor):
                for name in ("func_door", "func_group", "misc_model"):
                    self.assertEqual(classes[name].keys["nav_role"].choices, ROLES)
                self.assertEqual(classes["worldspawn"].keys, {})
                self.assertEqual(classes["light"].keys, {})
                self.assertEqual(classes["func_own"].keys["nav_role"].label, "The game's own")
                self.assertTrue(classes["func_room"].has_brushes)
                self.assertFalse(classes["nav_link"].has_brushes)
                self.assertEqual(classes["nav_promise"].keys["agent"].choices,
                                 ["", "player", "bot"])
        for line in GAME_FGD.splitlines()[3:7]:
            self.assertIn(line, self.fgd.read_text())
        self.assertIn("\nNotes.</group>", self.ent.read_text())

    def test_a_build_takes_each_value_that_they_offer(self) -> None:
        classes = self.of_each_editor()["hammer"]
        write(self.top / "cube.obj", "v 0 0 0\nv 8 0 0\nv 0 8 8\nf 1 2 3\n")
        needs = {"prop_model": {"origin": "32 400 0", "model": "cube.obj", "nav_role": "both"},
                 "nav_link": {"origin": "64 64 0", "target": "far_room"},
                 "nav_promise": {"origin": "64 64 0", "target": "far_room", "agent": "human"}}
        text = maps.yard()
        for name in ("func_door", "func_room", *needs):
            brushes = [maps.box((0, 0, 0), (16, 16, 16))] * classes[name].has_brushes
            for key, defined in classes[name].keys.items():
                limits = re.findall(r"From (\S+) to (\S+)\. ", defined.help)
                values = set(defined.choices).union(*limits) - {"cannot"}
                if key == "max_cost":
                    values -= {"0"}  # which no route keeps
                if key in needs.get(name, {}):
                    values -= {"", "player", "bot"}
                for value in sorted(values):
                    text += maps.entity(name, *brushes, **needs.get(name, {}) | {key: value})
        self.assertEqual(text.count('"nav_role"'), 13)
        self.brushnav("build", write(self.top / "all.map", text), "--strict")

    def test_each_editor_can_show_the_overlay(self) -> None:
        found = self.of_each_editor()
        self.assertIn('model ( { "path" : model , "scale" : 1 } )',
                      found["trenchbroom"]["brushnav_overlay"].header)
        self.assertEqual(found["netradiant"]["misc_brushnav_model"].keys["model"].type, "model")

    def test_func_godot_builds_nothing_for_our_classes(self) -> None:
        path = Path(__file__).parents[2] / "data/games/func_godot/brushnav_fgd.tres"
        text = path.read_text()
        resources = {name: dict(line.split(" = ") for line in body.splitlines()) for name, body in
                     re.findall(r'\[sub_resource [^]]*id="(\w+)"\]\n(.*?)\n\n', text, re.DOTALL)}
        self.assertEqual(re.findall(r'SubResource\("(\w+)"\)', text), list(resources))
        (self.quake / "GameConfig.cfg").unlink()
        self.set_up("trenchbroom")
        classes = read_fgd(self.fgd.read_text())
        del classes["prop_model"]  # which only the project can make
        self.assertEqual(set(resources), set(classes))
        for name, resource in resources.items():
            self.assertEqual(resource["classname"], f'"{name}"')
            if classes[name].has_brushes:
                self.assertEqual((resource["build_visuals"], resource["collision_shape_type"]),
                                 ("false", "0"))

    def test_trenchbroom_takes_an_ent_file(self) -> None:
        self.set_up("trenchbroom", "--definitions", self.pack / "baseq3/entities.ent")
        classes = read_ent(self.fgd.with_suffix(".ent").read_bytes())
        self.assertEqual(classes["brushnav_overlay"].header, '{ "path": model, "scale": 1 }')
        self.assertEqual(classes["func_door"].keys["nav_role"].choices, ROLES)

    def test_a_pack_of_fgds_gets_an_fgd(self) -> None:
        base = self.add_pack("hl", "valve", "fgd") / "valve"
        write(base / "halflife.fgd", BASE_FGD)
        self.set_up("netradiant", "--game", "halflife")
        classes = read_fgd((base / "0-brushnav.fgd").read_text())
        self.assertEqual(classes["func_group"].keys["nav_role"].choices, ROLES)
        self.assertEqual(classes["misc_brushnav_model"].keys["model"].type, "studio")

    def test_hammer_3_gets_neither_help_nor_words_as_choices(self) -> None:
        self.set_up("hammer", "--editor-version", "3.5", "--settings-dir", "old")
        classes = read_fgd((self.top / "old/brushnav-halflife2.fgd").read_text())
        keys = [key for defined in classes.values() for key in defined.keys.values()]
        self.assertEqual({(key.type, key.help) for key in keys},
                         {(name, "") for name in ("string", "studio", "target_source",
                                                  "target_destination")})
        self.assertIn("walkable_top", classes["prop_model"].keys["nav_role"].label)

    def test_a_class_that_the_game_has_is_not_defined_again(self) -> None:
        write(self.quake / "Quake.fgd", '@include "Quake.fgd"\n@SolidClass = Func_Room []')
        self.set_up("trenchbroom")
        classes = read_fgd(self.fgd.read_text())
        self.assertEqual(list(classes["Func_Room"].keys), ["travel_cost"])
        self.assertNotIn("func_room", classes)

    def test_without_the_games_own_it_says_so(self) -> None:
        (self.quake / "GameConfig.cfg").unlink()
        self.assertIn("only brushnav's classes", self.set_up("trenchbroom").stdout)
        self.assertEqual(len(read_fgd(self.fgd.read_text())), 6)

    def test_an_agents_name_stays_text(self) -> None:
        name = "<big> & 'bad'"
        profiles = write(self.top / "agents.ini", f"[{name}]\nwidth = 32\nheight = 56\n")
        for editor in ("trenchbroom", "netradiant"):
            self.set_up(editor, "--profiles", profiles)
        for classes in (read_fgd(self.fgd.read_text()), read_ent(self.ent.read_bytes())):
            self.assertEqual(classes["nav_promise"].keys["agent"].choices, ["", name])

    def test_line_ends_and_encodings_change_nothing(self) -> None:
        for editor, source, text, output in (
                ("trenchbroom", self.quake / "Quake.fgd", GAME_FGD, self.fgd),
                ("netradiant", self.pack / "baseq3/entities.ent", GAME_ENT, self.ent)):
            self.set_up(editor)
            expected = output.read_text()
            for content in (text.encode("utf-8-sig"), text.encode("utf-16"),
                            text.replace("\n", "\r\n").encode(), text.replace("\n", "\r").encode()):
                write(source, content)
                self.set_up(editor)
                self.assertEqual(output.read_text(), expected)

    def test_damaged_definitions_are_refused(self) -> None:
        for name, text, message in (
                ("a.fgd", '\n@SolidClass = a : "open []', ":2: this string has no closing quote"),
                ("a.fgd", "\n@SolidClass = a\n[\n@SolidClass = b []", ':3: this "[" is never'),
                ("a.fgd", "@SolidClass = a\n@SolidClass = b []", ':1: this class has no "["'),
                ("a.fgd", "\r\n@PointClass size(1", ':2: this class has no "="'),
                ("a.fgd", '\n\n@include "b.fgd"', ':3: the included "b.fgd" is missing'),
                ("a.fgd", "words", ":1: it has no class"),
                ("a.fgd", "// brushnav definitions 1\n@SolidClass = a []", ": it is, or includes"),
                ("a.ent", "<classes>\n<group>\n</classes>", ":3: cannot be read as XML"),
                ("a.ent", "\n<project><a/></project>", ":2: it has no <classes>"),
                ("a.def", "/*QUAKED a (0 0 0) ?*/", ": keys can be added only to")):
            with self.subTest(text):
                path = write(self.top / name, text)
                self.assert_refused(f"{path}{message}", "trenchbroom", "--definitions", path)


if __name__ == "__main__":
    unittest.main()
