"""A parsed passage as plain lists, and the cache that keeps parses by content."""

import json
import zlib
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from relrules.caching import ContentCache


class Passage(NamedTuple):
    """Cleaned text to parse."""

    text: str
    spans: tuple[tuple[int, int], ...] = ()  # tokens break at their edges, sentences never inside
    whole: bool = False  # it is one sentence


class Parse(NamedTuple):
    """One entry a token, but for `sentence_starts`. Offsets count the passage's characters."""

    forms: list[str]
    lemmas: list[str]
    pos: list[str]
    tags: list[str]
    deps: list[str]
    ents: list[str]  # may be empty, if entities were not looked for
    heads: list[int]  # token numbers; -1 for a root
    starts: list[int]
    ends: list[int]
    sentence_starts: list[int]


def joined(parses: Sequence[Parse]) -> Parse:
    """One parse of all the tokens. Their offsets stay as they are."""
    whole = Parse._make([] for _ in Parse._fields)
    for parse in parses:
        base = len(whole.forms)
        shifted = parse._replace(
            heads=[head if head < 0 else head + base for head in parse.heads],
            sentence_starts=[start + base for start in parse.sentence_starts],
        )
        for name, column in zip(Parse._fields, shifted, strict=True):
            getattr(whole, name).extend(column)
    return whole


def without_spaces(parse: Parse) -> Parse:
    """Leave out the tokens that spaCy makes of line breaks, which would part neighbouring words."""
    kept = [token for token, form in enumerate(parse.forms) if not form.isspace()]
    places = {token: place for place, token in enumerate(kept)} | {-1: -1}

    def above(token: int) -> int:
        for _ in parse.heads:
            if (token := parse.heads[token]) in places:
                return places[token]
        return -1

    columns = ([column[token] for token in kept] if column else [] for column in parse[:-1])
    starts = {bisect_left(kept, start) for start in parse.sentence_starts} - {len(kept)}
    return Parse._make([*columns, sorted(starts)])._replace(heads=list(map(above, kept)))


class ParseCache(ContentCache[Passage, Parse]):
    table = "parses"

    def packed(self, answer: Parse) -> bytes:
        return zlib.compress(json.dumps(answer).encode(), 1)

    def unpacked(self, stored: bytes) -> Parse:
        return Parse(*json.loads(zlib.decompress(stored)))
