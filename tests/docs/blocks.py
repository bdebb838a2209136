"""Tells what each code block is, and hands it to the program that would read it."""

import re
import shlex
import shutil
from collections.abc import Callable

import maps
import shell
from manual import Excerpt, Fault, require
from sandbox import Sandbox

# For each page with fragments of C: their headers, and the variables that they take for granted.
C_CONTEXTS = {
    "docs/crowds.md": (["library/brushnav_crowd.h"],
                       "BrushnavWorld *world, BrushnavAgent agent, BrushnavError error, "
                       "BrushnavVec3 spawn, BrushnavVec3 player, double seconds"),
    "docs/fields.md": (["math.h", "stdio.h", "library/brushnav_crowd.h"],
                       "BrushnavWorld *world, BrushnavQuery *query, BrushnavError error, "
                       "BrushnavLocation player, BrushnavLocation *monsters, int n_monsters, "
                       "void head_for(int, BrushnavCorner *, int), BrushnavAgent walker, "
                       "uint64_t gate, uint64_t chapel"),
    "docs/library.md": (["library/brushnav.h"], "BrushnavWorld *world, BrushnavError error"),
    "docs/paths.md": (["library/brushnav_crowd.h"],
                      "BrushnavQuery *query, BrushnavError error, BrushnavLocation from, "
                      "BrushnavLocation to, BrushnavLocation body, BrushnavLocation target, "
                      "BrushnavCorridor *corridor, BrushnavPath path, BrushnavPathStatus status, "
                      "BrushnavVec3 step_towards(BrushnavVec3, BrushnavVec3)"),
    "docs/plugins.md": (["host/addon.h"], "BnHost *host, const BnEntityTable *entities, BnWhy why, "
                        "const BnEditTable *edit, BnSnapshot *snapshot, BnKeyField RADIUS"),
    "docs/stepping.md": (["library/brushnav_crowd.h"],
                         "BrushnavError error, BrushnavProfile profile, bool is_playing, "
                         "uint64_t crate, BrushnavVec3 offset, BrushnavCrowd *crowd"),
    "docs/testing.md": (["tests/host/driver.h", "tests/map/fixture.h"], "void"),
}
C_FLAGS = "-std=c17 -Wall -Werror"
# What the fragment of docs/sectors.md runs in. It must leave two sectors loaded.
STREAMING_GAME = """#include <brushnav.h>
#include <stdio.h>
int main(void) {
    static char ruins[1 << 20];
    FILE *file = fopen("nav/ruins.bnsector", "rb");
    size_t ruins_size = fread(ruins, 1, sizeof ruins, file);
    fclose(file);
    BrushnavError error = {0};
    %s
    brushnav_wait(world, &error);
    BrushnavGuid guids[4];
    int loaded = brushnav_sector_list(world, guids, 4);
    brushnav_world_free(world);
    return printf("%%d loaded. %%s\\n", loaded, error.cause), error.code || loaded != 2;
}
"""


def compile_program(box: Sandbox, text: str) -> None:
    """The page's later commands find it as program.c."""
    box.write("program.c", text)
    box.run(f"cc {C_FLAGS} program.c $(pkg-config --cflags --libs brushnav) -o program")


def compile_c(box: Sandbox, block: Excerpt) -> None:
    if "int main(" in block.text:
        compile_program(box, block.text)
        return
    if block.page == "docs/sectors.md":
        compile_program(box, STREAMING_GAME % block.text)
        box.run("./program")
        return
    require(block.page in C_CONTEXTS, "this page needs an entry in C_CONTEXTS")
    headers, variables = C_CONTEXTS[block.page]
    includes = "".join(f'#include "{header}"\n' for header in headers)
    box.write("fragment.c", f"{includes}void example({variables}) {{\n{block.text}}}\n")
    box.run(f"cc {C_FLAGS} -fsyntax-only -I{shlex.quote(str(box.project.source))} fragment.c "
            """$(pkg-config --cflags gio-2.0) -DSOURCE_ROOT='"."' """)


