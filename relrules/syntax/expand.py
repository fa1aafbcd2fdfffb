"""Passes that make a pattern self-contained: classes written out, and roles given places."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache

from relrules.syntax import nodes as n
from relrules.syntax.parser import NESTING_LIMIT
from relrules.syntax.spelling import single_token

SIZE_LIMIT = 100_000  # nodes in a pattern with its classes written out
STEP_LIMIT = 200_000  # elements, with its repeats written out too

Lookup = Callable[[n.ClassRef], n.Node]
"""Gives a class's pattern, itself expanded, or raises."""


def no_classes(reference: n.ClassRef) -> n.Node:
    raise reference.error(f"unknown class '{reference.name}'", "define it in a pattern file")


def expand(pattern: n.Node, lookup: Lookup = no_classes) -> n.Node:
    """Replace each `@name` with what it stands for."""
    budget = SIZE_LIMIT

    def resolve(reference: n.ClassRef) -> n.Node:
        nonlocal budget
        body = lookup(reference)
        budget -= n.facts(body).size
        if budget < 0 or n.facts(body).depth > NESTING_LIMIT // 2:
            message = f"with @{reference.name} written out, the pattern is too large"
            hint = f"the limits are {SIZE_LIMIT:,} parts and {NESTING_LIMIT // 2} levels"
            raise reference.error(message, hint)
        if not reference.roles:
            return body
        if not n.arguments_of(body) & {*n.ROLES}:
            message = f"@{reference.name} has no arg1 or arg2 to stand in for"
            raise reference.error(message, f"write plain @{reference.name}")
        return rename_arguments(body, dict(zip(n.ROLES, reference.roles, strict=True)))

    def condition(node: n.Node) -> n.Node:
        match node:
            case n.ClassRef():
                return resolve(node)
            case n.Logic():
                return n.map_children(node, condition)
            case n.Count(token):
                return replace(node, token=one_token(token, "count() counts single tokens"))
        return element(node)

    def element(node: n.Node) -> n.Node:
        match node:
            case n.ClassRef(name):
                if isinstance(body := resolve(node), n.WHOLE_CONDITIONS):
                    hint = f"give it a line of its own under if:, or write all(@{name}, ...)"
                    raise node.error(f"@{name} is a whole condition, not part of a sequence", hint)
                return body
            case n.Seq(parts) | n.Choice(parts):
                return replace(n.joined(type(node), [*map(element, parts)]), where=node.where)
            case n.Token() | n.Argument():
                return n.map_children(node, test)
        return n.map_children(node, element)

    def test(node: n.Node) -> n.Node:
        if isinstance(node, n.ClassRef):
            token = one_token(node, f"@{node.name} can match several tokens, so it is no test")
            return token.test or n.FieldTest("word", n.Regex(".*"))
        return n.map_children(node, test) if "@" in n.facts(node).names else node

    def one_token(node: n.Node, fault: str) -> n.Token:
        if token := single_token(element(node)):
            return token
        raise node.error(fault, "keep phrases and hyphenated words in a class of their own")

    expanded = condition(pattern)
    if n.facts(expanded).steps > STEP_LIMIT:
        message = f"with its repeats written out, the pattern has over {STEP_LIMIT:,} steps"
        raise pattern.error(message, "use fewer repeats within repeats, or split it")
    return expanded


def class_references(pattern: n.Node) -> list[n.ClassRef]:
    if "@" not in n.facts(pattern).names:
        return []
    if isinstance(pattern, n.ClassRef):
        return [pattern]
    return [found for child in n.children(pattern) for found in class_references(child)]


def rename_arguments(node: n.Node, names: Mapping[str, str]) -> n.Node:
    """A class is renamed alike wherever it is used, so the result is kept and shared."""
    if n.facts(node).names.isdisjoint(names):
        return node
    if (known := node.renamed) is None:
        object.__setattr__(node, "renamed", known := {})
    if (key := (*names, *names.values())) not in known:
        if isinstance(node, n.Argument):
            known[key] = n.Argument(names[node.name], node.test, where=node.where)
        else:
            known[key] = n.map_children(node, lambda child: rename_arguments(child, names))
    return known[key]


def orientations(pattern: n.Node) -> list[n.Node]:
    """The pattern with arg1 as e1, and then with arg1 as e2; just itself if it has no roles."""
    return [pattern] if n.facts(pattern).names.isdisjoint(n.ROLES) else [*_placed(pattern)]


@lru_cache(maxsize=n.REMEMBERED)
def _placed(pattern: n.Node) -> list[n.Node]:
    return [
        rename_arguments(pattern, dict(zip(n.ROLES, places, strict=True)))
        for places in (n.PLACES, n.PLACES[::-1])
    ]
