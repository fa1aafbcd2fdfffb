"""Cues and rules, and the parts of their YAML that they share."""

import hashlib
import re
from dataclasses import dataclass, field
from functools import cached_property

from yaml import MappingNode, Node

from relrules.errors import Location, RelrulesError
from relrules.labels import BACKWARD, FORWARD, LABEL_HINT, Label, checked_label
from relrules.records import Pair
from relrules.rulebook.yaml_file import YamlFile
from relrules.syntax import nodes as n
from relrules.syntax.printer import to_text

_RESERVED_IDS = ("fallback", "default")  # values of `decided_by`
_BY_ROLE = re.compile(r"\(\s*arg([12])\s*,\s*arg(?!\1)[12]\s*\)\s*$")


@dataclass(frozen=True, kw_only=True)
class Entry:
    id: str
    written: n.Node  # with classes by name
    condition: n.Node  # with classes written out
    label: Label | None  # with roles in the condition, FORWARD means that arg1 is first
    precision: float | None = None
    support: int | None = None
    where: Location | None = field(default=None, compare=False)

    @cached_property
    def uses_roles(self) -> bool:
        return bool(n.arguments_of(self.condition) & {*n.ROLES})

    @cached_property
    def fingerprint(self) -> str:
        """Changes when the entry, or a class that it uses, is edited."""
        meaning = f"{self.label} {to_text(self.condition)}"
        return hashlib.sha256(meaning.encode()).hexdigest()[:12]


@dataclass(frozen=True, kw_only=True)
class Cue(Entry):
    """A written pattern or template. With a label it also answers."""

    means: str | None = None  # in English, for the readings of the rules that cite it
    priority: int = 0
    marks: str | None = None  # "negated", "hedged" or "candidate"
    fallback_only: bool = False
    proposes: bool = False  # its arguments may be single words inside one noun phrase
    examples: tuple[Pair, ...] = ()
    counterexamples: tuple[Pair, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Rule(Entry):
    preempt: bool = True
    pinned: bool = False  # training keeps it


def read_name(file: YamlFile, node: Node) -> str:
    if not re.fullmatch(r"[\w-]+", name := file.text(node)):
        raise file.error(node, f"'{name}' cannot be a name", "use letters, digits, - and _")
    if name in _RESERVED_IDS:
        raise file.error(node, f"the name '{name}' is taken by relrules", "choose another")
    return name


def claim(taken: dict[str, Location], name: str, where: Location) -> None:
    if name in taken:
        message = f"'{name}' is already defined at {taken[name].file}:{taken[name].line}"
        raise RelrulesError(message, where, "rename one of them")
    taken[name] = where


def read_conditions(file: YamlFile, node: Node) -> n.Node:
    """An `if:` list, as one condition."""
    parts: list[n.Node] = []
    for item in file.sequence(node):
        if isinstance(item, MappingNode):
            denied = file.mapping(item, ["not"], required=["not"])["not"]
            parts.append(n.Logic("not", (file.pattern(denied),)))
        else:
            parts.append(file.pattern(item))
    if not parts:
        raise file.error(node, "'if' lists no condition", "add a line such as: - 'e1 of e2'")
    return n.Logic("all", tuple(parts))


def forbid_slots(pattern: n.Node, holder: str) -> None:
    for part in n.walk(pattern) if n.has_slots(pattern) else ():
        if isinstance(part, n.Slot | n.PhraseSlot):
            hint = "fill it in; slots belong in a 'match' that names no relation"
            raise part.error(f"{holder} cannot have a slot", hint)


def read_label(file: YamlFile, node: Node, condition: n.Node) -> Label:
    text, arguments = file.text(node), n.arguments_of(condition)
    by_role = _BY_ROLE.search(text)
    label = checked_label(text[: by_role.start()] if by_role else text, file.place(node))
    if arguments & {*n.ROLES}:
        if label.direction:
            message = "arg1 and arg2 already give the direction"
            raise file.error(node, message, f"write just {label.relation}")
        return Label(label.relation, BACKWARD if by_role and by_role[1] == "2" else FORWARD)
    if by_role:
        raise file.error(node, "the pattern has no arg1 or arg2", LABEL_HINT)
    return label


def read_figures(file: YamlFile, keys: dict[str, Node]) -> tuple[float | None, int | None]:
    """An entry's `precision` and `support`."""
    precision = file.number(keys["precision"], float) if "precision" in keys else None
    if precision is not None and not 0 <= precision <= 1:
        raise file.error(keys["precision"], "precision lies between 0 and 1", "write, say, 0.9")
    return precision, int(file.number(keys["support"], int)) if "support" in keys else None
