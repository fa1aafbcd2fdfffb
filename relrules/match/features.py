"""The hit matrix: one column for each cue and for each filled template."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, count, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from relrules.arrays import Ints, distinct, unpack_strings
from relrules.match.matcher import Matcher, Matches, spelt_out
from relrules.syntax import nodes as n

Hits = tuple[Ints, Ints]  # the pair and the column of each hit

_FEW_MATCHES = 200  # up to here, looking each one up is quicker than finding those that differ


@dataclass(frozen=True, eq=False)
class FillerLines(Sequence[tuple[str, ...]]):
    """A shape's fillers as they are stored: a line each, joined by tabs. They are read late."""

    packed: NDArray[np.uint8]
    size: int

    @classmethod
    def split(cls, packed: NDArray[np.uint8], sizes: Ints) -> list["FillerLines"]:
        """The lines of several shapes, which have these numbers of them."""
        str(packed.data, "utf-8")  # damage must show now
        bounds = np.append(0, np.flatnonzero(packed == ord("\n")) + 1)[sizes.cumsum()]
        return [*map(cls, np.split(packed, bounds), sizes.tolist())]

    @cached_property
    def lines(self) -> list[str]:
        return unpack_strings(self.packed)

    def __len__(self) -> int:
        return self.size

    def __getitem__(self, index: Any) -> Any:
        return tuple(line.split("\t")) if (line := self.lines[index]) else ()


def lines_of(fillers: Sequence[tuple[str, ...]]) -> Iterable[str]:
    return fillers.lines if isinstance(fillers, FillerLines) else map("\t".join, fillers)


@dataclass(frozen=True)
class Columns:
    """Column by column, `fill(shapes[i], fillers[i][j])`. A cue is a shape with no slot."""

    shapes: Sequence[n.Node]
    fillers: Sequence[Sequence[tuple[str, ...]]]

    @cached_property
    def starts(self) -> list[int]:
        """Each shape's first column, and then the number of columns."""
        return [0, *accumulate(map(len, self.fillers))]

    def __len__(self) -> int:
        return self.starts[-1]

    def locate(self, column: int) -> tuple[int, tuple[str, ...]]:
        """A column's shape number and its fillers."""
        shape = int(np.searchsorted(self.starts, column, side="right")) - 1
        return shape, self.fillers[shape][column - self.starts[shape]]

    @cached_property
    def _numbers(self) -> dict[int, dict[str, int]]:
        """For each shape that has matched so far, the columns of its lines."""
        return {}

    def _numbers_of(self, shape: int) -> dict[str, int]:
        if shape not in self._numbers:
            lines = lines_of(self.fillers[shape])
            self._numbers[shape] = dict(zip(lines, count(self.starts[shape])))
        return self._numbers[shape]

    def hits(self, matcher: Matcher) -> Hits:
        # What holds of a mention is looked up once, and only then copied to all of its pairs.
        by_side: dict[int | None, list[Hits]] = {None: [], 0: [], 1: []}
        for place, shape in enumerate(self.shapes):
            if self.fillers[place] and (found := matcher.matches(shape)):
                numbers = self._numbers_of(place)
                by_side[found.side].append((found.holders, _looked_up(found, numbers)))
        hits: list[Hits] = []
        for side, parts in by_side.items():
            if parts:
                holders, columns = _known(parts)
                keys = distinct(holders << 32 | columns)
                places, rows = matcher.rows_of(keys >> 32, side)
                hits.append((rows, keys.astype(np.int32)[places]))
        return _joined(hits)


def _looked_up(found: Matches, numbers: Mapping[str, int]) -> Ints:
    """By match, its column, or -1."""
    few = len(found.holders) <= _FEW_MATCHES
    codes, which = (found.codes, slice(None)) if few else found.distinct_codes()
    columns = map(numbers.get, map("\t".join, spelt_out(codes, found.names)), repeat(-1))
    return np.fromiter(columns, np.int32, codes.shape[1])[which]


def _known(parts: list[Hits]) -> Hits:
    rows, columns = _joined(parts)
    known = (columns >= 0).nonzero()[0]
    return rows[known].astype(np.int64, copy=False), columns[known]


def _joined(parts: list[Hits]) -> Hits:
    none = np.zeros(0, np.int32)
    rows, columns = map(np.concatenate, zip((none, none), *parts, strict=True))
    return rows, columns
