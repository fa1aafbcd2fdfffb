"""Parsed text as integer columns, which is all that the matcher reads."""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, filterfalse
from typing import Self

import numpy as np

from relrules.arrays import Bools, Ints, Ragged, marked, row_keys, spread
from relrules.corpus.parses import Parse
from relrules.corpus.stored_strings import StoredStrings

LEXEME_FIELDS = ("form", "word", "lemma", "pos", "tag", "nominal")


@dataclass(frozen=True, slots=True)
class Field:
    """A column of strings: row `i` holds `values[codes[i]]`, and `values` is sorted."""

    values: Sequence[str]
    codes: Ints

    @classmethod
    def of(cls, strings: Sequence[str]) -> Self:
        values = sorted(set(strings))
        code = {value: index for index, value in enumerate(values)}
        codes = np.fromiter(map(code.__getitem__, strings), np.min_scalar_type(-len(values) - 1))
        return cls(values, codes)

    @classmethod
    def joined(cls, parts: Sequence["Field"]) -> Self:
        every = cls.of([value for part in parts for value in part.values])
        bases = np.cumsum([0, *(len(part.values) for part in parts)])
        rows = [part.codes + base for part, base in zip(parts, bases, strict=False)]
        return cls(every.values, every.codes[np.concatenate(rows)])

    def code(self, value: str) -> int:
        """The code of a value, or -1, which no row has."""
        place = bisect_left(self.values, value)
        return place if place < len(self.values) and self.values[place] == value else -1

    def values_in(self, wanted: Sequence[str]) -> Bools:
        """By code, whether the value is one of `wanted`."""
        mask = np.zeros(len(self.values) + 1, bool)
        mask[[self.code(value) for value in wanted]] = True
        return mask[:-1]

    def rows_with(self, wanted: Sequence[str]) -> Bools:
        """By row, whether its value is one of `wanted`."""
        if len(wanted) == 1:  # a comparison is ten times as fast as a look-up
            return self.codes == self.code(wanted[0])
        return self.values_in(wanted).take(self.codes)

    def mapped(self, function: Callable[[str], str]) -> "Field":
        """The column after `function`, which is called once for each distinct value."""
        images = Field.of([function(value) for value in self.values])
        return Field(images.values, images.codes[self.codes])

    def of_rows(self, rows: Ints) -> "Field":
        kept, codes = np.unique(self.codes[rows], return_inverse=True)
        if isinstance(self.values, StoredStrings):
            return Field(self.values.at(kept), codes)
        return Field([self.values[code] for code in kept.tolist()], codes)

    def strings(self, rows: Ints | slice = slice(None)) -> list[str]:
        if isinstance(self.values, StoredStrings):
            return self.values.at(self.codes[rows])
        return list(map(self.values.__getitem__, self.codes[rows].tolist()))

    def beyond_ascii(self) -> list[str]:
        """The values with other characters. An index finds them without decoding the rest."""
        if isinstance(self.values, StoredStrings):
            return self.values.beyond_ascii()
        return [*filterfalse(str.isascii, self.values)]


