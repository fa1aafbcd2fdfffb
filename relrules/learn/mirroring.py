"""Each pair read in both orders of its roles, so that two directions of a relation learn as one."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_matrix, vstack

from relrules.arrays import Ints


@dataclass(frozen=True)
class Mirror:
    """What columns and classes turn into when the two arguments change roles."""

    columns: Ints  # -1 where a column has no counterpart
    classes: Ints  # a class with no direction is its own counterpart

    @cached_property
    def backward(self) -> Ints:
        """Where each column lies in a backward row. Those with no counterpart get new places."""
        lone = self.columns < 0
        return np.where(lone, len(self.columns) + lone.cumsum() - 1, self.columns)

    def both_ways(self, hits: csr_matrix) -> csr_matrix:
        """All rows read forward, and then all read backward.

        >>> mirror = Mirror(np.array([1, 0, -1]), np.array([0]))
        >>> mirror.both_ways(csr_matrix([[1, 0, 1]])).toarray().tolist()
        [[1, 0, 1, 0], [0, 1, 0, 1]]
        """
        shape = hits.shape[0], len(self.columns) + int((self.columns < 0).sum())
        places = hits.indices, self.backward.astype(np.int32)[hits.indices]
        return vstack([csr_matrix((hits.data, p, hits.indptr), shape) for p in places], "csr")

    def targets(self, labels: Ints) -> Ints:
        """The class of each row of `both_ways`: the lower of two directions, or else -1."""
        both = np.concatenate([labels, self.classes[labels]])
        return np.where(both <= self.classes[both], both, -1)
