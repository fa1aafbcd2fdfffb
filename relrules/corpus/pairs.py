"""Pairs of arguments in a shard."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from relrules.arrays import Bools, Ints
from relrules.corpus.parses import Parse
from relrules.corpus.shard import Shard, build_shard

TokenSpan = tuple[int, int]
_NOUNS = ("NOUN", "PROPN")


@dataclass(frozen=True, slots=True, eq=False)
class Pairs:
    """Token numbers, each array shaped (2, pairs). Row 0 is e1, the first in the text."""

    first: Ints
    last: Ints
    head: Ints

    def __len__(self) -> int:
        return self.head.shape[1]

    def __getitem__(self, chosen: Ints | Bools) -> "Pairs":
        return Pairs(self.first[:, chosen], self.last[:, chosen], self.head[:, chosen])


def shard_of_pairs(
    parses: Sequence[Parse],
    spans: Sequence[tuple[TokenSpan, TokenSpan]],
    *,
    entities: bool = False,
) -> tuple[Shard, Pairs]:
    """One sentence and one pair for each parse. Spans are in text order, ends excluded."""
    rows, nominals, base = [], {}, 0
    for parse, arguments in zip(parses, spans, strict=True):
        for start, stop in arguments:
            head = _head_of(parse, start, stop)
            rows.append((base + start, base + stop - 1, base + head))
            nominals[base + head] = " ".join(parse.forms[start : head + 1]).lower()
        base += len(parse.forms)
    whole = [parse._replace(sentence_starts=[0]) for parse in parses]
    shard = build_shard(whole, entities=entities, nominals=nominals)
    first, last, head_tokens = np.array(rows, np.intp).reshape(-1, 2, 3).transpose(2, 1, 0).copy()
    return shard, Pairs(first, last, head_tokens)


def _head_of(parse: Parse, start: int, stop: int) -> int:
    """The token that the span hangs from: a noun if there is a choice, and then the last."""
    tops = [token for token in range(start, stop) if not start <= parse.heads[token] < stop]
    return max(tops, key=lambda token: (parse.pos[token] in _NOUNS, token))
