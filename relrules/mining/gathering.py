"""One pass over a corpus, which keeps a bounded sample of what the templates match."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from relrules.arrays import Bools, Ints, marked
from relrules.candidates import Candidates
from relrules.corpus.parser import Parser
from relrules.corpus.shard import Shard
from relrules.decision import DEFAULT
from relrules.errors import RelrulesWarning
from relrules.examples import Example, by_kind
from relrules.gold import candidate_labels
from relrules.labels import Label
from relrules.mining.evidence import NO_CLAIMS, KnownPairs, condition_claims, label_claims
from relrules.mining.sightings import Sightings
from relrules.mining.source import PatternSource
from relrules.mining.templates import template_shapes
from relrules.model import Model
from relrules.model_folder import Manifest
from relrules.progress import Progress
from relrules.records import Document, Pair
from relrules.scene import Found, Scene, document_batches
from relrules.syntax import nodes as n
from relrules.syntax.parser import parse

ROW_LIMIT = 2_000_000  # of pairs without evidence; a quarter as many with it are kept too
_PAIRS_AT_ONCE = 4_000
# A pair that a cue matches is a candidate, so mining must not stop at today's candidates:
# they leave out "apples and other fruit". The id sorts first, which spares the slower cues.
_NEARBY = """
patterns:
  - {id: 0-mining, match: distance < 25, marks: candidate}
  - id: 0-mining-compound
    match: 'e1[pos=NOUN | pos=PROPN] <compound+ e2'
    marks: candidate
    proposes: true
"""


class _Compiled(NamedTuple):
    model: Model  # the user's cues
    candidates: Candidates
    shapes: Sequence[n.Node]


@dataclass(frozen=True)
class Survey:
    """What to look for in each shard, in a form that is cheap to send to a worker."""

    patterns: PatternSource
    relations: tuple[str, ...]
    # The evidence is the user's cues, unless it is one of these three.
    condition: str | None = None
    pairs: KnownPairs | None = field(default=None, compare=False)
    is_labelled: bool = False

    @property
    def uses_cues(self) -> bool:
        return not (self.condition or self.pairs or self.is_labelled)

    def of_shard(self, shard: Shard, documents: Sequence[Document]) -> Sightings:
        return self._sightings(_compile(self).candidates.find(shard, documents))

    def of_marked(
        self, pairs: Sequence[Pair], parser: Parser, progress: Progress
    ) -> Iterator[Sightings]:
        """Only the marked pair of each sentence. Its label is not read."""
        for _, found in self._marked(pairs, parser, progress):
            yield self._sightings(found)

    def of_labelled(
        self, examples: Sequence[Example], nothing: Label, parser: Parser, progress: Progress
    ) -> Iterator[Sightings]:
        model, candidates, _ = _compile(self)
        pairs, annotated = by_kind(examples)
        for batch, found in self._marked(pairs, parser, progress):
            yield self._sightings(found, [pair.truth(nothing) for pair in batch])
        for documents in document_batches(annotated):
            scene = Scene.parse(
                documents, parser, model.library.types, cached=True, progress=progress
            )
            found = candidates.pairs_in(scene)
            yield self._sightings(found, candidate_labels(found, nothing)[0])

    def _marked(
        self, pairs: Sequence[Pair], parser: Parser, progress: Progress
    ) -> Iterator[tuple[Sequence[Pair], Found]]:
        types = _compile(self).model.library.types
        for start in range(0, len(pairs), _PAIRS_AT_ONCE):
            batch = pairs[start : start + _PAIRS_AT_ONCE]
            yield batch, Scene.parse(batch, parser, types, cached=True, progress=progress).marked()

    def _sightings(self, found: Found, labels: Sequence[Label | None] | None = None) -> Sightings:
        model, _, shapes = _compile(self)
        answers = model.decide(found, "rules")
        answered = np.array([answer.decided_by != DEFAULT for answer in answers], bool)
        labelled, claims = np.zeros(len(found), bool), NO_CLAIMS
        if labels is not None:
            labelled[:] = [label is not None for label in labels]
            claims = label_claims(labels, self.relations)
        elif self.condition:
            claims = condition_claims(found, parse(self.condition))
        elif self.pairs:
            claims = self.pairs.claims(found)
        elif self.uses_cues:
            claims = label_claims([answer.label for answer in answers], self.relations)
        return Sightings.of(found, shapes, claims, answered, labelled)


@lru_cache(maxsize=1)
def _compile(survey: Survey) -> _Compiled:
    library = survey.patterns.with_file("mining-pairs.yaml", _NEARBY).library()
    shapes = [*map(library.expand, template_shapes())]
    return _Compiled(
        Model(library, None, Manifest()), Candidates(library, survey.relations), shapes
    )


def sampled(parts: Iterable[Sightings], limit: int = ROW_LIMIT) -> list[Sightings]:
    """The parts, with a share of the noun pairs left out wherever they occur if there are too many.

    Rows with evidence are thinned apart from the rest, so rare evidence is never lost.
    """
    kept: list[tuple[Sightings, Ints, Ints]] = []
    cuts, limits = np.full(2, 2**32, np.uint64), np.array([limit, limit // 4])

    def thinned(part: Sightings, lots: Ints, sorts: Ints) -> tuple[Sightings, Ints, Ints]:
        stays: Bools = lots < cuts[sorts]
        return part if stays.all() else part[stays], lots[stays], sorts[stays]

    for part in parts:
        kept.append(
            thinned(part, part.lots(), marked(part.claims[0] // 2, len(part)).astype(np.int8))
        )
        while (over := sum(np.bincount(own, minlength=2) for _, _, own in kept) > limits).any():
            cuts[over] = cuts[over] * np.uint64(3) // np.uint64(4)
            kept = [thinned(*entry) for entry in kept]
    if cuts[0] < 2**32:
        message = (
            f"the corpus is large, so the counts are of {cuts[0] / 2**32:.2%} of its noun pairs"
        )
        warnings.warn(message, RelrulesWarning, stacklevel=3)
    return [part for part, _, _ in kept]
