"""One rule for one class: grown by FOIL gain, pruned on other rows, then tidied."""

from functools import lru_cache
from math import log2

import numpy as np
from numba import njit
from numpy.typing import NDArray

from relrules.learn.ripper_matrix import Conjunction, HitMatrix, Rows

# The m of the m-estimate: precision is judged as if this many average rows were also covered.
PRIOR_ROWS = 8
# A negated condition has to turn away this many negatives, so one stray word cannot make one.
MIN_EXCLUDED = 3
# The log-likelihood ratio, in bits, at which a single test reaches p = 0.05.
SIGNIFICANT_BITS = 2.77


class RuleGrower:
    """Proposes rules that tell `positives` from every other row."""

    def __init__(
        self,
        hits: HitMatrix,
        positives: Rows,
        deniable: NDArray[np.bool_],
        *,
        min_support: int,
        max_conditions: int,
    ) -> None:
        self.hits = hits
        self.positives = positives
        self.negatives = hits.all_rows ^ positives
        self._deniable = deniable
        self._min_support = min_support
        self._max_conditions = max_conditions
        self._prior = positives.bit_count() / hits.n_rows
        # Each of these gets a try at being negated, so the test is corrected for their number.
        self._negation_bits = SIGNIFICANT_BITS + log2(max(deniable.sum(), 1))
        # Negatives are never set aside, so rules that start alike count the same ones again.
        self._count_negatives = lru_cache(maxsize=64)(hits.column_counts)

    def propose(self, wanted: Rows, prune_rows: Rows, start: Conjunction = ()) -> Conjunction:
        """A rule for the positives in `wanted`, grown on from `start`; empty if none is found."""
        grown = self._grow(start, wanted, self.hits.all_rows ^ prune_rows)
        if not grown:
            return ()
        prefixes = (grown[:length] for length in range(1, len(grown) + 1))
        pruned = max(prefixes, key=lambda rule: self.precision(rule, wanted, prune_rows))
        return self._tidy(pruned, wanted)

    def precision(self, rule: Conjunction, wanted: Rows, among: Rows = -1) -> float:
        """The m-estimate of precision. Positives outside `wanted` count neither way."""
        covered = self.hits.covered_by(rule) & among
        right = (covered & wanted).bit_count()
        wrong = (covered & self.negatives).bit_count()
        return (right + PRIOR_ROWS * self._prior) / (right + wrong + PRIOR_ROWS)

    def _grow(self, rule: Conjunction, wanted: Rows, grow_rows: Rows) -> Conjunction:
        covered = self.hits.covered_by(rule) & grow_rows
        while len(rule) < self._max_conditions:
            right, wrong = covered & wanted, covered & self.negatives
            if right.bit_count() < self._min_support or (rule and not wrong):
                break
            gain, condition = _best_condition(
                self.hits.column_counts(right),
                self._count_negatives(wrong),
                self._deniable,
                right.bit_count(),
                # With no negatives at all, an imagined one makes the commonest column win.
                max(wrong.bit_count(), 1),
                self._min_support,
                # A rule opens with something that is there, so it is never all negations.
                self._negation_bits if rule else np.inf,
            )
            if gain == 0:
                break
            rule += (condition,)
            covered &= self.hits.meeting(condition)
        return rule

    def _tidy(self, rule: Conjunction, wanted: Rows) -> Conjunction:
        """Drop conditions that later ones made idle, which cutting off the tail cannot reach."""
        while True:
            precision = self.precision(rule, wanted)
            wrong = (self.hits.covered_by(rule) & self.negatives).bit_count()
            simpler = []
            for place in reversed(range(len(rule))):
                rest = rule[:place] + rule[place + 1 :]
                if all(condition < 0 for condition in rest):
                    continue
                excluded = (self.hits.covered_by(rest) & self.negatives).bit_count() - wrong
                stray_negation = rule[place] < 0 and excluded < MIN_EXCLUDED
                if stray_negation or self.precision(rest, wanted) >= precision:
                    simpler.append(rest)
            if not simpler:
                return rule
            rule = max(simpler, key=lambda rest: self.precision(rest, wanted))


@njit(cache=True, nogil=True)
def _label_bits(right: int, wrong: int) -> float:
    """The bits needed to say which of these rows are the right ones."""
    if right == 0 or wrong == 0:
        return 0.0
    return -right * np.log2(right / (right + wrong)) - wrong * np.log2(wrong / (right + wrong))


@njit(cache=True, nogil=True)
def split_bits(right: int, wrong: int, all_right: int, all_wrong: int) -> float:
    """The log-likelihood ratio for telling some rows apart from the rest of all."""
    rest = _label_bits(all_right - right, all_wrong - wrong)
    return _label_bits(all_right, all_wrong) - _label_bits(right, wrong) - rest


@njit(cache=True, nogil=True)
def _best_condition(
    right_hits: NDArray[np.int32],
    wrong_hits: NDArray[np.int32],
    deniable: NDArray[np.bool_],
    n_right: int,
    n_wrong: int,
    min_support: int,
    negation_bits: float,
) -> tuple[float, int]:
    """The highest FOIL gain, or 0 if nothing gains, and the first condition that has it.

    The arrays count, per column, its hits among the `n_right` and `n_wrong` covered rows.
    """
    surprise = -np.log2(n_right / (n_right + n_wrong))
    bits_before = _label_bits(n_right, n_wrong)
    best_gain, best = 0.0, 0
    for column in range(len(right_hits)):
        right, wrong = np.int64(right_hits[column]), np.int64(wrong_hits[column])
        # A condition gains `surprise` per right row at most, which spares most logarithms.
        if right * surprise > best_gain and right >= min_support:
            gain = right * (surprise + np.log2(right / (right + wrong)))
            if gain > best_gain:
                best_gain, best = gain, column
        if negation_bits < bits_before and wrong >= MIN_EXCLUDED and deniable[column]:
            right_left, wrong_left = n_right - right, n_wrong - wrong
            # Likewise, a negation gains at most log2(e) bits per wrong row that it turns away.
            if wrong * np.log2(np.e) > best_gain and right_left >= min_support:
                gain = right_left * (surprise + np.log2(right_left / (right_left + wrong_left)))
                if gain > best_gain and negation_bits < split_bits(
                    int(right), int(wrong), n_right, n_wrong
                ):
                    best_gain, best = gain, ~column
    return best_gain, best
