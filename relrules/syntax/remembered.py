"""The trees of patterns that earlier runs have parsed, since a model's take 0.3 s to parse."""

import atexit
import dataclasses
import hashlib
import json
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from relrules.storage import cache_folder, replacing
from relrules.syntax import nodes as n
from relrules.syntax.parser import parse, standing_alone

_KEPT_CHARACTERS = 200_000  # of patterns' text; the shipped model has a fifth of that
_DECIDING = ("grammar.lark", "parser.py", "building.py", "checks.py", "nodes.py", "remembered.py")


def parse_remembered(text: str, locate: n.Locator | None = None) -> n.Node:
    """As `parse`, for a text that is likely to come again."""
    return _trees().parse(text, locate or standing_alone(text))


class Trees:
    """By text, most recently used last. The file only saves time, so a fault in it is no error."""

    def __init__(self, path: Path):
        self._path, self._is_changed = path, False
        self._trees: dict[str, Any] = {}
        with suppress(OSError, ValueError, RecursionError):
            seal, _, content = path.read_bytes().partition(b"\n")
            if seal == _seal(content):
                self._trees = json.loads(content)

    def parse(self, text: str, locate: n.Locator) -> n.Node:
        if stored := self._trees.pop(text, None):
            self._trees[text] = stored
            return _unpacked(stored, locate)
        node = parse(text, locate)
        self._trees[text], self._is_changed = _packed(node), True
        return node

    def save(self) -> None:
        if not self._is_changed:
            return
        kept, size = [], 0
        for text, tree in reversed([*self._trees.items()]):
            if size + len(text) <= _KEPT_CHARACTERS:
                kept.append((text, tree))
                size += len(text)
        content = json.dumps(dict(reversed(kept)), separators=(",", ":")).encode()
        with suppress(OSError), replacing(self._path) as scratch:
            scratch.touch(mode=0o600)  # it tells of the user's patterns
            scratch.write_bytes(_seal(content) + b"\n" + content)


@cache
def _trees() -> Trees:
    atexit.register((trees := Trees(cache_folder().absolute() / "pattern-trees")).save)
    return trees


def _seal(content: bytes) -> bytes:
    """Changes with the content, and with the code that made it."""
    code = b"".join(Path(__file__).with_name(name).read_bytes() for name in _DECIDING)
    return hashlib.sha256(code + content).hexdigest().encode()


def _packed(value: Any) -> Any:
    """A node is a list of its kind, its place and its fields; a tuple is one that starts empty."""
    if isinstance(value, n.Node):
        fields = (getattr(value, own.name) for own in dataclasses.fields(value) if own.compare)
        return [type(value).__name__, value.where and value.where[1:], *map(_packed, fields)]
    return ["", None, *map(_packed, value)] if isinstance(value, tuple) else value


def _unpacked(stored: list[Any], locate: n.Locator) -> Any:
    kind, place, *fields = stored
    fields = [_unpacked(own, locate) if type(own) is list else own for own in fields]
    if not kind:
        return tuple(fields)
    return getattr(n, kind)(*fields, where=place and n.Place(locate, *place))
