"""Run steps: all partial matches advance together, as the columns of one array."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from relrules.arrays import Ints, distinct, row_keys, run_starts, spread
from relrules.match.bindings import MENTION, PARTNER, SENTENCE, Bindings
from relrules.match.steps import Bind, Chain, Either, Follow, Loop, Recall, Step, Take
from relrules.match.tokens import TokenTests

# The rows of an array of states; each filled slot adds one.
TOKEN = 0  # where an edge would leave from
NEXT = 1  # where a sequence goes on: TOKEN itself, if that was reached and not yet consumed
CAME_FROM = 2  # or -1. In a tree, a path visits no token twice if it never steps straight back
WHO = 3  # a sentence, a mention or a partner
ROWS = 4

STATE_LIMIT = 5_000_000  # partial matches at once, and then some for each token and pair
_STATES_PER_ITEM = 20
_WORK_PER_STATE = 10  # a pattern may go through this many times the limit
_STEP_WORK = 200  # the states that cost as much as setting out on a step
_FREE_TURNS = 4  # most loops end this soon, and need no record of where they have been
_KEPT_STATES = 1_500_000


@dataclass(slots=True, eq=False)
class Frontier:
    """Partial matches, at least one. Its array is never written to."""

    states: Ints
    level: int  # what WHO counts
    reached: bool = False  # known to have NEXT equal to TOKEN throughout


class _TooMany(Exception):
    pass


class Walk:
    """Remembers where each step led from each frontier, so a shared start is walked once."""

    def __init__(self, tests: TokenTests, bindings: Bindings | None):
        self.tests, self.shard, self._bindings = tests, tests.shard, bindings
        items = len(self.shard) + (len(bindings.partners.parent) if bindings else 0)
        self._limit = STATE_LIMIT + _STATES_PER_ITEM * items
        self._crowd = 4 * items + 1000
        self._work = self._kept = 0
        self._known: dict[tuple[Frontier, object], Frontier | None] = {}

    @property
    def bindings(self) -> Bindings:
        assert self._bindings, "a pattern with arguments needs pairs"
        return self._bindings

    def run(
        self, steps: Sequence[Step], tokens: Ints | None = None, level: int = SENTENCE
    ) -> Frontier | None:
        """The whole matches, which may repeat, at `level` or below. They start at `tokens`."""
        frontier = self.start(steps[0]) if tokens is None else self._starting_at(tokens)
        self._work = 0
        if self._kept > _KEPT_STATES:
            self._known, self._kept = {}, 0
        try:
            for step in steps:
                if frontier is None:
                    break
                frontier = self.advance(step, frontier)
            return frontier and self.widened(frontier, level)
        except _TooMany:
            message = "the pattern has too many ways of matching this text"
            hint = "give it a word to hold on to, or use fewer gaps, repeats and slots"
            raise step.element.error(message, hint) from None

    def start(self, step: Step) -> Frontier | None:
        opens_with_e1 = isinstance(step, Bind) and step.side == 0 and not step.leap
        return self._at_mentions if opens_with_e1 else self._everywhere

    @cached_property
    def _at_mentions(self) -> Frontier | None:
        heads = self.bindings.mentions.head
        return self._fresh(heads, np.arange(len(heads)), MENTION)

    @cached_property
    def _everywhere(self) -> Frontier | None:
        if not self._bindings:
            return self._starting_at(np.arange(len(self.shard)))
        sentences, bounds = distinct(self.bindings.mentions.parent), self.shard.sentence_bounds
        return self._starting_at(spread(bounds[sentences], bounds[sentences + 1])[1])

    def _starting_at(self, tokens: Ints) -> Frontier | None:
        return self._fresh(tokens, self.shard.sentence[tokens], SENTENCE)

    def _fresh(self, tokens: Ints, who: Ints, level: int) -> Frontier | None:
        states = np.empty((ROWS, len(tokens)), np.intp)
        states[:CAME_FROM], states[CAME_FROM], states[WHO] = tokens, -1, who
        return Frontier(self._opened(states), level, True) if len(tokens) else None

    # A subclass may keep rows of its own, after the first four.

    def _opened(self, states: Ints) -> Ints:
        return states

    def _arrived(self, step: Step, states: Ints) -> None:
        """Told of the states that a step has just moved, which it may write to."""

    def _identity(self, states: Ints) -> Ints:
        """The rows in which states must differ to be worth keeping apart."""
        return states

    def advance(self, step: Step, frontier: Frontier) -> Frontier | None:
        key = frontier, step
        if key in self._known:
            return self._known[key]
        return self._remembered(key, _RULES[type(step)](self, step, frontier))

    def _moved(
        self, move: Callable[["Walk", Frontier], Frontier | None], frontier: Frontier
    ) -> Frontier | None:
        """The first half of a step, which steps with other tests have in common."""
        key = frontier, move
        if key in self._known:
            return self._known[key]
        return self._remembered(key, move(self, frontier))

    def _remembered(self, key: tuple[Frontier, object], after: Frontier | None) -> Frontier | None:
        size = after.states.shape[1] if after else 0
        self._work += size + _STEP_WORK
        if size > self._limit or self._work > _WORK_PER_STATE * self._limit:
            raise _TooMany
        self._kept += size + 1
        if self._kept > self._limit:
            self._known, self._kept = {}, size
        self._known[key] = after
        return after

    # Steps that move

    def _take(self, step: Take, frontier: Frontier) -> Frontier | None:
        ahead = self._moved(Walk._later, frontier) if step.leap else self.ahead(frontier)
        if not ahead or (states := self._passing(step.test, ahead.states)) is None:
            return None
        states[NEXT] += 1
        return self._landed(step, states, frontier.level, False)

    def ahead(self, frontier: Frontier) -> Frontier | None:
        """The states on the token that a sequence would test next."""
        return frontier if frontier.reached else self._moved(Walk._next, frontier)

    def _next(self, frontier: Frontier) -> Frontier | None:
        states = frontier.states
        stays = states[NEXT] == states[TOKEN]
        kept = (stays >= self.shard.opens_sentence[states[NEXT]]).nonzero()[0]
        states = states.take(kept, 1)
        states[TOKEN] = states[NEXT]
        states[CAME_FROM] = np.where(stays[kept], states[CAME_FROM], -1)
        return Frontier(states, frontier.level, True) if len(kept) else None

    def _later(self, frontier: Frontier) -> Frontier | None:
        if not (ahead := self.ahead(frontier)):
            return None
        # Of states that differ only in position, the hindmost reaches all that the others do.
        states = hindmost = ahead.states
        rest = self._identity(states)[WHO:]
        if len(rest) > 1 or np.count_nonzero(rest[0, 1:] <= rest[0, :-1]):
            order = row_keys([keys := row_keys(rest), states[TOKEN]]).argsort()
            hindmost = states.take(order[run_starts(keys[order])], 1)
        _, stops = self.shard.bounds_around(hindmost[TOKEN])
        owners, tokens = self._spread(hindmost[TOKEN] + 1, stops)
        later = hindmost.take(owners, 1)
        later[:CAME_FROM], later[CAME_FROM] = tokens, -1
        return Frontier(np.concatenate([states, later], 1), frontier.level, True)

    def _follow(self, step: Follow, frontier: Frontier) -> Frontier | None:
        moved = self._moved(Walk._up if step.up else Walk._down, frontier)
        lower = CAME_FROM if step.up else TOKEN
        if not moved or (states := self._passing(step.label, moved.states, lower)) is None:
            return None
        return self._landed(step, states, frontier.level, True, lower)

    def _up(self, frontier: Frontier) -> Frontier | None:
        heads = self.shard.head[frontier.states[TOKEN]]
        kept = ((heads >= 0) & (heads != frontier.states[CAME_FROM])).nonzero()[0]
        return self._along(frontier, kept, heads[kept])

    def _down(self, frontier: Frontier) -> Frontier | None:
        children, tokens = self.shard.children, frontier.states[TOKEN]
        owners, places = self._spread(children.offsets[tokens], children.offsets[1:][tokens])
        below = children.values[places]
        kept = (below != frontier.states[CAME_FROM][owners]).nonzero()[0]
        moved = self._along(frontier, owners[kept], below[kept])
        return moved and self._thinned(moved)

    @staticmethod
    def _along(frontier: Frontier, owners: Ints, tokens: Ints) -> Frontier | None:
        if not len(owners):
            return None
        states = frontier.states.take(owners, 1)
        states[CAME_FROM] = states[TOKEN]
        states[:CAME_FROM] = tokens
        return Frontier(states, frontier.level, True)

    def _bind(self, step: Bind, frontier: Frontier) -> Frontier | None:
        level = MENTION + step.side
        spans = self.bindings.level(level)
        if frontier.level < level:
            near = self.widened(frontier, level - 1)
            if not near or not (wide := self._moved(_NEAR[step.leap], near)):
                return None
            frontier = wide
        states = frontier.states
        who = states[WHO] if frontier.level == level else self.bindings.partners.parent[states[WHO]]
        first, head = spans.first[who], spans.head[who]
        # An edge has to reach the argument's head, and a sequence its first token.
        follows = first >= states[NEXT] if step.leap else first == states[NEXT]
        fits = (follows & (first > states[TOKEN])) | (
            (head == states[TOKEN]) & (head == states[NEXT])
        )
        kept = fits.nonzero()[0]
        if step.test and len(kept):
            kept = kept[self.tests.passing(step.test, head[kept])]
        if not len(kept):
            return None
        states, head = states.take(kept, 1), head[kept]
        states[CAME_FROM][head != states[TOKEN]] = -1
        states[TOKEN], states[NEXT] = head, spans.last[who[kept]] + 1
        return self._landed(step, states, frontier.level, False)

    def _spans_here(self, frontier: Frontier) -> Frontier | None:
        return self._descended(frontier, frontier.states[NEXT] + 1)

    def _spans_later(self, frontier: Frontier) -> Frontier | None:
        return self._descended(frontier, None)

    def _descended(self, frontier: Frontier, stop: Ints | None) -> Frontier | None:
        """Each state with each span of the next level that it might consume."""
        states, spans = frontier.states, self.bindings.level(frontier.level + 1)
        start = states[NEXT]
        if spans.longest:
            start = np.maximum(start - spans.longest * (start == states[TOKEN]), 0)
        return self._branched(frontier, *spans.under(states[WHO], start, stop))

    def widened(self, frontier: Frontier, level: int) -> Frontier | None:
        """The same matches, told apart by the mention or by the partner that they hold for."""
        if frontier.level >= level:
            return frontier
        spans = self.bindings.level(frontier.level + 1)
        wide = self._branched(frontier, *spans.under(frontier.states[WHO], 0, None))
        return wide and self.widened(wide, level)

    def _branched(self, frontier: Frontier, starts: Ints, stops: Ints) -> Frontier | None:
        owners, who = self._spread(starts, stops)
        states = frontier.states.take(owners, 1)
        states[WHO] = who
        return Frontier(states, frontier.level + 1, frontier.reached) if len(who) else None

    def _recall(self, step: Recall, frontier: Frontier) -> Frontier | None:
        who = frontier.states[WHO]
        mentions = self.bindings.partners.parent[who] if frontier.level == PARTNER else who
        kept = self.tests.passing(step.test, self.bindings.mentions.head[mentions]).nonzero()[0]
        states = frontier.states.take(kept, 1)
        return Frontier(states, frontier.level, frontier.reached) if len(kept) else None

    def _passing(self, test: Any, states: Ints, row: int = TOKEN) -> Ints | None:
        """A copy of the states that pass."""
        if test is None:
            return states.copy()
        kept = self.tests.passing(test, states[row]).nonzero()[0]
        return states.take(kept, 1) if len(kept) else None

    def _landed(
        self, step: Step, states: Ints, level: int, reached: bool, row: int = TOKEN
    ) -> Frontier | None:
        self._arrived(step, states)
        for slot in step.slots:
            owners, codes = self.tests.fields.fillers(slot, states[row])
            if not len(codes):
                return None
            if len(codes) > self._limit:
                raise _TooMany
            states = np.concatenate(
                [states if owners is None else states.take(owners, 1), codes[None]]
            )
        return Frontier(states, level, reached)

    def _spread(self, starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
        if len(starts) * len(self.shard) > self._limit < (stops - starts).sum():
            raise _TooMany
        return spread(starts, stops)

    # Steps made of steps

    def _chain(self, step: Chain, frontier: Frontier) -> Frontier | None:
        for part in step.parts:
            if not (after := self.advance(part, frontier)):
                return None
            frontier = after
        return frontier

    def _either(self, step: Either, frontier: Frontier) -> Frontier | None:
        hopeful = (option for option, needs in step.options if self.tests.may_meet(needs))
        return self._merged([self.advance(option, frontier) for option in hopeful])

    def _loop(self, step: Loop, frontier: Frontier) -> Frontier | None:
        found: list[Frontier | None] = []
        if step.least == 0:
            stays = step.stays and not frontier.reached
            found.append(self._moved(Walk._stay, frontier) if stays else frontier)
        seen: set[bytes] = set()
        turn = 0
        while turn != step.most and (after := self.advance(step.body, frontier)):
            turn += 1
            if turn > step.least + _FREE_TURNS and not (after := self._unseen(after, seen)):
                break
            if turn >= step.least:
                found.append(after)
            frontier = after
        return self._merged(found)

    def _stay(self, frontier: Frontier) -> Frontier:
        states = frontier.states.copy()
        states[NEXT] = states[TOKEN]
        return Frontier(states, frontier.level, True)

    def _unseen(self, frontier: Frontier, seen: set[bytes]) -> Frontier | None:
        states = frontier.states
        self._work += _WORK_PER_STATE * states.shape[1]
        rows = np.vstack([self._identity(states), np.full(states.shape[1], frontier.level)])
        keys = np.ascontiguousarray(rows.T).view(f"V{rows.itemsize * len(rows)}").ravel().tolist()
        fresh = {key: place for place, key in enumerate(keys) if key not in seen}
        seen.update(fresh)
        states = states.take(np.fromiter(fresh.values(), np.intp, len(fresh)), 1)
        return Frontier(states, frontier.level, frontier.reached) if fresh else None

    def _merged(self, found: list[Frontier | None]) -> Frontier | None:
        parts = [part for part in found if part]
        if len(parts) < 2:
            return parts[0] if parts else None
        level = max([part.level for part in parts])
        arrays = [wide.states for part in parts if (wide := self.widened(part, level))]
        if sum([states.shape[1] for states in arrays]) > self._limit:
            raise _TooMany
        reached = all([part.reached for part in parts])  # noqa: C419
        return self._thinned(Frontier(np.concatenate(arrays, 1), level, reached))

    def _thinned(self, frontier: Frontier) -> Frontier:
        """Repeats are harmless in small numbers, and weeding them out is slow."""
        if frontier.states.shape[1] <= self._crowd:
            return frontier
        keys = row_keys(self._identity(frontier.states))
        order = keys.argsort()
        states = frontier.states.take(order[run_starts(keys[order])], 1)
        self._crowd = max(self._crowd, min(4 * states.shape[1], self._limit // 4))
        return Frontier(states, frontier.level, frontier.reached)


_NEAR = Walk._spans_here, Walk._spans_later
_RULES: dict[type, Callable[[Walk, Any, Frontier], Frontier | None]] = {
    Take: Walk._take,
    Bind: Walk._bind,
    Recall: Walk._recall,
    Follow: Walk._follow,
    Chain: Walk._chain,
    Either: Walk._either,
    Loop: Walk._loop,
}
