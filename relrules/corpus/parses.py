"""A parsed passage as plain lists, and the cache that keeps parses by content."""

import hashlib
import json
import sqlite3
import zlib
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
    ents: list[str]
    heads: list[int]  # token numbers; -1 for a root
    starts: list[int]
    ends: list[int]
    sentence_starts: list[int]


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
        except (sqlite3.DatabaseError, zlib.error):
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
