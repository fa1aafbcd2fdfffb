"""Users' records as parsed text with typed mentions, and pairs of mentions in it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from relrules.arrays import Bools, Ints
from relrules.corpus.annotate import Source, annotate
from relrules.corpus.cleaning import passages
from relrules.corpus.pairs import Pairs
from relrules.corpus.parser import Parser
from relrules.corpus.shard import Shard
from relrules.match.matcher import Matcher
from relrules.mentions import Mentions, declared_mentions, looked_up
from relrules.progress import Progress, silent
from relrules.records import Document, Entity, Pair
from relrules.rulebook.arguments import NOUN, ArgumentType, type_name

BATCH_CHARACTERS = 300_000

Types = Mapping[str, ArgumentType]


@dataclass(frozen=True, eq=False)
class Found:
    """Pairs of arguments. Each of `sides` holds one mention for each pair, e1 and then e2."""

    matcher: Matcher
    documents: Sequence[Document]  # as `shard.sentence_document` numbers them
    sides: tuple[Mentions, Mentions]
    mentions: Mentions  # also those that are in no pair

    @classmethod
    def of_sides(
        cls,
        matcher: Matcher,
        documents: Sequence[Document],
        sides: tuple[Mentions, Mentions],
        mentions: Mentions,
    ) -> Self:
        e1, e2 = sides
        pairs = Pairs(*np.array([[e1.first, e2.first], [e1.last, e2.last], [e1.head, e2.head]]))
        return cls(matcher.on(pairs), documents, sides, mentions)

    @property
    def shard(self) -> Shard:
        return self.matcher.shard

    @property
    def pairs(self) -> Pairs:
        return self.matcher.pairs

    @property
    def owners(self) -> Ints:
        """Each pair's document."""
        return self.shard.sentence_document[self.shard.sentence[self.pairs.head[0]]]

    def __len__(self) -> int:
        return len(self.pairs)

    def __getitem__(self, chosen: Ints | Bools) -> Self:
        sides = self.sides[0][chosen], self.sides[1][chosen]
        return self.of_sides(self.matcher, self.documents, sides, self.mentions)

    def __add__(self, other: Self) -> Self:
        """The pairs of both, which lie in one shard."""
        e1, e2 = map(Mentions.joined, zip(self.sides, other.sides, strict=True))
        return self.of_sides(self.matcher, self.documents, (e1, e2), self.mentions)


@dataclass(frozen=True, eq=False)
class Scene:
    matcher: Matcher
    documents: Sequence[Document]  # a marked pair's sentence is a document too
    typed: Mentions
    marked_tokens: Ints  # (3, arguments): first, last and head, two for each marked pair
    marked_pairs: Sequence[Pair] = ()

    @classmethod
    def parse(
        cls,
        records: Sequence[Pair | Document],
        parser: Parser,
        types: Types,
        *,
        cached: bool = False,
        progress: Progress = silent,
    ) -> Self:
        """Tokens are broken at the edges of marked arguments and of known mentions."""
        documents = [_document_of(r) if isinstance(r, Pair) else r for r in records]
        entities = [_entities_of(document, types) for document in documents]
        sources, owners, is_marked = [], [], []
        for owner, record in enumerate(records):
            if isinstance(record, Pair):
                own = [Source.of_pair(record)._replace(offset=record.offset)]
            else:
                own = [
                    Source(record.words(a, b), [(e.start - a, e.end - a) for e in inside], offset=a)
                    for a, b, inside in _passages(record, entities[owner])
                ]
            sources += own
            owners += [owner] * len(own)
            is_marked += [source.whole for source in own for _ in source.spans]
        shard, tokens = annotate(sources, parser, cached=cached, progress=progress)
        numbers = np.array(owners, np.int32)[shard.sentence_document]
        matcher, typed = _typed(
            replace(shard, sentence_document=numbers), documents, entities, types
        )
        pairs = [record for record in records if isinstance(record, Pair)]
        return cls(matcher, documents, typed, tokens[:, np.array(is_marked, bool)], pairs)

    @classmethod
    def of_shard(
        cls,
        shard: Shard,
        documents: Sequence[Document],
        types: Types,
        known: Sequence[Sequence[Entity]] = (),
    ) -> Self:
        """`known` are mentions, by document, besides those that the types find."""
        entities = [_entities_of(document, types) for document in documents]
        for owner, own in enumerate(known):
            places = {entity[:3] for entity in own}
            entities[owner] = [*own, *(e for e in entities[owner] if e[:3] not in places)]
        matcher, typed = _typed(shard, documents, entities, types)
        return cls(matcher, documents, typed, np.zeros((3, 0), np.intp))

    def marked(self) -> Found:
        """The marked pairs, in order, each with the argument that comes first as e1."""
        first, last, head = self.marked_tokens
        spans: list[tuple[int, int]] = []
        types: list[str | None] = []
        for pair in self.marked_pairs:
            step = -1 if pair.is_reversed else 1
            spans += [(pair.offset + a, pair.offset + b) for a, b in (pair.e1, pair.e2)[::step]]
            types += map(type_name, pair.types[::step]) if pair.types else (None, None)
        start, end = np.array(spans, np.int64).reshape(-1, 2).T
        ids = np.full(len(head), None)
        both = Mentions(first, last, head, start, end, np.array(types, object), ids)
        sides = both[np.arange(0, len(both), 2)], both[np.arange(1, len(both), 2)]
        return Found.of_sides(self.matcher, self.documents, sides, both)


