"""Saying a learned condition more simply, wherever the training pairs cannot tell the two apart."""

from dataclasses import replace

import numpy as np

from relrules.arrays import Bools
from relrules.match.matcher import Matcher
from relrules.rulebook.library import Library
from relrules.syntax import nodes as n
from relrules.syntax.expand import orientations
from relrules.syntax.spelling import phrase, single_token


def plainer(
    parts: list[n.Node], library: Library, matcher: Matcher, kept: n.Node | None
) -> list[n.Node]:
    """The conditions less idle tests and idle conditions, other than `kept`."""

    def hits(own: list[n.Node]) -> Bools:
        placed = orientations(library.expand(n.Logic("all", tuple(own))))
        return np.array([matcher.holds(condition) for condition in placed])

    wanted = hits(parts)
    for index in range(len(parts)):
        if (simpler := _bare_words(parts[index])) != parts[index]:
            tried = [*parts[:index], simpler, *parts[index + 1 :]]
            parts = tried if np.array_equal(hits(tried), wanted) else parts
    # Named cues are the last to go.
    for part in sorted(parts, key=lambda part: isinstance(part, n.ClassRef)):
        rest = [other for other in parts if other != part]
        has_reason = any(not isinstance(other, n.Logic) for other in rest)
        if part != kept and has_reason and np.array_equal(hits(rest), wanted):
            parts = rest
    return parts


def _bare_words(node: n.Node) -> n.Node:
    """`[lemma=into & !@filler]` as `into`."""
    if isinstance(node, n.Token) and node.test:
        first = node.test.parts[0] if isinstance(node.test, n.And) else node.test
        match first.parts[0] if isinstance(first, n.Or) else first:
            case n.Word() as word:
                return word
            case n.FieldTest("lemma" | "word", n.Value(text)) if single_token(phrase(text)):
                return phrase(text)
        return node
    if isinstance(node, n.Argument):
        match node.test:
            case n.FieldTest("lemma", n.Value(text)) if isinstance(phrase(text), n.Word):
                return replace(node, test=phrase(text))
        return node
    return n.map_children(node, _bare_words)