@dataclass(frozen=True, eq=False)
class Shard:
    """A run of whole sentences.

    A lexeme is a distinct combination of LEXEME_FIELDS, so a test of those is decided once
    for each lexeme and not for each token. `word` and `lemma` are in small letters. `nominal`
    is the compound that ends in the token, which WordNet is asked for first.
    """

    lexicon: Mapping[str, Field]  # by lexeme
    lexeme: Ints  # this and the next five by token
    head: Ints  # -1 for a root
    dep: Field
    ent: Field | None  # None where entities were not looked for
    start: Ints  # offsets into the document's own text
    end: Ints
    sentence_bounds: Ints  # each sentence's first token, and then the number of tokens
    sentence_document: Ints
    types: Mapping[str, Ints] = field(default_factory=dict)  # the sorted tokens in its mentions

    @classmethod
    def joined(cls, parts: Sequence["Shard"], documents: list[int]) -> Self:
        """One after another, with no types. `documents` is how many each part has."""

        def column(name: str) -> Ints:
            return np.concatenate([getattr(part, name) for part in parts])

        def shifts(steps: list[int], rows: list[int]) -> Ints:
            return np.cumsum([0, *steps[:-1]], dtype=np.int32).repeat(rows)

        sizes, head = [len(part) for part in parts], column("head")
        lengths = np.concatenate([[0], *(np.diff(part.sentence_bounds) for part in parts)])
        ents = [part.ent for part in parts if part.ent]
        sentences = [len(part.sentence_document) for part in parts]
        lexicon = {f: Field.joined([part.lexicon[f] for part in parts]) for f in LEXEME_FIELDS}
        keys = row_keys(own.codes.astype(np.int64) for own in lexicon.values())
        _, kept, merged = np.unique(keys, return_index=True, return_inverse=True)
        lexeme = column("lexeme") + shifts([part.lexeme_count for part in parts], sizes)
        return cls(
            lexicon={name: Field(own.values, own.codes[kept]) for name, own in lexicon.items()},
            lexeme=merged.astype(np.int32)[lexeme],
            head=np.where(head < 0, head, head + shifts(sizes, sizes)),
            dep=Field.joined([part.dep for part in parts]),
            ent=Field.joined(ents) if ents else None,
            start=column("start"),
            end=column("end"),
            sentence_bounds=lengths.cumsum(dtype=np.int32),
            sentence_document=column("sentence_document") + shifts(documents, sentences),
        )

    def __len__(self) -> int:
        return len(self.lexeme)

    @property
    def lexeme_count(self) -> int:
        return len(self.lexicon["form"].codes)

    @cached_property
    def sentence(self) -> Ints:
        """Each token's sentence."""
        sizes = np.diff(self.sentence_bounds)
        return np.arange(len(sizes), dtype=np.int32).repeat(sizes)

    @cached_property
    def opens_sentence(self) -> Bools:
        """By token, with one more entry, true, after the last."""
        return marked(self.sentence_bounds, len(self) + 1)

    @cached_property
    def postings(self) -> Ragged:
        """Each lexeme's tokens."""
        return Ragged.inverting(self.lexeme, self.lexeme_count)

    @cached_property
    def children(self) -> Ragged:
        return Ragged.inverting(self.head, len(self))

    def bounds_around(self, tokens: Ints) -> tuple[Ints, Ints]:
        """The token range of the sentence that holds each of `tokens`."""
        sentences = self.sentence[tokens]
        return self.sentence_bounds[sentences], self.sentence_bounds[sentences + 1]

    def of_sentences(self, sentences: Ints) -> "Shard":
        """Only these sentences, given in order, and only their vocabulary."""
        starts, stops = self.sentence_bounds[sentences], self.sentence_bounds[sentences + 1]
        _, tokens = spread(starts, stops)
        lexemes, lexeme = np.unique(self.lexeme[tokens], return_inverse=True)
        head = self.head[tokens]
        return Shard(
            lexicon={name: column.of_rows(lexemes) for name, column in self.lexicon.items()},
            lexeme=lexeme.astype(np.int32),
            head=np.where(head < 0, -1, tokens.searchsorted(head)).astype(np.int32),
            dep=self.dep.of_rows(tokens),
            ent=self.ent and self.ent.of_rows(tokens),
            start=self.start[tokens],
            end=self.end[tokens],
            sentence_bounds=np.append(0, (stops - starts).cumsum()).astype(np.int32),
            sentence_document=self.sentence_document[sentences],
            types={name: np.isin(tokens, own).nonzero()[0] for name, own in self.types.items()},
        )


def build_shard(
    parses: Sequence[Parse],
    *,
    entities: bool = False,
    nominals: Mapping[int, str] | None = None,
) -> Shard:
    """Join parses. Each is a document, and `nominals` is by token."""
    sizes = [len(parse.forms) for parse in parses]
    bases = np.cumsum([0, *sizes], dtype=np.int32)
    sentence_counts = [len(parse.sentence_starts) for parse in parses]
    tokens = Parse._make(
        list(chain.from_iterable(parse[i] for parse in parses)) for i in range(len(Parse._fields))
    )

    head = np.array(tokens.heads, np.int32)
    head = np.where(head < 0, head, head + bases[:-1].repeat(sizes))
    firsts = np.array(tokens.sentence_starts, np.int32) + bases[:-1].repeat(sentence_counts)
    compounds = _compounds(tokens, head.tolist())
    for token, nominal in (nominals or {}).items():
        compounds[token] = nominal

    numbers: dict[tuple[str, ...], int] = {}
    rows = zip(tokens.forms, tokens.lemmas, tokens.pos, tokens.tags, compounds, strict=True)
    lexeme = np.array([numbers.setdefault(row, len(numbers)) for row in rows], np.int32)
    form, lemma, pos, tag, compound = (Field.of([row[i] for row in numbers]) for i in range(5))
    fields = (form, form.mapped(str.lower), lemma.mapped(str.lower), pos, tag, compound)
    offset_type = np.int32 if max(tokens.ends, default=0) < 2**31 else np.int64
    return Shard(
        lexicon=dict(zip(LEXEME_FIELDS, fields, strict=True)),
        lexeme=lexeme,
        head=head,
        dep=Field.of(tokens.deps).mapped(str.lower),
        ent=Field.of(tokens.ents).mapped(str.upper) if entities else None,
        start=np.array(tokens.starts, offset_type),
        end=np.array(tokens.ends, offset_type),
        sentence_bounds=np.append(firsts, bases[-1]),
        sentence_document=np.arange(len(parses), dtype=np.int32).repeat(sentence_counts),
    )


def _compounds(tokens: Parse, heads: Sequence[int]) -> list[str]:
    """For a noun with compound modifiers straight before it, the whole run in small letters."""
    compounds = [""] * len(heads)
    for index, dep in enumerate(tokens.deps):
        if dep == "compound" and heads[index] == index + 1:
            before = compounds[index].split()[-2:] or [tokens.forms[index]]
            compounds[index + 1] = " ".join([*before, tokens.forms[index + 1]]).lower()
    return compounds
