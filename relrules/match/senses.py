"""WordNet senses for a shard's lexemes, and the pair tests that compare them."""

from collections.abc import Collection, Iterable
from functools import cache, lru_cache

import numpy as np

from relrules.arrays import Ints, Ragged, distinct, marked, spread
from relrules.corpus.shard import Shard
from relrules.syntax import nodes as n
from relrules.wordnet.tables import wordnet

Synsets = tuple[int, ...]

_WORDNET_POS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "AUX": "v", "ADJ": "a", "ADV": "r"}
_NEAR_STEPS = 2  # without a named synset, a shared hypernym must be this close to both
_REMEMBERED = 2**17  # words whose senses are kept from one shard to the next


@lru_cache(maxsize=_REMEMBERED)
def senses_of(word: str, lemma: str, pos: str, nominal: str) -> Synsets:
    """A token's synsets, commonest first: the given one, its longest compound's, else its own."""
    tables, wordnet_pos = wordnet(), _WORDNET_POS.get(pos)
    if "." in nominal and (given := tables.synset(nominal)) is not None:
        # The word may be mistagged, or only the head of the compound that the synset names.
        own = senses_of(word, lemma, pos, word if ".n." in nominal else "")
        return (given, *(sense for sense in own if sense != given))
    words = nominal.split()[-4:]
    for start in range(len(words) - 1):
        if senses := tables.noun_senses(" ".join(words[start:]).replace(" - ", "-")):
            return tuple(senses)
    if nominal or wordnet_pos == "n":
        # The lemma of an argument that was tagged as a verb ("building") is not the noun's.
        senses = tables.senses(lemma, "n") if wordnet_pos == "n" else []
        if senses := senses or tables.noun_senses(word):
            return tuple(senses)
    return tuple(tables.senses(lemma, wordnet_pos)) if wordnet_pos else ()


def _looked_up(shard: Shard, lexemes: Ints) -> Iterable[Synsets]:
    fields = (shard.lexicon[name].strings(lexemes) for name in ("word", "lemma", "pos", "nominal"))
    return map(senses_of, *fields)


@cache
def _linked(kind: str, synset: int) -> list[int]:
    return wordnet().links(kind)[synset].tolist()


def _above(kind: str, synsets: Iterable[int]) -> set[int]:
    return {other for synset in synsets for other in _linked(kind, synset)}


@lru_cache(maxsize=_REMEMBERED)
def _with_hypernyms(synsets: Synsets, steps: int = -1) -> Synsets:
    """Sorted, with those up to `steps` above; by default, with all."""
    found = level = set(synsets)
    while steps and (level := _above("parents", level) - found):
        found, steps = found | level, steps - 1
    return tuple(sorted(found))


@lru_cache(maxsize=_REMEMBERED)
def _meeting_places(relation: str, is_source: bool, synsets: Synsets) -> frozenset[int]:
    """Two words are linked where the source's synsets and the target's have one in common."""
    if relation in ("shared_hypernym", "near"):
        return frozenset(_with_hypernyms(synsets, _NEAR_STEPS if relation == "near" else -1))
    if relation == "kind_of":
        parents = tuple(_above("parents", synsets))
        return frozenset(_with_hypernyms(parents) if is_source else synsets)
    # A part of a thing is a part of each kind of that thing.
    wholes = relation.removesuffix("_of")
    return frozenset(_above(wholes, synsets) if is_source else _with_hypernyms(synsets))


class SenseTable:
    """By lexeme, the codes of its `isa` synsets or of its `lexname` classes.

    A lexeme is looked up when it is first asked about, since a search needs few of a shard's.
    """

    def __init__(self, shard: Shard, field: str, senses: int):
        self._shard, self._field, self._senses = shard, field, senses
        self._missing = shard.lexeme_count
        self._starts, self._stops = np.full((2, self._missing), -1)
        self._owners: Ints = np.zeros(0, np.int32)
        self._codes: Ints = np.zeros(0, np.int32)

    def rows(self, lexemes: Ints | None = None) -> tuple[Ints, Ints]:
        """(lexeme, code) rows, among them all those of `lexemes`; by default, of every lexeme."""
        if self._missing:
            new = self._starts < 0
            if lexemes is not None:
                new &= marked(lexemes, len(new))
            if new.any():
                self._add(new.nonzero()[0])
        return self._owners, self._codes

    def expand(self, lexemes: Ints) -> tuple[Ints, Ints]:
        """As `Ragged.expand`."""
        _, codes = self.rows(lexemes)
        owners, places = spread(self._starts[lexemes], self._stops[lexemes])
        return owners, codes[places]

    def _add(self, lexemes: Ints) -> None:
        tables, places = wordnet(), np.arange(len(lexemes))
        found = Ragged.of([own[: self._senses] for own in _looked_up(self._shard, lexemes)])
        owners, synsets = found.expand(places)
        if self._field == "isa":
            owners, codes = tables.with_hypernyms(owners, synsets)
        else:
            size = len(tables.lexnames)
            owners, codes = np.divmod(distinct(owners * size + tables.lexname_of[synsets]), size)
        self._starts[lexemes] = len(self._codes) + owners.searchsorted(places)
        self._stops[lexemes] = len(self._codes) + owners.searchsorted(places, side="right")
        self._owners = np.append(self._owners, lexemes[owners].astype(np.int32))
        self._codes = np.append(self._codes, codes.astype(np.int32))
        self._missing -= len(lexemes)


class Senses:
    def __init__(self, shard: Shard):
        self._shard = shard
        self._tables: dict[tuple[str, int], SenseTable] = {}

    def table(self, field: str, senses: int) -> SenseTable:
        if (field, senses) not in self._tables:
            self._tables[field, senses] = SenseTable(self._shard, field, senses)
        return self._tables[field, senses]

    def linking(self, link: n.Link, sources: Ints, targets: Ints) -> tuple[Ints, Ints]:
        """For token pairs, the synsets in which the link is met, as (pair, synset) rows."""
        near = link.relation == "shared_hypernym" and not link.synset

        def side(tokens: Ints, is_source: bool) -> Iterable[frozenset[int]]:
            lexemes = self._shard.lexeme[tokens]
            relation, asked = "near" if near else link.relation, distinct(lexemes)
            places = {
                lexeme: _meeting_places(relation, is_source, own[: link.senses])
                for lexeme, own in zip(asked.tolist(), _looked_up(self._shard, asked), strict=True)
            }
            return map(places.__getitem__, lexemes.tolist())

        met: list[Collection[int]] = [
            () if source.isdisjoint(target) else source & target
            for source, target in zip(side(sources, True), side(targets, False), strict=True)
        ]
        return Ragged.of(met).expand(np.arange(len(met)))
