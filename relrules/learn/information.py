"""Entropy, in bits, of counts and of splitting rows by a column."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix
from scipy.special import entr

from relrules.arrays import Floats, Ints, spread


def entropy(counts: Ints | Floats) -> Floats:
    """Along the last axis.

    >>> entropy(np.array([[2, 2], [4, 0]])).tolist()
    [1.0, 0.0]
    """
    return entr(counts / counts.sum(axis=-1, keepdims=True).clip(min=1)).sum(axis=-1) / np.log(2)


class Splits(NamedTuple):
    columns: Ints
    sides: Ints  # (columns, 2, classes): the rows that miss the column, and those that hit it
    gains: Floats


def splits_of(hits: csr_matrix, rows: Ints, labels: Ints, least: int = 1) -> Splits:
    """Each column that leaves at least `least` of `rows` on both sides."""
    totals = np.bincount(labels[rows])
    owners, cells = spread(hits.indptr[rows], hits.indptr[rows + 1])
    columns, which = np.unique(hits.indices[cells], return_inverse=True)
    keys = which * len(totals) + labels[rows][owners]
    inside = np.bincount(keys, minlength=len(columns) * len(totals)).reshape(-1, len(totals))
    sides = np.stack([totals - inside, inside], axis=1)
    usable = sides.sum(axis=2).min(axis=1) >= least
    sides = sides[usable]
    left = (entropy(sides) * sides.sum(axis=2)).sum(axis=1) / len(rows)
    return Splits(columns[usable], sides, entropy(totals) - left)


def has_hit(hits: csr_matrix, rows: Ints, columns: Ints | int) -> np.ndarray:
    """By row, whether it hits its column."""
    owners, cells = spread(hits.indptr[rows], hits.indptr[rows + 1])
    is_wanted = hits.indices[cells] == np.broadcast_to(columns, rows.shape)[owners]
    return np.bincount(owners[is_wanted], minlength=len(rows)) > 0
