"""A linear model over binary hits, as stored and applied. Training it is in svm.py."""

from dataclasses import dataclass

import numpy as np

from relrules.arrays import Floats, Ints


@dataclass(frozen=True)
class LinearModel:
    """Each row of hits is scaled to length one, so that long sentences weigh no more."""

    weights: Floats  # (columns, classes)
    intercepts: Floats
    sharpness: float = 1.0  # turns scores into log-probabilities

    def scores(self, rows: Ints, columns: Ints, row_count: int) -> Floats:
        """(rows, classes), from the row and the column of each hit."""
        lengths = np.sqrt(np.bincount(rows, minlength=row_count).clip(min=1))
        sums = [np.bincount(rows, weights[columns], row_count) for weights in self.weights.T]
        return (np.array(sums) / lengths).T + self.intercepts


def probabilities(scores: Floats, sharpness: float) -> Floats:
    odds = np.exp((scores - scores.max(axis=1, keepdims=True)) * sharpness)
    return odds / odds.sum(axis=1, keepdims=True)
