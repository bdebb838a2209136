"""Runs a compile profile or a build as TrenchBroom and NetRadiant-custom do, going by their
sources."""

import json
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

ENTRY = "Navigation (brushnav)"
Finished = subprocess.CompletedProcess[str]


def interpolate(text: str, variables: dict[str, str]) -> str:
    """Of TrenchBroom's expressions, only variables and strings."""
    return re.sub(r"\$\{(.*?)\}", lambda match: match[1][1:-1] if match[1].startswith("'")
                  else variables[match[1]], text)


def exported(text: str) -> str:
    """Without the layers that are omitted from export, and the point entities on them."""
    entities = re.findall(r"^\{\n[^{}]*\}\n", text, re.MULTILINE)
    for layer in (entity for entity in entities if '"_tb_layer_omit_from_export" "1"' in entity):
        member = '"_tb_layer" "{}"'.format(*re.findall(r'"_tb_id" "(\d+)"', layer))
        for entity in [layer, *(entity for entity in entities if member in entity)]:
            text = text.replace(entity, "")
    return text


def compile_in_trenchbroom(profiles: Path, map_file: Path, mod: Path,
                           environment: dict[str, str]) -> Finished:
    text = profiles.read_text("utf-8")
    assert set(re.findall(r"\\(.)", text)) <= {"\\", '"'}, "TrenchBroom knows no other escape"
    settings = json.loads(text)
    assert settings["version"] == 1
    (profile,) = (profile for profile in settings["profiles"] if profile["name"] == ENTRY)
    variables = {"MAP_DIR_PATH": str(map_file.parent), "MAP_BASE_NAME": map_file.stem,
                 "GAME_DIR_PATH": str(mod.parent), "MODS[-1]": mod.name}
    variables["WORK_DIR_PATH"] = interpolate(profile["workdir"], variables)
    export, tool = profile["tasks"]
    assert (export["type"], tool["type"]) == ("export", "tool")
    Path(interpolate(export["target"], variables)).write_text(exported(map_file.read_text()))
    words = re.findall(r'"([^"]+)"|([^ "]+)', interpolate(tool["parameters"], variables))
    return subprocess.run([interpolate(tool["tool"], variables), *map("".join, words)],
                          cwd=variables["WORK_DIR_PATH"], env=environment, capture_output=True,
                          encoding="utf-8", check=False)


def build_in_netradiant(menu: Path, map_file: Path, environment: dict[str, str]) -> Finished:
    """With the log that "Dump non Monitored Builds Log" asks for, which becomes the output."""
    project = ElementTree.parse(menu).getroot()
    assert (project.tag, project.get("version")) == ("project", "2.0")
    ((command,),) = project.findall(f"build[@name='{ENTRY}']")
    assert command.tag == "command" and command.text
    variables = {"MapFile": str(map_file)}
    line = re.sub(r"\[([^]]*)\]?", lambda match: variables[match[1]], command.text)
    folder = Path(environment["HOME"])
    (folder / "qe3bsp.sh").write_text(f'#!/bin/sh \n\n{line} > "junk.txt"\n', "utf-8")
    finished = subprocess.run(["/bin/sh", "qe3bsp.sh"], cwd=folder, env=environment,
                              encoding="utf-8", capture_output=True, check=False)
    finished.stdout = (folder / "junk.txt").read_text("utf-8")
    return finished
