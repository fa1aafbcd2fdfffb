"""Token tests and slot fillers on one shard, decided once for each vocabulary entry."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import compress

import numpy as np

from relrules.arrays import Bools, Ints, Ragged, distinct, marked
from relrules.corpus.shard import Field, Shard
from relrules.match.lookups import Knowledge
from relrules.match.senses import Senses
from relrules.syntax import nodes as n
from relrules.syntax.checks import WORDNET_FIELDS
from relrules.syntax.spelling import folded
from relrules.wordnet.tables import wordnet

REGEX_SECONDS = 5  # for one expression over one shard's vocabulary
_BY_TOKEN = ("dep", "ent")
_IN_CAPITALS = ("pos", "tag", "ent")


@dataclass(frozen=True)
class Filter:
    """A compiled test. Only `lexemes` can pass it; with no `rest`, all of their tokens do."""

    shard: Shard
    lexemes: Bools | None = None
    rest: Callable[[Ints], Bools] | None = None

    def __call__(self, tokens: Ints) -> Bools:
        if self.rest:
            return self.rest(tokens)
        assert self.lexemes is not None
        return self.lexemes.take(self.shard.lexeme.take(tokens))

    @cached_property
    def _allowed(self) -> Ints | None:
        return None if self.lexemes is None else self.lexemes.nonzero()[0]

    @cached_property
    def cost(self) -> int:
        """How many tokens `candidates` would list."""
        if self._allowed is None:
            return len(self.shard)
        return int(self.shard.postings.sizes(self._allowed).sum())

    def candidates(self) -> Ints:
        """Tokens that include all that pass, in no set order."""
        if self._allowed is None:
            return np.arange(len(self.shard))
        return self.shard.postings.expand(self._allowed)[1]


class TokenTests:
    def __init__(self, shard: Shard):
        self.shard, self.senses = shard, Senses(shard)
        self.knowledge = Knowledge()
        self._filters: dict[n.Node, Filter] = {}
        self._fields = dict(shard.lexicon) | {"dep": shard.dep}
        for name in ("word", "lemma"):
            self._fields[name] = _folded_field(self._fields[name])

    def filter(self, test: n.Node) -> Filter:
        if (found := self._filters.get(test)) is None:
            found = self._filters[test] = self._compile(test)
        return found

    def _compile(self, test: n.Node) -> Filter:
        shard = self.shard
        match test:
            case n.Word():
                return Filter(shard, self._any_word([test]))
            case n.FieldTest(name, value, senses) if name in WORDNET_FIELDS:
                table = self.senses.table(name, senses)
                rows = np.flatnonzero(self.wordnet_codes(name, value)[table.values])
                owners = table.offsets.searchsorted(rows, side="right") - 1
                return Filter(shard, marked(owners, shard.lexeme_count))
            case n.FieldTest("type", value):
                return self._type_filter(value)
            case n.FieldTest(name, value):
                return self._field_filter(test, name, value)
            case n.HasEdge(edge, target):
                return Filter(shard, rest=lambda tokens: self._has_edge(tokens, edge, target))
            case n.Not(inner):
                part = self.filter(inner)
                if part.lexemes is not None and not part.rest:
                    return Filter(shard, ~part.lexemes)
                return Filter(shard, rest=lambda tokens: ~part(tokens))
            case n.And(parts):
                return self._combined([*map(self.filter, parts)], np.logical_and)
            case n.Or(parts):
                filters = [self.filter(part) for part in parts if not isinstance(part, n.Word)]
                if words := [part for part in parts if isinstance(part, n.Word)]:
                    filters.append(Filter(shard, self._any_word(words)))
                return self._combined(filters, np.logical_or)
        raise TypeError(test)

    def _field_filter(self, test: n.Node, name: str, value: n.Node) -> Filter:
        if isinstance(value, n.Value):
            field = self._field(name, test)
            wanted = [value.text.upper() if name in _IN_CAPITALS else folded(value.text)]
            if name not in _BY_TOKEN:
                return Filter(self.shard, field.rows_with(wanted))
            passes = field.values_in(wanted)
        else:
            assert isinstance(value, n.Regex)
            # An expression sees the form as written, so that it can ask for capitals.
            field = self._field("form" if name == "word" else name, test)
            passes = _matching(value, field.values)
        if name in _BY_TOKEN:
            return Filter(self.shard, rest=lambda tokens: passes.take(field.codes.take(tokens)))
        return Filter(self.shard, passes.take(field.codes))

    @cached_property
    def _types(self) -> tuple[Sequence[str], Ragged]:
        """The names of the mention types, folded, and each token's."""
        names, size = Field.of([*map(folded, self.shard.types)]), len(self.shard.types)
        given = zip(self.shard.types.values(), names.codes.tolist(), strict=True)
        keys = [np.asarray(tokens, np.int64) * size + code for tokens, code in given]
        tokens, codes = np.divmod(distinct(np.concatenate([np.zeros(0, np.int64), *keys])), size)
        return names.values, Ragged(tokens.searchsorted(np.arange(len(self.shard) + 1)), codes)

    def _type_filter(self, value: n.Node) -> Filter:
        names = [*self.shard.types]
        if isinstance(value, n.Value):
            wanted = np.array([folded(name) == folded(value.text) for name in names])
        else:
            assert isinstance(value, n.Regex)
            wanted = _matching(value, names, any_case=True)
        inside = np.zeros(len(self.shard), bool)
        for name in compress(names, wanted):
            inside[self.shard.types[name]] = True
        lexemes = marked(self.shard.lexeme[inside], self.shard.lexeme_count)
        return Filter(self.shard, lexemes, inside.take)

    def _combined(self, parts: list[Filter], operator: np.ufunc) -> Filter:
        masks = [part.lexemes for part in parts if part.lexemes is not None]
        bounded = masks if operator is np.logical_and or len(masks) == len(parts) else []
        lexemes = reduce(operator, bounded) if bounded else None
        if not any(part.rest for part in parts):
            return Filter(self.shard, lexemes)
        return Filter(self.shard, lexemes, lambda at: reduce(operator, (p(at) for p in parts)))

    def _any_word(self, words: list[n.Word]) -> Bools:
        texts = [folded(word.text) for word in words]
        form, lemma = self._fields["word"], self._fields["lemma"]
        return form.rows_with(texts) | lemma.rows_with(texts)

    def _has_edge(self, tokens: Ints, edge: n.Edge, target: n.Node | None) -> Bools:
        owners, reached = self.follow(tokens, edge)
        return marked(owners[self.filter(target)(reached)] if target else owners, len(tokens))

    def follow(self, tokens: Ints, edge: n.Edge) -> tuple[Ints, Ints]:
        """The tokens that an edge leads to, each with its source's place in `tokens`."""
        if edge.up:
            heads = self.shard.head.take(tokens)
            fits = heads >= 0
            if edge.label:
                fits &= self.filter(n.FieldTest("dep", edge.label))(tokens)
            return fits.nonzero()[0], heads[fits]
        owners, reached = self.shard.children.expand(tokens)
        if edge.label:
            fits = self.filter(n.FieldTest("dep", edge.label))(reached)
            return owners[fits], reached[fits]
        return owners, reached

    def _field(self, name: str, asker: n.Node) -> Field:
        if name not in self._fields:
            if name == "stem":
                from nltk.stem.porter import PorterStemmer

                stemmer = PorterStemmer(PorterStemmer.ORIGINAL_ALGORITHM)
                self._fields[name] = self._fields["word"].mapped(stemmer.stem)
            elif name == "nominalises":
                self._fields[name] = self._fields["lemma"].mapped(wordnet().verb_behind)
            elif name == "suffix":
                self._fields[name] = self._fields["word"].mapped(lambda word: word[-3:])
            elif self.shard.ent is None:
                message = "this text was parsed without named entities"
                raise asker.error(message, "parse it again with entities switched on")
            else:
                self._fields[name] = self.shard.ent
        return self._fields[name]

    @staticmethod
    def wordnet_codes(name: str, value: n.Node) -> Bools:
        """Which synsets, or which lexnames, a value names."""
        tables = wordnet()
        if isinstance(value, n.Regex):
            return _matching(value, tables.lexnames)
        assert isinstance(value, n.Value)
        if name == "isa":
            return marked(np.array([tables.synset(value.text)]), len(tables.synsets))
        return np.array([known.lower() == value.text.lower() for known in tables.lexnames])

    @cached_property
    def _spellings(self) -> Field:
        """Every distinct word and then every distinct lemma, coded together."""
        return Field.of([*self._fields["word"].values, *self._fields["lemma"].values])

    def filler_names(self, slot: n.Node) -> Sequence[str]:
        """What the codes of `fillers` stand for."""
        match slot:
            case n.FieldTest("isa"):
                return wordnet().synsets
            case n.FieldTest("lexname"):
                return wordnet().lexnames
            case n.FieldTest("type"):
                return self._types[0]
            case n.FieldTest(name):
                return self._field(name, slot).values
        return self.shard.dep.values if isinstance(slot, n.Edge) else self._spellings.values

    def fillers(self, slot: n.Node, tokens: Ints) -> tuple[Ints, Ints]:
        """The code of each value that would make `slot` pass, with its token's place."""
        lexemes, places = self.shard.lexeme[tokens], np.arange(len(tokens))
        match slot:
            case n.FieldTest(name, _, senses) if name in WORDNET_FIELDS:
                return self.senses.table(name, senses).expand(lexemes)
            case n.FieldTest("type"):
                return self._types[1].expand(tokens)
            case n.FieldTest(name):
                field = self._field(name, slot)
                codes = field.codes[tokens if name in _BY_TOKEN else lexemes]
                filled = codes != field.code("")
                return places[filled], codes[filled]
            case n.Edge():
                return places, self.shard.dep.codes[tokens]
        words, lemmas, shared = self._fields["word"], self._fields["lemma"], self._spellings.codes
        word = shared[words.codes[lexemes]]
        lemma = shared[len(words.values) :][lemmas.codes[lexemes]]
        differs = lemma != word
        return np.concatenate([places, places[differs]]), np.concatenate([word, lemma[differs]])


def _folded_field(field: Field) -> Field:
    unusual = field.beyond_ascii()
    return field if all(folded(value) == value for value in unusual) else field.mapped(folded)


def _matching(expression: n.Regex, values: Sequence[str], *, any_case: bool = False) -> Bools:
    """An expression covers the whole value, unless it pins one end itself with ^ or $."""
    import regex

    compiled = regex.compile(expression.source, regex.IGNORECASE if any_case else 0)
    pinned = regex.search(r"^(\(\?\w+\))?\^|(?<!\\)\$$", expression.source)
    test = compiled.search if pinned else compiled.fullmatch
    deadline = time.monotonic() + REGEX_SECONDS
    try:
        found = (test(value, timeout=max(deadline - time.monotonic(), 0)) for value in values)
        return np.fromiter(map(bool, found), bool, len(values))
    except TimeoutError:
        message = f"this regular expression ran for over {REGEX_SECONDS} seconds"
        raise expression.error(message, "avoid a repeat inside a repeat, as in (a+)+") from None
