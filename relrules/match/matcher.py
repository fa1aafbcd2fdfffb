"""The one matcher: conditions on pairs, template fillers, and plain queries."""

import operator
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from relrules.arrays import Bools, Ints, distinct, marked, row_keys, spread
from relrules.corpus.pairs import Pairs
from relrules.corpus.shard import Field, Shard
from relrules.match.automaton import START, Automaton, compile_pattern
from relrules.match.lookups import is_among, looked_up
from relrules.match.tokens import Filter, TokenTests
from relrules.match.walk import LEFT, PAIR, RIGHT, TOKEN, Walk, states_at
from relrules.syntax import nodes as n
from relrules.syntax.expand import orientations
from relrules.wordnet.tables import wordnet

_COMPARE = {
    **{"=": operator.eq, "!=": operator.ne},
    **{"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge},
}
_NONE: Ints = np.zeros(0, np.intp)


class Fillings(NamedTuple):
    """Distinct (row, filling) hits of a shape. Rows are pairs, or sentences in a plain query."""

    rows: Ints
    which: Ints  # by hit, its filling: a column of `codes`
    codes: Ints  # (slots, fillings)
    names: Sequence[Sequence[str]]  # by slot, what its codes stand for

    def fillers(self, chosen: Ints | slice = slice(None)) -> list[tuple[str, ...]]:
        codes = self.codes[:, chosen]
        if not self.names:
            return [()] * codes.shape[1]
        slots = zip(self.names, codes.tolist(), strict=True)
        return list(zip(*([names[code] for code in row] for names, row in slots), strict=True))


class Matcher:
    """Matches expanded patterns in one shard, against `pairs` if they name arguments."""

    def __init__(self, shard: Shard, pairs: Pairs | None = None, tests: TokenTests | None = None):
        self.shard, self._pairs = shard, pairs
        self.tests = tests or TokenTests(shard)
        self._answers: dict[n.Node, Bools] = {}

    @property
    def pairs(self) -> Pairs:
        assert self._pairs is not None
        return self._pairs

    def on(self, pairs: Pairs | None) -> "Matcher":
        """A matcher for other pairs of the shard, which shares the compiled token tests."""
        return Matcher(self.shard, pairs, self.tests)

    def holds(self, condition: n.Node) -> Bools:
        """By pair, whether the condition is true. Do not write to the result."""
        if (answer := self._answers.get(condition)) is None:
            answer = self._answers[condition] = self._decide(condition)
        return answer

    def _decide(self, condition: n.Node) -> Bools:
        """Roles are given their places by the caller, through `orientations`."""
        size = len(self.pairs)
        match condition:
            case n.Logic("all", parts):
                answer = np.ones(size, bool)
                for part in parts:
                    if not (answer := answer & self.holds(part)).any():
                        break
                return answer
            case n.Logic(kind, parts):
                answer = np.logical_or.reduce([self.holds(part) for part in parts])
                return ~answer if kind == "not" else answer
            case n.Count(_, _, compare, int(number)):
                return _COMPARE[compare](self._counts(condition), number)
            case n.Lookup(value=value):
                return np.array(is_among(value, looked_up(condition, self)), bool)
            case n.Link(synset=synset):
                rows, synsets = self._linking(condition)
                named = self.tests.wordnet_codes("isa", synset)[synsets] if synset else slice(None)
                return marked(rows[named], size)
        return marked(self._matches(compile_pattern(condition))[PAIR], size)

    def holds_either_way(self, condition: n.Node) -> Bools:
        """As `holds`, with arg1 and arg2 in either order."""
        return np.logical_or.reduce([self.holds(placed) for placed in orientations(condition)])

    def sentences(self, pattern: n.Node) -> Ints:
        """The sentences that hold a match of a pattern without arguments, in order."""
        return distinct(self.shard.sentence.take(self._matches(compile_pattern(pattern))[TOKEN]))

    def extents(self, pattern: n.Node) -> tuple[Ints, Ints, Ints]:
        """For each way of matching: its pair, and its leftmost and rightmost token."""
        states = self._matches(compile_pattern(pattern), extents=True)
        return states[PAIR], states[LEFT], np.maximum(states[RIGHT], states[TOKEN])

    def fillings(self, shape: n.Node) -> Fillings:
        """Every way of filling the slots of a template's shape."""
        names: list[Sequence[str]]
        match shape:
            case n.Count(_, _, compare, n.Slot()):
                counts = self._counts(shape)
                lowest = counts if compare == "=" else np.ones_like(counts)
                rows, *codes = spread(lowest, counts + 1)
                names = [[str(number) for number in range(counts.max(initial=0) + 1)]]
            case n.Link(synset=n.Slot()):
                rows, *codes = self._linking(shape)
                names = [wordnet().synsets]
            case n.Lookup(value=n.Slot()):
                found = looked_up(shape, self)
                values = Field.of([value for own in found for value in own])
                rows = np.arange(len(found)).repeat(np.fromiter(map(len, found), np.intp))
                codes, names = [values.codes.astype(np.intp)], [values.values]
            case n.Count() | n.Link() | n.Lookup() | n.Logic():
                rows, codes, names = np.flatnonzero(self.holds(shape)), [], []
            case _:
                automaton = compile_pattern(shape)
                slots = [slot for stop in automaton.stops for slot in stop.slots]
                states = self._matches(automaton, slots=len(slots))
                rows = self.shard.sentence[states[TOKEN]] if self._pairs is None else states[PAIR]
                codes = [*states[PAIR + 1 :]]
                names = [self.tests.filler_names(slot) for slot in slots]
        keys = np.broadcast_to(row_keys(codes), rows.shape)
        _, examples, which = np.unique(keys, return_index=True, return_inverse=True)
        hits = distinct(rows.astype(np.int64) * len(examples) + which)
        table = np.array([row[examples] for row in codes], np.intp)
        width = max(len(examples), 1)
        return Fillings(
            hits // width, hits % width, table.reshape(len(codes), len(examples)), names
        )

    def _linking(self, link: n.Link) -> tuple[Ints, Ints]:
        sides = (self.pairs.head[n.PLACES.index(side.name)] for side in (link.source, link.target))
        return self.tests.senses.linking(link, *sides)

    def region(self, name: str) -> tuple[Ints, Ints]:
        """By pair, the token range of a region that `count` can name."""
        pairs = self.pairs
        first, stop = self.shard.bounds_around(pairs.head[0])
        return {
            "before": (first, pairs.first[0]),
            "between": (pairs.last[0] + 1, pairs.first[1]),
            "after": (pairs.last[1] + 1, stop),
            "sentence": (first, stop),
        }[name]

    def _counts(self, count: n.Count) -> Ints:
        start, end = self.region(count.region)
        assert isinstance(count.token, n.Token)
        if not count.token.test:
            return end - start
        owners, tokens = spread(start, end)
        passing = self.tests.filter(count.token.test)(tokens)
        return np.bincount(owners[passing], minlength=len(start))

    def _matches(self, automaton: Automaton, *, extents: bool = False, slots: int = 0) -> Ints:
        """The final states. A walk back from the rarest check finds where matches may start."""
        seeds = self._anchored(automaton) if self._pairs is None else self._paired(automaton)
        finished = []
        if seeds and (starts := Walk(automaton, self.tests, self._pairs, backward=True).run(seeds)):
            found = np.concatenate(starts, axis=1)
            size = len(self.shard)
            pairs, tokens = np.divmod(distinct(found[PAIR] * size + found[TOKEN]), size)
            walk = Walk(automaton, self.tests, self._pairs, extents=extents)
            finished = walk.run({START: states_at(tokens, pairs, extents=extents)})
        if finished:
            return np.concatenate(finished, axis=1)
        return np.zeros((len(states_at(_NONE, extents=extents)) + slots, 0), np.intp)

    def _rarest(self, automaton: Automaton) -> dict[int, Filter]:
        """The cut whose checks let the fewest tokens through; empty if none lets fewer than all."""
        best, lowest = {}, len(self.shard)
        for cut in automaton.cuts:
            tests = {stop: test for stop in cut if (test := automaton.stops[stop].test)}
            if len(tests) == len(cut):
                filters = {stop: self.tests.filter(test) for stop, test in tests.items()}
                if (cost := sum(found.cost for found in filters.values())) < lowest:
                    best, lowest = filters, cost
                    if not cost:
                        break
        return best

    def _anchored(self, automaton: Automaton) -> dict[int, Ints]:
        if rarest := self._rarest(automaton):
            return {stop: states_at(f.candidates()) for stop, f in rarest.items() if f.cost}
        return {START: states_at(np.arange(len(self.shard)))}

    def _paired(self, automaton: Automaton) -> dict[int, Ints]:
        shard, pairs = self.shard, self.pairs
        rows = np.arange(len(pairs))
        rarest = self._rarest(automaton).values()
        if rarest and (cost := sum(found.cost for found in rarest)) <= len(pairs):
            if not cost:
                return {}
            tokens = np.concatenate([found.candidates() for found in rarest])
            promising = marked(shard.sentence.take(tokens), len(shard.sentence_bounds))
            rows = promising.take(shard.sentence.take(pairs.head[0])).nonzero()[0]
        for cut in automaton.cuts:
            sides = {stop: automaton.stops[stop].argument for stop in cut}
            if None not in sides.values():
                return {
                    stop: states_at(pairs.head[side, rows], rows) for stop, side in sides.items()
                }
        owners, tokens = spread(*shard.bounds_around(pairs.head[0, rows]))
        return {START: states_at(tokens, rows[owners])}
