"""Checks that the manual has every name that the program has, and none that it lacks."""

import json
import re
from collections.abc import Iterator
from functools import cached_property, partial

from manual import SPAN, Check, Excerpt, Fault, Page, require
from sandbox import Sandbox

OPTION = re.compile(r"(?<![\w-])--[a-z][a-z-]*")
FOLDERS = ("base bench cli data examples export geom host integrations library map measure "
           "navigator play plugin props report route shaders tests ui .ci").split()
TEXT_FILES = (".c", ".h", ".cpp", ".py", ".sh", ".ini", ".map", ".build", ".in", "")
# Others' words, which the manual names and our sources have no cause to.
FOREIGN = {"mcj_rabbit", "prop_door_rotating", "target_kill"}

# Between them, these give every member of the commands' JSON.
JSON_SAMPLES = [
    "build data/samples/undercroft.map",
    "patches yard.map --agent human",
    "probe yard.map --at 64,64,8 --agent human",
    "route yard.map --from 64,64,0 --to 640,64,0 --largest",
    "reach yard.map --agent large",
    "play yard.map",
    "times data/samples/undercroft.map",
    "check yard.map",
    "diff before.map after.map",
    "plan yard.map -o yard.svg --colour stage",
    "export yard.map --format detour -o yard.bin",
    "export leaky.map --format pts -o leak.pts",
    "convert data/samples/undercroft.map -o level.map",
    "setup jack --dry-run",
    "overlay yard.map --editor jack --from 64,64,0 --to 512,64,0",
    "sectors data/samples/valley/valley.bnworld",
]


def require_same(noun: str, in_program: set[str], in_manual: set[str]) -> None:
    require(in_program, f"found no {noun} in the program")
    require(in_program == in_manual,
            f"{noun}: the manual lacks {sorted(in_program - in_manual)}, "
            f"and the program lacks {sorted(in_manual - in_program)}")


def members_of(value: object) -> set[str]:
    if isinstance(value, dict):
        return set(value).union(*map(members_of, value.values()))
    return set().union(*map(members_of, value)) if isinstance(value, list) else set()


