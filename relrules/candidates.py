"""The pairs of running text that are worth asking about."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from relrules.arrays import Bools, Ints, marked, row_keys, spread
from relrules.corpus.annotate import Source, annotate
from relrules.corpus.cleaning import passages
from relrules.corpus.pairs import Pairs
from relrules.corpus.parser import Parser
from relrules.corpus.shard import Shard
from relrules.match.matcher import Matcher
from relrules.mentions import Mentions, declared_mentions, looked_up
from relrules.progress import Progress, silent
from relrules.records import Document, Entity
from relrules.rulebook.arguments import NOUN, ArgumentType
from relrules.rulebook.entries import Cue
from relrules.rulebook.library import CANDIDATE, Library
from relrules.syntax import nodes as n

WINDOW = 50  # a mention is paired with this many that follow it in its sentence
BATCH_CHARACTERS = 300_000
_PROPOSAL_REACH = 5  # tokens from a proposed word to the head of its partner


@dataclass(frozen=True, eq=False)
class Found:
    """Candidate pairs. Each of `sides` holds one mention for each pair, e1 and then e2."""

    matcher: Matcher
    documents: Sequence[Document]  # as `shard.sentence_document` numbers them
    sides: tuple[Mentions, Mentions]
    mentions: Mentions  # also those that are in no pair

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

    def __getitem__(self, chosen: Ints | Bools) -> "Found":
        sides = self.sides[0][chosen], self.sides[1][chosen]
        return replace(self, matcher=self.matcher.on(self.pairs[chosen]), sides=sides)


class Candidates:
    """A signature pairs all mentions of its types. Other relations get nouns that cues mark.

    `relations` are those that can be answered; by default, the ones that the cues name.
    """

    def __init__(
        self,
        library: Library,
        relations: Collection[str] | None = None,
        muted: Collection[str] = (),
    ):
        answering = [cue for cue in library.cues if cue.label and cue.id not in muted]
        if relations is None:
            relations = {cue.label.relation for cue in answering if cue.label}
        self.types = library.types
        self._signatures = {signature.types for signature in library.signatures}
        signed = {signature.relation for signature in library.signatures}
        self._takes_nouns = not signed or not signed.issuperset(relations)
        self._cues = [cue for cue in library.cues if cue.marks == CANDIDATE] + answering

    @property
    def patterns(self) -> list[n.Node]:
        """Everything that `find` matches."""
        declared = [pattern for own in self.types.values() for pattern in own.patterns]
        return declared + [cue.condition for cue in self._cues]

    @property
    def needs_entities(self) -> bool:
        return any(declared.entities for declared in self.types.values())

    def _entities(self, document: Document) -> Sequence[Entity]:
        if document.entities is not None:
            return list(dict.fromkeys(document.entities))
        return looked_up(document.text, document.offset, self.types)

    def read(
        self,
        documents: Sequence[Document],
        parser: Parser,
        *,
        cached: bool = False,
        progress: Progress = silent,
    ) -> Found:
        """Parse the documents, with tokens broken at the edges of known mentions, and `find`."""
        entities = [self._entities(document) for document in documents]
        sources, owners = [], []
        for owner, document in enumerate(documents):
            for start, end, inside in _passages(document, entities[owner]):
                spans = [(a - start, min(b, end) - start) for _, a, b, _ in inside]
                sources.append(Source(document.words(start, end), spans, offset=start))
                owners.append(owner)
        shard, _ = annotate(sources, parser, cached=cached, progress=progress)
        numbers = np.array(owners, np.int32)[shard.sentence_document]
        return self._find(replace(shard, sentence_document=numbers), documents, entities)

    def find(self, shard: Shard, documents: Sequence[Document] = ()) -> Found:
        """For text that is already parsed. Without its `documents`, no term is looked up."""
        return self._find(shard, documents, [self._entities(document) for document in documents])

    def _find(
        self, shard: Shard, documents: Sequence[Document], entities: Sequence[Sequence[Entity]]
    ) -> Found:
        matcher = Matcher(shard)
        supplied = [owner for owner, own in enumerate(documents) if own.entities is not None]
        parts = [Mentions.of_entities(shard, entities)]
        for name, declared in self.types.items():
            if name != NOUN and (declared.patterns or declared.entities):
                own = declared_mentions(matcher, name, declared)
                owners = shard.sentence_document[shard.sentence[own.head]]
                listed = parts[0][parts[0].type == name]
                parts.append(own[~np.isin(owners, supplied) & ~_inside(own.head, listed, shard)])
        typed = Mentions.joined(parts)
        if len(typed):
            matcher = Matcher(shard := replace(shard, types=typed.tokens_by_type()))
        mentions = typed
        if self._takes_nouns or any(NOUN in types for types in self._signatures):
            nouns = declared_mentions(matcher, NOUN, self.types.get(NOUN, ArgumentType()))
            mentions = Mentions.joined([typed, nouns[~_inside(nouns.head, typed, shard)]])
        mentions = mentions[np.lexsort([-mentions.last, mentions.first])]

        sentence = shard.sentence[mentions.head]
        after = np.arange(len(mentions)) + 1
        stops = np.minimum(sentence.searchsorted(sentence, side="right"), after + WINDOW)
        left, right = spread(after, stops)
        found = _paired(matcher, documents, mentions[left], mentions[right], mentions)
        types = [side.type for side in found.sides]
        wanted = np.zeros(len(found), bool)
        for first, second in self._signatures:
            if (first, second) != (NOUN, NOUN):
                for a, b in (types, types[::-1]):
                    wanted |= ((a == first) | (first == NOUN)) & ((b == second) | (second == NOUN))
        if not (self._takes_nouns or (NOUN, NOUN) in self._signatures):
            return found[wanted]
        proposed = _proposals(matcher, documents, mentions)
        proposing = [cue for cue in self._cues if cue.proposes]
        parts_found = [
            found[wanted | _marked_by(self._cues, found.matcher)],
            proposed[_marked_by(proposing, proposed.matcher)],
        ]
        return _in_order(parts_found)


def _passages(
    document: Document, entities: Sequence[Entity]
) -> Iterator[tuple[int, int, list[Entity]]]:
    waiting = sorted(entities, key=lambda entity: -entity.start)
    for start, end in passages(document.text):
        start, end, inside = start + document.offset, end + document.offset, []
        while waiting and waiting[-1].start < end:
            entity = waiting.pop()
            words = document.words(max(entity.start, start), min(entity.end, end))
            if entity.end > start and any(character.isalnum() for character in words):
                inside.append(entity._replace(start=max(entity.start, start)))
        yield start, end, inside


def _inside(tokens: Ints, mentions: Mentions, shard: Shard) -> Bools:
    return marked(spread(mentions.first, mentions.last + 1)[1], len(shard))[tokens]


def _marked_by(cues: Iterable[Cue], matcher: Matcher) -> Bools:
    wanted = np.zeros(len(matcher.pairs), bool)
    for cue in cues:
        if len(rest := np.flatnonzero(~wanted)):
            wanted[rest] = matcher.on(matcher.pairs[rest]).holds_either_way(cue.condition)
    return wanted


def _paired(
    matcher: Matcher,
    documents: Sequence[Document],
    outer: Mentions,
    inner: Mentions,
    mentions: Mentions,
) -> Found:
    """Pair the mentions row by row; `outer` starts no later, and if they start together is longer.

    Where one holds the other, as in "lithium toxicity", it is matched by the part that is left.
    """
    overlaps = outer.last >= inner.first
    ahead = overlaps & (outer.last > inner.last) & (outer.head >= inner.first)
    first = np.where(ahead, inner.last + 1, outer.first)
    last = np.where(overlaps & ~ahead, inner.first - 1, outer.last)
    kept = first <= last
    outer = replace(outer, first=first, last=last, head=outer.head.clip(first, last))
    both, size = Mentions.joined([outer, inner]), len(outer)
    rows = np.flatnonzero(kept)
    e1, e2 = both[rows + size * ahead[rows]], both[rows + size * ~ahead[rows]]
    return Found(matcher.on(_pairs_of(e1, e2)), documents, (e1, e2), mentions)


def _pairs_of(e1: Mentions, e2: Mentions) -> Pairs:
    return Pairs(*np.array([[e1.first, e2.first], [e1.last, e2.last], [e1.head, e2.head]]))


def _proposals(matcher: Matcher, documents: Sequence[Document], mentions: Mentions) -> Found:
    """Each mention's head with each word shortly before it that heads no mention."""
    shard = matcher.shard
    opening, _ = shard.bounds_around(mentions.head)
    hosts, words = spread(np.maximum(opening, mentions.head - _PROPOSAL_REACH), mentions.head)
    content = shard.lexicon["pos"].rows_with(["NOUN", "PROPN", "ADJ", "VERB", "X"])
    kept = content[shard.lexeme[words]] & ~marked(mentions.head, len(shard))[words]
    host, words = mentions[hosts[kept]], words[kept]
    first = np.maximum(host.first, words + 1)
    first += shard.lexicon["word"].rows_with(["-"])[shard.lexeme[first]] & (first < host.head)
    host = replace(host, first=first, start=shard.start[first])
    return _paired(matcher, documents, Mentions.of_tokens(shard, words, words, NOUN), host, mentions)


def _in_order(parts: Sequence[Found]) -> Found:
    e1, e2 = (Mentions.joined([part.sides[side] for part in parts]) for side in (0, 1))
    whole = replace(parts[0], matcher=parts[0].matcher.on(_pairs_of(e1, e2)), sides=(e1, e2))
    return whole[row_keys([e1.head, e2.head]).argsort(kind="stable")]


def document_batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    """Groups of bounded size, with a long document cut into pieces between its passages."""
    batch, size = [], 0
    for document in documents:
        for piece in _pieces(document):
            batch.append(piece)
            size += len(piece.text) + 1
            if size >= BATCH_CHARACTERS:
                yield batch
                batch, size = [], 0
    if batch:
        yield batch


def _pieces(document: Document) -> Iterator[Document]:
    if len(document.text) <= BATCH_CHARACTERS or document.relations:
        yield document
        return
    for start, end, inside in _passages(document, document.entities or ()):
        entities = [entity._replace(end=min(entity.end, end)) for entity in inside]
        yield replace(
            document,
            text=document.words(start, end),
            offset=start,
            entities=None if document.entities is None else entities,
        )
