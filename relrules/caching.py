"""Costly results, kept on disk under a hash of all that they depend on."""

import hashlib
import json
import sqlite3
import zlib
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Generic, TypeVar

Request = TypeVar("Request")
Answer = TypeVar("Answer")


class ContentCache(ABC, Generic[Request, Answer]):
    """Answers in one SQLite file. It only saves time, so a fault in it is never an error.

    A request is anything that JSON can hold, and `identity` names what answers it.
    """

    table: str

    def __init__(self, path: Path, identity: str):
        self._path, self._identity = path, identity

    @abstractmethod
    def packed(self, answer: Answer) -> bytes: ...

    @abstractmethod
    def unpacked(self, stored: bytes) -> Answer: ...

    def _key(self, request: Request) -> bytes:
        return hashlib.sha256(json.dumps([self._identity, request]).encode()).digest()

    def _connect(self) -> sqlite3.Connection:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._path.touch(mode=0o600)  # it tells of the user's sentences
        connection = sqlite3.connect(self._path, timeout=30)
        connection.execute(f"CREATE TABLE IF NOT EXISTS {self.table} (key BLOB PRIMARY KEY, value)")
        return connection

    def read(self, requests: Sequence[Request]) -> dict[Request, Answer]:
        found, query = {}, f"SELECT * FROM {self.table} WHERE key = ?"
        try:
            with closing(self._connect()) as database:
                for request in requests:
                    if row := database.execute(query, [self._key(request)]).fetchone():
                        found[request] = self.unpacked(row[1])
        except (OSError, sqlite3.OperationalError):
            pass  # locked or read-only
        except (sqlite3.DatabaseError, zlib.error, ValueError, TypeError):
            with suppress(OSError):
                self._path.unlink()  # damaged; the next write starts it afresh
        return found

    def write(self, answers: Mapping[Request, Answer]) -> None:
        rows = [(self._key(request), self.packed(answer)) for request, answer in answers.items()]
        with suppress(OSError, sqlite3.Error), closing(self._connect()) as database, database:
            database.executemany(f"INSERT OR REPLACE INTO {self.table} VALUES (?, ?)", rows)
