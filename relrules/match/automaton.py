"""Compile a pattern into a graph of token checks joined by moves (Glushkov's construction)."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from relrules.syntax import nodes as n
from relrules.syntax.spelling import folded, pieces, single_token, word_test

ARC_LIMIT = 200_000
START = 0


class Move(Enum):
    STAY = auto()
    NEXT = auto()
    LATER = auto()  # to any later token of the sentence


class Kind(Enum):
    TOKEN = auto()
    GAP = auto()
    REACHED = auto()  # the start, or the end of an edge: the next element tests this same token


@dataclass(slots=True)
class Stop:
    """A check that a match passes on one token."""

    kind: Kind = Kind.TOKEN
    test: n.Node | None = None
    argument: int | None = None
    edge: n.Edge | None = None  # how a REACHED stop is entered; None to stay in place
    slots: tuple[n.Node, ...] = ()  # the tests, or the edge, whose fillers are recorded here
    element: n.Node | None = None  # the part of the pattern that it was made for


Arc = tuple[Move | n.Edge, int]


@dataclass(slots=True, eq=False)
class Automaton:
    stops: list[Stop]
    forward: list[list[Arc]]  # by stop
    backward: list[list[Arc]]  # NEXT and LATER now lead to the left
    finals: set[int]
    cuts: list[list[int]]  # every match passes a stop of each cut


class _Fragment(NamedTuple):
    first: list[int]
    last: list[int]
    optional: bool


_NOTHING = _Fragment([], [], optional=True)


@lru_cache(maxsize=8192)
def compile_pattern(pattern: n.Node) -> Automaton:
    """`pattern` has no classes or roles left, and slots only if it is a template's shape."""
    builder = _Builder(pattern)
    parts = [builder.build(p) for p in (pattern.parts if isinstance(pattern, n.Seq) else [pattern])]
    whole = builder.chain([_Fragment([START], [START], optional=False), *parts])
    stops, finals = builder.stops, set(whole.last)
    cuts = [p.first for p in parts if not p.optional]
    cuts = [cut for cut in cuts if all(stops[stop].kind is Kind.TOKEN for stop in cut)]
    forward = _without_gaps(stops, builder.arcs, finals)
    backward: list[list[Arc]] = [[] for _ in stops]
    for source, arcs in enumerate(forward):
        for move, target in arcs:
            back = n.Edge(not move.up, move.label) if isinstance(move, n.Edge) else move
            backward[target].append((back, source))
    return Automaton(stops, forward, backward, finals, cuts)


def _without_gaps(stops: list[Stop], arcs: list[list[Arc]], finals: set[int]) -> list[list[Arc]]:
    """Jump over a gap straight to what follows it, so that its tokens need not be listed."""

    def shortened(own: list[Arc]) -> list[Arc]:
        result: dict[Arc, None] = {}
        adjacent = set(own)
        for move, target in own:
            onward = arcs[target]
            if (
                stops[target].kind is Kind.GAP
                and move is Move.LATER
                and target not in finals
                # The gap may be empty, so each jump must already have a neighbouring step.
                and all(arc[0] is Move.NEXT and arc in adjacent for arc in onward)
            ):
                result |= dict.fromkeys((Move.LATER, after) for _, after in onward)
            else:
                result[move, target] = None
        return [a for a in result if a[0] is not Move.NEXT or (Move.LATER, a[1]) not in result]

    return [shortened(own) for own in arcs]


