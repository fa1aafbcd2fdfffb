"""The phrases of a corpus that could be terms, and how often each stands in each context."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from relrules.arrays import Bools, Ints, marked, row_keys, run_starts, spread
from relrules.corpus.pairs import Pairs
from relrules.corpus.shard import Shard
from relrules.mentions import Mentions
from relrules.mining.sightings import all_fillers, in_use, merged, plain
from relrules.mining.source import PatternSource
from relrules.mining.table import Sparse
from relrules.mining.templates import Filling
from relrules.records import Document
from relrules.scene import Scene
from relrules.syntax.parser import parse

PHRASE_LIMIT = 200_000  # past it, the rarest phrases that are no known term are forgotten
_LONGEST = 4  # tokens
_AROUND = 40  # characters on each side, in an example
_HEAD = r"[pos=/NOUN|PROPN/ & word=/.*\p{L}{2}.*/]"
_INSIDE = r"[pos=/NOUN|PROPN|ADJ/ | dep=/amod|compound/ | tag=HYPH]"

# e1 is the phrase, and e2 is its first word.
_TEMPLATES = (
    *("e1[lemma=$a]", "e1[suffix=$a]", "e1[isa=$a]", "e1[tag=$a]", "e1[dep=$a]"),
    *("e2[lemma=$a]", "e2[suffix=$a]", "e2[tag=$a]", "e1[!isa=entity.n.01]"),
    *("[lemma=$a] e1", "[lemma=$a] [lemma=$b] e1", "[tag=$a] e1", "[dep=$a] e1", "[type=$a] e1"),
    *("e1 [lemma=$a]", "e1 [lemma=$a] [lemma=$b]", "e1 [tag=$a]", "e1 [type=$a]"),
    *("e1 <$a [lemma=$b]", "e1 <pobj [lemma=$a] < [lemma=$b]", "e1 >$a [lemma=$b]"),
    "e1 (</conj|appos/ | >/conj|appos/) [type=$a]",
)


@dataclass(frozen=True, eq=False)
class Contexts:
    phrases: Sequence[str]
    examples: Sequence[str]  # this and the next three are by phrase
    mentions: Ints
    known: Ints  # how many of its mentions have the type
    taken: Ints  # how many have any type
    fillings: Sequence[Filling]
    counts: Sparse  # (phrases, fillings)

    @classmethod
    def gathered(cls, parts: Iterable[Self], limit: int = PHRASE_LIMIT) -> Self:
        none = np.zeros(0, np.int64)
        waiting = [cls([], [], none, none, none, [], sparse.csr_array((0, 0), dtype=np.float32))]
        for part in parts:
            waiting.append(part)
            if sum(len(own.phrases) for own in waiting) > 2 * limit:
                waiting = [cls._joined(waiting)._commonest(limit)]
        return cls._joined(waiting)._commonest(limit)

    @classmethod
    def _joined(cls, parts: Sequence[Self]) -> Self:
        phrases, rows = merged(part.phrases for part in parts)
        fillings, columns = merged(part.fillings for part in parts)
        cells = [part.counts.tocoo() for part in parts]
        places = [
            (row[own.row], column[own.col])
            for own, row, column in zip(cells, rows, columns, strict=True)
        ]
        values = np.concatenate([own.data for own in cells])
        counts = sparse.csr_array((values, tuple(np.hstack(places))), (len(phrases), len(fillings)))
        owners = np.concatenate(rows)
        examples = [example for part in parts for example in part.examples]
        firsts = np.unique(owners, return_index=True)[1].tolist()
        tallies = np.hstack([[part.mentions, part.known, part.taken] for part in parts])
        mentions, known, taken = (np.bincount(owners, own).astype(int) for own in tallies)
        return cls(phrases, [examples[i] for i in firsts], mentions, known, taken, fillings, counts)

    def _commonest(self, limit: int) -> Self:
        if len(self.phrases) <= limit:
            return self
        kept = np.sort(np.lexsort([-self.mentions, self.known == 0])[:limit])
        cells = self.counts[kept].tocoo()
        fillings, columns = in_use(self.fillings, cells.col)
        counts = sparse.csr_array((cells.data, (cells.row, columns)), (limit, len(fillings)))
        phrases, examples = ([own[i] for i in kept] for own in (self.phrases, self.examples))
        tallies = self.mentions[kept], self.known[kept], self.taken[kept]
        return type(self)(phrases, examples, *tallies, fillings, counts)


def contexts_in(
    source: PatternSource, name: str, shard: Shard, documents: Sequence[Document]
) -> Contexts:
    scene = Scene.of_shard(shard, documents, source.library().types)
    spans, is_typed = _spans(scene)
    owners = shard.sentence_document[shard.sentence[spans.head]]
    edges = np.array([owners, spans.start, spans.end]).T.tolist()
    phrases, (numbers,) = merged([[plain(documents[o].words(a, b)) for o, a, b in edges]])
    examples = [
        _in_context(documents[owner], start, end)
        for owner, start, end in map(edges.__getitem__, np.unique(numbers, return_index=True)[1])
    ]
    tokens = np.array([[own, spans.first] for own in (spans.first, spans.last, spans.head)])
    matcher, cells = scene.matcher.on(Pairs(*tokens)), []
    fillings: list[Filling] = []
    for number, template in enumerate(_TEMPLATES):
        found = matcher.fillings(parse(template))
        cells.append(np.array([numbers[found.rows], found.which + len(fillings)]))
        fillings += [Filling(number, fillers) for fillers in all_fillers(found)]
    rows, columns = np.hstack(cells)
    ones = np.ones(len(rows), np.float32)
    counts = sparse.csr_array((ones, (rows, columns)), (len(phrases), len(fillings)))
    mentions, known, taken = (
        np.bincount(own, minlength=len(phrases))
        for own in (numbers, numbers[spans.type == name], numbers[is_typed])
    )
    return Contexts(phrases, examples, mentions, known, taken, fillings, counts)


def _spans(scene: Scene) -> tuple[Mentions, Bools]:
    """Each noun, alone and with each run of the modifiers before it, and each typed mention."""
    shard, typed = scene.matcher.shard, scene.typed
    is_head, is_inside = (
        marked(scene.matcher.extents(parse(test))[1], len(shard)) for test in (_HEAD, _INSIDE)
    )
    heads, tokens = np.flatnonzero(is_head), np.arange(len(shard))
    breaks = np.where(is_inside, np.where(shard.opens_sentence[:-1], tokens, 0), tokens + 1)
    earliest = np.maximum(np.maximum.accumulate(breaks)[heads], heads + 1 - _LONGEST)
    owners, first = spread(earliest, heads + 1)
    is_hyphen = shard.lexicon["tag"].rows_with(["HYPH"])[shard.lexeme[first]]
    first, last = first[~is_hyphen], heads[owners][~is_hyphen]
    both = Mentions.joined([typed, Mentions.of_tokens(shard, first, last, None)])
    keys = row_keys([both.first, both.last])
    order = keys.argsort(kind="stable")
    is_typed = order < len(typed)
    kept = run_starts(keys[order]) | is_typed
    return both[order[kept]], is_typed[kept]


def _in_context(document: Document, start: int, end: int) -> str:
    before = document.words(max(start - _AROUND, document.offset), start)
    return " ".join(
        f"{before}[{document.words(start, end)}]{document.words(end, end + _AROUND)}".split()
    )
