"""Judging a cue by how many known pairs it joins, beyond those that its nouns would by chance."""

import numpy as np
from scipy.special import gammaincinv

from relrules.arrays import Bools, Floats, Ints
from relrules.mining.table import SLACK, Sparse, Table, swapped

_NOUN_PRIOR = 20  # pairs at the usual rate that are added to each noun's own
_ENOUGH_FOR_CHANCE = 100  # known pairs; among a few seeds, two nouns that recur are a good sign
_RATE_PRIOR = 10  # unknown pairs that are added to each cue
_TEST_PRICE = 1.5  # a test on an argument must multiply the merit by this much
_PAIRS_A_NOUN = 2  # known pairs that count for each different noun on a side
_SIZE_PRIOR = 50  # pairs added to each cue in ranking, so that a rare one needs more to show
# Among many known pairs some rare phrase is bound to join a few. At each of these numbers of
# them, a cue needs one more.
_CROWDS = (5, 50, 300)
_DOUBT = 0.025  # a count is taken at this quantile of what it could have been


class Association:
    """Its columns: a pair, a known pair, the chance that such nouns are one, and a pair that is
    known the other way round. The last shows up "and", which joins any nouns that go together.
    """

    def __init__(self, table: Table, known: Bools):
        """`known` is by pair."""
        self._table, self._known = table, known[table.pair]
        usual = chance = known.mean()
        for names in table.names.codes[table.pair_nouns]:
            others = np.bincount(names, known)[names] - known + _NOUN_PRIOR * usual
            chance = chance * others / (np.bincount(names)[names] - 1 + _NOUN_PRIOR) / usual
        chance = np.minimum(chance, 1)[table.pair] * min(1, known.sum() / _ENOUGH_FOR_CHANCE)
        columns = np.ones(len(table)), self._known, chance, swapped(self._known) & ~self._known
        self.columns: Floats = np.array(columns, np.float32)
        self._least = int(np.searchsorted(_CROWDS, known.sum(), side="right")) + 1

    def bounds(self, hits: Sparse, columns: Floats) -> Floats:
        known = hits @ columns[1]
        return np.sqrt(known) * (known > self._least - SLACK)

    def merit(self, sums: Floats, tests: int) -> Floats:
        """Mostly the rate, so that "of" and "and" do not win by being common."""
        excess = self._excess(sums) * (sums[1] > self._least - SLACK)
        return excess**1.5 / (sums[0] + _SIZE_PRIOR) / _TEST_PRICE**tests

    @staticmethod
    def rate(sums: Floats) -> Floats:
        """The share of the pairs that is known, beyond chance."""
        return (sums[1] - sums[2:].max(axis=0)) / (sums[0] + _RATE_PRIOR)

    @staticmethod
    def _excess(sums: Floats) -> Floats:
        """How many known pairs, at the least, are not down to chance."""
        return np.maximum(gammaincinv(np.maximum(sums[1], SLACK), _DOUBT) - sums[2:].max(axis=0), 0)

    def discounted(self, sums: Floats, readings: Ints) -> Floats:
        """Known pairs that share one noun are one idiom, as in "quarter ended March"."""
        if not len(known := readings[self._known[readings]]):
            return sums
        share = min(1, _PAIRS_A_NOUN * self._table.variety(known) / sums[1])
        return sums * np.array([1, share, share, share])
