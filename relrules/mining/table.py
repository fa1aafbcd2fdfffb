"""Sightings as sparse matrices, in which a pair of nouns counts once however often it is seen."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from relrules.arrays import Floats, Ints, distinct
from relrules.corpus.shard import Field
from relrules.mining.sightings import ANY_TYPE, Sightings
from relrules.syntax import nodes as n
from relrules.wordnet.tables import wordnet

Sparse = Any
SLACK = 0.01  # for comparing a sum of weights with a whole number


class Hits(NamedTuple):
    fillings: Ints  # by row of the matrix, its place in `Sightings.fillings`
    matrix: Sparse  # (fillings, readings); in a row, the readings of one pair weigh 1 together

    def row(self, number: int) -> tuple[Ints, Floats]:
        """The readings that a filling matches, and their weights."""
        own = slice(*self.matrix.indptr[number : number + 2])
        return self.matrix.indices[own], self.matrix.data[own]


def swapped(values: NDArray[Any]) -> NDArray[Any]:
    """By reading, the values of the other reading of its row.

    >>> swapped(np.array([1, 2, 3, 4])).tolist()
    [2, 1, 4, 3]
    """
    return values.reshape(-1, 2, *values.shape[1:])[:, ::-1].reshape(values.shape)


@dataclass(frozen=True, eq=False)
class Table:
    """A pair is two nouns' names in the order arg1, arg2, so each reading has its own."""

    sightings: Sightings

    def __len__(self) -> int:
        """The number of readings."""
        return 2 * len(self.sightings)

    @cached_property
    def nouns(self) -> Ints:
        """(2, readings): arg1 and arg2."""
        sides = self.sightings.sides
        return np.array([sides.T.ravel(), sides[::-1].T.ravel()])

    @cached_property
    def names(self) -> Field:
        """By noun."""
        return Field.of([noun.name for noun in self.sightings.nouns])

    @cached_property
    def types(self) -> Field:
        """By noun."""
        return Field.of([noun.type for noun in self.sightings.nouns])

    @cached_property
    def _pairs(self) -> tuple[Ints, Ints]:
        first, second = self.names.codes[self.nouns].astype(np.int64)
        keys = first * len(self.names.values) + second
        _, examples, numbers = np.unique(keys, return_index=True, return_inverse=True)
        return numbers, self.nouns[:, examples]

    @property
    def pair(self) -> Ints:
        """By reading."""
        return self._pairs[0]

    @property
    def pair_nouns(self) -> Ints:
        """(2, pairs)."""
        return self._pairs[1]

    def count_pairs(self, readings: Ints) -> int:
        return len(distinct(self.pair[readings]))

    def variety(self, readings: Ints) -> float:
        """The effective number of different nouns in their pairs, on the side that has fewer."""
        names = self.names.codes[self.pair_nouns[:, distinct(self.pair[readings])]]
        shares = (np.unique(side, return_counts=True)[1] / len(side) for side in names)
        return min(1 / float(own @ own) for own in shares)

    def by_pair(self, values: Floats) -> Floats:
        """From (readings, columns) to the greatest value of each pair."""
        greatest = np.zeros((self.pair_nouns.shape[1], values.shape[1]), np.float32)
        readings, columns = values.nonzero()
        np.maximum.at(greatest, (self.pair[readings], columns), values[readings, columns])
        return greatest

    def hits(self, least: int) -> Hits:
        """Of the fillings that join `least` pairs, with the earlier templates' first."""
        readings, fillings = self.sightings.hits
        keys = fillings.astype(np.int64) * self.pair_nouns.shape[1] + self.pair[readings]
        _, cells, sizes = np.unique(keys, return_inverse=True, return_counts=True)
        weights, known = (1 / sizes[cells]).astype(np.float32), self.sightings.fillings
        common = np.flatnonzero(np.bincount(fillings, weights) > least - SLACK).tolist()
        chosen = np.array(sorted(common, key=known.__getitem__), np.intp)
        matrix = sparse.csr_array((weights, (fillings, readings)), (len(known), len(self)))
        return Hits(chosen, matrix[chosen])

    @cached_property
    def kinds(self) -> Sparse:
        """(nouns, kinds): what a test could say of each noun. Broad kinds come first.

        They are its type, its WordNet field, its hypernyms, and its name.
        """
        tables, nouns = wordnet(), self.sightings.nouns
        synsets = np.array([noun.synset for noun in nouns], np.int64)
        known, typed = (
            np.flatnonzero(synsets >= 0),
            np.flatnonzero(~self.types.rows_with(["", ANY_TYPE])),
        )
        below, above = tables.with_hypernyms(known, synsets[known])
        is_telling = above != tables.synset("entity.n.01")
        parts = [
            (typed, self.types.codes[typed]),
            (known, tables.lexname_of[synsets[known]]),
            (below[is_telling], above[is_telling]),
            (np.arange(len(nouns)), self.names.codes),
        ]
        blocks = [
            sparse.csr_array((np.ones(len(own[0]), np.float32), own), (len(nouns), len(values)))
            for own, values in zip(parts, self._kind_values.values(), strict=True)
        ]
        return sparse.hstack(blocks, format="csr")

    @cached_property
    def _kind_values(self) -> dict[str, Any]:
        tables = wordnet()
        values = self.types.values, tables.lexnames, tables.synsets, self.names.values
        return dict(zip(("type", "lexname", "isa", "lemma"), values, strict=True))

    @cached_property
    def testable_kinds(self) -> Sparse:
        """Without the names: a cue about one noun is no cue."""
        return self.kinds[:, : -len(self.names.values)]

    def test_for(self, kind: int) -> n.Node:
        for field, values in self._kind_values.items():
            if kind < len(values):
                return n.FieldTest(field, n.Value(values[kind]))
            kind -= len(values)
        raise IndexError(kind)
