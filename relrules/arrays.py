"""Array helpers that several layers share."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
Floats = NDArray[np.floating[Any]]


def spread(starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """Write out ranges. Returns, for each number, which range it is from, and the number.

    >>> [a.tolist() for a in spread(np.array([5, 0, 8]), np.array([7, 0, 9]))]
    [[0, 0, 2], [5, 6, 8]]
    """
    sizes = np.maximum(stops - starts, 0)
    owners = np.arange(len(sizes)).repeat(sizes)
    return owners, np.arange(len(owners)) + (starts - sizes.cumsum() + sizes)[owners]


def run_starts(values: Ints) -> Bools:
    """Mark each value that differs from the one before it."""
    starts = np.empty(len(values), bool)
    starts[:1] = True
    np.not_equal(values[1:], values[:-1], out=starts[1:])
    return starts


def distinct(values: Ints) -> Ints:
    """As `np.unique`, whose hashing is several times slower than a sort on such integers."""
    ordered = values.copy()
    ordered.sort()
    return ordered[run_starts(ordered)]


def marked(places: Ints, size: int) -> Bools:
    """A mask that is true at `places`."""
    mask = np.zeros(size, bool)
    mask[places] = True
    return mask


def row_keys(columns: Iterable[Ints]) -> Ints:
    """One integer per row, equal for equal rows and ordered as the rows are. Values are >= -1.

    >>> keys = row_keys([np.array([1, 0, 1]), np.array([-1, 7, -1])])
    >>> bool(keys[1] < keys[0] == keys[2])
    True
    """
    keys: Ints = np.zeros(1, np.int64)
    bound = 1
    for column in columns:
        width = int(column.max(initial=0)) + 2
        if bound * width >= 2**62:
            kept, keys = np.unique(keys, return_inverse=True)
            bound = len(kept)
        keys = keys * width + (column + 1)
        bound *= width
    return keys


@dataclass(frozen=True, slots=True)
class Ragged:
    """A list of integer lists: row `i` is `values[offsets[i]:offsets[i + 1]]`."""

    offsets: Ints
    values: Ints

    @classmethod
    def of(cls, rows: Sequence[Collection[int]]) -> Self:
        offsets = np.cumsum([0, *map(len, rows)], dtype=np.int32)
        return cls(offsets, np.fromiter(chain.from_iterable(rows), np.int32))

    @classmethod
    def inverting(cls, codes: Ints, size: int) -> Self:
        """Row `c` lists, in order, the places where `codes` is `c`. Code -1 is left out."""
        counts = np.bincount(codes + 1, minlength=size + 1)
        return cls(counts.cumsum(dtype=np.int32), codes.argsort(kind="stable").astype(np.int32))

    def __getitem__(self, row: int) -> Ints:
        return self.values[self.offsets[row] : self.offsets[row + 1]]

    def sizes(self, rows: Ints) -> Ints:
        return self.offsets[rows + 1] - self.offsets[rows]

    def expand(self, rows: Ints, limit: int | None = None) -> tuple[Ints, Ints]:
        """The first `limit` values of each row, each with its row's place in `rows`."""
        starts, stops = self.offsets[rows], self.offsets[rows + 1]
        owners, places = spread(starts, stops if limit is None else stops.clip(max=starts + limit))
        return owners, self.values[places]


def pack_strings(strings: Iterable[str]) -> NDArray[np.uint8]:
    """Store strings, none with a line break, in an array that needs no pickle."""
    return np.frombuffer("".join(f"{string}\n" for string in strings).encode(), np.uint8)


def unpack_strings(packed: NDArray[np.uint8]) -> list[str]:
    return packed.tobytes().decode().split("\n")[:-1]
