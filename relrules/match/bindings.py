"""The pairs as a tree, so that a match commits to one as late as it can.

A sentence holds mentions that may be e1, and each of those has partners that may be e2. What a
pattern does before it names e2 is thus done once for a mention, and not once for each pair.
"""

import numpy as np

from relrules.arrays import Ints, Ragged, marked, row_keys, run_starts
from relrules.corpus.pairs import Pairs
from relrules.corpus.shard import Shard

SENTENCE, MENTION, PARTNER = range(3)  # the levels of the tree


class Level:
    """Spans, sorted by their parent in the tree and then by their first token."""

    def __init__(self, parent: Ints, spans: Ints, parents: int, tokens: int):
        self.parent = parent
        self.first, self.last, self.head = spans
        self.longest = int((self.head - self.first).max(initial=0))  # from first token to head
        self._width = (
            tokens + 2 + self.longest
        )  # so that a place before token 0 is still its parent's
        self._places = parent * self._width + self.first
        self.is_head = marked(self.head, self._width)  # by token
        self.is_first = marked(self.first, self._width)
        self._offsets = parent.searchsorted(np.arange(parents + 1))

    def under(self, parents: Ints) -> tuple[Ints, Ints]:
        """The range of each parent's spans."""
        return self._offsets[parents], self._offsets[1:][parents]

    def place(self, parents: Ints, tokens: Ints) -> Ints:
        """Within each parent's range, the first span that starts at that token or later."""
        return self._places.searchsorted(parents * self._width + tokens)


class Bindings:
    """With `both_ways`, each pair is there a second time with e1 and e2 swapped."""

    def __init__(self, shard: Shard, pairs: Pairs, *, both_ways: bool):
        spans = np.array([pairs.first, pairs.last, pairs.head], np.intp)
        if both_ways:
            spans = np.concatenate([spans, spans[:, ::-1]], axis=2)
        keys = row_keys(spans[:, 0])
        order = row_keys([keys, spans[0, 1]]).argsort()
        opens = run_starts(keys[order])
        mentions, owners = spans[:, 0].take(order[opens], 1), opens.cumsum() - 1
        self.mentions = Level(
            shard.sentence[mentions[0]].astype(np.intp),
            mentions,
            len(shard.sentence_document),
            len(shard),
        )
        self.partners = Level(owners, spans[:, 1].take(order, 1), mentions.shape[1], len(shard))

        self._size, self._order = len(pairs), order
        self._mention_of = np.empty_like(owners)
        self._mention_of[order] = owners
        self._pairs_of: dict[int, Ragged] = {}

    def bounds(self, values: Ints) -> tuple[Ints, Ints]:
        """By mention, the least and the greatest of its partners' values."""
        starts, _ = self.partners.under(np.arange(len(self.mentions.parent)))
        return np.minimum.reduceat(values, starts), np.maximum.reduceat(values, starts)

    def mentions_at(self, level: int, who: Ints) -> Ints:
        return self.partners.parent[who] if level == PARTNER else who

    def level(self, depth: int) -> Level:
        return self.mentions if depth == MENTION else self.partners

    def mention_of(self, side: int) -> Ints:
        """By pair, the mention that is its argument on that side."""
        return self._mention_of[self._size :] if side else self._mention_of[: self._size]

    def pairs_of(self, side: int) -> Ragged:
        """By mention, the pairs that have it on that side."""
        if side not in self._pairs_of:
            count = len(self.mentions.parent)
            self._pairs_of[side] = Ragged.inverting(self.mention_of(side), count)
        return self._pairs_of[side]

    def rows(self, partners: Ints, side: int) -> tuple[Ints, Ints]:
        """The places of those `partners` whose mention is on that side, and their pairs."""
        rows = self._order[partners]
        kept = (rows >= self._size if side else rows < self._size).nonzero()[0]
        return kept, rows[kept] - self._size if side else rows[kept]
