"""Why a condition holds of a pair, or how far it got."""

from typing import NamedTuple

import numpy as np

from relrules.arrays import Ints, spread
from relrules.match.automaton import START, Automaton, Kind, Move, compile_pattern
from relrules.match.matcher import Matcher
from relrules.match.walk import PAIR, TOKEN, Walk, states_at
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
    rows = rows[matcher.holds(condition)[rows]]
    found: list[tuple[Ints, Ints]] = []
    if not len(rows):
        return found
    match condition:
        case n.Logic("all" | "any" as operator, parts):
            for part in parts:
                found += _evidence(matcher, part, rows)
                rows = rows if operator == "all" else rows[~matcher.holds(part)[rows]]
        case n.Count(n.Token(test), region) if test:
            start, end = matcher.region(region)
            owners, tokens = spread(start[rows], end[rows])
            counted = matcher.tests.filter(test)(tokens)
            found = [(rows[owners[counted]], tokens[counted])]
        case _ if not isinstance(condition, n.WHOLE_CONDITIONS):
            found = _Trails(compile_pattern(condition), matcher, rows).one_for_each_pair()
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
    return _Trails(compile_pattern(condition), matcher, np.array([row])).nearest_miss()


class _Trails(Walk):
    """A walk that logs each check passed. A state's last row is its latest entry in the log."""

    def __init__(self, automaton: Automaton, matcher: Matcher, rows: Ints):
        super().__init__(automaton, matcher.tests, matcher.pairs)
        self._log: list[tuple[int, Ints]] = []
        self._entries = 0
        owners, tokens = spread(*matcher.shard.bounds_around(matcher.pairs.head[0, rows]))
        starts = np.vstack([states_at(tokens, rows[owners]), np.full(len(tokens), -1)])
        self._finished = self.run({START: starts})

    def _identity(self, states: Ints) -> Ints:
        return states[:-1]

    def _arrive(self, index: int, states: Ints) -> Ints:
        self._log.append((index, states := super()._arrive(index, states)))
        entries = np.arange(self._entries, self._entries + states.shape[1])
        self._entries += len(entries)
        return np.vstack([states[:-1], entries])

    def one_for_each_pair(self) -> list[tuple[Ints, Ints]]:
        log = np.hstack([states for _, states in self._log])
        shown = np.repeat(
            [self._stops[i].kind is Kind.TOKEN or bool(self._stops[i].edge) for i, _ in self._log],
            [states.shape[1] for _, states in self._log],
        )
        ends = np.hstack(self._finished)
        entries = ends[-1, np.unique(ends[PAIR], return_index=True)[1]]
        found = []
        while len(entries := entries[entries >= 0]):
            kept = entries[shown[entries]]
            found.append((log[PAIR, kept], log[TOKEN, kept]))
            entries = log[-1, entries]
        return found

    def nearest_miss(self) -> StoppingPoint:
        left = dict.fromkeys(self._goals, 0)
        while more := {
            source: left[target] + 1
            for source, arcs in enumerate(self._arcs)
            for _, target in arcs
            if target in left and source not in left
        }:
            left |= more
        passed = [(index, states[:-1]) for index, states in self._log if states.shape[1]]
        index, states = min(reversed(passed), key=lambda visit: left[visit[0]])
        move, target = min(self._arcs[index], key=lambda arc: left[arc[1]])
        stop = self._stops[target]
        assert stop.element
        if isinstance(move, n.Edge):
            met = states[TOKEN] if index != START else states[TOKEN, :0]
        elif index == START or move is Move.LATER:
            assert self._pairs is not None
            sides = [] if stop.argument is None else [stop.argument]
            met = self._pairs.head[sides, states[PAIR, 0]]
        else:
            met = self._move(states, self._stops[index], move, self._stops[START])[TOKEN]
        return StoppingPoint(stop.element, int(met.max()) if len(met) else None)
