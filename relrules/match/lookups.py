"""Pair tests that look beyond the sentence: into a corpus, or at an earlier step's estimate."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

from relrules.errors import suggest
from relrules.syntax import nodes as n
from relrules.syntax.spelling import folded

if TYPE_CHECKING:
    from relrules.match.matcher import Matcher

Nouns = tuple[str, ...]


class Usage(Protocol):
    """How a corpus uses nouns."""

    def read(self, pairs: Sequence[tuple[str, str]]) -> None:
        """Get ready for questions about these pairs, in either order, and about their nouns."""

    def values(self, test: str, nouns: Nouns, kind: str) -> Sequence[str]:
        """What makes the test true of the nouns, commonest first."""


@dataclass
class Knowledge:
    """What a model adds to a text. `estimates` give a step's answer for a matcher's pairs."""

    usage: Usage | None = None
    estimates: "dict[str, Callable[[Matcher], Sequence[str]]]" = field(default_factory=dict)
    # The fillers met so far. They only grow, so both orders of a template share their codes.
    names: list[str] = field(default_factory=list)
    _codes: dict[str, int] = field(default_factory=dict)

    def code(self, filler: str) -> int:
        if (code := self._codes.setdefault(filler, len(self.names))) == len(self.names):
            self.names.append(filler)
        return code


def looked_up(lookup: n.Lookup, matcher: "Matcher") -> list[Sequence[str]]:
    """By pair, the values that would make the test true."""
    knowledge = matcher.tests.knowledge
    if lookup.test == "estimate":
        if lookup.scope not in (steps := knowledge.estimates):
            hint = suggest(
                lookup.scope, steps, "an estimate comes from an earlier step of a recipe"
            )
            raise lookup.error(f"there is no step '{lookup.scope}' to give an estimate", hint)
        return [[value] for value in steps[lookup.scope](matcher)]
    if knowledge.usage is None:
        hint = "make one with 'relrules index', and name it with --corpus"
        raise lookup.error(f"{lookup.test} needs the index of a corpus", hint)
    shard, lemma = matcher.shard, matcher.shard.lexicon["lemma"]
    codes = lemma.codes[shard.lexeme[matcher.pairs.head]].T.tolist()
    pairs = [(lemma.values[first], lemma.values[second]) for first, second in codes]
    knowledge.usage.read(pairs)
    sides = [n.PLACES.index(argument.name) for argument in lookup.arguments]
    asked = (tuple(pair[side] for side in sides) for pair in pairs)
    return [knowledge.usage.values(lookup.test, own, lookup.scope)[: lookup.most] for own in asked]


def is_among(value: n.Node, found: Sequence[Sequence[str]]) -> list[bool]:
    assert isinstance(value, n.Value)
    wanted = folded(value.text)
    known = {own for own in set().union(*found) if folded(own) == wanted}
    return [not known.isdisjoint(own) for own in found]
