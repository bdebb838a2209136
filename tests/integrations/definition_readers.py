"""Strict readers of FGD and NetRadiant's XML, which share nothing with the writers."""

import re
from dataclasses import dataclass, field
from xml.etree import ElementTree

TOKEN = re.compile(r'//.*|"[^"]*"|[()\[\]=:,+]|[^\s()\[\]=:,"]+')
ENT_TYPES = {"string", "integer", "real", "target", "targetname", "model", "flag"}


@dataclass
class Key:
    type: str
    label: str
    help: str = ""
    default: str | None = None
    choices: list[str] = field(default_factory=list)


@dataclass
class Class:
    has_brushes: bool
    header: str
    keys: dict[str, Key] = field(default_factory=dict)

    def add(self, name: str, key: Key) -> None:
        assert name not in self.keys, f"{name} is there twice"
        self.keys[name] = key


Classes = dict[str, Class]


class FgdReader:
    def __init__(self, text: str) -> None:
        self.tokens: list[str] = [token for token in reversed(TOKEN.findall(text))
                                  if not token.startswith("//")]

    def accept(self, token: str) -> bool:
        return self.tokens[-1] == token and bool(self.tokens.pop())

    def expect(self, token: str) -> None:
        assert self.accept(token), f"{self.tokens[-1]} stands for {token}"

    def string(self) -> str:
        token = self.tokens.pop()
        assert token.startswith('"'), f"{token} is no string"
        return token[1:-1] + (self.string() if self.accept("+") else "")

    def value(self) -> str:
        return self.string() if self.tokens[-1].startswith('"') else str(int(self.tokens.pop()))

    def key(self) -> Key:
        self.expect("(")
        key = Key(self.tokens.pop().lower(), "")
        self.expect(")")
        if self.accept(":"):
            key.label = self.string()
        if self.accept(":"):
            key.default = None if self.tokens[-1] == ":" else self.value()
        if self.accept(":"):
            key.help = self.string()
        if key.type in ("choices", "flags"):
            self.expect("=")
            self.expect("[")
            while not self.accept("]"):
                key.choices.append(self.value())
                self.expect(":")
                self.string()
                if key.type == "flags" and self.accept(":"):
                    self.value()
        return key

    def header(self) -> str:
        words: list[str] = []
        while words.count("(") > words.count(")") or not self.accept("="):
            words.append(self.tokens.pop())
        return " ".join(words)

    def classes(self) -> Classes:
        classes: Classes = {}
        while self.tokens:
            kind = self.tokens.pop().lower()
            assert kind in ("@baseclass", "@solidclass", "@pointclass"), f"{kind} starts no class"
            found, name = Class(kind == "@solidclass", self.header()), self.tokens.pop()
            if self.accept(":"):
                self.string()
            self.expect("[")
            while not self.accept("]"):
                found.add(self.tokens.pop(), self.key())
            assert name not in classes, f"{name} is there twice"
            classes[name] = found
        return classes


def read_fgd(text: str) -> Classes:
    return FgdReader(text).classes()


def read_ent(text: bytes) -> Classes:
    top = ElementTree.fromstring(text)
    assert top.tag == "classes"
    lists: dict[str, list[str]] = {}
    classes: Classes = {}
    for element in top:
        name = element.attrib["name"]
        assert name not in classes and name not in lists, f"{name} is there twice"
        if element.tag == "list":
            lists[name] = [item.attrib["value"] for item in element if item.attrib["name"]]
            continue
        assert len(element.attrib["color"].split()) == 3
        assert element.tag == "group" or len(element.attrib["box"].split()) == 6
        classes[name] = Class(element.tag == "group", element.get("model", ""))
        for key in element:
            assert key.tag in ENT_TYPES or key.tag in lists, f"{key.tag} is not yet a type"
            classes[name].add(key.attrib["key"], Key(key.tag, key.attrib["name"], key.text or "",
                                                     key.get("value"), lists.get(key.tag, [])))
    return classes
