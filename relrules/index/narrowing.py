"""Gathering the few sentences that could match, for work that is slow on each shard."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from relrules.corpus.shard import Shard
from relrules.match.anchors import possible_sentences
from relrules.match.tokens import TokenTests
from relrules.records import Document
from relrules.syntax import nodes as n

Part = tuple[Shard, Sequence[Document]]

_GATHERED_TOKENS = 200_000


def narrowed(shard: Shard, documents: Sequence[Document], patterns: Sequence[n.Node]) -> Part:
    """At least the sentences that have every token that one of the patterns needs."""
    tests, size = TokenTests(shard), len(shard.sentence_document)
    sentences = np.any([possible_sentences(p, tests) for p in patterns], axis=0).nonzero()[0]
    if len(sentences) > size * 0.8:
        return shard, documents
    shard = shard.of_sentences(sentences)
    owners, numbers = np.unique(shard.sentence_document, return_inverse=True)
    return replace(shard, sentence_document=numbers), [documents[i] for i in owners.tolist()]


def gathered(parts: Iterable[Part]) -> Iterator[Part]:
    """The same text in the same order, with small parts joined and empty ones left out."""
    waiting: list[Part] = []

    def joined() -> Part:
        if len(waiting) == 1:
            return waiting[0]
        shard = Shard.joined([own for own, _ in waiting], [len(own) for _, own in waiting])
        return shard, [document for _, own in waiting for document in own]

    for part in parts:
        if waiting and sum(len(shard) for shard, _ in [*waiting, part]) > _GATHERED_TOKENS:
            yield joined()
            waiting.clear()
        if len(part[0]):
            waiting.append(part)
    if waiting:
        yield joined()
