"""A rule set for one class: RIPPER's covering loop and its optimisation passes."""

from itertools import accumulate
from math import lgamma, log, log2
from operator import or_

import numpy as np

from relrules.arrays import Ints, marked
from relrules.learn.ripper_growth import RuleGrower
from relrules.learn.ripper_matrix import Conjunction, Rows, pack

# Each fold in turn is the prune set, and the others are the grow set.
FOLDS = 3
# Covering stops once the description is this much longer than the shortest seen (Cohen 1995).
SLACK_BITS = 64
# Columns are redundant, so Cohen charges a condition only half the bits that name its column.
CONDITION_DISCOUNT = 0.5


def error_bits(rows: int, errors: int) -> float:
    """The bits needed to point out `errors` among `rows`.

    >>> round(error_bits(8, 1), 6)
    3.0
    """
    # The binomial falls again past one half, as if being always wrong were being right.
    named = min(errors, rows // 2)
    ways = lgamma(rows + 1) - lgamma(named + 1) - lgamma(rows - named + 1)
    return ways / log(2) + errors - named


class Covering:
    """Covers the positives of one `RuleGrower` with rules."""

    def __init__(self, grower: RuleGrower, random: np.random.RandomState, groups: Ints) -> None:
        self._grower = grower
        self._hits = grower.hits
        self._random = random
        self._groups = groups
        self._condition_bits = CONDITION_DISCOUNT * log2(self._hits.n_columns)

    def learn(self, passes: int) -> list[Conjunction]:
        """The rules of the first rule set and of the set after each optimisation pass."""
        rules: list[Conjunction] = []
        found = []
        for _ in range(1 + passes):
            folds = self._deal_folds()
            rules = self._extend(self._optimise(rules, folds), folds)
            rules = self._drop_costly(rules)
            found += rules
        return found

    def _deal_folds(self) -> list[Rows]:
        """Random folds of whole groups, which share those that have a positive evenly."""
        shuffled = self._random.permutation(self._groups.max() + 1)
        is_positive = marked(self._groups[self._hits.unpack(self._grower.positives)], len(shuffled))
        fold_of = np.empty_like(shuffled)
        fold_of[shuffled[np.argsort(is_positive[shuffled], kind="stable")]] = (
            np.arange(len(shuffled)) % FOLDS
        )
        fold_of = fold_of[self._groups]
        return [pack(fold_of == fold) for fold in range(FOLDS)]

    def _proposals(
        self, wanted: Rows, folds: list[Rows], start: Conjunction = ()
    ) -> list[Conjunction]:
        """One try per fold. Each rule returned covers some of `wanted`."""
        rules = (self._grower.propose(wanted, fold, start) for fold in folds)
        return [rule for rule in rules if rule and self._hits.covered_by(rule) & wanted]

    def _mostly_right(self, rule: Conjunction, wanted: Rows) -> bool:
        covered = self._hits.covered_by(rule)
        return (covered & wanted).bit_count() >= (covered & self._grower.negatives).bit_count()

    def _extend(self, rules: list[Conjunction], folds: list[Rows]) -> list[Conjunction]:
        """Add rules for the positives left uncovered, until they stop paying for themselves."""
        rules = list(rules)
        covered = self._running_cover(rules)[-1]
        conditions = sum(map(len, rules))
        shortest = self._description_bits(covered, conditions)
        wanted = self._grower.positives & ~covered
        while proposals := self._proposals(wanted, folds):
            rule = max(proposals, key=lambda rule: self._grower.precision(rule, wanted))
            sound = self._mostly_right(rule, wanted)
            # Cohen stops at an unsound rule. Giving up only its rows reaches the rarer cues.
            wanted &= ~self._hits.covered_by(rule)
            if not sound:
                continue
            covered |= self._hits.covered_by(rule)
            conditions += len(rule)
            bits = self._description_bits(covered, conditions)
            if bits > shortest + SLACK_BITS:
                break
            shortest = min(shortest, bits)
            rules.append(rule)
        return rules

    def _optimise(self, rules: list[Conjunction], folds: list[Rows]) -> list[Conjunction]:
        """Swap each rule for a replacement or a revision if that shortens the description."""
        covered_by_last = self._running_cover(rules[::-1])
        chosen: list[Conjunction] = []
        covered = 0
        for place, rule in enumerate(rules, start=1):
            others = covered | covered_by_last[len(rules) - place]
            wanted = self._grower.positives & ~others
            replacements = self._proposals(wanted, folds)
            revisions = self._proposals(wanted, folds, start=rule)
            rivals = [
                rule,
                *(new for new in replacements + revisions if self._mostly_right(new, wanted)),
            ]
            bits = [self._bits_with(rival, others) for rival in rivals]
            chosen.append(rivals[bits.index(min(bits))])
            covered |= self._hits.covered_by(chosen[-1])
        return chosen

    def _drop_costly(self, rules: list[Conjunction]) -> list[Conjunction]:
        """Delete, last first, each rule without which the description is no longer."""
        covered_by_first = self._running_cover(rules)
        kept = []
        covered = 0
        for place in reversed(range(len(rules))):
            others = covered_by_first[place] | covered
            if self._bits_with(rules[place], others) < self._description_bits(others, 0):
                kept.append(rules[place])
                covered |= self._hits.covered_by(rules[place])
        return kept[::-1]

    def _running_cover(self, rules: list[Conjunction]) -> list[Rows]:
        """Item i holds the rows that the first i rules cover."""
        return list(accumulate(map(self._hits.covered_by, rules), or_, initial=0))

    def _bits_with(self, rule: Conjunction, others: Rows) -> float:
        """The description length, less the constant cost of the rules that cover `others`."""
        return self._description_bits(others | self._hits.covered_by(rule), len(rule))

    def _description_bits(self, covered: Rows, conditions: int) -> float:
        """The bits to state the conditions, then the false positives and false negatives."""
        n_covered = covered.bit_count()
        return (
            conditions * self._condition_bits
            + error_bits(n_covered, (covered & self._grower.negatives).bit_count())
            + error_bits(
                self._hits.n_rows - n_covered, (self._grower.positives & ~covered).bit_count()
            )
        )
