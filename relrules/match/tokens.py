"""Token tests on one shard. Those that read only the word are decided once for each lexeme."""

from collections.abc import Collection, Sequence
from functools import cached_property, lru_cache, reduce
from itertools import compress

import numpy as np

from relrules.arrays import Bools, Ints, marked
from relrules.corpus.shard import Shard
from relrules.match.expressions import matching
from relrules.match.fields import BY_TOKEN, Fields
from relrules.match.lookups import Knowledge
from relrules.syntax import nodes as n
from relrules.syntax.checks import WORDNET_FIELDS
from relrules.syntax.required import Need
from relrules.syntax.spelling import folded
from relrules.wordnet.tables import wordnet

_SPELLINGS = ("word", "lemma")
_IN_CAPITALS = ("pos", "tag", "ent")
_NOT_LEXICAL = frozenset([*BY_TOKEN, "type", ">"])
_CALL_TOKENS = 2_000  # asking about any tokens at all costs as much as deciding this many
_FEW_LEXEMES = 30
_FEW_TOKENS = 0.002  # so small a share of a shard does not count towards deciding a test for all
_SMALL_LEXICON = 2_000  # up to this size, listing a shard's words is quicker than looking some up


def is_lexical(test: n.Node) -> bool:
    return n.facts(test).names.isdisjoint(_NOT_LEXICAL)


def _reads_wordnet(test: n.Node) -> bool:
    return not n.facts(test).names.isdisjoint(WORDNET_FIELDS)


@lru_cache(maxsize=n.REMEMBERED)
def _words_and_rest(test: n.Node) -> tuple[frozenset[str], list[n.Node]]:
    """The options of an Or, or a lone Word."""
    parts = test.parts if isinstance(test, n.Or) else [test]
    words = frozenset(folded(part.text) for part in parts if isinstance(part, n.Word))
    return words, [part for part in parts if not isinstance(part, n.Word)]


@lru_cache(maxsize=n.REMEMBERED)
def synset_number(name: str) -> int | None:
    return wordnet().synset(name)


@lru_cache(maxsize=n.REMEMBERED)
def _lexnames_named(value: n.Node) -> Bools:
    if isinstance(value, n.Regex):
        return matching(value, wordnet().lexnames)
    assert isinstance(value, n.Value)
    return np.array([known.lower() == value.text.lower() for known in wordnet().lexnames])


class Postings:
    """The tokens of some lexemes."""

    def __init__(self, shard: Shard, lexemes: Ints):
        self._all, self._lexemes = shard.postings, lexemes
        self._tokens: Ints | None = None
        if 0 < len(self._lexemes) <= _FEW_LEXEMES:
            bound, tokens = self._all.offsets.item, self._all.values
            self._rows = [tokens[bound(row) : bound(row + 1)] for row in self._lexemes.tolist()]
            self.count = sum(map(len, self._rows))
        else:
            self._rows, self.count = [], int(self._all.sizes(self._lexemes).sum())

    @property
    def tokens(self) -> Ints:
        """In no set order."""
        if self._rows:
            return np.concatenate(self._rows, dtype=np.intp)
        if self._tokens is None:
            self._tokens = np.sort(self._all.expand(self._lexemes)[1]).astype(np.intp)
        return self._tokens


