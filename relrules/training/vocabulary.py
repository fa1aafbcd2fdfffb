"""Which columns a rule may cite, chosen so that each condition reads as a reason."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_matrix, hstack, vstack

from relrules.arrays import Bools, Ints
from relrules.learn.mirroring import Mirror
from relrules.syntax import nodes as n
from relrules.training.features import Features, Source
from relrules.training.material import Material
from relrules.wordnet.tables import wordnet

_GROUPS_PER_CITATION = 1_000  # a filling must occur in one group of this many, and in two at least
_MOST_GROUPS_NEEDED = 8
_LEAST_DEPTH = 4  # hypernyms above a synset; a higher one is vague, and a lexname says it better
_ONE_WORD_SHARE = 0.8  # a WordNet class this full of one word is that word in disguise
_TELLING_PRECISION = 0.7
_IDLE_WORDS = frozenset(["the", "a", "an", ".", ",", ";", ":", "(", ")", '"', "'"])


@dataclass(frozen=True)
class Vocabulary:
    """Rows and `columns` are those of `Mirror.both_ways`, and then `features.placeless` follow."""

    hits: csr_matrix
    columns: Ints
    deniable: Bools

    @classmethod
    def of(cls, features: Features, material: Material, targets: Ints) -> Self:
        """`targets` is each row's relation, or -1."""
        either_way = features.hits[:, features.placeless]
        mirror = Mirror(features.mirror, material.label_set.opposites)
        hits = hstack([mirror.both_ways(features.hits), vstack([either_way] * 2)], "csr")
        origin = features.origins
        shape = features.by_column(range(len(features.sources)))[origin]

        def where(test: Callable[[Source], object]) -> Bools:
            return np.array([bool(test(source)) for source in features.sources], bool)[shape]

        named = where(lambda source: not n.has_slots(source.cue.condition))
        joins = where(lambda source: len(n.arguments_of(source.cue.condition)) == 2)
        in_wordnet = ~named & where(
            lambda s: any(n.tests_field(s.written, f) for f in ("isa", "lexname"))
        )
        is_placeless = np.arange(len(origin)) >= len(origin) - len(features.placeless)

        groups = np.unique(np.tile(material.rows.groups, 2), return_inverse=True)[1]
        needed = np.clip((groups.max() + 1) // _GROUPS_PER_CITATION + 2, 2, _MOST_GROUPS_NEEDED)
        usable = where(lambda source: not source.cue.fallback_only)
        usable &= (_members(groups) @ hits).getnnz(axis=0) >= np.where(named, 2, needed)
        # A shipped cue about another relation is cited only if it is a good sign by itself.
        foreign = where(lambda source: source.cue.id in material.unfamiliar)
        best = (
            (_members(targets + 1)[1:] @ hits).max(axis=0).toarray().ravel()
            if targets.max() >= 0
            else 0
        )
        usable &= ~foreign | (joins & (best >= _TELLING_PRECISION * hits.getnnz(axis=0)))
        open_ones = np.flatnonzero(usable & ~named)
        usable[open_ones] = [_says_something(features, int(own)) for own in origin[open_ones]]
        usable[_in_disguise(hits, usable & in_wordnet, usable & ~in_wordnet & ~named & ~joins)] = (
            False
        )

        # Of columns that do equally well the first wins, so a reason comes before a coincidence.
        on_tree = ~named & where(lambda source: n.Edge in map(type, n.walk(source.written)))
        rank = 4 * ~joins + 2 * (in_wordnet | on_tree) + (~named | foreign) - is_placeless / 2
        columns = np.flatnonzero(usable)
        columns = columns[rank[columns].argsort(kind="stable")]
        has_roles = features.mirror[origin] >= 0
        tests_type = joins & where(lambda source: _is_type_between(source.written))
        deniable = (named & ~foreign & (has_roles | is_placeless)) | tests_type
        return cls(hits[:, columns], columns, deniable[columns])


def _members(numbers: Ints) -> csr_matrix:
    """(numbers, rows)."""
    return csr_matrix((np.ones(len(numbers), np.int32), (numbers, np.arange(len(numbers)))))


def _is_type_between(shape: n.Node) -> bool:
    """That no other drug, say, lies between them: the one absent filling that is a reason."""
    tests = [part for part in n.walk(shape) if isinstance(part, n.FieldTest | n.Word | n.Edge)]
    return [getattr(test, "field", None) for test in tests] == ["type"]


def _says_something(features: Features, column: int) -> bool:
    shape, fillers = features.columns.locate(column)
    if not n.tests_field(features.sources[shape].written, "isa"):
        return not _IDLE_WORDS.issuperset(fillers)
    tables = wordnet()
    synsets = [number for name in fillers if ".n." in name and (number := tables.synset(name))]
    depths = (len(tables.with_hypernyms(np.zeros(1, int), np.array([s]))[1]) - 1 for s in synsets)
    return all(depth >= _LEAST_DEPTH for depth in depths)


def _in_disguise(hits: csr_matrix, classes: Bools, words: Bools) -> Ints:
    if not (classes.any() and words.any()):
        return np.zeros(0, np.intp)
    own, other = (hits[:, mask].astype(np.int32) for mask in (classes, words))
    shared = (own.T @ other).tocoo()
    sizes = np.maximum(own.getnnz(axis=0)[shared.row], other.getnnz(axis=0)[shared.col])
    return np.flatnonzero(classes)[shared.row[shared.data >= _ONE_WORD_SHARE * sizes]]
