"""Pairs of arguments in a shard."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np

from relrules.arrays import Bools, Ints, spread
from relrules.corpus.parses import Parse
from relrules.corpus.shard import Shard, build_shard

TokenSpan = tuple[int, int]
NOUNS = ("NOUN", "PROPN")


@dataclass(frozen=True, slots=True, eq=False)
class Pairs:
    """Token numbers, each array shaped (2, pairs). Row 0 is e1, the first in the text."""

    first: Ints
    last: Ints
    head: Ints

    @classmethod
    def of_neighbours(cls, tokens: Ints) -> "Pairs":
        """From the (3, spans) first, last and head tokens of spans that come two by two."""
        return cls(*tokens.reshape(3, -1, 2).transpose(0, 2, 1).copy())

    @classmethod
    def joined(cls, parts: Sequence["Pairs"]) -> "Pairs":
        return cls(*np.concatenate([[p.first, p.last, p.head] for p in parts], axis=2))

    def __len__(self) -> int:
        return self.head.shape[1]

    def __getitem__(self, chosen: Ints | Bools) -> "Pairs":
        return Pairs(self.first[:, chosen], self.last[:, chosen], self.head[:, chosen])


def shard_with_spans(
    parses: Sequence[Parse],
    spans: Sequence[Sequence[TokenSpan]],
    senses: Sequence[str | None] = (),
    *,
    entities: bool = False,
    last_noun_heads: bool = False,
) -> tuple[Shard, Ints]:
    """Also gives each span's first, last and head token, as (3, spans). Ends are excluded."""
    bases = np.cumsum([0, *(len(parse.forms) for parse in parses)])
    rows = [
        (base + a, base + b - 1) for base, own in zip(bases, spans, strict=False) for a, b in own
    ]
    first, last = np.array(rows, np.intp).reshape(-1, 2).T
    heads: Ints = first
    nominals = {}
    if rows:
        forms = [form for parse in parses for form in parse.forms]
        above = [
            -1 if h < 0 else base + h
            for base, p in zip(bases.tolist(), parses, strict=False)
            for h in p.heads
        ]
        is_noun = np.array([pos in NOUNS for parse in parses for pos in parse.pos])
        tree = np.full(len(above), -1) if last_noun_heads else np.array(above)
        heads = heads_of(first, last, tree, is_noun)
        for start, head, sense in zip_longest(first.tolist(), heads.tolist(), senses):
            nominals[head] = sense or " ".join(forms[start : head + 1]).lower()
    return build_shard(parses, entities=entities, nominals=nominals), np.array([first, last, heads])


def heads_of(first: Ints, last: Ints, above: Ints, is_noun: Bools) -> Ints:
    """The token that each span hangs from: a noun if there is a choice, and then the last."""
    owners, tokens = spread(first, last + 1)
    on_top = (above[tokens] < first[owners]) | (above[tokens] > last[owners])
    best = np.zeros(len(first), np.int64)
    np.maximum.at(best, owners, (2 * on_top + is_noun[tokens]) * len(above) + tokens)
    return best % max(len(above), 1)
