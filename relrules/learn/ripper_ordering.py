"""One decision list from the rules of all classes."""

from operator import and_

import numpy as np
from numpy.typing import NDArray

from relrules.learn.ripper_matrix import Conjunction, HitMatrix, Rows, membership

# A rule is ranked as if it made this many more mistakes, which puts well-attested ones first.
DOUBT_ROWS = 2
# Each condition was picked to fit the training rows, so it forfeits part of a right one.
ROWS_PER_CONDITION = 0.5
# An answer raises F1 when its chance of being right is above half of F1, about 0.4 here.
BREAK_EVEN_PRECISION = 0.4
# A rule must beat that by a whole row, so none is kept for the sake of one example.
MARGIN_ROWS = 1


def decision_order(
    hits: HitMatrix, rules: list[Conjunction], positives: list[Rows]
) -> NDArray[np.intp]:
    """Indices of the rules worth keeping, in the order to try them.

    `positives[i]` holds the rows of the class of `rules[i]`. Each place goes to the rule that
    is most precise on the rows still undecided, so near copies of a placed rule drop out.
    """
    if not rules:
        return np.empty(0, np.intp)
    covers = [hits.covered_by(rule) for rule in rules]
    fires = _as_columns(hits, covers)
    fires_rightly = _as_columns(hits, list(map(and_, covers, positives)))
    n_fired = fires.column_counts(hits.all_rows)
    n_right = fires_rightly.column_counts(hits.all_rows)
    forfeit = ROWS_PER_CONDITION * np.array([len(rule) for rule in rules])
    undecided = hits.all_rows
    order = []
    while (useful := n_right >= BREAK_EVEN_PRECISION * n_fired + MARGIN_ROWS).any():
        precision = (n_right - forfeit) / (n_fired + DOUBT_ROWS)
        best = np.where(useful, precision, -np.inf).argmax()
        order.append(best)
        decided = covers[best] & undecided
        undecided ^= decided
        n_fired -= fires.column_counts(decided)
        n_right -= fires_rightly.column_counts(decided)
    return np.array(order, np.intp)


def _as_columns(hits: HitMatrix, row_sets: list[Rows]) -> HitMatrix:
    """A matrix over the rows of `hits` with one column per set."""
    members = [hits.unpack(rows).nonzero()[0] for rows in row_sets]
    return HitMatrix(membership(members, hits.n_rows).T)
