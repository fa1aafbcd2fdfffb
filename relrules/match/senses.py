"""WordNet senses for a shard's lexemes, and the pair tests that compare them."""

from functools import cached_property

import numpy as np

from relrules.arrays import Ints, Ragged
from relrules.corpus.shard import Shard
from relrules.syntax import nodes as n
from relrules.wordnet.tables import GREATEST_DEPTH, wordnet

_WORDNET_POS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "AUX": "v", "ADJ": "a", "ADV": "r"}
_NEAR_STEPS = 2  # without a named synset, a shared hypernym must be this close to both


def senses_of(word: str, lemma: str, pos: str, nominal: str) -> list[int]:
    """A token's synsets, commonest first: the given one, its longest compound's, else its own."""
    tables, wordnet_pos = wordnet(), _WORDNET_POS.get(pos)
    if "." in nominal and (given := tables.synset(nominal)) is not None:
        # The word may be mistagged, or only the head of the compound that the synset names.
        own = senses_of(word, lemma, pos, word if ".n." in nominal else "")
        return [given, *(sense for sense in own if sense != given)]
    words = nominal.split()[-4:]
    for start in range(len(words) - 1):
        if senses := tables.noun_senses(" ".join(words[start:]).replace(" - ", "-")):
            return senses
    if nominal or wordnet_pos == "n":
        # The lemma of an argument that was tagged as a verb ("building") is not the noun's.
        senses = tables.senses(lemma, "n") if wordnet_pos == "n" else []
        if senses := senses or tables.noun_senses(word):
            return senses
    return tables.senses(lemma, wordnet_pos) if wordnet_pos else []


class Senses:
    def __init__(self, shard: Shard):
        self._shard = shard
        self._tables: dict[tuple[str, int], Ragged] = {}

    @cached_property
    def _by_lexeme(self) -> Ragged:
        fields = (self._shard.lexicon[f].strings() for f in ("word", "lemma", "pos", "nominal"))
        return Ragged.of(list(map(senses_of, *fields)))

    def table(self, field: str, senses: int) -> Ragged:
        """By lexeme, the codes of its `isa` synsets or of its `lexname` classes."""
        if (field, senses) not in self._tables:
            count = self._shard.lexeme_count
            owners, codes = self._by_lexeme.expand(np.arange(count), senses)
            if field == "isa":
                owners, codes = wordnet().with_hypernyms(owners, codes)
            else:
                codes = wordnet().lexname_of[codes]
            self._tables[field, senses] = Ragged(owners.searchsorted(np.arange(count + 1)), codes)
        return self._tables[field, senses]

    def linking(self, link: n.Link, sources: Ints, targets: Ints) -> tuple[Ints, Ints]:
        """For token pairs, the synsets in which the link is met, as (pair, synset) rows."""
        tables = wordnet()
        source, target = (
            self._by_lexeme.expand(self._shard.lexeme[tokens], link.senses)
            for tokens in (sources, targets)
        )
        if link.relation == "shared_hypernym":
            steps = GREATEST_DEPTH if link.synset else _NEAR_STEPS
            source, target = (tables.with_hypernyms(*side, steps) for side in (source, target))
        else:
            kind = link.relation.removesuffix("_of")
            rows, above = tables.links("parents" if kind == "kind" else kind).expand(source[1])
            source = source[0][rows], above
            if kind == "kind":
                source = tables.with_hypernyms(*source)
            else:  # a part of a thing is a part of each kind of that thing
                target = tables.with_hypernyms(*target)
        size = len(tables.synsets)
        shared = np.intersect1d(source[0] * size + source[1], target[0] * size + target[1])
        return shared // size, shared % size
