"""Templates: unrolling them into fixed shapes, and filling a shape's slots."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from math import prod

from relrules.syntax import nodes as n
from relrules.syntax.spelling import single_token, word_test

SHAPE_LIMIT = 500
SHAPE_LENGTH_LIMIT = 200  # elements in a row, each of which may have slots
_STAY = n.Repeat(n.Edge(up=True), 0, 0)  # what an edge taken zero times leaves behind


def shapes(template: n.Node) -> list[n.Node]:
    """Unroll the choices and repeats that hold slots, so that each shape has a fixed row of them.

    Together the shapes match what the template does. Its classes must be expanded.
    """
    if isinstance(template, n.WHOLE_CONDITIONS) or not n.has_slots(template):
        return [template]
    rows = (_without_idle_stays(row) for row in _unroll(template, template))
    return list(dict.fromkeys(_numbered(n.joined(n.Seq, row)) for row in rows if row))


def _unroll(node: n.Node, template: n.Node) -> list[list[n.Node]]:
    def in_sequence(options: list[list[list[n.Node]]]) -> list[list[n.Node]]:
        within_limit(prod(map(len, options)))
        if sum(max(map(len, rows)) for rows in options) > SHAPE_LENGTH_LIMIT:
            message = f"unrolled, the template is over {SHAPE_LENGTH_LIMIT} elements long"
            raise template.error(message, "lower its repeat counts")
        return [[item for part in row for item in part] for row in product(*options)]

    def within_limit(count: int) -> None:
        if count > SHAPE_LIMIT:
            hint = "lower its repeat counts, or split it into several templates"
            raise template.error(f"the template unrolls into over {SHAPE_LIMIT} shapes", hint)

    rows = [[node]]
    match node:
        case n.PhraseSlot(name, body):
            return _unroll(_with_lemma_slots(body, n.Slot(name)), template)
        case n.Seq(parts):
            rows = in_sequence([_unroll(part, template) for part in parts])
        case n.Choice(parts) if n.has_slots(node):
            rows = [row for part in parts for row in _unroll(part, template)]
        case n.Repeat(body, least, int(most)) if n.has_slots(body):
            once = _unroll(body, template)
            rows = [[_STAY] if n.ends_with_edge(body) else []] if least == 0 else []
            for count in range(max(least, 1), most + 1):
                rows += in_sequence([once] * count)
                within_limit(len(rows))
    within_limit(len(rows))
    return rows


def _with_lemma_slots(node: n.Node, slot: n.Slot) -> n.Node:
    if token := single_token(node):
        lemma = n.FieldTest("lemma", slot)
        return n.Token(n.joined(n.And, [token.test, lemma]) if token.test else lemma)
    if isinstance(node, n.Gap) or (isinstance(node, n.Repeat) and node.most is None):
        raise node.error("a phrase slot needs a limit on its length", "write, say, $x:([]{1,4})")
    if isinstance(node, n.Seq | n.Choice | n.Repeat):
        return n.map_children(node, lambda child: _with_lemma_slots(child, slot))
    return node


def _without_idle_stays(row: list[n.Node]) -> list[n.Node]:
    kept: list[n.Node] = []
    for index, item in enumerate(row):
        neighbours = [*kept[-1:], *row[index + 1 : index + 2]]
        if item is not _STAY or not any(x is _STAY or isinstance(x, n.Edge) for x in neighbours):
            kept.append(item)
    return kept


def _numbered(shape: n.Node) -> n.Node:
    """Rename the copies that unrolling made of a slot, since a name may be used only once."""
    taken: set[str] = set()

    def rename(node: n.Node) -> n.Node:
        if not isinstance(node, n.Slot):
            return n.map_children(node, rename) if n.has_slots(node) else node
        names = (f"{node.name}{copy if copy > 1 else ''}" for copy in range(1, len(taken) + 2))
        taken.add(name := next(name for name in names if name not in taken))
        return n.Slot(name)

    return rename(shape)


def fill(shape: n.Node, fillers: Sequence[str]) -> n.Node:
    """The ordinary pattern that has `fillers` in the shape's slots, in written order."""
    remaining = iter(fillers)

    def visit(node: n.Node, in_test: bool) -> n.Node:
        if not n.has_slots(node):
            return node
        match node:
            case n.FieldTest(value=n.Slot()) | n.Lookup(value=n.Slot()):
                return replace(node, value=n.Value(next(remaining)))
            case n.Edge(label=n.Slot()):
                return replace(node, label=n.Value(next(remaining)))
            case n.Link(synset=n.Slot()):
                return replace(node, synset=n.Value(next(remaining)))
            case n.Count(number=n.Slot()):
                return replace(node, number=int(next(remaining)))
            case n.Slot():
                test = word_test(next(remaining))
                return test if in_test or single_token(test) else n.Token(test)
        inside = in_test or isinstance(node, n.Token | n.Argument)
        return n.map_children(node, lambda child: visit(child, inside))

    return visit(shape, in_test=False)
