"""A parsed passage as plain lists, and the cache that keeps parses by content."""

import hashlib
import json
import sqlite3
import zlib
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple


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


class ParseCache:
    """Parses in one SQLite file. It only saves time, so a fault in it is never an error."""

    def __init__(self, path: Path, parser_identity: str):
        self._path, self._parser_identity = path, parser_identity

    def _key(self, passage: Passage) -> bytes:
        return hashlib.sha256(json.dumps([self._parser_identity, passage]).encode()).digest()

    def _connect(self) -> sqlite3.Connection:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._path.touch(mode=0o600)  # it holds the user's sentences
        connection = sqlite3.connect(self._path, timeout=30)
        connection.execute("CREATE TABLE IF NOT EXISTS parses (key BLOB PRIMARY KEY, parse BLOB)")
        return connection

    def read(self, passages: Sequence[Passage]) -> dict[Passage, Parse]:
        found = {}
        try:
            with closing(self._connect()) as database:
                for passage in passages:
                    query = "SELECT parse FROM parses WHERE key = ?"
                    if row := database.execute(query, [self._key(passage)]).fetchone():
                        found[passage] = Parse(*json.loads(zlib.decompress(row[0])))
        except (OSError, sqlite3.OperationalError):
            pass  # locked or read-only
        except (sqlite3.DatabaseError, zlib.error, ValueError, TypeError):
            with suppress(OSError):
                self._path.unlink()  # damaged; the next write starts it afresh
        return found

    def write(self, parses: Mapping[Passage, Parse]) -> None:
        rows = [
            (self._key(passage), zlib.compress(json.dumps(parse).encode(), 1))
            for passage, parse in parses.items()
        ]
        with suppress(OSError, sqlite3.Error), closing(self._connect()) as database, database:
            database.executemany("INSERT OR REPLACE INTO parses VALUES (?, ?)", rows)
