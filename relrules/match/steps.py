"""Compile a pattern into steps. Equal parts of any two patterns become the very same step."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from typing import Literal

from relrules.syntax import nodes as n
from relrules.syntax.required import Need, needs
from relrules.syntax.spelling import folded, pieces, single_token, word_test


@dataclass(slots=True, eq=False)
class Step:
    element: n.Node  # the part of the pattern that it was made for
    slots: tuple[n.Node, ...] = field(default=(), kw_only=True)  # whose fillers it records


@dataclass(slots=True, eq=False)
class Take(Step):
    """Consume the next token; with `leap`, any later one."""

    test: n.Node | None
    leap: bool = False
    aimed: bool = False  # a sequence leads on to e2, so no leap need pass the last partner


@dataclass(slots=True, eq=False)
class Bind(Step):
    """Consume an argument that comes next; with `leap`, at any later place."""

    side: int
    test: n.Node | None
    leap: bool = False


@dataclass(slots=True, eq=False)
class Descend(Step):
    """`>* e2`, `>+ e2` or `<+ >* e2` in one move, which spares a walk over whole subtrees."""

    test: n.Node | None
    route: Literal[">*", ">+", "<+ >*"]


@dataclass(slots=True, eq=False)
class Recall(Step):
    """Test the head of e1, which was consumed earlier."""

    test: n.Node


@dataclass(slots=True, eq=False)
class Follow(Step):
    up: bool
    label: n.Node | None  # a test of the edge's lower token
    aimed: bool = False  # edges lead on to e2, so no climb need leave the partners' subtree


@dataclass(slots=True, eq=False)
class Chain(Step):
    parts: Sequence[Step]


@dataclass(slots=True, eq=False)
class Either(Step):
    options: Sequence[tuple[Step, Sequence[Need]]]


@dataclass(slots=True, eq=False)
class Loop(Step):
    body: Step
    least: int
    most: int | None
    stays: bool = False  # taken zero times, it leaves the token to be tested, as an edge does


def in_order(pattern: n.Node) -> Sequence[Step]:
    """`pattern` has no classes or roles left, and slots only if it is a template's shape."""
    step = compiled(pattern, False)
    return step.parts if isinstance(step, Chain) else [step]


@lru_cache(maxsize=n.REMEMBERED)
def compiled(node: n.Node, leap: bool) -> Step:
    """With `leap`, a gap comes before the node, which is one token or an argument."""
    if isinstance(node, n.Seq):
        steps = _sequence(node.parts)
        return Chain(node, steps, slots=tuple([slot for step in steps for slot in step.slots]))
    if token := single_token(node):
        test, slots = _split(token.test)
        return Take(node, test, leap, slots=slots)
    match node:
        case n.Argument(name, test):
            test, slots = _split(test)
            return Bind(node, n.PLACES.index(name), test, leap, slots=slots)
        case n.Edge(up, n.Slot()):
            return Follow(node, up, None, slots=(node,))
        case n.Edge(up, label):
            return Follow(node, up, label and n.FieldTest("dep", label))
        case n.Gap() | n.Repeat(n.Token(None), 0, None):
            return Loop(node, Take(node, None, leap=True), 0, 1)
        case n.Repeat(body, least, most):
            return Loop(node, compiled(body, False), least, most, n.ends_with_edge(body))
        case n.Word(text):
            return _spelt(node, folded(text), word_test)
        case n.Text(text):
            return Chain(node, [_spelt(node, word, _form_test) for word in folded(text).split()])
        case n.Choice(parts):
            # The options of one token become one test, however long the word list.
            short = [part for part in parts if single_token(part)]
            options = [part for part in parts if not single_token(part)]
            options += [n.joined(n.Choice, short)] if short else []
            return Either(node, [(compiled(part, False), needs(part)) for part in options])
    raise TypeError(node)


def _sequence(parts: Sequence[n.Node]) -> list[Step]:
    steps: list[Step] = []
    after_gap = False
    for part in parts:
        if after_gap and (isinstance(part, n.Argument) or single_token(part)):
            steps[-1] = compiled(part, True)
        else:
            steps.append(compiled(part, False))
        after_gap = type(part) is n.Gap
    return steps


def _spelt(node: n.Node, word: str, test_for: Callable[[str], n.Node]) -> Step:
    """Match a word under each way in which a tokeniser might have split it."""
    parts = pieces(word)
    up_to: list[Step] = [Chain(node, [])]
    for end in range(1, len(parts) + 1):
        lasts = (Take(node, test_for("".join(parts[start:end]))) for start in range(end))
        options = [Chain(node, both) for both in zip(up_to, lasts, strict=True)]
        up_to.append(Either(node, [(option, ()) for option in options]))
    return up_to[-1] if parts[1:] else Take(node, test_for(word))


def _form_test(form: str) -> n.Node:
    return n.FieldTest("word", n.Value(form))


def _split(test: n.Node | None) -> tuple[n.Node | None, tuple[n.Node, ...]]:
    """A test without its slots, and those."""
    if test is None or not n.has_slots(test):
        return test, ()
    if not isinstance(test, n.And):
        return None, (test,)
    tests, slots = zip(*map(_split, test.parts), strict=True)
    fixed = [*filter(None, tests)]
    return n.joined(n.And, fixed) if fixed else None, tuple(chain.from_iterable(slots))