class TokenTests:
    def __init__(self, shard: Shard):
        self.shard, self.fields = shard, Fields(shard)
        self.knowledge = Knowledge()
        self._by_token: dict[n.Node, Bools] = {}
        self._by_lexeme: dict[n.Node, Bools] = {}
        self._by_value: dict[n.Node, Bools] = {}
        self._postings: dict[n.Node, Postings | None] = {}
        self._asked: dict[n.Node, int] = {}
        self._size, self._few = len(shard), len(shard) * _FEW_TOKENS
        self._is_small = shard.lexeme_count <= _SMALL_LEXICON

    # What the shard lacks

    def may_meet(self, needs: Sequence[Need]) -> bool:
        """False only if no token of the shard meets one of the needs."""
        for words, synsets in needs:
            if not self._is_small:
                known = self.fields["word"].code, self.fields["lemma"].code
                if not synsets and all(code(word) < 0 for word in words for code in known):
                    return False
            elif words.isdisjoint(self._words) and (
                not synsets or self._synsets.isdisjoint(map(synset_number, synsets))
            ):
                return False
        return True

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset([*self.fields["word"].values, *self.fields["lemma"].values])

    @cached_property
    def _synsets(self) -> frozenset[int]:
        return frozenset(self.fields.senses.table("isa", 1).rows()[1].tolist())

    # By token

    def passing(self, test: n.Node, tokens: Ints) -> Bools:
        """Once a test has been asked about enough tokens, it is decided for all."""
        if len(tokens) < self._few and (mask := self._by_lexeme.get(test)) is not None:
            return mask.take(self.shard.lexeme[tokens])
        if (mask := self._by_token.get(test)) is None:
            asked = self._asked[test] = self._asked.get(test, 0) + len(tokens) + _CALL_TOKENS
            if asked < self._size:
                return self._decide(test, tokens)
            mask = self._mask(test)
        return mask[tokens]

    def _mask(self, test: n.Node) -> Bools:
        if (mask := self._by_token.get(test)) is None:
            mask = self._by_token[test] = self._decide(test, None)
        return mask

    def _part(self, test: n.Node, tokens: Ints | None) -> Bools:
        return self._mask(test) if tokens is None else self.passing(test, tokens)

    def _decide(self, test: n.Node, tokens: Ints | None) -> Bools:
        """For `tokens`, or for every token."""
        if is_lexical(test):
            if tokens is None:
                return self._lexemes(test).take(self.shard.lexeme)
            lexemes = self.shard.lexeme.take(tokens)
            return self._lexemes(test, lexemes).take(lexemes)
        chosen = slice(None) if tokens is None else tokens
        match test:
            case n.FieldTest("type"):
                return self._typed(test)[chosen]
            case n.FieldTest(name):
                return self._values(test).take(self.fields[name].codes[chosen])
            case n.Not(inner):
                return ~self._part(inner, tokens)
            case n.And(parts):
                return reduce(np.logical_and, [self._part(part, tokens) for part in parts])
            case n.HasEdge():
                return self._has_edge(test, tokens)
        words, rest = _words_and_rest(test)
        masks = [self._part(part, tokens) for part in rest]
        masks += [self.lexemes_spelt(words).take(self.shard.lexeme[chosen])] if words else []
        return reduce(np.logical_or, masks)

    def _has_edge(self, test: n.HasEdge, tokens: Ints | None) -> Bools:
        shard, edge = self.shard, test.edge
        if tokens is None:
            places = lower = self._dependents
            size = len(shard)
        elif edge.up:
            places = (shard.head[tokens] >= 0).nonzero()[0]
            lower, size = tokens[places], len(tokens)
        else:
            (places, lower), size = shard.children.expand(tokens), len(tokens)
        if edge.label:
            labelled = self.passing(_label_test(edge), lower).nonzero()[0]
            places, lower = places[labelled], lower[labelled]
        if tokens is None and not edge.up:
            places = shard.head[lower]
        if test.test and len(places):
            places = places[self.passing(test.test, shard.head[lower] if edge.up else lower)]
        return marked(places, size)

    @cached_property
    def _dependents(self) -> Ints:
        return (self.shard.head >= 0).nonzero()[0]

    def _typed(self, test: n.FieldTest) -> Bools:
        if test not in self._by_token:
            names = [*self.shard.types]
            if isinstance(test.value, n.Value):
                wanted = np.array([folded(name) == folded(test.value.text) for name in names])
            else:
                assert isinstance(test.value, n.Regex)
                wanted = matching(test.value, names, any_case=True)
            inside = self._by_token[test] = np.zeros(len(self.shard), bool)
            for name in compress(names, wanted):
                inside[self.shard.types[name]] = True
        return self._by_token[test]

    # By lexeme

    def postings(self, test: n.Node) -> Postings | None:
        """The tokens that might pass; None if no part of the test reads only the word."""
        if (
            isinstance(test, n.FieldTest)
            and test.field in _SPELLINGS
            and type(test.value) is n.Value
        ):
            lexemes = self.fields.lexemes_with(test.field, folded(test.value.text))
            return Postings(self.shard, lexemes)  # not kept: there are as many as words
        if test not in self._postings:
            mask = self._allowed(test)
            self._postings[test] = None if mask is None else Postings(self.shard, mask.nonzero()[0])
        return self._postings[test]

    def _allowed(self, test: n.Node) -> Bools | None:
        if is_lexical(test):
            return self._lexemes(test)
        parts = test.parts if isinstance(test, n.And) else ()
        masks = [mask for mask in map(self._allowed, parts) if mask is not None]
        return reduce(np.logical_and, masks) if masks else None

    def lexemes_spelt(self, words: Collection[str]) -> Bools:
        """The lexemes that have one of these folded words as their form or their lemma."""
        wanted = [*(self._words.intersection(words) if self._is_small else words)]
        if not wanted:
            return np.zeros(self.shard.lexeme_count, bool)
        return self.fields["word"].rows_with(wanted) | self.fields["lemma"].rows_with(wanted)

    def _lexemes(self, test: n.Node, among: Ints | None = None) -> Bools:
        """By lexeme. It need only be right for those `among`, which spares WordNet the rest."""
        if (mask := self._by_lexeme.get(test)) is None:
            if among is not None and not self._is_small and _reads_wordnet(test):
                return self._decide_lexemes(test, among)
            mask = self._by_lexeme[test] = self._decide_lexemes(test, None)
        return mask

    def _decide_lexemes(self, test: n.Node, among: Ints | None) -> Bools:
        match test:
            case n.FieldTest(name, value, senses) if name in WORDNET_FIELDS:
                owners, codes = self.fields.senses.table(name, senses).rows(among)
                if isinstance(value, n.Value) and name == "isa":
                    found = codes == synset_number(value.text)
                else:
                    found = _lexnames_named(value).take(codes)
                return marked(owners[found], self.shard.lexeme_count)
            case n.FieldTest(name, n.Value(text)):
                return self.fields[name].rows_with([_as_stored(name, text)])
            case n.FieldTest(name):
                return self._values(test).take(self.fields[_read_by_regex(name)].codes)
            case n.Not(inner):
                return ~self._lexemes(inner, among)
            case n.And(parts):
                first, *rest = sorted(parts, key=_reads_wordnet)
                mask = self._lexemes(first, among)
                for part in rest:
                    if among is None and not self._is_small and _reads_wordnet(part):
                        among = mask.nonzero()[0]
                    mask = mask & self._lexemes(part, among)
                return mask
        words, rest = _words_and_rest(test)
        masks = [self._lexemes(part, among) for part in rest]
        masks += [self.lexemes_spelt(words)] if words else []
        return reduce(np.logical_or, masks)

    def _values(self, test: n.FieldTest) -> Bools:
        """By code, whether a value of the field passes."""
        if (mask := self._by_value.get(test)) is None:
            if isinstance(test.value, n.Regex):
                mask = matching(test.value, self.fields[_read_by_regex(test.field)].values)
            else:
                assert isinstance(test.value, n.Value)
                mask = self.fields[test.field].values_in([_as_stored(test.field, test.value.text)])
            self._by_value[test] = mask
        return mask


@lru_cache(maxsize=n.REMEMBERED)
def _label_test(edge: n.Edge) -> n.Node:
    assert edge.label
    return n.FieldTest("dep", edge.label)


def _as_stored(field: str, value: str) -> str:
    return value.upper() if field in _IN_CAPITALS else folded(value)


def _read_by_regex(field: str) -> str:
    """An expression sees the form as written, so that it can ask for capitals."""
    return "form" if field == "word" else field
