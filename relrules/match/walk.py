"""Run steps, remembering where each one led, so that patterns that start alike share the work."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from relrules.arrays import Ints, distinct, spread
from relrules.match.anchors import Starts
from relrules.match.bindings import MENTION, SENTENCE, Bindings
from relrules.match.moves import CAME_FROM, NEXT, ROWS, TOKEN, WHO, Frontier, Moves, TooMany
from relrules.match.steps import Bind, Chain, Descend, Either, Follow, Loop, Recall, Step, Take
from relrules.match.tokens import TokenTests
from relrules.syntax import nodes as n

_WORK_PER_STATE = 10  # one pattern may go through this many times the limit on states
_STEP_WORK = 500  # the states that cost as much as setting out on a step
# Most loops end this soon, and need no record of where they have been.
_FREE_TURNS = 3
_FREE_TURNS_OF_ONE_MOVE = 30  # these cannot go round in circles
_KEPT_STATES = 1_500_000  # remembered from one pattern to the next

_Key = tuple[Frontier | None, object]  # where from, and by what step or move
_Move = Callable[[Moves, Frontier], Frontier | None]


class Walk:
    """A subclass may keep rows of its own after the first four, through the two hooks."""

    identity = slice(None)  # the rows in which states must differ to be worth keeping apart

    def __init__(self, tests: TokenTests, bindings: Bindings | None):
        self.tests, self.shard, self._has_pairs = tests, tests.shard, bindings is not None
        self.moves = Moves(tests.fields, bindings, self.identity)
        self._known: dict[_Key, Frontier | None] = {}
        self._reused: set[_Key] = set()
        self._work = self._kept = 0

    def _opened(self, states: Ints) -> Ints:
        return states

    def _arrived(self, step: Step, states: Ints) -> None:
        """Told of the states that have just passed a step, which it may write to."""

    def run(
        self, steps: Sequence[Step], starts: Starts | None = None, level: int = SENTENCE
    ) -> Frontier | None:
        """The whole matches, which may repeat, at `level` or below."""
        frontier = self._past(starts) if starts else self.start(steps[0])
        key = frontier, (*steps, level)
        if key in self._known:
            return self._known[key]
        self._work, self.moves.crowd = 0, self.moves.usual_crowd
        try:
            for step in steps[starts.taken :] if starts else steps:
                if frontier is None:
                    break
                frontier = self.advance(step, frontier)
            frontier = frontier and self.moves.widened(frontier, level)
        except TooMany:
            message = "the pattern has too many ways of matching this text"
            hint = "give it a word to hold on to, or use fewer gaps, repeats and slots"
            raise step.element.error(message, hint) from None
        if starts:  # no other run starts where this one did
            self._known, self._reused, self._kept = {}, set(), 0
            return frontier
        if self._kept > _KEPT_STATES:
            self._forget()
        self._known[key] = frontier
        return frontier

    def start(self, step: Step) -> Frontier | None:
        opens_with_e1 = isinstance(step, Bind) and step.side == 0 and not step.leap
        return self._at_mentions if opens_with_e1 else self._everywhere

    @cached_property
    def _at_mentions(self) -> Frontier | None:
        heads = self.moves.bindings.mentions.head
        return self._fresh(heads, np.arange(len(heads)), MENTION)

    @cached_property
    def _everywhere(self) -> Frontier | None:
        if not self._has_pairs:
            return self._starting_at(np.arange(len(self.shard)))
        sentences, bounds = (
            distinct(self.moves.bindings.mentions.parent),
            self.shard.sentence_bounds,
        )
        return self._starting_at(spread(bounds[sentences], bounds[sentences + 1])[1])

    def _past(self, starts: Starts) -> Frontier | None:
        """The matches that have taken the tokens that are known to pass."""
        if (frontier := self._starting_at(starts.tokens)) and starts.taken:
            frontier.states[NEXT] += starts.taken
            frontier.states[TOKEN] += starts.taken - 1
            frontier.reached = False
        return frontier

    def _starting_at(self, tokens: Ints) -> Frontier | None:
        return self._fresh(tokens, self.shard.sentence[tokens], SENTENCE)

    def _fresh(self, tokens: Ints, who: Ints, level: int) -> Frontier | None:
        states = np.empty((ROWS, len(tokens)), np.intp)
        states[:CAME_FROM], states[CAME_FROM], states[WHO] = tokens, -1, who
        return Frontier(self._opened(states), level, True) if len(tokens) else None

    # Memory

    def advance(self, step: Step, frontier: Frontier) -> Frontier | None:
        key = frontier, step
        if key in self._known:
            self._reused.add(key)
            return self._known[key]
        return self._remembered(key, _RULES[type(step)](self, step, frontier))

    def _moved(self, move: _Move, frontier: Frontier) -> Frontier | None:
        key = frontier, move
        if key in self._known:
            self._reused.add(key)
            return self._known[key]
        return self._remembered(key, move(self.moves, frontier))

    def _remembered(self, key: _Key, after: Frontier | None) -> Frontier | None:
        size, limit = after.states.size // ROWS if after else 0, self.moves.limit
        self._work += size + _STEP_WORK
        if self._work > _WORK_PER_STATE * limit:
            raise TooMany
        if self._kept > limit:
            self._forget()
        self._kept += size + 1
        self._known[key] = after
        return after

    def _forget(self) -> None:
        """Keep only what was asked for again since the last time, and that only if it is little."""
        known = {key: self._known[key] for key in self._reused}
        held = {*known.values(), *(key[0] for key in known)}
        size = sum(frontier.states.shape[1] for frontier in held if frontier)
        self._known, self._kept = (known, size) if size < _KEPT_STATES * 0.75 else ({}, 0)
        self._reused = set()

    # Steps that move and then test

    def _take(self, step: Take, frontier: Frontier) -> Frontier | None:
        if step.leap:
            ahead = self._moved(Moves.later_before_e2 if step.aimed else Moves.later, frontier)
        else:
            ahead = frontier if frontier.reached else self._moved(Moves.next, frontier)
        if taken := self._tested(step, step.test, ahead):
            taken.states[NEXT] += 1
            taken.reached = False
        return taken

    def _follow(self, step: Follow, frontier: Frontier) -> Frontier | None:
        move = Moves.up_towards_e2 if step.aimed else Moves.up if step.up else Moves.down
        moved = self._moved(move, frontier)
        return self._tested(step, step.label, moved, CAME_FROM if step.up else TOKEN)

    def _bind(self, step: Bind, frontier: Frontier) -> Frontier | None:
        return self._tested(step, step.test, self._moved(_OVER[step.leap][step.side], frontier))

    def _descend(self, step: Descend, frontier: Frontier) -> Frontier | None:
        return self._tested(step, step.test, self._moved(_ROUTES[step.route], frontier))

    def _tested(
        self, step: Step, test: n.Node | None, moved: Frontier | None, row: int = TOKEN
    ) -> Frontier | None:
        """A copy of the states whose token in `row` passes, with the step's slots filled."""
        if moved is None:
            return None
        states = moved.states
        if test is None:
            states = states.copy()
        elif len(kept := self.tests.passing(test, states[row]).nonzero()[0]):
            states = states.take(kept, 1)
        else:
            return None
        self._arrived(step, states)
        for slot in step.slots:
            owners, codes = self.tests.fields.fillers(slot, states[row])
            if not len(codes):
                return None
            if len(codes) * len(states) > ROWS * self.moves.limit:
                raise TooMany
            owned = states if owners is None else states.take(owners, 1)
            states = np.concatenate([owned, codes[None]])
        return Frontier(states, moved.level, moved.reached)

    def _recall(self, step: Recall, frontier: Frontier) -> Frontier | None:
        bindings = self.moves.bindings
        mentions = bindings.mentions_at(frontier.level, frontier.states[WHO])
        passes = self.tests.passing(step.test, bindings.mentions.head[mentions])
        return frontier.only(passes.nonzero()[0])

    # Steps made of steps

    def _chain(self, step: Chain, frontier: Frontier) -> Frontier | None:
        for part in step.parts:
            if not (after := self.advance(part, frontier)):
                return None
            frontier = after
        return frontier

    def _either(self, step: Either, frontier: Frontier) -> Frontier | None:
        hopeful = (option for option, needs in step.options if self.tests.may_meet(needs))
        return self.moves.merged([self.advance(option, frontier) for option in hopeful])

    def _loop(self, step: Loop, frontier: Frontier) -> Frontier | None:
        found: list[Frontier | None] = []
        if step.least == 0:
            stays = step.stays and not frontier.reached
            found.append(self._moved(Moves.stay, frontier) if stays else frontier)
        free = _FREE_TURNS_OF_ONE_MOVE if isinstance(step.body, Take | Follow) else _FREE_TURNS
        seen: set[bytes] = set()
        turn = held = 0
        while turn != step.most and (after := self.advance(step.body, frontier)):
            turn += 1
            if turn > step.least + free:
                self._work += _WORK_PER_STATE * after.states.shape[1]
                if not (after := self.moves.unseen(after, seen)):
                    break
            if turn >= step.least:
                found.append(after)
                if (held := held + after.states.shape[1]) > self.moves.limit // 2:
                    found, held = [self.moves.merged(found)], 0
            frontier = after
        return self.moves.merged(found)


_OVER = (Moves.over_e1, Moves.over_e2), (Moves.over_later_e1, Moves.over_later_e2)
_ROUTES = {
    ">*": Moves.over_e2_here_or_below,
    ">+": Moves.over_e2_below,
    "<+ >*": Moves.over_e2_outside,
}
_RULES: dict[type, Callable[[Walk, Any, Frontier], Frontier | None]] = {
    Take: Walk._take,
    Follow: Walk._follow,
    Bind: Walk._bind,
    Descend: Walk._descend,
    Recall: Walk._recall,
    Chain: Walk._chain,
    Either: Walk._either,
    Loop: Walk._loop,
}
