"""brushnav's commands for DarkRadiant.

`brushnav setup darkradiant` binds each to a small script that calls `run`. The package stays
imported, so a session lasts until DarkRadiant ends."""

import functools
import traceback
from typing import Any, Callable, NamedTuple, Sequence

from . import fill, marks, route, warnings
from .editor import Editor, Refusal
from .session import Session


class Command(NamedTuple):
    label: str
    act: Callable[[Editor, Session], None]


MENU = "BrushnavMenu"
COMMANDS = {
    "BrushnavShowFill": Command("Show or renew the fill", fill.show),
    "BrushnavChooseAgent": Command("Choose the agent", fill.choose_agent),
    "BrushnavRoute": Command("Route between the two selected entities", route.show),
    "BrushnavClear": Command("Clear the fill and the route", fill.clear),
    "BrushnavListWarnings": Command("List the warnings", warnings.choose),
    "BrushnavNextWarning": Command("Go to the next warning", warnings.go_to_next),
    "BrushnavMarkIntended": Command("Mark the last finding as intended", warnings.mark_intended),
    "BrushnavSetRole": Command("Set the selection's role", marks.set_role),
    "BrushnavCostVolume": Command("Make a cost volume of the selection", marks.make_cost_volume),
}


def _choose_command(editor: Editor, session: Session) -> None:
    acts = {command.label: command.act for command in COMMANDS.values()}
    choice = editor.choose("Menu", "Command", list(acts), "")
    if choice:
        acts[choice](editor, session)


@functools.cache
def _session(program: str, options: tuple[str, ...]) -> Session:
    return Session(program, options)


def run(command: str, program: str, options: Sequence[str], script_globals: dict[str, Any]) -> None:
    """Scripts that an earlier release wrote call this too."""
    editor = Editor(script_globals)
    try:
        act = _choose_command if command == MENU else COMMANDS[command].act
        act(editor, _session(program, tuple(options)))
    except Refusal as refusal:
        editor.complain(str(refusal))
    except Exception as error:  # DarkRadiant would show it in the console alone
        traceback.print_exc()
        editor.complain(f"{command} failed: {error}")
