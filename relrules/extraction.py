"""Running text: batches of it, and the pairs of nouns in it that are worth asking about."""

from collections.abc import Iterable, Iterator

import numpy as np

from relrules.corpus.cleaning import passages
from relrules.corpus.pairs import Pairs
from relrules.corpus.shard import Shard
from relrules.records import Document, Span

MIN_CONFIDENCE = 0.9
_BATCH_CHARACTERS = 400_000
_PATH_LIMIT = 4  # edges between the two heads


def document_batches(documents: Iterable[Document]) -> Iterator[list[tuple[Document, Span]]]:
    """Passages in groups of bounded size, however long or short the documents are."""
    batch, size = [], 0
    for document in documents:
        for start, end in passages(document.text):
            batch.append((document, (start, end)))
            size += end - start
            if size >= _BATCH_CHARACTERS:
                yield batch
                batch, size = [], 0
    if batch:
        yield batch


def candidate_pairs(shard: Shard) -> Pairs:
    """Nouns, with their compounds, that lie close together in a sentence's tree."""
    is_noun = shard.lexicon["pos"].rows_with(["NOUN", "PROPN"])[shard.lexeme]
    modifies = shard.dep.rows_with(["compound"])
    nouns = np.flatnonzero(is_noun & ~modifies)
    first = np.arange(len(shard))
    for token in np.flatnonzero(modifies)[::-1]:
        head = shard.head[token]
        while modifies[head]:
            head = shard.head[head]
        if token == first[head] - 1:
            first[head] = token
    sentence = shard.sentence[nouns]
    from relrules.arrays import spread

    left, right = spread(np.arange(len(nouns)) + 1, sentence.searchsorted(sentence, side="right"))
    heads = np.array([nouns[left], nouns[right]])
    above = np.append(shard.head, -1)
    chains = [heads]
    for _ in range(_PATH_LIMIT):
        chains.append(above[chains[-1]])
    near = np.zeros(len(left), bool)
    for up in range(_PATH_LIMIT + 1):
        for down in range(_PATH_LIMIT + 1 - up):
            near |= (chains[up][0] == chains[down][1]) & (chains[up][0] >= 0)
    heads = heads[:, near]
    return Pairs(first[heads], heads, heads)
