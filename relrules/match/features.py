"""The hit matrix: one column for each cue and for each filled template."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np

from relrules.arrays import Ints, distinct
from relrules.match.fillers import Fillers, Finder
from relrules.match.matcher import Matcher, Matches, spelt_out
from relrules.syntax import nodes as n

Hits = tuple[Ints, Ints]  # the pair and the column of each hit

_FEW_MATCHES = 200  # up to here, looking each one up is quicker than finding those that differ


@dataclass(frozen=True)
class Columns:
    """Column by column, `fill(shapes[i], fillers[i][j])`. A cue is a shape with no slot."""

    shapes: Sequence[n.Node]
    fillers: Sequence[Fillers]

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
    def _finders(self) -> list[tuple[n.Node, Finder]]:
        parts = zip(self.shapes, self.fillers, self.starts, strict=False)
        return [(shape, Finder(fillers, start)) for shape, fillers, start in parts if fillers]

    def hits(self, matcher: Matcher) -> Hits:
        # What holds of a mention is looked up once, and only then copied to all of its pairs.
        by_side: dict[int | None, list[Hits]] = {None: [], 0: [], 1: []}
        for shape, finder in self._finders:
            if found := matcher.matches(shape):
                by_side[found.side].append((found.holders, _looked_up(found, finder)))
        hits: list[Hits] = []
        for side, parts in by_side.items():
            if parts:
                holders, columns = _known(parts)
                keys = distinct(holders << 32 | columns)
                places, rows = matcher.rows_of(keys >> 32, side)
                hits.append((rows, keys.astype(np.int32)[places]))
        return _joined(hits)


def _looked_up(found: Matches, finder: Finder) -> Ints:
    """By match, its column, or -1."""
    few = len(found.holders) <= _FEW_MATCHES
    codes, which = (found.codes, slice(None)) if few else found.distinct_codes()
    columns = finder.columns(spelt_out(codes, found.names))
    return np.fromiter(columns, np.int32, codes.shape[1])[which]


def _known(parts: list[Hits]) -> Hits:
    rows, columns = _joined(parts)
    known = (columns >= 0).nonzero()[0]
    return rows[known].astype(np.int64, copy=False), columns[known]


def _joined(parts: list[Hits]) -> Hits:
    none = np.zeros(0, np.int32)
    rows, columns = map(np.concatenate, zip((none, none), *parts, strict=True))
    return rows, columns
