"""Judging a cue by how many known pairs it joins, beyond those that its nouns would by chance."""

import numpy as np
from scipy.special import gammaincinv

from relrules.arrays import Bools, Floats, Ints, distinct
from relrules.mining.table import SLACK, Sparse, Table

_NOUN_PRIOR = 20  # pairs at the usual rate that are added to each noun's own
_TEST_PRICE = 1.5  # a test on an argument must multiply the merit by this much
_DOUBT = 0.025  # a count is taken at this quantile of what it could have been


class Association:
    """Its columns are: a pair, a known pair, and the chance that such nouns are a known pair."""

    fields: tuple[str, ...] = ("type", "lexname")

    def __init__(self, table: Table, known: Bools):
        """`known` is by pair."""
        self._table, self._known = table, known[table.pair]
        usual = chance = known.mean()
        for names in table.names.codes[table.pair_nouns]:
            others = np.bincount(names, known)[names] - known + _NOUN_PRIOR * usual
            chance = chance * others / (np.bincount(names)[names] - 1 + _NOUN_PRIOR) / usual
        columns = np.ones(len(table)), self._known, np.minimum(chance, 1)[table.pair]
        self.columns: Floats = np.array(columns, np.float32)
        # Among many known pairs, some rare phrase is bound to join two.
        self._least = int(np.searchsorted([5, 50], known.sum(), side="right")) + 1

    def bounds(self, hits: Sparse, columns: Floats) -> Floats:
        known = hits @ columns[1]
        return np.sqrt(known) * (known > self._least - SLACK)

    def merit(self, sums: Floats, tests: int) -> Floats:
        """Mostly the rate, so that "of" and "and" do not win by being common."""
        excess = self.excess(sums) * (sums[1] > self._least - SLACK)
        return excess**1.5 / np.maximum(sums[0], 1) / _TEST_PRICE**tests

    @staticmethod
    def excess(sums: Floats) -> Floats:
        """How many known pairs, at the least, are not down to chance."""
        return np.maximum(gammaincinv(np.maximum(sums[1], SLACK), _DOUBT) - sums[2], 0)

    def discount(self, readings: Ints) -> float:
        """Pairs that all share one noun are one idiom, as in "quarter ended March"."""
        known = readings[self._known[readings]]
        names = self._table.names.codes[self._table.nouns[:, known]]
        variety = min(len(distinct(side)) for side in names)
        if variety < self._least:
            return 0
        return min(1, 2 * variety / self._table.count_pairs(known))
