"""A YAML file as composed nodes, so that every value stays a string and keeps its place."""

import re
from collections.abc import Collection
from functools import lru_cache, partial
from pathlib import Path

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from relrules.errors import Location, RelrulesError, suggest
from relrules.formats.text import LINE_END, read_text
from relrules.syntax import nodes as n
from relrules.syntax.remembered import parse_remembered

SIZE_LIMIT = 20_000_000  # characters
VALUE_LIMIT = 1_000_000  # values, with aliases written out
DEPTH_LIMIT = 20
FORMAT_VERSION = 1

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_CUT_OFF = re.compile(r" #\w")
_QUOTING = "put the whole value in single quotes, as in: match: '[pos=NOUN] \"due to\" @noun'"


class YamlFile:
    def __init__(self, path: Path, text: str | None = None):
        self.path = path
        self.source = text = read_text(path) if text is None else text
        if len(text) > SIZE_LIMIT:
            raise RelrulesError(f"the file has over {SIZE_LIMIT:,} characters", Location(str(path)))
        self._patterns: dict[Node, n.Node] = {}
        # Indentation pasted from a web page is often made of non-breaking spaces.
        self._lines = LINE_END.split(text.replace("\u00a0", " "))
        text = "\n".join(self._lines)
        try:
            self._screen(text)
            self.root: Node | None = yaml.compose(text, _LOADER)
        except yaml.MarkedYAMLError as error:
            raise self._syntax_error(error) from None
        except yaml.reader.ReaderError as error:
            line = text.count("\n", 0, text.find(chr(error.character)))
            where = self._at(line, self._lines[line].find(chr(error.character)))
            raise RelrulesError("YAML allows no control character", where, "delete it") from None

    def _screen(self, text: str) -> None:
        """Refuse tags, deep nesting and alias bombs before anything is built."""
        opened: list[tuple[str | None, int]] = []
        sizes: dict[str | None, int] = {}
        total = 0
        for event in yaml.parse(text, _LOADER):
            fault = None
            if getattr(event, "tag", None):
                fault = "YAML reads a value that starts with ! as a tag", _QUOTING
            elif isinstance(event, yaml.AliasEvent):
                if event.anchor not in sizes:
                    fault = "YAML reads a value that starts with * as an alias", _QUOTING
                total += sizes.get(event.anchor, 0)
            elif isinstance(event, yaml.ScalarEvent):
                total += (size := 1 + len(event.value) // 50)
                sizes[event.anchor] = size
            elif isinstance(event, yaml.CollectionStartEvent):
                opened.append((event.anchor, total))
                total += 1
            elif isinstance(event, yaml.CollectionEndEvent):
                anchor, before = opened.pop()
                sizes[anchor] = total - before
            if len(opened) > DEPTH_LIMIT:
                fault = f"the file is nested over {DEPTH_LIMIT} deep", "check its brackets"
            elif total > VALUE_LIMIT:
                fault = f"the file holds over {VALUE_LIMIT:,} values", "use classes, not aliases"
            if fault:
                assert event.start_mark
                where = self._at(event.start_mark.line, event.start_mark.column)
                raise RelrulesError(fault[0], where, fault[1])

    def _syntax_error(self, error: yaml.MarkedYAMLError) -> RelrulesError:
        unclosed = "quoted scalar" in (error.context or "")
        mark = error.context_mark if unclosed else error.problem_mark
        where = self._at(mark.line, mark.column) if mark else Location(str(self.path))
        hint = f"check the indentation, or {_QUOTING}"
        if re.match(r" *\t", where.text):
            hint = "indent with spaces, not tabs"
        elif unclosed:
            hint = "close the quotation; inside single quotes, write ' as '' and \\ as it is"
        return RelrulesError(f"this is not valid YAML: {error.problem}", where, hint)

    def _at(self, line: int, column: int, length: int = 1) -> Location:
        return Location(str(self.path), line + 1, column + 1, length, self._line(line))

    def _line(self, number: int) -> str:
        return self._lines[number] if number < len(self._lines) else ""

    def place(self, node: Node) -> Location:
        start, end = node.start_mark, node.end_mark
        length = end.column - start.column if start.line == end.line else 1
        return self._at(start.line, start.column, length)

    def place_in(self, node: Node, offset: int, length: int) -> Location:
        """Where a character of a scalar's value stands, through quoting, escapes and folding."""
        line, column = node.start_mark.line, node.start_mark.column
        style = getattr(node, "style", None)
        line, column = (line + 1, 0) if style in ("|", ">") else (line, column + bool(style))
        found = (line, column)
        for character in node.value[: offset + 1]:
            if character.isspace():
                continue
            for row in range(line, min(node.end_mark.line + 1, len(self._lines))):
                if (at := self._lines[row].find(character, column if row == line else 0)) >= 0:
                    found, line, column = (row, at), row, at + 1 + (character == style == "'")
                    break
        return self._at(*found, length)

    def error(self, node: Node, message: str, hint: str | None = None) -> RelrulesError:
        return RelrulesError(message, self.place(node), hint)

    def sections(self, known: Collection[str]) -> dict[str, Node]:
        """The top-level keys, of which `format` is checked here."""
        if self.root is None:
            return {}
        versions = [value for key, value in self.items(self.root) if key.value == "format"]
        if versions and self.number(versions[0], int) > FORMAT_VERSION:
            message = f"the file has format {versions[0].value}, which is newer than this release"
            raise self.error(versions[0], message, "upgrade relrules")
        return self.mapping(self.root, [*known, "format"])

    def items(self, node: Node) -> list[tuple[Node, Node]]:
        """A mapping's keys and values. No key may repeat."""
        if _is_blank(node):
            return []
        if not isinstance(node, MappingNode):
            raise self.error(node, "expected 'key: value' lines here", "put a space after each ':'")
        lines: dict[str, int] = {}
        for key, _ in node.value:
            if (name := self.text(key)) in lines:
                message = f"'{name}' is already on line {lines[name]}"
                raise self.error(key, message, "remove one, or start a new entry with '- '")
            lines[name] = key.start_mark.line + 1
        return node.value

    def mapping(
        self, node: Node, known: Collection[str], required: Collection[str] = ()
    ) -> dict[str, Node]:
        found = {}
        for key, value in self.items(node):
            if key.value not in known:
                raise self.error(key, f"unknown key '{key.value}'", suggest(key.value, known))
            found[key.value] = value
        for name in required:
            if name not in found:
                raise self.error(node, f"this entry has no '{name}'", f"add a line '{name}: ...'")
        return found

    def sequence(self, node: Node | None) -> list[Node]:
        """A list's items. A lone value counts as a list of one."""
        if node is None or _is_blank(node):
            return []
        return node.value if isinstance(node, SequenceNode) else [node]

    def text(self, node: Node) -> str:
        if not isinstance(node, ScalarNode):
            kind = "a list" if isinstance(node, SequenceNode) else "keys and values"
            raise self.error(node, f"expected text, but YAML reads this as {kind}", _QUOTING)
        end = node.end_mark
        if not node.style and _CUT_OFF.match(self._line(end.line), end.column):
            hint = f"{_QUOTING}; for a comment, put a space after #"
            raise self.error(node, "YAML cuts this value off at ' #'", hint)
        if not node.value.strip():
            raise self.error(node, "this value is empty", "fill it in, or remove the line")
        return node.value

    def pattern(self, node: Node) -> n.Node:
        if node not in self._patterns:
            self._patterns[node] = self._parse(node)
        return self._patterns[node]

    def _parse(self, node: Node) -> n.Node:
        is_bare = getattr(node, "style", None) == '"' and re.fullmatch(r"[\w ]+", node.value)
        text = node.value if is_bare else self.text(node)
        parsed = parse_remembered(text, partial(self.place_in, node))
        if is_bare and not n.arguments_of(parsed):
            hint = f"write '\"{text}\"' for these forms, or '{text}' for any form"
            raise self.error(node, "YAML removes these double quotes", hint)
        return parsed

    def choice(self, node: Node, known: Collection[str], kind: str = "value") -> str:
        if (text := self.text(node)) not in known:
            raise self.error(node, f"unknown {kind} '{text}'", suggest(text, known))
        return text

    def flag(self, node: Node | None, *, default: bool = False) -> bool:
        if node is None:
            return default
        if (word := self.text(node).lower()) not in ("true", "yes", "false", "no"):
            raise self.error(node, f"expected true or false, not '{node.value}'", "write either")
        return word in ("true", "yes")

    def number(self, node: Node, kind: type[int] | type[float]) -> float:
        try:
            return kind(self.text(node))
        except ValueError:
            hint = "write, say, 3" if kind is int else "write, say, 0.9"
            raise self.error(node, f"expected a number, not '{node.value}'", hint) from None


@lru_cache(maxsize=64)
def composed(path: Path, text: str) -> YamlFile:
    """So that after an edit only the edited file is read again."""
    return YamlFile(path, text)


def _is_blank(node: Node) -> bool:
    return isinstance(node, ScalarNode) and not node.value and not node.style


def yaml_files(path: Path) -> list[Path]:
    """The file itself, or the YAML files below a folder, in order of name."""
    if not path.is_dir():
        return [path]
    return sorted(
        file
        for file in path.rglob("*")
        if file.suffix.lower() in (".yaml", ".yml")
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
    )
