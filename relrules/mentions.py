"""The stretches of a shard that may be arguments: supplied spans, terms, entities and patterns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from relrules.arrays import Bools, Ints, distinct, marked, run_starts, spread
from relrules.corpus.pairs import NOUNS, heads_of
from relrules.corpus.shard import Shard
from relrules.match.matcher import Matcher
from relrules.records import Entity
from relrules.rulebook.arguments import NOUN, ArgumentType, type_name
from relrules.syntax import nodes as n


@dataclass(frozen=True, eq=False)
class Mentions:
    first: Ints  # this and the next two are tokens
    last: Ints
    head: Ints
    start: Ints  # offsets into the document's own text
    end: Ints
    type: NDArray[Any]  # of strings; None for a marked argument of no known type
    id: NDArray[Any]  # of strings and None

    @classmethod
    def of_tokens(cls, shard: Shard, first: Ints, last: Ints, name: str | None) -> Self:
        types, ids = np.full(len(first), name, object), np.full(len(first), None)
        head = span_heads(shard, first, last)
        return cls(first, last, head, shard.start[first], shard.end[last], types, ids)

    @classmethod
    def of_entities(cls, shard: Shard, entities: Sequence[Sequence[Entity]]) -> Self:
        """`entities` is by document of the shard. One that covers no token is left out."""
        flat = [entity for own in entities for entity in own]
        owners = np.arange(len(entities)).repeat([*map(len, entities)])
        start, end = np.array([e[1:3] for e in flat], np.int64).reshape(-1, 2).T
        first, last = covering_tokens(shard, owners, start, end)
        types = np.array([type_name(entity.type) for entity in flat], object)
        ids = np.array([entity.id for entity in flat], object)
        kept = first <= last
        first, last = first[kept], last[kept]
        head = span_heads(shard, first, last)
        # An indexed text may have ended a sentence inside the span.
        opening, closing = shard.bounds_around(head)
        first, last = np.maximum(first, opening), np.minimum(last, closing - 1)
        return cls(first, last, head, start[kept], end[kept], types[kept], ids[kept])

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        return cls(*(np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(cls)))

    def __len__(self) -> int:
        return len(self.first)

    def __getitem__(self, chosen: Ints | Bools) -> Self:
        return type(self)(*(getattr(self, f.name)[chosen] for f in fields(self)))

    def cover(self, tokens: Ints, shard: Shard) -> Bools:
        """Whether each of `tokens` lies in a mention."""
        return marked(spread(self.first, self.last + 1)[1], len(shard))[tokens]

    def tokens_by_type(self) -> dict[str, Ints]:
        owners, tokens = spread(self.first, self.last + 1)
        return {
            name: distinct(tokens[(self.type == name)[owners]]) for name in sorted({*self.type})
        }


def covering_tokens(shard: Shard, documents: Ints, start: Ints, end: Ints) -> tuple[Ints, Ints]:
    """The first and the last token that each span of characters touches."""
    width = max(int(shard.end.max(initial=0)), int(end.max(initial=0))) + 1
    bases = shard.sentence_document[shard.sentence].astype(np.int64) * width
    first = (bases + shard.end).searchsorted(documents * width + start, side="right")
    return first, (bases + shard.start).searchsorted(documents * width + end) - 1


def span_heads(shard: Shard, first: Ints, last: Ints) -> Ints:
    is_noun = shard.lexicon["pos"].rows_with(NOUNS)[shard.lexeme]
    return heads_of(first, last, shard.head, is_noun)


def declared_mentions(matcher: Matcher, name: str, declared: ArgumentType) -> Mentions:
    """The longest matches of a type's patterns and entity labels, from left to right."""
    labels = [n.Token(n.FieldTest("ent", n.Value(label))) for label in declared.entities]
    patterns = [*declared.patterns, *(n.Repeat(label, 1, None) for label in labels)]
    none = np.zeros((2, 0), np.intp)
    first, last = np.hstack([none, *(np.array(matcher.extents(p)[1:]) for p in patterns)])
    order = np.lexsort([-last, first])
    longest = order[run_starts(first[order])]
    kept, free = [], 0
    for index, start, stop in zip(
        longest.tolist(), first[longest].tolist(), last[longest].tolist(), strict=True
    ):
        if start >= free:
            kept.append(index)
            free = stop + 1
    chosen = np.array(kept, np.intp)
    return Mentions.of_tokens(matcher.shard, first[chosen], last[chosen], name)


def looked_up(text: str, offset: int, types: Mapping[str, ArgumentType]) -> list[Entity]:
    """The mentions that the types' term lists give."""
    return [
        Entity(name, offset + start, offset + end, id)
        for name, declared in types.items()
        if len(declared.terms) and name != NOUN
        for start, end, id in declared.terms.find(text)
    ]
