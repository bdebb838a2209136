"""The build's warnings and the playtest's findings, and going to each."""

import re
from dataclasses import dataclass
from typing import Any, Optional

from . import line
from .editor import Editor, Point, Refusal
from .session import Session, Snapshot, snapshot

LONGEST_CHOICE = 110  # characters; the dialog is as wide as its longest
INTENDED_PREFIX = "_nav_intended_"


@dataclass
class Finding:
    message: str
    points: list[Point]  # its place, a leak's trail that ends there, or none
    entities: list[str]
    is_note: bool = False
    id: Optional[str] = None  # only the playtest's findings have one
    code: str = ""
    is_intended: bool = False


def _entity_names(unsaved: Snapshot) -> list[Optional[str]]:
    """For each line of the map. DarkRadiant writes a comment before each entity."""
    names: list[Optional[str]] = []
    for entity in re.split(rb"(?m)^(?=// entity \d+\r?$)", unsaved.path.read_bytes()):
        key = re.search(rb'(?m)^"name" "(.*)"\r?$', entity)
        names += [key[1].decode(errors="replace") if key else None] * entity.count(b"\n")
    return names


def _named_at(lines: list[int], names: list[Optional[str]]) -> list[str]:
    return [name for at in lines if 0 < at <= len(names) and (name := names[at - 1])]


def _findings_of(warning: dict[str, Any], names: list[Optional[str]]) -> list[Finding]:
    places = warning["places"]
    if not places:
        return [Finding(warning["message"], [], [])]
    if warning["code"] == "leak":
        return [Finding(places[-1]["message"], [place["at"] for place in places], [])]
    return [Finding(place["message"], [place["at"]], _named_at([place["line"]], names))
            for place in places]


def _played(finding: dict[str, Any], names: list[Optional[str]]) -> Finding:
    return Finding(finding["message"], [finding["at"]], _named_at(finding["lines"], names),
                   finding["severity"] == "note", finding["id"], finding["code"],
                   finding["intended"])


def _warnings_and_notes(unsaved: Snapshot) -> tuple[list[Finding], list[Finding]]:
    names = _entity_names(unsaved)
    built = unsaved.ask("build", "--play")
    found = [finding for warning in built["warnings"] for finding in _findings_of(warning, names)]
    found += [_played(finding, names) for finding in built["findings"]]
    return [each for each in found if not each.is_note], [each for each in found if each.is_note]


def _describe(findings: list[Finding], index: int) -> str:
    finding = findings[index]
    entity = f"{finding.entities[0]}: " if finding.entities else ""
    mark = ", intended" if finding.is_intended else ""
    tag = f" [{finding.code} {finding.id}{mark}]" if finding.id else ""
    return f"{index + 1} of {len(findings)}: {entity}{finding.message}{tag}"


def _next(session: Session, findings: list[Finding]) -> int:
    """If the last one has been mended, the next has taken its place."""
    return (session.last_warning_index + (session.last_warning in findings)) % len(findings)


def _visit(editor: Editor, unsaved: Snapshot, findings: list[Finding], index: int) -> None:
    finding = findings[index]
    unsaved.session.last_warning = finding
    unsaved.session.last_warning_index = index
    editor.select_only(finding.entities)
    line.show(editor, finding.points, unsaved.scratch)
    if finding.points:
        editor.look_at(finding.points[-1], line.eye_for_end(finding.points))


def _offer(editor: Editor, unsaved: Snapshot, title: str, findings: list[Finding],
           notes: list[Finding]) -> None:
    """The notes are one more choice, which lists them."""
    texts = [_describe(findings, index) for index in range(len(findings))]
    for text in texts:
        editor.log(text)
    choices = [text[:LONGEST_CHOICE] for text in texts]
    first = choices[_next(unsaved.session, findings)] if findings else ""
    folded = [f"List the notes ({len(notes)})"] if notes else []
    choice = editor.choose(title, "Go to", choices + folded, first)
    if choice in folded:
        _offer(editor, unsaved, "Notes", notes, [])
    elif choice:
        _visit(editor, unsaved, findings, choices.index(choice))


def _tell_of_none(editor: Editor) -> None:
    editor.tell("No warnings", "The map has no warnings.")


def choose(editor: Editor, session: Session) -> None:
    with snapshot(editor, session) as unsaved:
        warnings, notes = _warnings_and_notes(unsaved)
        if warnings or notes:
            _offer(editor, unsaved, "Warnings" if warnings else "No warnings", warnings, notes)
        else:
            _tell_of_none(editor)


def go_to_next(editor: Editor, session: Session) -> None:
    with snapshot(editor, session) as unsaved:
        warnings, _ = _warnings_and_notes(unsaved)
        if not warnings:
            _tell_of_none(editor)
            return
        index = _next(session, warnings)
        _visit(editor, unsaved, warnings, index)
    editor.tell("Warning", _describe(warnings, index))


def mark_intended(editor: Editor, session: Session) -> None:
    finding = session.last_warning
    if not isinstance(finding, Finding) or not finding.id:
        raise Refusal("Go to a finding first. Only one that has an id can be marked as intended.")
    key = INTENDED_PREFIX + finding.id
    editor.set_world_key(key, finding.code)
    editor.log(f"gave worldspawn the key {key}")
