"""The step at which a cue or rule fails on a pair, in the words that its author wrote."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from relrules.corpus.shard import Shard
from relrules.match.trace import stopping_point
from relrules.rulebook.entries import Entry
from relrules.rulebook.library import Library
from relrules.scene import Found
from relrules.syntax import nodes as n
from relrules.syntax.expand import rename_arguments
from relrules.syntax.printer import to_text

Places = Mapping[str, str]  # by role, e1 or e2
ORDERS: tuple[Places, Places] = {"arg1": "e1", "arg2": "e2"}, {"arg1": "e2", "arg2": "e1"}

_STEP_WIDTH = 90
_BRANCHES = 200  # tried for one pair; nested choices multiply


class Miss(NamedTuple):
    step: str  # as written
    token: int | None  # the one that the step met
    passed: int  # steps that matched before it
    inside: tuple[str, ...] = ()  # the cues or classes, outermost first, that hold the step
    is_denial: bool = False  # the step is a `not`, and what it denies is there


def form_of(shard: Shard, token: int, field: str = "form") -> str:
    column = shard.lexicon[field]
    return column.values[column.codes[shard.lexeme[token]]]


def worded(miss: Miss, shard: Shard) -> str:
    step = miss.step if len(miss.step) <= _STEP_WIDTH else miss.step[:_STEP_WIDTH] + " …"
    inside = f" in @{miss.inside[-1]}" if miss.inside else ""
    word = None if miss.token is None else form_of(shard, miss.token)
    if miss.is_denial:
        return f"ruled out by `{step}`{inside}" + (f", which met '{word}'" if word else "")
    if word is None:
        return f"nothing fits `{step}`{inside}"
    return f"stopped at '{word}', where it needs `{step}`{inside}"


class Tracer:
    """For one pair."""

    def __init__(self, found: Found, row: int, library: Library):
        self.matcher = found.matcher.on(found.pairs[np.array([row])])
        self._library, self._budget = library, _BRANCHES

    def placed(self, written: n.Node, places: Places) -> n.Node:
        return rename_arguments(self._library.expand(written), places)

    def holds(self, written: n.Node, places: Places) -> bool:
        return bool(self.matcher.holds(self.placed(written, places))[0])

    def nearest(
        self, entry: Entry, orders: Sequence[Places] = ORDERS
    ) -> tuple[Places, Miss | None]:
        """The order of the roles in which it matches, or else in which it gets furthest."""
        tried = [(own, self._miss(entry.written, own)) for own in orders[: 1 + entry.uses_roles]]
        return max(tried, key=lambda attempt: attempt[1].passed if attempt[1] else np.inf)

    def _miss(self, node: n.Node, places: Places) -> Miss | None:
        if self.holds(node, places):
            return None
        match node:
            case n.Logic("all", parts):
                misses = [miss for part in parts if (miss := self._miss(part, places))]
                held = len(parts) - len(misses)
                return misses[0]._replace(passed=misses[0].passed + 2 * held)
            case n.Logic("any", parts):
                return _furthest([self._miss(part, places) for part in parts])
            case n.ClassRef(name, roles) if n.arguments_of(self._library.expand(node)):
                given = [places.get(role, role) for role in roles or n.ROLES]
                miss = self._miss(
                    self._library.written(name), dict(zip(n.ROLES, given, strict=True))
                )
                return miss and miss._replace(inside=(name, *miss.inside))
            case n.Logic() | n.Count() | n.Link() | n.Lookup():
                point = stopping_point(self.matcher, self.placed(node, places), 0)
                return Miss(to_text(node), point and point.token, 0, (), isinstance(node, n.Logic))
        return self._in_sequence([], _steps(node), places)

    def _in_sequence(self, done: list[n.Node], todo: list[n.Node], places: Places) -> Miss | None:
        """The first step after which the pattern so far has no match."""
        for index, step in enumerate(todo):
            so_far = n.joined(n.Seq, [*done, step])
            if self.holds(so_far, places):
                done = [*done, step]
                continue
            point = stopping_point(self.matcher, self.placed(so_far, places), 0)
            passed = sum(map(_length, done)) + self._options_taken(done, places)
            miss = Miss(to_text(step), point and point.token, passed)
            if isinstance(step, n.Choice) and any(isinstance(own, n.Seq) for own in step.parts):
                options = step.parts[: max(self._budget, 0)]
                self._budget -= len(options)
                rest = todo[index + 1 :]
                deeper = [self._in_sequence(done, _steps(own) + rest, places) for own in options]
                return _furthest([miss, *deeper] if done else [*deeper, miss])
            return miss
        return None

    def _options_taken(self, done: list[n.Node], places: Places) -> int:
        """How many of the repeated or optional steps do find something."""
        insisting = (
            n.joined(n.Seq, [*done[:index], replace(step, least=max(step.least, 1))])
            for index, step in enumerate(done)
            if isinstance(step, n.Repeat) and step.most != 0
        )
        return sum(self.holds(pattern, places) for pattern in insisting)


def _steps(node: n.Node) -> list[n.Node]:
    return [*node.parts] if isinstance(node, n.Seq) else [node]


def _length(step: n.Node) -> int:
    """How much it counts for to have passed a step."""
    if isinstance(step, n.Seq | n.Choice):
        lengths = [*map(_length, step.parts)]
        return sum(lengths) if isinstance(step, n.Seq) else max(lengths)
    return 0 if isinstance(step, n.Gap | n.Repeat) else 1


def _furthest(misses: Sequence[Miss | None]) -> Miss | None:
    return max(filter(None, misses), key=lambda miss: miss.passed, default=None)