@dataclass
class _Builder:
    pattern: n.Node
    stops: list[Stop] = field(default_factory=lambda: [Stop(Kind.REACHED)])
    arcs: list[list[Arc]] = field(default_factory=lambda: [[]])
    size: int = 0

    def build(self, node: n.Node) -> _Fragment:
        known = len(self.stops)
        fragment = self.fragment(node)
        for stop in self.stops[known:]:
            stop.element = stop.element or node
        return fragment

    def fragment(self, node: n.Node) -> _Fragment:
        if token := single_token(node):
            return self.add(_checking(token.test))
        match node:
            case n.Argument(name, test):
                return self.add(_checking(test, n.PLACES.index(name)))
            case n.Edge(up, n.Slot()):
                return self.add(Stop(Kind.REACHED, edge=n.Edge(up), slots=(node,)))
            case n.Edge():
                return self.add(Stop(Kind.REACHED, edge=node))
            case n.Gap():
                return self.add(Stop(Kind.GAP))._replace(optional=True)
            case n.Word(text):
                return self.spell(folded(text), word_test)
            case n.Text(text):
                words = folded(text).split()
                return self.chain([self.spell(word, _form_test) for word in words])
            case n.Seq(parts):
                return self.chain([self.build(part) for part in parts])
            case n.Choice(parts):
                # The options of one token become one check, however long the word list.
                short = [part for part in parts if single_token(part)]
                rest = [part for part in parts if not single_token(part)]
                merged = [n.joined(n.Choice, short)] if short else []
                return _either([self.build(part) for part in merged + rest])
            case n.Repeat():
                return self.repeat(node)
        raise TypeError(node)

    def repeat(self, node: n.Repeat) -> _Fragment:
        least = max(node.least, 1)
        copies = [self.build(node.body) for _ in range(least if node.most is None else node.most)]
        if node.most is None:
            self.link(copies[-1].last, copies[-1].first)
        # Nesting the optional copies, (a (a a?)?)?, keeps the number of arcs linear.
        tail = _NOTHING
        for copy in reversed(copies[least:]):
            tail = self.chain([copy, tail])._replace(optional=True)
        options = [self.chain([*copies[:least], tail])] if copies else []
        if node.least == 0:
            stays = n.ends_with_edge(node.body)
            options.append(self.add(Stop(Kind.REACHED)) if stays else _NOTHING)
        return _either(options)

    def spell(self, word: str, test_for: Callable[[str], n.Node]) -> _Fragment:
        """Match a word under each way in which a tokeniser might have split it."""
        parts = pieces(word)
        ending_at: list[list[int]] = [[] for _ in range(len(parts) + 1)]
        first = []
        for start in range(len(parts)):
            for end in range(start + 1, len(parts) + 1):
                stop = self.add(Stop(test=test_for("".join(parts[start:end])))).first
                self.link(ending_at[start], stop)
                ending_at[end] += stop
                first += stop if start == 0 else []
        return _Fragment(first, ending_at[-1], optional=False)

    def add(self, stop: Stop) -> _Fragment:
        self.grow(1)
        index = len(self.stops)
        self.stops.append(stop)
        self.arcs.append([])
        return _Fragment([index], [index], optional=False)

    def chain(self, fragments: list[_Fragment]) -> _Fragment:
        whole = _NOTHING
        for part in fragments:
            self.link(whole.last, part.first)
            whole = _Fragment(
                whole.first + part.first if whole.optional else whole.first,
                whole.last + part.last if part.optional else part.last,
                whole.optional and part.optional,
            )
        return whole

    def link(self, sources: list[int], targets: list[int]) -> None:
        self.grow(len(sources) * len(targets))
        for source in sources:
            for target in targets:
                moves = _moves(self.stops[source], self.stops[target])
                self.arcs[source] += [(move, target) for move in moves]

    def grow(self, amount: int) -> None:
        self.size += amount
        if self.size > ARC_LIMIT:
            message = f"written out, the pattern has over {ARC_LIMIT:,} steps"
            raise self.pattern.error(message, "use fewer repeats within repeats, or split it")


def _moves(source: Stop, target: Stop) -> list[Move | n.Edge]:
    if target.kind is Kind.REACHED:
        return [target.edge or Move.STAY]
    if target.kind is Kind.GAP:
        return [Move.STAY, Move.LATER] if source.kind is Kind.REACHED else [Move.LATER]
    return [Move.STAY if source.kind is Kind.REACHED else Move.NEXT]


def _either(options: list[_Fragment]) -> _Fragment:
    return _Fragment(
        [stop for option in options for stop in option.first],
        [stop for option in options for stop in option.last],
        any(option.optional for option in options),
    )


def _checking(test: n.Node | None, argument: int | None = None) -> Stop:
    def conjuncts(node: n.Node) -> list[n.Node]:
        return (
            [c for part in node.parts for c in conjuncts(part)]
            if isinstance(node, n.And)
            else [node]
        )

    parts = conjuncts(test) if test else []
    slots = [part for part in parts if isinstance(part, n.Slot | n.FieldTest) and n.has_slots(part)]
    fixed = [part for part in parts if part not in slots]
    return Stop(test=n.joined(n.And, fixed) if fixed else None, argument=argument, slots=(*slots,))


def _form_test(form: str) -> n.Node:
    return n.FieldTest("word", n.Value(form))