class Names:
    def __init__(self, box: Sandbox, pages: dict[str, Page]) -> None:
        self.box, self.pages, self.source = box, pages, box.project.source
        self.reference = pages["docs/commands.md"]

    @cached_property
    def options(self) -> dict[str, set[str]]:
        """Of each command."""
        listing = self.box.run("brushnav --help").output.partition("Commands:\n")[2]
        return {name: set(OPTION.findall(self.box.run(f"brushnav {name} --help").output))
                for name in re.findall(r"^  (\w+) ", listing, re.MULTILINE)}

    @cached_property
    def sources(self) -> str:
        paths = [path for folder in FOLDERS for path in (self.source / folder).rglob("*")
                 if path.is_file() and path.suffix in TEXT_FILES
                 and not {"docs", "seeds"} & set(path.relative_to(self.source).parts)]
        return "\n".join(f"{path.name}\n{path.read_text(errors='replace')}" for path in paths)

    @cached_property
    def source_words(self) -> set[str]:
        return set(re.findall(r"\w+", self.sources)) | FOREIGN

    def in_source(self, pattern: str, *globs: str) -> set[str]:
        return {name for glob in globs for path in self.source.glob(glob)
                for name in re.findall(pattern, path.read_text())}

    def check_commands(self) -> None:
        require_same("commands", set(self.options), self.reference.listed("Command"))

    def check_options(self) -> None:
        """An option is described in the reference, or on a page that its command links to."""
        common = re.findall(r"\n## Options\n.*?\n## ", self.reference.text, re.DOTALL)[0]
        for command, options in self.options.items():
            about = re.findall(rf"^\| `{command}` .*|^## {command}\n(?:(?!## ).*\n)*",
                               self.reference.text, re.MULTILINE)
            linked = re.findall(r"\]\(([\w-]+\.md)", "".join(about))
            text = "".join(about + [self.pages[f"docs/{name}"].text for name in linked])
            missing = options - set(OPTION.findall(text + common))
            require(not missing, f"{command} has {sorted(missing)} too")

    def check_editor_options(self) -> None:
        names = self.in_source(r'\{"([a-z-]+)", 0, ', "host/window/main.c")
        require_same("the editor's options", {f"--{name}" for name in names},
                     set(OPTION.findall(self.pages["docs/editor.md"].text)))

    def check_settings(self) -> None:
        require_same("settings",
                     self.in_source(r'\{"(\w+)", BN_VALUE_', "plugin/config/settings.c"),
                     self.reference.listed("Setting"))

    def check_profile_keys(self) -> None:
        keys = self.in_source(r'\n    (?:\{"|[A-Z]+\()([a-z_]+)[",)]', "plugin/config/agents.c")
        require_same("profile keys", keys, self.pages["docs/agents.md"].listed("Key"))

    def check_games(self) -> None:
        games = {path.parent.name for path in self.source.glob("data/games/*/game.ini")}
        require_same("games", games, self.pages["docs/games.md"].listed("Game"))

    def check_warnings(self) -> None:
        codes = self.in_source(r'_CODE "([a-z-]+)"', "plugin/**/*.[ch]", "cli/**/*.c")
        codes |= self.in_source(r'\] = \{(?:\.code = )?"([a-z-]+)"', "plugin/report/findings.c")
        require_same("warnings", codes, self.reference.listed("Code"))
        codes = self.in_source(r'bn_export_warn\([^"]*"([a-z-]+)"', "export/**/[!w]*.c")
        require_same("exports' warnings", codes, self.pages["docs/exports.md"].listed("Code"))

    def check_findings(self) -> None:
        table = self.in_source(r"(?s)bn_play_code_name\(.*?= \{(.*?)\}", "play/findings/finding.c")
        require_same("findings", set(re.findall(r'"([a-z-]+)"', "".join(table))),
                     self.pages["docs/play.md"].listed("Code"))

    def check_reasons(self) -> None:
        table = self.in_source(r"(?s)bn_reason_name\(.*?\{(NULL,.*?)\}", "route/verdict.c")
        require_same("reasons", set(re.findall(r'"([a-z-]+)"', "".join(table))),
                     self.pages["docs/routes.md"].listed("Reason"))

    def check_modules(self) -> None:
        page = self.pages["docs/architecture.md"]
        tables = re.findall(r"^(\| (?:Stage \| )?)Files in `(\w+)/`.*\n.*\n((?:\|.*\n)+)",
                            page.prose, re.MULTILINE)
        named = [f"{folder}/{name}" for before, folder, rows in tables for row in rows.splitlines()
                 for name in SPAN.findall(row.split("|")[before.count("|")])]
        missing = [name for name in named if not self.has_file(name)]
        require(named and not missing, f"{page.name} names {missing}, which are missing")

    def check_json(self, words: str) -> None:
        members = members_of(json.loads(self.box.run(f"brushnav {words} --json").output))
        spans = self.reference.spans + self.pages["docs/sectors.md"].spans
        missing = members - {word for span in spans for word in re.findall(r"\w+", span.text)}
        require(members and not missing, f"the JSON of `{words}` has {sorted(missing)} too")

    def check_span(self, span: Excerpt) -> None:
        words = span.text.removeprefix("brushnav ").split()
        if span.text.startswith("brushnav ") and words[0].islower() and words[0].isalpha():
            require(words[0] in self.options, f"there is no command {words[0]}")
        for option in OPTION.findall(span.text):
            if words[0] in self.options:
                require(option in self.options[words[0]], f"{words[0]} has no {option}")
            elif span.text.startswith("--"):
                require(any(option in known for known in self.options.values())
                        or f'"{option}"' in self.sources or f'{{"{option[2:]}", 0' in self.sources,
                        f"no program has {option}")
        if re.fullmatch(r"[\w./-]+", span.text) and span.text.partition("/")[0] in FOLDERS:
            require("/" not in span.text or "NAME" in span.text or self.has_file(span.text),
                    f"{span.text} is missing")
        elif re.fullmatch(r"[A-Za-z]+(_[A-Za-z]+)+", span.text):
            require(span.text in self.source_words, f"{span.text} is nowhere in the sources")

    def has_file(self, name: str) -> bool:
        """A module is named without its ending."""
        return (self.source / name).exists() or any(self.source.glob(f"{name}.[ch]"))

    def checks(self) -> Iterator[Check]:
        reference = Excerpt(self.reference.name, 1, "")
        for check in (self.check_commands, self.check_options, self.check_editor_options,
                      self.check_settings, self.check_profile_keys, self.check_games,
                      self.check_warnings, self.check_findings, self.check_reasons,
                      self.check_modules):
            yield reference, check
        for words in JSON_SAMPLES:
            yield reference, partial(self.check_json, words)
        for page in self.pages.values():
            yield Excerpt(page.name, 1, ""), partial(self.check_spans, page)

    def check_spans(self, page: Page) -> None:
        faults = []
        for span in page.spans:
            try:
                self.check_span(span)
            except Fault as fault:
                faults.append(f"{span}: {fault}")
        require(not faults, "it names what the program lacks\n" + "\n".join(faults))
