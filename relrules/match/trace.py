"""Why a condition holds of a pair, or how far it got."""

from typing import NamedTuple

import numpy as np

from relrules.arrays import Ints, spread
from relrules.match.bindings import MENTION, PARTNER, Bindings
from relrules.match.matcher import Matcher
from relrules.match.moves import TOKEN, WHO, Frontier
from relrules.match.steps import Bind, Chain, Either, Follow, Loop, Step, Take, compiled, in_order
from relrules.match.walk import Walk
from relrules.syntax import nodes as n


class StoppingPoint(NamedTuple):
    """The step at which a condition failed."""

    step: n.Node  # a part of the condition, which `to_text` prints
    token: int | None  # the token that it met, or that has no such edge; None if no one token


def fired_tokens(matcher: Matcher, condition: n.Node) -> list[list[int]]:
    """By pair, the sorted tokens of one match, less the arguments and the gaps.

    `condition` is expanded and its roles are placed. Where it does not hold the list is empty.
    """
    pairs = matcher.pairs
    found: list[set[int]] = [set() for _ in range(len(pairs))]
    for rows, tokens in _evidence(matcher, condition, np.arange(len(pairs))):
        outside = ((tokens < pairs.first[:, rows]) | (tokens > pairs.last[:, rows])).all(axis=0)
        for row, token in zip(rows[outside].tolist(), tokens[outside].tolist(), strict=True):
            found[row].add(token)
    return [sorted(tokens) for tokens in found]


def _evidence(matcher: Matcher, condition: n.Node, rows: Ints) -> list[tuple[Ints, Ints]]:
    """Arrays of pairs, from among `rows`, and of their tokens."""
    if not isinstance(condition, n.WHOLE_CONDITIONS):
        matcher.check_fields(condition)
        shown = _Trails(matcher, rows).shown(condition) if len(rows) else []
        return [(rows[places], tokens) for places, tokens in shown]
    rows = rows[matcher.holds(condition)[rows]]
    found: list[tuple[Ints, Ints]] = []
    match condition:
        case n.Logic("all" | "any" as operator, parts):
            for part in parts:
                found += _evidence(matcher, part, rows)
                rows = rows if operator == "all" else rows[~matcher.holds(part)[rows]]
        case n.Count(n.Token(test), region) if test:
            start, end = matcher.region(region)
            owners, tokens = spread(start[rows], end[rows])
            counted = matcher.tests.passing(test, tokens)
            found = [(rows[owners[counted]], tokens[counted])]
    return found


def stopping_point(matcher: Matcher, condition: n.Node, row: int) -> StoppingPoint | None:
    """Where the attempt that came nearest to matching pair `row` ended; None if one matched."""
    if matcher.holds(condition)[row]:
        return None
    match condition:
        case n.Logic("all" | "any", parts):
            return next(filter(None, (stopping_point(matcher, part, row) for part in parts)))
        case n.Logic("not", parts):
            tokens = fired_tokens(matcher, n.Logic("any", parts))[row]
            return StoppingPoint(condition, tokens[0] if tokens else None)
        case n.Count() | n.Link() | n.Lookup():
            return StoppingPoint(condition, None)
    return _Trails(matcher, np.array([row])).nearest_miss(condition)


class _Trails(Walk):
    """A walk that logs each token that it shows. A state's last row is its latest entry."""

    identity = slice(-1)

    def __init__(self, matcher: Matcher, rows: Ints):
        bindings = Bindings(matcher.shard, matcher.pairs[rows], both_ways=False)
        super().__init__(matcher.tests, bindings)
        self._log: list[Ints] = [np.zeros((2, 0), np.intp)]  # tokens, and the entries before
        self._entries = 0

    def _opened(self, states: Ints) -> Ints:
        return np.vstack([states, np.full(states.shape[1], -1)])

    def _arrived(self, step: Step, states: Ints) -> None:
        if isinstance(step, Take | Follow) and not isinstance(step.element, n.Gap | n.Repeat):
            self._log.append(states[[TOKEN, -1]])
            states[-1] = np.arange(self._entries, self._entries + states.shape[1])
            self._entries += states.shape[1]

    def shown(self, pattern: n.Node) -> list[tuple[Ints, Ints]]:
        """For one match of each pair: arrays of places among the walk's pairs, and of tokens."""
        if not (ends := self.run(in_order(pattern), level=PARTNER)):
            return []
        _, places = self.moves.bindings.rows(ends.states[WHO], 0)
        places, firsts = np.unique(places, return_index=True)
        entries, (tokens, before) = ends.states[-1, firsts], np.hstack(self._log)
        found = []
        while len(kept := (entries >= 0).nonzero()[0]):
            places, entries = places[kept], entries[kept]
            found.append((places, tokens[entries]))
            entries = before[entries]
        return found

    def nearest_miss(self, pattern: n.Node) -> StoppingPoint:
        """For a pattern that does not match the walk's one pair."""
        whole = compiled(pattern, False)
        start = self.start(in_order(pattern)[0])
        assert start
        return self._miss(whole, start, 0)[1]

    def _miss(self, step: Step, frontier: Frontier, passed: int) -> tuple[int, StoppingPoint]:
        """How many steps were passed before one failed, and which that was."""
        if isinstance(step, Either):
            if isinstance(step.element, n.Choice):
                misses = [self._miss(option, frontier, passed) for option, _ in step.options]
                furthest = max(misses, key=lambda miss: miss[0])
                if furthest[0] > passed:
                    return furthest
                return passed, furthest[1]._replace(step=step.element)
        elif isinstance(step, Chain | Loop):
            for part in step.parts if isinstance(step, Chain) else [step.body] * step.least:
                if not (after := self.advance(part, frontier)):
                    return self._miss(part, frontier, passed)
                frontier, passed = after, passed + 1
        return passed, StoppingPoint(step.element, self._met(step, frontier, passed))

    def _met(self, step: Step, frontier: Frontier, passed: int) -> int | None:
        anywhere = not passed or (isinstance(step, Take | Bind) and step.leap)
        if anywhere and isinstance(step, Bind):
            return int(self.moves.bindings.level(MENTION + step.side).head[0])
        met = frontier if isinstance(step, Follow) else self.moves.next(frontier)
        return int(met.states[TOKEN].max()) if met and not anywhere else None
