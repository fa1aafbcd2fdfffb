"""From users' text to shards: clean, parse, and map the offsets back."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from relrules.corpus.cleaning import Cleaned, clean, passages
from relrules.corpus.pairs import Pairs, shard_of_pairs
from relrules.corpus.parser import Parser
from relrules.corpus.parses import Parse, Passage
from relrules.corpus.shard import Shard, build_shard
from relrules.progress import Progress, silent
from relrules.records import Pair


def annotate_texts(texts: Sequence[str], parser: Parser) -> Shard:
    """Parse running text. Sentences record their text's place in `texts`."""
    pieces = [
        (document, start, clean(text[start:end]))
        for document, text in enumerate(texts)
        for start, end in passages(text)
    ]
    pieces = [piece for piece in pieces if piece[2].text]
    parses = parser.parse([Passage(cleaned.text) for _, _, cleaned in pieces])
    restored = [
        _restore_offsets(parse, cleaned, start)
        for parse, (_, start, cleaned) in zip(parses, pieces, strict=True)
    ]
    return build_shard(restored, [piece[0] for piece in pieces], entities=parser.entities)


def annotate_pairs(
    pairs: Sequence[Pair], parser: Parser, *, cached: bool = False, progress: Progress = silent
) -> tuple[Shard, Pairs]:
    """Parse each pair's text as one sentence. The argument that comes first becomes e1."""
    copies = [clean(pair.text) for pair in pairs]
    edges = [
        [cleaned.span_of(*span) for span in sorted([pair.e1, pair.e2])]
        for pair, cleaned in zip(pairs, copies, strict=True)
    ]
    requests = [
        Passage(cleaned.text, tuple(sorted({*first, *second})))
        for cleaned, (first, second) in zip(copies, edges, strict=True)
    ]
    parses = parser.parse(requests, cached=cached, progress=progress)
    spans = [
        (_tokens_in(parse, *first), _tokens_in(parse, *second))
        for parse, (first, second) in zip(parses, edges, strict=True)
    ]
    restored = [_restore_offsets(p, cleaned, 0) for p, cleaned in zip(parses, copies, strict=True)]
    return shard_of_pairs(restored, spans, entities=parser.entities)


def _tokens_in(parse: Parse, start: int, end: int) -> tuple[int, int]:
    return bisect_right(parse.ends, start), bisect_left(parse.starts, end)


def _restore_offsets(parse: Parse, cleaned: Cleaned, base: int) -> Parse:
    return parse._replace(
        starts=[base + cleaned.starts[start] for start in parse.starts],
        ends=[base + cleaned.ends[end - 1] for end in parse.ends],
    )
