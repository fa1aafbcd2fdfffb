"""What can be known of an expanded condition without any text. Each answer errs towards "no"."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from relrules.syntax import nodes as n
from relrules.syntax.printer import to_text
from relrules.wordnet.tables import wordnet

_ONE_VALUE = ("word", "lemma", "stem", "suffix", "pos", "tag", "dep", "ent")


class Fault(NamedTuple):
    part: n.Node
    reason: str


@lru_cache(maxsize=n.REMEMBERED)
def conjuncts(node: n.Node) -> frozenset[n.Node]:
    """The conditions that must all hold. A test of one argument gives one for each `&`."""
    match node:
        case n.Logic("all", parts) | n.Logic("any", (_,) as parts) | n.And(parts):
            return frozenset(inner for part in parts for inner in conjuncts(part))
        case n.Argument(name, n.And() as test):
            return frozenset(n.Argument(name, part) for part in conjuncts(test))
    return frozenset([node])


@lru_cache(maxsize=n.REMEMBERED)
def consequences(node: n.Node) -> frozenset[n.Node]:
    """The conjuncts, and the hypernyms of each kind that they ask of an argument."""
    found = set(own := conjuncts(node))
    for part in own:
        match part:
            case n.Argument(name, n.FieldTest("isa", n.Value(synset), senses)):
                tables = wordnet()
                _, above = tables.with_hypernyms(
                    np.zeros(1, int), np.array([tables.synset(synset)])
                )
                kinds = (n.Value(tables.synsets[number]) for number in above.tolist())
                found |= {n.Argument(name, n.FieldTest("isa", kind, senses)) for kind in kinds}
    return frozenset(found)


@lru_cache(maxsize=n.REMEMBERED)
def impossibility(node: n.Node) -> Fault | None:
    """Why nothing can match."""
    match node:
        case n.Choice(parts) | n.Or(parts) | n.Logic("any", parts):
            faults = [*map(impossibility, parts)]
            return faults[0] if all(faults) else None
        case n.Logic("not", parts):
            always = next(filter(matches_everything, parts), None)
            return Fault(always, f"every pair matches `{to_text(always)}`") if always else None
        case n.Not() | n.Repeat(least=0):
            return None
        case n.Count():
            return next(_count_faults([node]), None)
        case n.FieldTest("word" | "lemma", n.Value(text)) if len(text.split()) > 1:
            return Fault(node, f'one token holds no space; write "{text}" outside the brackets')
    own = _sequence_faults(node.parts) if isinstance(node, n.Seq) else _clashes(node)
    return next(own, None) or next(filter(None, map(impossibility, n.children(node))), None)


def _clashes(node: n.Node) -> Iterator[Fault]:
    if not isinstance(node, n.And | n.Logic):
        return
    parts = sorted(conjuncts(node), key=to_text)
    values: dict[tuple[str, str], str] = {}
    for part in parts:
        if isinstance(part, n.Not) or (isinstance(part, n.Logic) and part.operator == "not"):
            for denied in n.children(part):
                if conjuncts(denied) <= consequences(node):
                    yield Fault(part, f"it needs `{to_text(denied)[:60]}` and also rules that out")
        holder, test = (part.name, part.test) if isinstance(part, n.Argument) else ("", part)
        match test:
            case n.FieldTest(field, n.Value(text)) if field in _ONE_VALUE:
                if (other := values.setdefault((holder, field), text)).lower() != text.lower():
                    yield Fault(
                        test, f"one token cannot have both {field}={other} and {field}={text}"
                    )
    yield from _count_faults([part for part in parts if isinstance(part, n.Count)])


def _count_faults(counts: list[n.Count]) -> Iterator[Fault]:
    ranges: dict[tuple[n.Node, str], tuple[float, float]] = {}
    for count in counts:
        if isinstance(count.number, int):
            low, high = ranges.get((count.token, count.region), (0, np.inf))
            if ">" in count.compare or count.compare == "=":
                low = max(low, count.number + (count.compare == ">"))
            if "<" in count.compare or count.compare == "=":
                high = min(high, count.number - (count.compare == "<"))
            ranges[count.token, count.region] = low, high
            if low > high:
                yield Fault(count, f"no number is left for `{to_text(count)}`")


def _sequence_faults(steps: tuple[n.Node, ...]) -> Iterator[Fault]:
    arguments = [step for step in steps if isinstance(step, n.Argument)]
    if not any(map(_takes_edges, steps)):
        for first, second in pairwise(arguments):
            if first.name == second.name:
                yield Fault(second, f"{first.name} cannot stand in two places")
            elif (first.name, second.name) == n.PLACES[::-1]:
                yield Fault(first, "e1 is the noun that comes first; for roles, use arg1 and arg2")
    for before, after in pairwise(steps):
        # An edge's label is the `dep` of the token at its lower end.
        for edge, token, up in ((before, after, False), (after, before, True)):
            match edge, token:
                case n.Edge(goes_up, n.Value(label)), n.Token(test) | n.Argument(_, test):
                    both = n.And(
                        (n.FieldTest("dep", n.Value(label), where=edge.where), test or n.Token())
                    )
                    yield from _clashes(both) if goes_up == up else ()


def _takes_edges(step: n.Node) -> bool:
    if isinstance(step, n.Seq | n.Choice | n.Repeat):
        return any(map(_takes_edges, n.children(step)))
    return isinstance(step, n.Edge)


def matches_everything(node: n.Node) -> bool:
    """Of a condition whose arguments are placed."""
    match node:
        case n.Logic("all", parts):
            return all(map(matches_everything, parts))
        case n.Logic("any", parts) | n.Choice(parts):
            return any(map(matches_everything, parts))
        case n.Logic(_, parts):
            return all(map(impossibility, parts))
        case n.Count(compare=compare, number=number):
            return (compare, number) == (">=", 0)
    marks = "".join(map(_outline, node.parts if isinstance(node, n.Seq) else [node]))
    bare = marks.replace("?", "")
    while "__" in bare:
        bare = bare.replace("__", "_")
    return bare.strip("_") in ("", "1", "2", "T", "1_2", "1^v2", "2^v1")


def _outline(step: n.Node) -> str:
    match step:
        case n.Argument(name, None) if name in n.PLACES:
            return name[1]
        case n.Gap() | n.Repeat(n.Token(None), 0, None):
            return "_"
        case n.Repeat(n.Edge(up, None), 0, None):
            return "^" if up else "v"
        case n.Repeat(least=0) if not n.ends_with_edge(step):
            return "?"
        case n.Token(None):
            return "T"
    return "x"
