"""Run an automaton: all partial matches advance together, as the columns of one array."""

from heapq import heappop, heappush

import numpy as np

from relrules.arrays import Ints, row_keys, run_starts, spread
from relrules.corpus.pairs import Pairs
from relrules.match.automaton import START, Automaton, Move, Stop
from relrules.match.tokens import TokenTests
from relrules.syntax import nodes as n

# The rows of an array of states. CAME_FROM is the token that the last edge left, or -1: in a
# tree, a path visits no token twice exactly if it never steps straight back. LEFT and RIGHT
# are there only when extents are tracked. Each filled slot adds a row.
TOKEN, CAME_FROM, PAIR, LEFT, RIGHT = range(5)

_FREE_VISITS = 4  # most loops end this soon, and need no record of where they have been


def states_at(tokens: Ints, pairs: Ints | int = 0, *, extents: bool = False) -> Ints:
    states = np.full((RIGHT + 1 if extents else PAIR + 1, len(tokens)), -1, np.intp)
    states[TOKEN], states[PAIR] = tokens, pairs
    if extents:
        states[LEFT] = tokens
    return states


class Walk:
    """One pass over an automaton, forward to its ends or backward to its start."""

    def __init__(
        self,
        automaton: Automaton,
        tests: TokenTests,
        pairs: Pairs | None,
        *,
        backward: bool = False,
        extents: bool = False,
    ):
        self._stops, self._tests, self._pairs = automaton.stops, tests, pairs
        self._arcs = automaton.backward if backward else automaton.forward
        self._goals = {START} if backward else automaton.finals
        self._step = -1 if backward else 1
        self._extents = extents

    def run(self, seeds: dict[int, Ints]) -> list[Ints]:
        """The states that reach a goal, given those that arrive at some stops. May repeat."""
        waiting = {stop: [states] for stop, states in seeds.items()}
        queue = sorted(stop * self._step for stop in waiting)
        # Repeats are harmless in small numbers, and weeding them out is the slow part.
        crowd = 4 * sum(states.shape[1] for states in seeds.values()) + 1000
        visits: dict[int, int] = {}
        seen: dict[int, set[bytes]] = {}
        finished = []
        while queue:
            index = heappop(queue) * self._step
            arrivals = waiting.pop(index)
            states = arrivals[0] if len(arrivals) == 1 else np.concatenate(arrivals, axis=1)
            states = self._arrive(index, states)
            visits[index] = visits.get(index, 0) + 1
            if visits[index] > _FREE_VISITS:
                fresh = _unseen(self._identity(states), seen.setdefault(index, set()))
                states = states.take(fresh, axis=1)
            elif states.shape[1] > crowd and self._arcs[index]:
                states = states.take(_first_of_each(row_keys(self._identity(states))), axis=1)
            if not states.shape[1]:
                continue
            if index in self._goals:
                finished.append(states)
            for move, target in self._arcs[index]:
                moved = self._move(states, self._stops[index], move, self._stops[target])
                if moved.shape[1]:
                    if target not in waiting:
                        heappush(queue, target * self._step)
                    waiting.setdefault(target, []).append(moved)
        return finished

    def _identity(self, states: Ints) -> Ints:
        """The rows in which states must differ to be worth keeping apart."""
        return states

    def _arrive(self, index: int, states: Ints) -> Ints:
        stop = self._stops[index]
        if stop.argument is not None:
            assert self._pairs is not None
            heads = self._pairs.head[stop.argument].take(states[PAIR])
            states = states.compress(states[TOKEN] == heads, axis=1)
        if stop.test:
            states = states.compress(self._tests.filter(stop.test)(states[TOKEN]), axis=1)
        for slot in stop.slots if self._step > 0 else ():
            # An edge's label is kept on its lower token.
            row = CAME_FROM if isinstance(slot, n.Edge) and slot.up else TOKEN
            owners, codes = self._tests.fillers(slot, states[row])
            states = np.concatenate([states.take(owners, axis=1), codes[None]])
        return states

    def _move(self, states: Ints, source: Stop, move: Move | n.Edge, target: Stop) -> Ints:
        if move is Move.STAY:
            return states
        if isinstance(move, n.Edge):
            return self._along_edge(states, move)
        shard, step, origins = self._tests.shard, self._step, states[TOKEN]
        if source.argument is not None:
            origins = self._border(source.argument, step).take(states[PAIR])
        if target.argument is not None:
            assert self._pairs is not None
            ahead = (self._border(target.argument, -step).take(states[PAIR]) - origins) * step
            kept = (ahead == 1 if move is Move.NEXT else ahead > 0).nonzero()[0]
            reached = self._pairs.head[target.argument].take(states[PAIR].take(kept))
        elif move is Move.NEXT:
            kept = (~shard.opens_sentence.take(origins + 1 if step > 0 else origins)).nonzero()[0]
            reached = origins.take(kept) + step
        else:
            kept, reached = self._across_gap(states, origins)
        moved = states.take(kept, axis=1)
        moved[TOKEN], moved[CAME_FROM] = reached, -1
        return moved

    def _border(self, argument: int, side: int) -> Ints:
        assert self._pairs is not None
        return (self._pairs.last if side > 0 else self._pairs.first)[argument]

    def _along_edge(self, states: Ints, edge: n.Edge) -> Ints:
        owners, reached = self._tests.follow(states[TOKEN], edge)
        onward = reached != states[CAME_FROM].take(owners)
        moved = states.take(owners[onward], axis=1)
        moved[CAME_FROM], moved[TOKEN] = moved[TOKEN], reached[onward]
        if self._extents:
            moved[LEFT] = np.minimum(moved[LEFT], moved[TOKEN])
            moved[RIGHT] = np.maximum(moved[RIGHT], moved[CAME_FROM])
        return moved

    def _across_gap(self, states: Ints, origins: Ints) -> tuple[Ints, Ints]:
        # Of states that differ only in position, the hindmost reaches all that the others do.
        first, stop = self._tests.shard.bounds_around(origins)
        keys = row_keys([first, *self._identity(states)[PAIR:]])
        order = (origins * self._step).argsort(kind="stable")
        kept = order[_first_of_each(keys[order])]
        if self._step > 0:
            owners, reached = spread(origins[kept] + 1, stop[kept])
        else:
            owners, reached = spread(first[kept], origins[kept])
        return kept[owners], reached


def _first_of_each(keys: Ints) -> Ints:
    order = keys.argsort(kind="stable")
    return order[run_starts(keys[order])]


def _unseen(states: Ints, seen: set[bytes]) -> Ints:
    columns = np.ascontiguousarray(states.T).view(f"V{states.itemsize * len(states)}")
    fresh = {key: place for place, key in enumerate(columns.ravel().tolist()) if key not in seen}
    seen.update(fresh)
    return np.fromiter(fresh.values(), np.intp, len(fresh))
