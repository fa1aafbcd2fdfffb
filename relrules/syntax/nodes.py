"""The syntax tree. Nodes are frozen data; their place in the source stays out of equality."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count
from operator import attrgetter, is_not
from typing import Any, NamedTuple

from relrules.errors import Location, RelrulesError

PLACES = ("e1", "e2")
ROLES = ("arg1", "arg2")
ALL_SENSES = 99  # no word has more
REMEMBERED = 2**14  # answers that a cached function of nodes keeps
_LOOP_STEPS = 3  # what * counts for among a pattern's steps
_SERIALS = count(1)

Locator = Callable[[int, int], Location]
"""Turns an offset and a length in a pattern's text into a place in the user's file."""


class Place(NamedTuple):
    locate: Locator
    offset: int
    length: int


class Facts(NamedTuple):
    size: int  # nodes, with each use of a class counted
    depth: int
    steps: int  # elements, with repeats written out
    names: frozenset[str]  # of arguments, fields, and the marks $ slot, # count, @ class, > edge


class _Remembering:
    """Room for what is worked out on first use. It is neither copied nor pickled."""

    # Not slots: reading an empty one raises, which costs more than working out a hash.
    _facts: Facts | None = None
    _hash: int | None = None
    renamed: "dict[tuple[str, ...], Node] | None" = None  # by the old and new names
    _kin = 0  # shared by nodes that were found equal, so that caches compare them only once


@dataclass(frozen=True, slots=True, eq=False)
class Node(_Remembering):
    where: Place | None = field(default=None, compare=False, repr=False, kw_only=True)

    def __hash__(self) -> int:
        if (known := self._hash) is None:
            object.__setattr__(self, "_hash", known := hash(_CONTENTS[type(self)](self)))
        return known

    def __eq__(self, other: object) -> bool:
        if self is other or (kind := type(self)) is not type(other):
            return self is other
        contents = _CONTENTS[kind]
        if kind not in _WIDE:
            return contents(self) == contents(other)
        mine, theirs = self._kin or next(_SERIALS), other._kin or next(_SERIALS)
        if mine != theirs:
            if contents(self) != contents(other):
                return False
            for node in (self, other):
                object.__setattr__(node, "_kin", min(mine, theirs))
        return True

    def error(self, message: str, hint: str | None = None) -> RelrulesError:
        place = self.where
        return RelrulesError(message, place and place.locate(place.offset, place.length), hint)


# Values


@dataclass(frozen=True, slots=True, eq=False)
class Value(Node):
    text: str

    # A third of a pattern's nodes are values, which need nothing remembered.
    def __hash__(self) -> int:
        return hash(self.text)

    def __eq__(self, other: object) -> bool:
        return type(other) is Value and self.text == other.text


@dataclass(frozen=True, slots=True, eq=False)
class Regex(Node):
    source: str


@dataclass(frozen=True, slots=True, eq=False)
class Slot(Node):
    """An open place in a template. Standing alone, it is filled with a word."""

    name: str


# These serve both as elements of a sequence and as tests of one token.


@dataclass(frozen=True, slots=True, eq=False)
class Word(Node):
    """That lemma or that form, in any case."""

    text: str


@dataclass(frozen=True, slots=True, eq=False)
class ClassRef(Node):
    """`@name`. With `roles`, these arguments stand in for the class's arg1 and arg2."""

    name: str
    roles: tuple[str, ...] = ()


# Tests of one token


@dataclass(frozen=True, slots=True, eq=False)
class FieldTest(Node):
    field: str
    value: Value | Regex | Slot
    senses: int = 1  # how many WordNet senses count, for isa and lexname


@dataclass(frozen=True, slots=True, eq=False)
class Edge(Node):
    """A step to the token's head (`up`) or to one of its children."""

    up: bool
    label: Value | Regex | Slot | None = None


@dataclass(frozen=True, slots=True, eq=False)
class HasEdge(Node):
    edge: Edge
    test: Node | None = None  # of the token at the other end


@dataclass(frozen=True, slots=True, eq=False)
class Not(Node):
    test: Node


