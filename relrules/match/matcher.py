"""The one matcher: conditions on pairs, template fillers, and plain queries."""

import operator
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from relrules.arrays import Bools, Ints, distinct, marked, row_keys, spread
from relrules.corpus.pairs import Pairs
from relrules.corpus.shard import Shard
from relrules.match import anchors
from relrules.match.bindings import MENTION, PARTNER, Bindings
from relrules.match.extents import LEFT, RIGHT, Extents
from relrules.match.lookups import is_among, looked_up
from relrules.match.moves import ROWS, TOKEN, WHO
from relrules.match.plans import plan, ways
from relrules.match.steps import in_order
from relrules.match.tokens import TokenTests, synset_number
from relrules.match.walk import Walk
from relrules.syntax import nodes as n
from relrules.syntax.expand import orientations
from relrules.syntax.required import Need, needs
from relrules.wordnet.tables import wordnet

_COMPARE = {
    **{"=": operator.eq, "!=": operator.ne},
    **{"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge},
}
_MOST_EARLIER = 200


class Fillings(NamedTuple):
    """Distinct (row, filling) hits of a shape. Rows are pairs, or sentences in a plain query."""

    rows: Ints
    which: Ints  # by hit, its filling: a column of `codes`
    codes: Ints  # (slots, fillings)
    names: Sequence[Sequence[str]]  # by slot, what its codes stand for

    def fillers(self, chosen: Ints | slice = slice(None)) -> list[tuple[str, ...]]:
        return spelt_out(self.codes[:, chosen], self.names)


def spelt_out(codes: Ints, names: Sequence[Sequence[str]]) -> list[tuple[str, ...]]:
    """The fillers that the (slots, fillings) codes stand for."""
    if not names:
        return [()] * codes.shape[1]
    slots = zip(names, codes.tolist(), strict=True)
    return list(zip(*[map(own.__getitem__, row) for own, row in slots], strict=True))


class Matches(NamedTuple):
    """A shape's matches as they were found: they may repeat, and may stand for many pairs."""

    holders: Ints  # rows; but with a `side`, mentions that hold for all pairs that have them there
    side: int | None
    codes: Ints  # (slots, matches)
    names: Sequence[Sequence[str]]

    def distinct_codes(self) -> tuple[Ints, Ints]:
        """The distinct fillings, in order, and each match's place among them."""
        if len(self.codes) == 1:
            used = marked(self.codes[0], len(self.names[0]))
            return used.nonzero()[0][None], (used.cumsum() - 1)[self.codes[0]]
        keys = np.broadcast_to(row_keys(self.codes), self.holders.shape)
        kept, which = np.unique(keys, return_inverse=True)
        examples = np.zeros(len(kept), np.intp)
        examples[which] = np.arange(len(which))
        return self.codes.take(examples, 1), which


@lru_cache(maxsize=n.REMEMBERED)
def _demands(condition: n.Node) -> tuple[Sequence[Need], bool]:
    return needs(condition), n.tests_field(condition, "ent")


class Matcher:
    """Matches expanded patterns in one shard, against `pairs` if they name arguments.

    Patterns that start alike share that work, so ask one matcher about all of them.
    """

    def __init__(self, shard: Shard, pairs: Pairs | None = None, tests: TokenTests | None = None):
        self.shard, self._pairs = shard, pairs
        self.tests = tests or TokenTests(shard)
        self._answers: dict[n.Node, Bools] = {}
        self._earlier: tuple[Pairs, dict[n.Node, Bools]] | None = None

    @property
    def pairs(self) -> Pairs:
        assert self._pairs is not None
        return self._pairs

    def on(self, pairs: Pairs | None) -> "Matcher":
        """A matcher for other pairs of the shard, which reuses what this one has worked out."""
        matcher = Matcher(self.shard, pairs, self.tests)
        matcher._earlier = (self.pairs, self._answers) if self._answers else self._earlier
        return matcher

    @cached_property
    def _earlier_rows(self) -> Ints | None:
        """Each pair's row among the earlier pairs, if they are all there."""
        assert self._earlier
        earlier = self._earlier[0]
        # Finding a few pairs among very many takes longer than matching them afresh.
        if not len(self.pairs) <= len(earlier) <= _MOST_EARLIER * len(self.pairs):
            return None
        both = Pairs.joined([earlier, self.pairs])
        keys = row_keys([*both.head, *(both.head - both.first), *(both.last - both.head)])
        known, wanted = keys[: len(earlier)], keys[len(earlier) :]
        order = known.argsort()
        rows = order.take(known.searchsorted(wanted, sorter=order), mode="clip")
        return rows if np.array_equal(known[rows], wanted) else None

    @cached_property
    def _bindings(self) -> Bindings | None:
        return None if self._pairs is None else Bindings(self.shard, self._pairs, both_ways=True)

    @cached_property
    def _walk(self) -> Walk:
        return Walk(self.tests, self._bindings)

    @cached_property
    def _never(self) -> Bools:
        return np.zeros(len(self.pairs), bool)

    def holds(self, condition: n.Node) -> Bools:
        """By pair, whether the condition is true. Do not write to the result.

        Roles are given their places by the caller, through `orientations`.
        """
        if (answer := self._answers.get(condition)) is None:
            required, reads_entities = _demands(condition)
            if reads_entities:
                self.check_fields(condition)
            hopeful = self.tests.may_meet(required) and len(self.pairs)
            answer = self._answers[condition] = self._decide(condition) if hopeful else self._never
        return answer

    def holds_for_any(self, condition: n.Node) -> bool:
        """Quicker than asking the result of `holds`, where few conditions hold."""
        answer = self.holds(condition)
        return answer is not self._never and bool(np.count_nonzero(answer))

    def holds_either_way(self, condition: n.Node) -> Bools:
        """As `holds`, with arg1 and arg2 in either order."""
        return self._any([self.holds(placed) for placed in orientations(condition)])

    def check_fields(self, pattern: n.Node) -> None:
        if self.shard.ent is None and n.tests_field(pattern, "ent"):
            tests = (part for part in n.walk(pattern) if isinstance(part, n.FieldTest))
            asker = next(test for test in tests if test.field == "ent")
            message = "this text was parsed without named entities"
            raise asker.error(message, "parse it again with entities switched on")

    def _decide(self, condition: n.Node) -> Bools:
        if self._earlier and condition in self._earlier[1] and self._earlier_rows is not None:
            return self._earlier[1][condition][self._earlier_rows]
        if not isinstance(condition, n.WHOLE_CONDITIONS):
            hopeful = (way for way in ways(condition) if self.tests.may_meet(way.needs))
            return self._any([self._matching_pairs(way.pattern) for way in hopeful])
        match condition:
            case n.Logic("all", parts):
                answer = self.holds(parts[0])
                for part in parts[1:]:
                    if answer is self._never or not np.count_nonzero(answer):
                        return self._never
                    answer = answer & self.holds(part)
                return answer
            case n.Logic(kind, parts):
                answer = self._any([self.holds(part) for part in parts])
                return ~answer if kind == "not" else answer
            case n.Count(_, _, compare, int(number)):
                return _COMPARE[compare](self._counts(condition), number)
            case n.Lookup(value=value):
                return np.array(is_among(value, looked_up(condition, self)), bool)
        assert isinstance(condition, n.Link)
        rows, synsets = self._linking(condition)
        if isinstance(condition.synset, n.Value):
            rows = rows[synsets == synset_number(condition.synset.text)]
        return marked(rows, len(self.pairs))

    def _any(self, answers: list[Bools]) -> Bools:
        found = self._never
        for answer in answers:
            if answer is not self._never:
                found = answer if found is self._never else found | answer
        return found

    def _matching_pairs(self, pattern: n.Node) -> Bools:
        if not (found := self._run(pattern, self._walk)):
            return self._never
        _, holders, side = found
        if side is None:
            return marked(holders, len(self.pairs))
        bindings = self._walk.moves.bindings
        return marked(holders, len(bindings.mentions.parent))[bindings.mention_of(side)]

    def _run(self, pattern: n.Node, walk: Walk) -> tuple[Ints, Ints, int | None] | None:
        """The final states, with holders and their side as in `Matches`; None for no match."""
        if self._pairs is None:
            steps = in_order(pattern)
            frontier = walk.run(steps, anchors.starts(steps, self.tests))
            return (frontier.states, frontier.states[WHO], None) if frontier else None
        steps, side = plan(pattern) if walk is self._walk else (in_order(pattern), 0)
        if not (frontier := walk.run(steps, level=MENTION)):
            return None
        if frontier.level != PARTNER:
            return frontier.states, frontier.states[WHO], side
        kept, rows = walk.moves.bindings.rows(frontier.states[WHO], side)
        return (frontier.states.take(kept, 1), rows, None) if len(rows) else None

    def sentences(self, pattern: n.Node) -> Ints:
        """The sentences that hold a match of a pattern without arguments, in order."""
        self.check_fields(pattern)
        steps = in_order(pattern)
        starts = anchors.starts(steps, self.tests)
        if starts and starts.taken == len(steps):
            return distinct(self.shard.sentence[starts.tokens])
        found = self._walk.run(steps, starts)
        return (
            distinct(self.shard.sentence[found.states[TOKEN]]) if found else np.zeros(0, np.int32)
        )

    def extents(self, pattern: n.Node) -> tuple[Ints, Ints, Ints]:
        """For each way of matching: its row, and its leftmost and rightmost token."""
        self.check_fields(pattern)
        found = self._run(pattern, Extents(self.tests, self._bindings))
        states, holders, side = found or (np.zeros((RIGHT + 1, 0), np.intp), np.zeros(0, int), None)
        places, rows = self.rows_of(holders, side)
        return rows, states[LEFT, places], np.maximum(states[RIGHT], states[TOKEN])[places]

    def rows_of(self, holders: Ints, side: int | None) -> tuple[Ints | slice, Ints]:
        """The rows that holders stand for, each with its holder's place."""
        if side is None:
            return slice(None), holders
        return self._walk.moves.bindings.pairs_of(side).expand(holders)

    def matches(self, shape: n.Node) -> Matches | None:
        """None if there is none. `fillings` gives the same in a tidier form."""
        self.check_fields(shape)
        if self._pairs is not None and not n.has_slots(shape):
            if not self.holds_for_any(shape):
                return None
            hit = self.holds(shape).nonzero()[0]
            return Matches(hit, None, np.zeros((0, len(hit)), np.intp), [])
        if isinstance(shape, n.WHOLE_CONDITIONS):
            rows, codes, names = self._values_of_pairs(shape)
            return Matches(rows, None, codes[None], [names]) if len(rows) else None
        if not (found := self._run(shape, self._walk)):
            return None
        states, holders, side = found
        return Matches(holders, side, states[ROWS:], self._filler_names(shape))

    def _values_of_pairs(self, shape: n.Node) -> tuple[Ints, Ints, Sequence[str]]:
        """For a pair test with a slot: rows, their codes, and what the codes stand for."""
        if isinstance(shape, n.Count):
            counts = self._counts(shape)
            rows, codes = spread(counts if shape.compare == "=" else counts * 0 + 1, counts + 1)
            return rows, codes, [*map(str, range(counts.max(initial=0) + 1))]
        if isinstance(shape, n.Link):
            return *self._linking(shape), wordnet().synsets
        assert isinstance(shape, n.Lookup)
        found = looked_up(shape, self)
        known = self.tests.knowledge
        codes = np.array([known.code(value) for own in found for value in own], np.intp)
        rows = np.arange(len(found)).repeat(np.fromiter(map(len, found), np.intp))
        return rows, codes, known.names

    def _filler_names(self, shape: n.Node) -> list[Sequence[str]]:
        if isinstance(shape, n.WHOLE_CONDITIONS):
            return [self._values_of_pairs(shape)[2]] if n.has_slots(shape) else []
        names = self.tests.fields.filler_names
        return [names(slot) for step in in_order(shape) for slot in step.slots]

    def fillings(self, shape: n.Node) -> Fillings:
        """Every way of filling the slots of a template's shape, by row."""
        if not (found := self.matches(shape)):
            names, none = self._filler_names(shape), np.zeros(0, np.intp)
            return Fillings(none, none, np.zeros((len(names), 0), np.intp), names)
        codes, which = found.distinct_codes()
        places, rows = self.rows_of(found.holders, found.side)
        width = codes.shape[1]
        rows, which = np.divmod(distinct(rows.astype(np.int64) * width + which[places]), width)
        # A mention's filling is dropped if no pair has the mention on this side.
        used = marked(which, width)
        return Fillings(rows, (used.cumsum() - 1)[which], codes[:, used], found.names)

    def _linking(self, link: n.Link) -> tuple[Ints, Ints]:
        sides = (self.pairs.head[n.PLACES.index(side.name)] for side in (link.source, link.target))
        return self.tests.fields.senses.linking(link, *sides)

    def region(self, name: str) -> tuple[Ints, Ints]:
        """By pair, the token range of a region that `count` can name."""
        pairs = self.pairs
        if name == "between":
            return pairs.last[0] + 1, pairs.first[1]
        first, stop = self.shard.bounds_around(pairs.head[0])
        return (
            pairs.last[1] + 1 if name == "after" else first,
            pairs.first[0] if name == "before" else stop,
        )

    def _counts(self, count: n.Count) -> Ints:
        start, end = self.region(count.region)
        assert isinstance(count.token, n.Token)
        if not count.token.test:
            return end - start
        if (end - start).sum() > len(self.shard):  # the regions overlap, so count along the text
            passing = self.tests.passing(count.token.test, np.arange(len(self.shard)))
            before = np.concatenate([[0], passing.cumsum()])
            return before[end] - before[start]
        owners, tokens = spread(start, end)
        passing = self.tests.passing(count.token.test, tokens)
        return np.bincount(owners[passing], minlength=len(start))
