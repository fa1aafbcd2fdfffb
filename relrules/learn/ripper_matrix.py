"""A hit matrix, indexed for the two questions that rule learning asks of it.

Which rows does a rule cover? And how often does each column hit a set of rows?
"""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy import sparse

from relrules.arrays import Ints

# Bit i stands for row i. Python's integers intersect and count whole words at a time.
Rows: TypeAlias = int
# `column` asks for a hit in that column and `~column`, which is negative, for none.
Condition: TypeAlias = int
Conjunction: TypeAlias = tuple[Condition, ...]


def pack(mask: NDArray[np.bool_]) -> Rows:
    """The rows where `mask` is true.

    >>> bin(pack(np.array([True, True, False, True])))
    '0b1011'
    """
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


def membership(members: Sequence[Ints], width: int) -> sparse.csr_matrix:
    """A row for each set, with a one in the column of each member.

    >>> membership([np.array([0, 2]), np.array([1])], 3).toarray().tolist()
    [[1, 0, 1], [0, 1, 0]]
    """
    starts = np.cumsum([0, *map(len, members)])
    cells = np.ones(starts[-1], np.int32), np.concatenate([np.zeros(0, int), *members]), starts
    return sparse.csr_matrix(cells, (len(members), width))


class HitMatrix:
    """The cells of a (rows, columns) matrix that are above zero."""

    def __init__(self, values: Any) -> None:
        # The copy protects the caller's matrix: SciPy sorts indices in place to compare.
        self._by_row = sparse.csr_array(values, copy=True) > 0
        self._by_column = self._by_row.tocsc()
        # One dtype means one compilation, and an unsigned one spares Numba a test per index.
        self._row_starts = self._by_row.indptr.astype(np.int64)
        self._row_columns = self._by_row.indices.astype(np.uint32)
        self._packed_columns: dict[int, Rows] = {}
        self.n_rows: int = self._by_row.shape[0]
        self.n_columns: int = self._by_row.shape[1]
        self.all_rows: Rows = (1 << self.n_rows) - 1

    def unpack(self, rows: Rows) -> NDArray[np.bool_]:
        """The mask, of shape (rows,), that `pack` would turn into `rows`."""
        packed = np.frombuffer(rows.to_bytes(self.n_rows // 8 + 1, "little"), np.uint8)
        return np.unpackbits(packed, count=self.n_rows, bitorder="little").view(np.bool_)

    def meeting(self, condition: Condition) -> Rows:
        """The rows that meet one condition."""
        if condition < 0:
            return self.all_rows ^ self.meeting(~condition)
        # Packed on first use, because rules name few of the columns.
        if condition not in self._packed_columns:
            start, end = self._by_column.indptr[condition : condition + 2]
            mask = np.zeros(self.n_rows, np.bool_)
            mask[self._by_column.indices[start:end]] = True
            self._packed_columns[condition] = pack(mask)
        return self._packed_columns[condition]

    def covered_by(self, rule: Conjunction) -> Rows:
        """The rows that meet every condition."""
        rows = self.all_rows
        for condition in rule:
            rows &= self.meeting(condition)
        return rows

    def column_counts(self, rows: Rows) -> NDArray[np.int32]:
        """How many of `rows` each column hits, of shape (columns,)."""
        counts = np.zeros(self.n_columns, np.int32)
        _add_hits(counts, self._row_starts, self._row_columns, self.unpack(rows).nonzero()[0])
        return counts


@njit(cache=True, nogil=True)
def _add_hits(
    counts: NDArray[np.int32],
    row_starts: NDArray[np.int64],
    row_columns: NDArray[np.uint32],
    rows: NDArray[np.intp],
) -> None:
    for row in rows:
        for column in row_columns[row_starts[row] : row_starts[row + 1]]:
            counts[column] += 1