@dataclass(frozen=True, slots=True, eq=False)
class And(Node):
    parts: tuple[Node, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Or(Node):
    parts: tuple[Node, ...]


# Elements of a sequence


@dataclass(frozen=True, slots=True, eq=False)
class Token(Node):
    test: Node | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Text(Node):
    """Those forms, however they were split into tokens."""

    text: str


@dataclass(frozen=True, slots=True, eq=False)
class Argument(Node):
    name: str
    test: Node | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Gap(Node):
    """Any number of tokens."""


@dataclass(frozen=True, slots=True, eq=False)
class Seq(Node):
    parts: tuple[Node, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Choice(Node):
    parts: tuple[Node, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Repeat(Node):
    body: Node
    least: int
    most: int | None


@dataclass(frozen=True, slots=True, eq=False)
class PhraseSlot(Node):
    """`$name:( body )`: filled with the lemma of each token that `body` takes."""

    name: str
    body: Node


# Whole conditions


@dataclass(frozen=True, slots=True, eq=False)
class Link(Node):
    """A WordNet relation from one argument to the other."""

    relation: str
    source: Argument
    target: Argument
    synset: Value | Regex | Slot | None = None
    senses: int = 1


@dataclass(frozen=True, slots=True, eq=False)
class Count(Node):
    """Compares the number of tokens like `token` in a region with `number`."""

    token: Node
    region: str
    compare: str
    number: int | Slot


@dataclass(frozen=True, slots=True, eq=False)
class Lookup(Node):
    """What a corpus has for the arguments, or an earlier step's `estimate` for the pair."""

    test: str
    arguments: tuple[Argument, ...]
    value: Value | Regex | Slot
    scope: str = ""  # the step that estimates, or the kind of phrase
    most: int | None = None  # only this many of the commonest count


@dataclass(frozen=True, slots=True, eq=False)
class Logic(Node):
    """`all`, `any` or `not` (none) of several conditions, which match independently."""

    operator: str
    parts: tuple[Node, ...]


_WIDE = frozenset([Seq, Choice, And, Or, Logic])
WHOLE_CONDITIONS = (Link, Count, Lookup, Logic)


class _Getters(dict[Any, Callable[[Any], tuple[Any, ...]]]):
    def __missing__(self, kind: Any) -> Callable[[Any], tuple[Any, ...]]:
        # The class comes twice, since a getter of one attribute would give no tuple.
        return self.setdefault(kind, attrgetter("__class__", "__class__", *kind.__match_args__))


_CONTENTS = _Getters()
"""By class, what reads a node's class and then each field but the keyword-only `where`."""


def children(node: Node) -> Iterator[Node]:
    for value in _CONTENTS[type(node)](node):
        if isinstance(value, Node):
            yield value
        elif type(value) is tuple and value and isinstance(value[0], Node):
            yield from value


def walk(node: Node) -> Iterator[Node]:
    """The node and all below it, in the order in which they are written."""
    pending = [node]
    while pending:
        yield (node := pending.pop())
        pending.extend(reversed([*children(node)]))


def map_children(node: Node, function: Callable[[Node], Node]) -> Node:
    """The node with `function` applied to each child, left to right; itself if none changes."""
    values, changed = [*_CONTENTS[type(node)](node)[2:]], False
    for place, value in enumerate(values):
        if isinstance(value, Node):
            values[place] = function(value)
            changed = changed or values[place] is not value
        elif type(value) is tuple and value and isinstance(value[0], Node):
            values[place] = tuple(map(function, value))
            changed = changed or any(map(is_not, values[place], value))
    return type(node)(*values, where=node.where) if changed else node


def joined(kind: type[Seq | Choice | And | Or], parts: list[Node]) -> Node:
    """One node of `kind`, with nested ones of that kind flattened; a lone part stays itself."""
    flat = [inner for part in parts for inner in (part.parts if isinstance(part, kind) else [part])]
    return flat[0] if len(flat) == 1 else kind(tuple(flat))


def ends_with_edge(node: Node) -> bool:
    """Whether the element after `node` tests the token reached, and not the one after it."""
    match node:
        case Seq(parts):
            return ends_with_edge(parts[-1])
        case Choice(parts):
            return all(map(ends_with_edge, parts))
        case Repeat(body):
            return ends_with_edge(body)
    return isinstance(node, Edge)


def facts(node: Node) -> Facts:
    """Worked out once for each node, so a class that many patterns share is read once."""
    if known := node._facts:
        return known
    if type(node) in (Word, Value):
        return _LEAF
    size, depth, steps, names = 1, 0, 0, _own_names(node)
    for below in map(facts, children(node)):
        size, depth, steps = size + below.size, max(depth, below.depth), steps + below.steps
        names = names if below.names <= names else names | below.names
    if isinstance(node, Repeat):
        steps *= node.least + _LOOP_STEPS if node.most is None else node.most
    steps = 1 if type(node) in (Token, Argument, Edge) else max(steps, 1)
    object.__setattr__(node, "_facts", found := Facts(size, depth + 1, steps, names))
    return found


def _own_names(node: Node) -> frozenset[str]:
    if isinstance(node, (Argument, FieldTest)):
        return frozenset([node.name if isinstance(node, Argument) else node.field])
    return _MARKS.get(type(node), _NO_NAMES)


_NO_NAMES: frozenset[str] = frozenset()
_MARKS = {Slot: frozenset("$"), PhraseSlot: frozenset("$"), Count: frozenset("#")}
_MARKS |= {ClassRef: frozenset("@"), Edge: frozenset(">"), Lookup: frozenset("#")}
_LEAF = Facts(1, 1, 1, _NO_NAMES)
_ARGUMENTS = frozenset(PLACES + ROLES)


def has_slots(node: Node) -> bool:
    return "$" in facts(node).names


def tests_field(node: Node, name: str) -> bool:
    """Whether some token test in the pattern reads that field."""
    return name in facts(node).names


def arguments_of(node: Node) -> set[str]:
    """The argument names that a condition depends on."""
    names = facts(node).names
    return set(names & _ARGUMENTS or (PLACES if "#" in names else ()))
