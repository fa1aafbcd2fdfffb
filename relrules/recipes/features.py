"""The hit matrix of a step, joined from those of its feature sets."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_matrix, hstack

from relrules.arrays import Bools, Floats, Ints, marked
from relrules.errors import RelrulesError, suggest
from relrules.match.features import Columns
from relrules.match.matcher import Matcher
from relrules.recipes.schema import FeatureSet
from relrules.rulebook.entries import Cue
from relrules.rulebook.library import Library
from relrules.syntax import nodes as n
from relrules.syntax.templates import fill
from relrules.training.features import Features
from relrules.wordnet.tables import wordnet


@dataclass(frozen=True)
class StepFeatures:
    columns: Columns
    written: Sequence[n.Node]  # by shape, as a rule would cite it
    hits: csr_matrix
    scales: Floats  # this and the next two by column
    mirror: Ints
    sets: Ints

    @classmethod
    def discover(cls, own: FeatureSet, library: Library, matcher: Matcher) -> Self:
        found = Features.discover(cues_of(own, library), library, matcher)
        width = len(found.columns)
        written = [source.written for source in found.sources]
        scales = found.scales if width else np.zeros(0)
        features = cls(
            found.columns, written, found.hits, scales, found.mirror, np.zeros(width, int)
        )
        if own.wordnet_layers is None:
            return features
        return features.only(_within_layers(found.columns, own.wordnet_layers))

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        widths = [len(part.columns) for part in parts]
        starts = np.cumsum([0, *widths[:-1]])
        mirrors = [
            np.where(p.mirror < 0, -1, p.mirror + s) for p, s in zip(parts, starts, strict=True)
        ]
        return cls(
            Columns(
                [shape for part in parts for shape in part.columns.shapes],
                [fillers for part in parts for fillers in part.columns.fillers],
            ),
            [shape for part in parts for shape in part.written],
            hstack([part.hits for part in parts], "csr"),
            np.concatenate([part.scales for part in parts]),
            np.concatenate(mirrors),
            np.arange(len(parts)).repeat(widths),
        )

    def only(self, kept: Bools) -> Self:
        """A column and its mirror image must be kept or dropped together."""
        parts = zip(self.columns.fillers, np.split(kept, self.columns.starts[1:-1]), strict=False)
        fillers = [[*compress(own, mask)] for own, mask in parts]
        used = [shape for shape, own in enumerate(fillers) if own]
        mirror = np.where(self.mirror < 0, -1, (kept.cumsum() - 1)[self.mirror])
        return type(self)(
            Columns([self.columns.shapes[i] for i in used], [fillers[i] for i in used]),
            [self.written[i] for i in used],
            self.hits[:, np.flatnonzero(kept)],
            self.scales[kept],
            mirror[kept],
            self.sets[kept],
        )

    def with_upper_bounds(self) -> Self:
        """Add `count < k` for each `count >= k`, since a rule cannot open with a negation."""
        is_bound = [isinstance(own, n.Count) and own.compare == ">=" for own in self.written]
        lower = self.only(np.repeat(is_bound, np.diff(self.columns.starts)))

        def turned(shapes: Sequence[Any]) -> list[n.Node]:
            return [replace(count, compare="<") for count in shapes]

        upper = replace(
            lower,
            columns=Columns(turned(lower.columns.shapes), lower.columns.fillers),
            written=turned(lower.written),
            hits=csr_matrix(~lower.hits.toarray()),
        )
        return self.joined([self, upper])

    def pattern(self, column: int) -> n.Node:
        shape, fillers = self.columns.locate(column)
        return fill(self.written[shape], fillers)


def cues_of(own: FeatureSet, library: Library) -> list[Cue]:
    if own.is_estimate:
        template = n.Lookup("estimate", (), n.Slot("estimate"), own.name)
        return [Cue(id=own.name, written=template, condition=template, label=None)]
    known = library.cues_by_id
    for name, where in own.cues:
        if name not in known:
            hint = suggest(name, known, "a step may name feature sets, cues and earlier steps")
            raise RelrulesError(f"the patterns have no cue or template '{name}'", where, hint)
    return [known[cited.name] for cited in own.cues]


def _within_layers(columns: Columns, layers: int) -> Bools:
    """By column, whether each synset that fills it is among the top layers of its hierarchy."""
    tables = wordnet()
    synsets = [
        (column, number)
        for column, row in enumerate(row for own in columns.fillers for row in own)
        for filler in row
        if "." in filler and (number := tables.synset(filler)) is not None
    ]
    owners, numbers = np.array(synsets, int).reshape(-1, 2).T
    places, above = tables.with_hypernyms(np.arange(len(numbers)), numbers, layers - 1)
    reaches_top = marked(places[tables.links("parents").sizes(above) == 0], len(numbers))
    return ~marked(owners[~reaches_top], len(columns))