def _document_of(pair: Pair) -> Document:
    entities = None
    if pair.types:
        sides = zip(pair.types, (pair.e1, pair.e2), strict=True)
        entities = [Entity(name, pair.offset + a, pair.offset + b) for name, (a, b) in sides]
    return Document(
        pair.id or "", pair.text, group=pair.group, entities=entities, offset=pair.offset
    )


def _entities_of(document: Document, types: Types) -> Sequence[Entity]:
    if document.entities is not None:
        return list(dict.fromkeys(document.entities))
    return looked_up(document.text, document.offset, types)


def _typed(
    shard: Shard, documents: Sequence[Document], entities: Sequence[Sequence[Entity]], types: Types
) -> tuple[Matcher, Mentions]:
    """Types' patterns add mentions, but not to a document that supplies its own."""
    matcher = Matcher(shard)
    supplied = [owner for owner, own in enumerate(documents) if own.entities is not None]
    parts = [known := Mentions.of_entities(shard, entities)]
    for name, declared in types.items():
        if name != NOUN and (declared.patterns or declared.entities):
            own = declared_mentions(matcher, name, declared)
            owners = shard.sentence_document[shard.sentence[own.head]]
            is_known = known[known.type == name].cover(own.head, shard)
            parts.append(own[~np.isin(owners, supplied) & ~is_known])
    typed = Mentions.joined(parts)
    return Matcher(replace(shard, types=typed.tokens_by_type())) if len(typed) else matcher, typed


def _passages(
    document: Document, entities: Sequence[Entity]
) -> Iterator[tuple[int, int, list[Entity]]]:
    """Each passage's span, and the entities that start in it, cut to fit."""
    waiting = sorted(entities, key=lambda entity: -entity.start)
    for start, end in passages(document.text):
        start, end, inside = start + document.offset, end + document.offset, []
        while waiting and waiting[-1].start < end:
            entity = waiting.pop()
            entity = entity._replace(start=max(entity.start, start), end=min(entity.end, end))
            if any(character.isalnum() for character in document.words(entity.start, entity.end)):
                inside.append(entity)
        yield start, end, inside


def document_batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    """Groups of bounded size, with a long document cut into pieces between its passages."""
    batch, size = [], 0
    for document in documents:
        for piece in document_pieces(document):
            batch.append(piece)
            size += len(piece.text) + 1
            if size >= BATCH_CHARACTERS:
                yield batch
                batch, size = [], 0
    if batch:
        yield batch


def document_pieces(document: Document, limit: int = BATCH_CHARACTERS) -> Iterator[Document]:
    """The document, or each of its passages if it has over `limit` characters."""
    if len(document.text) <= limit or document.relations:
        yield document
        return
    for start, end, inside in _passages(document, document.entities or ()):
        entities = None if document.entities is None else inside
        yield replace(document, text=document.words(start, end), offset=start, entities=entities)