def load_profiles(box: Sandbox, block: Excerpt) -> None:
    box.write("example.ini", block.text)
    for name in re.findall(r"^\[(.*)\]", block.text, re.MULTILINE):
        box.run(f"brushnav probe yard.map --at 64,64,8 --profiles example.ini --agent '{name}'")


def load_settings(box: Sandbox, block: Excerpt) -> None:
    box.write("project/brushnav.ini", block.text)
    box.write("project/yard.map", maps.yard())
    for path in re.findall(r"^profiles = (\S+)", block.text, re.MULTILINE):
        box.write(f"project/{path}", "[human]\nwidth = 32\nheight = 56\n")
    box.run("brushnav build project/yard.map --strict")


def load_game(box: Sandbox, block: Excerpt) -> None:
    box.write("my_game/game.ini", block.text)
    box.run("brushnav build leaky.map --game ./my_game")


def load_logic(box: Sandbox, block: Excerpt) -> None:
    box.write("my_mod/game.ini", "[game]\nversion = 1\nbase = general\n")
    box.write("my_mod/logic.ini", block.text)
    box.run("brushnav play yard.map --game ./my_mod")


def load_world(box: Sandbox, block: Excerpt) -> None:
    box.write("data/samples/valley/example.bnworld", block.text)
    box.run("brushnav sectors data/samples/valley/example.bnworld --strict")


def build_entities(box: Sandbox, block: Excerpt) -> None:
    box.write("entities.map", maps.locked_yard() + block.text)
    box.run("brushnav build entities.map --strict")


def compare_areas(box: Sandbox, block: Excerpt) -> None:
    box.run("brushnav export yard.map --format detour -o areas.bin")
    written = (box.folder / "areas.areas.ini").read_text()
    for part in block.text.strip().split("\n\n"):
        require(part in written, f"the export has\n{written}")


def compare_recovery_heading(box: Sandbox, block: Excerpt) -> None:
    """The other lines are described, and not shown."""
    heading = block.text.splitlines()[0]
    require(f'"{heading}"' in (box.project.source / "host/model/recovery.c").read_text(),
            "host/model/recovery.c writes another first line")


def run_ci_job(box: Sandbox, block: Excerpt) -> None:
    """It must fail for a broken promise, and still leave a report of every map."""
    job = re.search(r"script:\n +- \|\n((?: {6}.*\n)+).*\n.*\n +paths: \[(\w+)\]", block.text)
    if not job:
        raise Fault("found no script and artifacts")
    script, kept = job[1], box.folder / job[2]
    box.run(script)
    shutil.rmtree(kept)
    box.write("maps/narrow door.map", maps.yard(door_width=16))
    require("[broken-promise]" in box.run(script, status=1).output, "the job names no promise")
    for name, verdict in (("narrow door", "1 broken"), ("yard", "All kept")):
        report = kept / f"{name}.html"
        require(report.exists() and verdict in report.read_text(), f"{report} lacks {verdict}")


def find_paths_of_diagram(box: Sandbox, block: Excerpt) -> None:
    for path in re.findall(r"\w+/[\w/.]*", block.text):
        require((box.project.source / path).exists(), f"there is no {path}")


# By how a block starts. The first that matches counts.
READERS: dict[str, Callable[[Sandbox, Excerpt], None]] = {
    r"# brushnav\.ini\n": load_settings,
    r"# \.gitlab-ci\.yml": run_ci_job,
    r"# brushnav export ": compare_areas,
    r"// brushnav recovery ": compare_recovery_heading,
    r"\[game\]\n": load_game,
    r"version = 1\n\n\[behaviour\]\n": load_logic,
    r"\[world\]\n": load_world,
    r"\[\w+\]\nwidth = ": load_profiles,
    r'\{\s*"classname"': build_entities,
}


def check_block(box: Sandbox, block: Excerpt) -> None:
    if block.language == "c":
        return compile_c(box, block)
    if block.language == "text":
        return find_paths_of_diagram(box, block)
    if block.language == "sh" or shell.is_command(block.text.partition("\n")[0]):
        return shell.run_block(box, block)
    for start, reader in READERS.items():
        if re.match(start, block.text):
            return reader(box, block)
    raise Fault("tests/docs does not know how to check this block")
