"""Sightings as sparse matrices, in which a pair of nouns counts once however often it is seen."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from relrules.arrays import Bools, Floats, Ints, distinct
from relrules.corpus.shard import Field
from relrules.mining.sightings import Sightings
from relrules.syntax import nodes as n
from relrules.syntax.spelling import word_test
from relrules.wordnet.tables import wordnet

Sparse = Any


@dataclass(frozen=True, eq=False)
class Table:
    """A pair is two nouns' names in the order arg1, arg2, so each row has two: one a reading."""

    sightings: Sightings

    @cached_property
    def nouns(self) -> Ints:
        """(2, readings): arg1 and arg2."""
        sides = self.sightings.sides
        return np.array([sides.T.ravel(), sides[::-1].T.ravel()])

    @cached_property
    def _names(self) -> Field:
        return Field.of([noun.name for noun in self.sightings.nouns])

    @cached_property
    def _pairs(self) -> tuple[Ints, Ints]:
        first, second = self._names.codes[self.nouns].astype(np.int64)
        keys = first * len(self._names.values) + second
        return np.unique(keys, return_index=True, return_inverse=True)[1:]

    @property
    def pair(self) -> Ints:
        """By reading."""
        return self._pairs[1]

    @property
    def first_reading(self) -> Ints:
        """By pair."""
        return self._pairs[0]

    def hits(self, among: Bools, least: int) -> Sparse:
        """(fillings, readings). The readings of one pair share a weight of 1 in each filling.

        Only readings `among` those count, and only fillings that have `least` pairs in them.
        """
        readings, fillings = self.sightings.hits[:, among[self.sightings.hits[0]]]
        keys = fillings.astype(np.int64) * len(self.first_reading) + self.pair[readings]
        _, cells, sizes = np.unique(keys, return_inverse=True, return_counts=True)
        weights = (1 / sizes[cells]).astype(np.float32)
        kept = np.bincount(fillings, weights)[fillings] > least - 0.01
        shape = len(self.sightings.fillings), len(self.pair)
        return sparse.csr_array((weights[kept], (fillings[kept], readings[kept])), shape)

    def count_pairs(self, readings: Ints) -> int:
        return len(distinct(self.pair[readings]))

    def by_pair(self, values: Floats) -> Floats:
        """From (readings, columns) to the greatest value of each pair."""
        greatest = np.zeros((len(self.first_reading), values.shape[1]), np.float32)
        readings, columns = values.nonzero()
        np.maximum.at(greatest, (self.pair[readings], columns), values[readings, columns])
        return greatest

    @cached_property
    def kinds(self) -> Sparse:
        """(nouns, kinds): each noun's WordNet field, its hypernyms, and its own name."""
        tables, nouns = wordnet(), self.sightings.nouns
        synsets = np.array([noun.synset for noun in nouns], np.int64)
        known, fields = np.flatnonzero(synsets >= 0), len(tables.lexnames)
        below, above = tables.with_hypernyms(known, synsets[known])
        size = fields + len(tables.synsets)
        rows = np.concatenate([known, below, np.arange(len(nouns))])
        columns = np.concatenate(
            [tables.lexname_of[synsets[known]], fields + above, size + self._names.codes.astype(int)]
        )
        shape = len(nouns), size + len(self._names.values)
        return sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape)

    def test_for(self, kind: int) -> n.Node:
        tables = wordnet()
        if kind < len(tables.lexnames):
            return n.FieldTest("lexname", n.Value(tables.lexnames[kind]))
        if (kind := kind - len(tables.lexnames)) < len(tables.synsets):
            return n.FieldTest("isa", n.Value(tables.synsets[kind]))
        return word_test(self._names.values[kind - len(tables.synsets)])
