"""The hit matrix: one column for each cue and for each filled template."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Self

import numpy as np

from relrules.arrays import Ints
from relrules.match.matcher import Matcher
from relrules.progress import Progress, silent
from relrules.syntax import nodes as n

Hits = tuple[Ints, Ints]  # the pair and the column of each hit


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
    def _numbers(self) -> list[dict[tuple[str, ...], int]]:
        return [
            {filler: column for column, filler in enumerate(fillers, start)}
            for fillers, start in zip(self.fillers, self.starts, strict=False)
        ]

    @classmethod
    def discover(
        cls, shapes: Sequence[n.Node], matcher: Matcher, min_hits: int, progress: Progress = silent
    ) -> tuple[Self, Hits]:
        """Keep each filling that at least `min_hits` pairs have."""
        hits: list[Hits] = []
        fillers, start = [], 0
        for done, shape in enumerate(shapes, 1):
            found = matcher.fillings(shape)
            common = np.flatnonzero(np.bincount(found.which) >= min_hits)
            columns = np.full(found.codes.shape[1], -1)
            columns[common] = np.arange(start, start + len(common))
            fillers.append(found.fillers(common))
            hits.append((found.rows, columns[found.which]))
            start += len(common)
            progress("Matching", done, len(shapes))
        return cls(shapes, fillers), _known(hits)

    def hits(self, matcher: Matcher) -> Hits:
        hits: list[Hits] = []
        for shape, numbers in zip(self.shapes, self._numbers, strict=True):
            if () in numbers:
                rows = np.flatnonzero(matcher.holds(shape))
                hits.append((rows, np.full(len(rows), numbers[()])))
            elif numbers:
                found = matcher.fillings(shape)
                columns = np.array([numbers.get(f, -1) for f in found.fillers()], np.intp)
                hits.append((found.rows, columns[found.which]))
        return _known(hits)


def _known(parts: list[Hits]) -> Hits:
    none = np.zeros(0, np.intp)
    rows, columns = (np.concatenate(side) for side in zip((none, none), *parts, strict=True))
    return rows[columns >= 0], columns[columns >= 0]
