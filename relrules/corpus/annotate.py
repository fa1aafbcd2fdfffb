"""From users' text to shards: clean, parse, and map the offsets back."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from relrules.arrays import Ints
from relrules.corpus.cleaning import Cleaned, clean
from relrules.corpus.pairs import Pairs, shard_with_spans
from relrules.corpus.parser import Parser
from relrules.corpus.parses import Parse, Passage
from relrules.corpus.shard import Shard
from relrules.progress import Progress, silent
from relrules.records import Pair, Span

_SOURCES_AT_ONCE = 15_000  # until they are columns, parses take twenty times the memory


class Source(NamedTuple):
    """A paragraph or a sentence as the user wrote it, with the spans that must become tokens."""

    text: str
    spans: Sequence[Span] = ()
    whole: bool = False  # it is one sentence
    senses: Sequence[str | None] = ()  # by span, if any is known
    offset: int = 0  # added to the tokens' offsets

    @classmethod
    def of_pair(cls, pair: Pair) -> "Source":
        """The argument that comes first becomes e1."""
        step = -1 if pair.is_reversed else 1
        return cls(pair.text, (pair.e1, pair.e2)[::step], True, pair.senses[::step])


def annotate(
    sources: Sequence[Source], parser: Parser, *, cached: bool = False, progress: Progress = silent
) -> tuple[Shard, Ints]:
    """The shard, whose documents are `sources`, and each span's first, last and head token."""
    if len(sources) <= _SOURCES_AT_ONCE:
        return _annotate_part(sources, parser, cached, progress)
    shards: list[Shard] = []
    tokens: list[Ints] = []
    sizes: list[int] = []

    def overall(stage: str, done: int, total: int | None) -> None:
        progress(stage, sum(sizes) + done, len(sources))

    for start in range(0, len(sources), _SOURCES_AT_ONCE):
        part = sources[start : start + _SOURCES_AT_ONCE]
        shard, own = _annotate_part(part, parser, cached, overall)
        tokens.append(own + sum(map(len, shards)))
        shards.append(shard)
        sizes.append(len(part))
        overall("Parsing", 0, None)
    return Shard.joined(shards, sizes), np.hstack(tokens)


def _annotate_part(
    sources: Sequence[Source], parser: Parser, cached: bool, progress: Progress
) -> tuple[Shard, Ints]:
    copies = [clean(source.text) for source in sources]
    requests = [
        Passage(cleaned.text, tuple(cleaned.span_of(*span) for span in source.spans), source.whole)
        for source, cleaned in zip(sources, copies, strict=True)
    ]
    parses = parser.parse(requests, cached=cached, progress=progress)
    spans = [
        [(bisect_right(parse.ends, a), bisect_left(parse.starts, b)) for a, b in request.spans]
        for parse, request in zip(parses, requests, strict=True)
    ]
    senses = [sense for s in sources for sense in s.senses or [None] * len(s.spans)]
    restored = list(map(_restored, parses, copies, sources))
    return shard_with_spans(
        restored, spans, senses, entities=parser.entities, last_noun_heads=parser.last_noun_heads
    )


def annotate_pairs(
    pairs: Sequence[Pair], parser: Parser, *, progress: Progress = silent
) -> tuple[Shard, Pairs]:
    """Parse each pair's text as one sentence."""
    sources = list(map(Source.of_pair, pairs))
    shard, tokens = annotate(sources, parser, progress=progress)
    return shard, Pairs.of_neighbours(tokens)


def _restored(parse: Parse, cleaned: Cleaned, source: Source) -> Parse:
    return parse._replace(
        starts=[source.offset + cleaned.starts[start] for start in parse.starts],
        ends=[source.offset + cleaned.ends[end - 1] for end in parse.ends],
        sentence_starts=[0] if source.whole else parse.sentence_starts,
    )
