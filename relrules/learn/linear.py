"""A linear model over binary hits, as stored and applied. Training it is in svm.py."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix

from relrules.arrays import Floats


@dataclass(frozen=True)
class LinearModel:
    weights: Floats  # (columns, classes)
    intercepts: Floats
    scales: Floats  # by column, what a hit is worth

    def scores(self, hits: csr_matrix) -> Floats:
        """(rows, classes). Once calibrated, these are log-probabilities up to a constant."""
        return scaled(hits, self.scales) @ self.weights + self.intercepts


def scaled(hits: csr_matrix, scales: Floats) -> csr_matrix:
    """Rows of length one, so that a long sentence weighs no more than a short one."""
    values = csr_matrix((scales[hits.indices], hits.indices, hits.indptr), hits.shape)
    lengths = np.sqrt(values @ scales).clip(min=1e-6)
    values.data /= lengths.repeat(np.diff(hits.indptr))
    return values
