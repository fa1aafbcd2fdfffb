"""Labelled pairs and annotated documents as rows to learn from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from relrules.arrays import Bools, Ints
from relrules.errors import RelrulesError
from relrules.evaluation.scores import score
from relrules.examples import Example, by_kind
from relrules.labels import DEFAULT_NO_RELATION, FORWARD, Label, find_no_relation
from relrules.learn.folds import grouped_folds
from relrules.records import Document, Pair
from relrules.scene import Found

FOLDS = 5


@dataclass(frozen=True)
class LabelSet:
    """Both directions of each directed relation, forward first, and last `no_relation`."""

    labels: Sequence[Label]
    no_relation: Label
    has_negatives: bool  # whether any training pair is unrelated

    @classmethod
    def of(cls, examples: Sequence[Example], no_relation: str | None = None) -> Self:
        pairs, documents = by_kind(examples)
        seen = {Label.parse(pair.query or str(pair.label)) for pair in pairs}
        seen |= {Label(own.relation, FORWARD) for d in documents for own in d.relations or ()}
        closed_world = bool(documents) or any(pair.query for pair in pairs)
        name = find_no_relation({label.relation for label in seen}, no_relation)
        nothing = Label(name or DEFAULT_NO_RELATION)
        related = {label for label in seen if label.relation != nothing.relation}
        for label in sorted(related):
            if label.direction and Label(label.relation) in related:
                odd = next(pair for pair in pairs if (pair.query or pair.label) == label.relation)
                message = f"{label.relation} has no direction here, but has one elsewhere"
                raise RelrulesError(message, odd.where, f"write {label} or {label.flipped()}")
        if len(related) + (bool(name) or closed_world) < 2 or not related:
            hint = "give examples of a relation, and some of another or of none (labelled Other)"
            raise RelrulesError("there is nothing to tell apart in the training data", hint=hint)
        both = sorted(related | {label.flipped() for label in related})
        return cls([*both, nothing], nothing, bool(name) or closed_world)

    @cached_property
    def _numbers(self) -> dict[Label, int]:
        return {label: number for number, label in enumerate(self.labels)}

    @property
    def nothing(self) -> int:
        return len(self.labels) - 1

    @property
    def learned(self) -> Sequence[Label]:
        """Without `no_relation`, unless some training pair has it."""
        return self.labels if self.has_negatives else self.labels[:-1]

    @cached_property
    def opposites(self) -> Ints:
        return np.array([self._numbers[label.flipped()] for label in self.labels])

    def number(self, label: Label | None) -> int:
        """-1 for None and for an unknown label. A relation without direction takes either."""
        if label is None:
            return -1
        return self._numbers.get(label, self._numbers.get(Label(label.relation), -1))

    def macro_f1(self, key: Ints, answers: Ints) -> float:
        """In per cent. An answer of -1 is "no relation"."""
        names = np.array([*map(str, self.labels)])
        return round(
            100 * score(names[key].tolist(), names[answers].tolist(), names[-1]).macro.f1, 2
        )

    def of_pair(self, pair: Pair) -> int:
        return self.number(pair.truth(self.no_relation))


@dataclass(frozen=True)
class Rows:
    found: Found
    labels: Ints  # numbers in a LabelSet
    groups: Ints
    allowed: Bools  # (rows, labels)

    def __len__(self) -> int:
        return len(self.labels)

    def __getitem__(self, chosen: Ints | Bools) -> Self:
        return type(self)(
            self.found[chosen], self.labels[chosen], self.groups[chosen], self.allowed[chosen]
        )

    def __add__(self, other: Self) -> Self:
        return replace(
            self,
            found=self.found + other.found,
            labels=np.concatenate([self.labels, other.labels]),
            groups=np.concatenate([self.groups, other.groups]),
            allowed=np.concatenate([self.allowed, other.allowed]),
        )

    def held_out(self, count: int = FOLDS) -> list[Bools]:
        """A mask for each fold. With a single group there is nothing to hold out."""
        folds = grouped_folds(self.labels, self.groups, count)
        masks = [mask for fold in range(count) if (mask := folds == fold).any()]
        return masks if len(masks) > 1 else []


def group_numbers(examples: Sequence[Example]) -> Ints:
    """Examples stay together if they share a `group`, a document's id, or their text."""
    from scipy.sparse import coo_matrix
    from scipy.sparse.csgraph import connected_components

    first_with: dict[tuple[str, str], int] = {}
    links = []
    for number, example in enumerate(examples):
        keys = [("text", example.text)]
        if example.group is not None:
            keys.append(("group", example.group))
        elif isinstance(example, Document):
            keys.append(("id", example.id))
        links += [(number, first_with.setdefault(key, number)) for key in keys]
    graph = coo_matrix((np.ones(len(links), bool), np.array(links).T), (len(examples),) * 2)
    return connected_components(graph, directed=False)[1]
