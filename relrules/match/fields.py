"""A shard's columns under the names that patterns give them, and the values that fill slots."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from Stemmer import Stemmer

from relrules.arrays import Ints, Ragged, distinct
from relrules.corpus.shard import Field, Shard
from relrules.match.senses import Senses
from relrules.syntax import nodes as n
from relrules.syntax.checks import WORDNET_FIELDS
from relrules.syntax.spelling import folded
from relrules.wordnet.tables import wordnet

BY_TOKEN = ("dep", "ent")  # the other columns are by lexeme
_SCANS = 20  # of a column, which together cost about as much as a table of it


def _suffix(word: str) -> str:
    return word[-3:]


class Fields:
    def __init__(self, shard: Shard):
        self.shard, self.senses = shard, Senses(shard)
        self._columns = dict(shard.lexicon) | {"dep": shard.dep}
        self._inverted: dict[str, Ragged] = {}
        self._scans = 0
        for name in ("word", "lemma"):
            field = self._columns[name]
            if any(folded(value) != value for value in field.beyond_ascii()):
                self._columns[name] = field.mapped(folded)
        if shard.ent is not None:
            self._columns["ent"] = shard.ent

    def __getitem__(self, name: str) -> Field:
        if name not in self._columns:
            assert name != "ent", "the matcher checks that first"
            if name == "nominalises":
                self._columns[name] = self["lemma"].mapped(wordnet().verb_behind)
            else:
                change = Stemmer("porter", 0).stemWord if name == "stem" else _suffix
                self._columns[name] = self["word"].mapped(change)
        return self._columns[name]

    def lexemes_with(self, name: str, value: str) -> Ints:
        """A column that is often asked gets a table."""
        field = self[name]
        if (code := field.code(value)) < 0:
            return np.zeros(0, np.intp)
        if name not in self._inverted:
            self._scans += 1
            if self._scans <= _SCANS:
                return (field.codes == code).nonzero()[0]
            self._inverted[name] = Ragged.inverting(field.codes, len(field.values))
        return self._inverted[name][code]

    @cached_property
    def _types(self) -> tuple[Sequence[str], Ragged]:
        """The names of the mention types, folded, and each token's."""
        shard = self.shard
        names, size = Field.of([*map(folded, shard.types)]), len(shard.types)
        given = zip(shard.types.values(), names.codes.tolist(), strict=True)
        keys = [np.asarray(tokens, np.int64) * size + code for tokens, code in given]
        tokens, codes = np.divmod(distinct(np.concatenate([np.zeros(0, np.int64), *keys])), size)
        return names.values, Ragged(tokens.searchsorted(np.arange(len(shard) + 1)), codes)

    @cached_property
    def _spellings(self) -> tuple[Sequence[str], Ints, Ints]:
        """Words and lemmas coded together, and each lexeme's two codes."""
        words, lemmas = self["word"], self["lemma"]
        both = Field.of([*words.values, *lemmas.values])
        return both.values, both.codes[words.codes], both.codes[len(words.values) :][lemmas.codes]

    @cached_property
    def subtrees(self) -> tuple[Ints, Ints, Ints]:
        """By token: the range that its subtree takes in preorder, empty for -1, and its tree."""
        children, heads = self.shard.children, self.shard.head.tolist()
        offsets, below = children.offsets.tolist(), children.values.tolist()
        order = below[: offsets[0]]  # the roots, and then each token after its head
        for token in order:
            order += below[offsets[token] : offsets[token + 1]]
        sizes, enter, free = [1] * len(heads) + [0], [0] * (len(heads) + 1), [0] * (len(heads) + 1)
        for token in reversed(order):
            sizes[heads[token]] += sizes[token]
        for token in order:
            enter[token] = free[heads[token]]
            free[heads[token]] += sizes[token]
            free[token] = enter[token] + 1
        sizes[-1] = 0
        starts = np.array(enter)
        trees = starts[children.values[: offsets[0]]].searchsorted(starts, side="right")
        return starts, starts + sizes, trees

    def filler_names(self, slot: n.Node) -> Sequence[str]:
        """What the codes of `fillers` stand for."""
        if not isinstance(slot, n.FieldTest):
            return self["dep"].values if isinstance(slot, n.Edge) else self._spellings[0]
        if slot.field in WORDNET_FIELDS:
            return wordnet().synsets if slot.field == "isa" else wordnet().lexnames
        return self._types[0] if slot.field == "type" else self[slot.field].values

    def fillers(self, slot: n.Node, tokens: Ints) -> tuple[Ints | None, Ints]:
        """The code of each value that would make `slot` pass, with its token's place.

        The places are None if each token has exactly one value.
        """
        if isinstance(slot, n.Edge):
            return None, self["dep"].codes[tokens]
        lexemes = self.shard.lexeme[tokens]
        if not isinstance(slot, n.FieldTest):
            word, lemma = (codes[lexemes] for codes in self._spellings[1:])
            differs = (lemma != word).nonzero()[0]
            places = np.concatenate([np.arange(len(tokens)), differs])
            return places, np.concatenate([word, lemma[differs]])
        if slot.field in WORDNET_FIELDS:
            return self.senses.table(slot.field, slot.senses).expand(lexemes)
        if slot.field == "type":
            return self._types[1].expand(tokens)
        field = self[slot.field]
        codes = field.codes[tokens if slot.field in BY_TOKEN else lexemes]
        if field.values[0]:  # they are sorted, so an empty one would be first
            return None, codes
        return (filled := codes.nonzero()[0]), codes[filled]
