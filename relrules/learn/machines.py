"""Fitted SVMs, linear or polynomial, as stored and applied. Training is in machine_fitting.py."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.sparse import csr_matrix

from relrules.arrays import Floats, Ints
from relrules.learn.linear import scaled
from relrules.learn.mirroring import Mirror

_ROWS_AT_ONCE = 1_000  # bounds the memory of a kernel matrix


@dataclass(frozen=True)
class Machine:
    """`(1 + row · vectors) ** degree · weights + intercept`. A linear SVM has one vector."""

    scales: Floats  # by column; zero for one that this machine does not use
    vectors: csr_matrix
    weights: Floats
    intercept: float
    degree: int = 1

    @classmethod
    def constant(cls, columns: int, value: float) -> Self:
        return cls(np.zeros(columns), csr_matrix((0, columns)), np.zeros(0), value)

    @classmethod
    def linear(cls, scales: Floats, plane: Floats, intercept: float) -> Self:
        return cls(scales, csr_matrix(plane[None], dtype=np.float32), np.ones(1), intercept - 1)

    def values(self, hits: csr_matrix) -> Floats:
        rows, values = scaled(hits, self.scales), np.zeros(hits.shape[0])
        for start in range(0, len(values), _ROWS_AT_ONCE):
            part = slice(start, start + _ROWS_AT_ONCE)
            kernel = (1 + (rows[part] @ self.vectors.T).toarray()) ** self.degree
            values[part] = kernel @ self.weights
        return values + self.intercept

    def stretched(self, factor: float, shift: float) -> Self:
        return replace(
            self, weights=self.weights * factor, intercept=self.intercept * factor + shift
        )

    def slopes(self) -> Floats:
        """By column, the linear part of what a hit adds."""
        return self.degree * (self.vectors.T @ self.weights) * self.scales


@dataclass(frozen=True)
class SvmBank:
    """A class scores its relation's value, less what its direction loses to the other one.

    With a `mirror`, each machine reads a pair in both orders of its roles, and the values of
    the backward reading follow those of the forward one.
    """

    machines: Sequence[Machine]
    relation: Ints  # by class, the place of its value
    direction: Ints  # by class, the place of the value that is above zero for forward
    signs: Ints  # by class: 1 forward, -1 backward, and 0 if `direction` does not apply
    mirror: Ints | None = None  # as `Mirror.columns`

    def scores(self, hits: csr_matrix) -> Floats:
        """(rows, classes)."""
        if self.mirror is None:
            return self.combined(np.array([own.values(hits) for own in self.machines]).T)
        both = Mirror(self.mirror, self.signs).both_ways(hits)
        values = np.array([own.values(both) for own in self.machines]).T
        return self.combined(np.hstack(np.split(values, 2)))

    def combined(self, values: Floats) -> Floats:
        return values[:, self.relation] + (self.signs * values[:, self.direction]).clip(max=0)

    def leanings(self, columns: int) -> Floats:
        """(columns, classes)."""
        slopes = np.array([own.slopes() for own in self.machines]).T
        if self.mirror is not None:
            slopes = np.hstack([slopes[:columns], slopes[Mirror(self.mirror, self.signs).backward]])
        return slopes[:, self.relation]
