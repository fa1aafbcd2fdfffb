"""Partial matches, as the columns of one array, and the moves that take all of them a step on."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from relrules.arrays import Ints, row_keys, run_starts, spread
from relrules.match.bindings import MENTION, PARTNER, Bindings
from relrules.match.fields import Fields

# The rows of an array of states; each filled slot adds one.
TOKEN = 0  # where an edge would leave from
NEXT = 1  # where a sequence goes on: TOKEN itself, if that was reached and not yet consumed
CAME_FROM = 2  # or -1. In a tree, a path visits no token twice if it never steps straight back
WHO = 3  # a sentence, a mention or a partner
ROWS = 4

STATE_LIMIT = 5_000_000  # partial matches at once
_STATES_PER_ITEM = 20  # and this many more for each token and each pair


@dataclass(slots=True, eq=False)
class Frontier:
    """Partial matches, at least one; None stands for none. Its array is never written to."""

    states: Ints
    level: int  # what WHO counts
    reached: bool | None = False  # whether NEXT equals TOKEN; None if that varies

    def only(self, kept: Ints) -> "Frontier | None":
        return Frontier(self.states.take(kept, 1), self.level, self.reached) if len(kept) else None


class TooMany(Exception):
    """The walk has passed a limit on its size."""


class Moves:
    """No move tests a token, so steps with different tests can share one.

    States must differ in the rows `identity` to be worth keeping apart.
    """

    def __init__(self, fields: Fields, bindings: Bindings | None, identity: slice):
        self._fields, self._shard, self._bindings = fields, fields.shard, bindings
        self._identity = identity
        items = len(self._shard) + (len(bindings.partners.parent) // 2 if bindings else 0)
        self.limit = STATE_LIMIT + _STATES_PER_ITEM * items
        self.usual_crowd = self.crowd = 6 * items + 1000  # more states than this are thinned

    @property
    def bindings(self) -> Bindings:
        assert self._bindings, "a pattern with arguments needs pairs"
        return self._bindings

    def _spread(self, starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
        may_be_many = len(starts) * len(self._shard) > self.limit
        if may_be_many and np.maximum(stops - starts, 0).sum() > self.limit:
            raise TooMany
        return spread(starts, stops)

    # Along the sentence

    def stay(self, frontier: Frontier) -> Frontier:
        states = frontier.states.copy()
        states[NEXT] = states[TOKEN]
        return Frontier(states, frontier.level, True)

    def next(self, frontier: Frontier) -> Frontier | None:
        """To the token that a sequence tests next."""
        if frontier.reached:
            return frontier
        states = frontier.states
        stays = frontier.reached is None and states[NEXT] == states[TOKEN]
        ends = self._shard.opens_sentence[states[NEXT]]
        kept = (~ends if stays is False else stays | ~ends).nonzero()[0]
        states = states.take(kept, 1)
        states[CAME_FROM] = -1 if stays is False else np.where(stays[kept], states[CAME_FROM], -1)
        states[TOKEN] = states[NEXT]
        return Frontier(states, frontier.level, True) if len(kept) else None

    def later(self, frontier: Frontier) -> Frontier | None:
        """To that token and to each one after it."""
        return self._later(frontier, aimed=False)

    def later_before_e2(self, frontier: Frontier) -> Frontier | None:
        return self._later(frontier, aimed=True)

    @cached_property
    def _last_partner(self) -> Ints:
        return self.bindings.bounds(self.bindings.partners.first)[1]

    def _later(self, frontier: Frontier, *, aimed: bool) -> Frontier | None:
        if not (ahead := self.next(frontier)):
            return None
        states, hindmost = ahead.states, self._hindmost(ahead).states
        if aimed:
            stops = self._last_partner[self.bindings.mentions_at(frontier.level, hindmost[WHO])]
        else:
            _, stops = self._shard.bounds_around(hindmost[TOKEN])
        owners, tokens = self._spread(hindmost[TOKEN] + 1, stops)
        later = hindmost.take(owners, 1)
        later[:CAME_FROM], later[CAME_FROM] = tokens, -1
        return Frontier(np.concatenate([states, later], 1), frontier.level, True)

    def _hindmost(self, frontier: Frontier) -> Frontier:
        """Of states that differ only in position, the one that leaps to all that the others do."""
        rest = frontier.states[self._identity][WHO:]
        if len(rest) == 1 and not np.count_nonzero(rest[0, 1:] <= rest[0, :-1]):
            return frontier
        order = row_keys([keys := row_keys(rest), frontier.states[NEXT]]).argsort()
        return frontier.only(order[run_starts(keys[order])]) or frontier

    # Along edges

    def up(self, frontier: Frontier) -> Frontier | None:
        heads = self._shard.head[frontier.states[TOKEN]]
        kept = ((heads >= 0) & (heads != frontier.states[CAME_FROM])).nonzero()[0]
        return _along(frontier, kept, heads[kept])

    def up_towards_e2(self, frontier: Frontier) -> Frontier | None:
        """As `up`, from the tokens whose subtree lacks one of the partners."""
        states, (enter, leave, _) = frontier.states, self._fields.subtrees
        mentions, tokens = self.bindings.mentions_at(frontier.level, states[WHO]), states[TOKEN]
        lowest, highest = self._partners_in_preorder
        lacking = (lowest[mentions] < enter[tokens]) | (highest[mentions] >= leave[tokens])
        heads = self._shard.head[tokens]
        kept = (lacking & (heads >= 0) & (heads != states[CAME_FROM])).nonzero()[0]
        return _along(frontier, kept, heads[kept])

    @cached_property
    def _partners_in_preorder(self) -> tuple[Ints, Ints]:
        return self.bindings.bounds(self._fields.subtrees[0][self.bindings.partners.head])

    def down(self, frontier: Frontier) -> Frontier | None:
        children, tokens = self._shard.children, frontier.states[TOKEN]
        owners, places = self._spread(children.offsets[tokens], children.offsets[1:][tokens])
        below = children.values[places]
        kept = (below != frontier.states[CAME_FROM][owners]).nonzero()[0]
        moved = _along(frontier, owners[kept], below[kept])
        return moved and self.thinned(moved)

    # Over an argument

    def over_e1(self, frontier: Frontier) -> Frontier | None:
        return self._over(frontier, MENTION, leap=False)

    def over_e2(self, frontier: Frontier) -> Frontier | None:
        return self._over(frontier, PARTNER, leap=False)

    def over_later_e1(self, frontier: Frontier) -> Frontier | None:
        leaping = self._over(self._hindmost(frontier), MENTION, leap=True)
        return self.merged([self.over_e1(frontier), leaping])

    def over_later_e2(self, frontier: Frontier) -> Frontier | None:
        return self._over(frontier, PARTNER, leap=True)

    def _over(self, frontier: Frontier, level: int, *, leap: bool) -> Frontier | None:
        """An edge has to reach the argument's head, and a sequence its first token."""
        spans = self.bindings.level(level)
        if not (near := self.widened(frontier, level - 1)):
            return None
        states, owners = near.states, None
        token, following, who = states[TOKEN], states[NEXT], states[WHO]
        if near.level > level:
            who = self.bindings.partners.parent[who]
        elif near.level < level:
            # Only spans that start in about the right place are listed.
            if leap:
                earliest = (
                    following - spans.longest * (following == token) if spans.longest else following
                )
                owners, who = self._spread(spans.place(who, earliest), spans.under(who)[1])
            else:
                hopeful = (spans.is_head[token] | spans.is_first[following]).nonzero()[0]
                if not len(hopeful):
                    return None
                parents, ahead = who[hopeful], following[hopeful]
                earliest = spans.place(parents, ahead - spans.longest)
                owners, who = self._spread(earliest, spans.place(parents, ahead + 1))
                owners = hopeful[owners]
            token, following = token[owners], following[owners]
        first, head = spans.first[who], spans.head[who]
        follows = first >= following if leap else first == following
        reached = (head == token) & (head == following)
        if not len(kept := (reached | (follows & (first > token))).nonzero()[0]):
            return None
        states, who = states.take(kept if owners is None else owners[kept], 1), who[kept]
        states[CAME_FROM] = np.where(reached[kept], states[CAME_FROM], -1)
        states[TOKEN], states[NEXT] = head[kept], spans.last[who] + 1
        if owners is not None:
            states[WHO] = who
        return Frontier(states, max(level, near.level))

    def over_e2_below(self, frontier: Frontier) -> Frontier | None:
        """`>+ e2`, without a walk over the whole subtree."""
        return self._over_below(frontier, 1)

    def over_e2_here_or_below(self, frontier: Frontier) -> Frontier | None:
        return self._over_below(frontier, 0)

    def _over_below(self, frontier: Frontier, least: int) -> Frontier | None:
        if not (near := self.widened(frontier, MENTION)):
            return None
        owners, who, place = self._with_partners(near)
        (enter, leave, _), above = self._fields.subtrees, self._shard.head
        tokens, back = near.states[TOKEN], near.states[CAME_FROM]
        inside = ((enter[tokens] + least)[owners] <= place) & (place < leave[tokens][owners])
        kept = inside.nonzero()[0]
        # The way down must not lead through the child that the path came up from.
        child, place = np.where(above[back] == tokens, back, -1)[owners[kept]], place[kept]
        kept = kept[(place < enter[child]) | (place >= leave[child])]
        return self._on_partners(near, owners[kept], who[kept])

    def over_e2_outside(self, frontier: Frontier) -> Frontier | None:
        """`<+ >* e2` at the end of a pattern: CAME_FROM is not kept right."""
        if not (near := self.widened(frontier, MENTION)):
            return None
        owners, who, place = self._with_partners(near)
        (enter, leave, root), tokens = self._fields.subtrees, near.states[TOKEN]
        may_climb = self._shard.head[tokens] != near.states[CAME_FROM]
        outside = (place < enter[tokens][owners]) | (place >= leave[tokens][owners])
        tree = np.where(may_climb, root[tokens], -1)[owners]
        kept = (outside & (tree == root[self.bindings.partners.head[who]])).nonzero()[0]
        return self._on_partners(near, owners[kept], who[kept])

    def _with_partners(self, frontier: Frontier) -> tuple[Ints, Ints, Ints]:
        """Each state with each of its partners, and the place of that one's head in preorder."""
        who, partners = frontier.states[WHO], self.bindings.partners
        if frontier.level == MENTION:
            owners, who = self._spread(*partners.under(who))
        else:
            owners = np.arange(len(who))
        return owners, who, self._fields.subtrees[0][partners.head[who]]

    def _on_partners(self, frontier: Frontier, owners: Ints, who: Ints) -> Frontier | None:
        if not len(who):
            return None
        states, partners = frontier.states.take(owners, 1), self.bindings.partners
        head = partners.head[who]
        moved = head != states[TOKEN]
        states[CAME_FROM] = np.where(moved, self._shard.head[head], states[CAME_FROM])
        states[TOKEN], states[NEXT], states[WHO] = head, partners.last[who] + 1, who
        return Frontier(states, PARTNER)

    # Joining and thinning

    def widened(self, frontier: Frontier, level: int) -> Frontier | None:
        """The same matches, told apart by the mention or by the partner that they hold for."""
        if frontier.level >= level:
            return frontier
        spans = self.bindings.level(frontier.level + 1)
        owners, who = self._spread(*spans.under(frontier.states[WHO]))
        if not (wide := frontier.only(owners)):
            return None
        wide.states[WHO], wide.level = who, wide.level + 1
        return self.widened(wide, level)

    def merged(self, found: list[Frontier | None]) -> Frontier | None:
        parts = [part for part in found if part]
        if len(parts) < 2:
            return parts[0] if parts else None
        level = max(part.level for part in parts)
        arrays = [wide.states for part in parts if (wide := self.widened(part, level))]
        if sum(states.shape[1] for states in arrays) > self.limit:
            raise TooMany
        kinds = {part.reached for part in parts}
        reached = kinds.pop() if len(kinds) == 1 else None
        return self.thinned(Frontier(np.concatenate(arrays, 1), level, reached))

    def thinned(self, frontier: Frontier) -> Frontier | None:
        """Repeats are harmless in small numbers, and weeding them out is slow."""
        if frontier.states.shape[1] <= self.crowd:
            return frontier
        keys = row_keys(frontier.states[self._identity])
        order = keys.argsort()
        kept = order[run_starts(keys[order])]
        self.crowd = min(3 * len(kept) + 1000, max(self.limit // 4, len(kept)))
        return frontier.only(kept)

    def unseen(self, frontier: Frontier, seen: set[bytes]) -> Frontier | None:
        """The states that are not in `seen`, to which they are added."""
        states = frontier.states[self._identity]
        rows = np.vstack([states, np.full(states.shape[1], frontier.level)])
        keys = np.ascontiguousarray(rows.T).view(f"V{rows.itemsize * len(rows)}").ravel().tolist()
        fresh = {key: place for place, key in enumerate(keys) if key not in seen}
        seen.update(fresh)
        return frontier.only(np.fromiter(fresh.values(), np.intp, len(fresh)))


def _along(frontier: Frontier, owners: Ints, tokens: Ints) -> Frontier | None:
    if not len(owners):
        return None
    states = frontier.states.take(owners, 1)
    states[CAME_FROM] = states[TOKEN]
    states[:CAME_FROM] = tokens
    return Frontier(states, frontier.level, True)
