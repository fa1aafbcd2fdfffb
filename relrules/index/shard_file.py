"""A shard and its documents as one file."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, overload

from numpy.typing import NDArray

from relrules.arrays import Ints, Ragged
from relrules.corpus.shard import LEXEME_FIELDS, Field, Shard
from relrules.corpus.stored_strings import Arrays, StoredStrings, string_arrays
from relrules.errors import Location
from relrules.index.array_file import mapped_arrays, write_arrays
from relrules.records import Document, Entity, Relation

_COLUMNS = ("lexeme", "head", "start", "end", "sentence_bounds", "sentence_document")
# A shard can work these out, but that takes longer than a query does.
_DERIVED = ("sentence", "opens_sentence")
_INVERTED = ("postings", "children")


def write_shard(path: Path, shard: Shard, documents: Sequence[Document], marks: Arrays) -> None:
    """`marks` are further arrays, for whoever keeps the file."""
    arrays: dict[str, NDArray[Any]] = {name: getattr(shard, name) for name in _COLUMNS + _DERIVED}
    for name in _INVERTED:
        ragged: Ragged = getattr(shard, name)
        arrays |= {f"{name}.offsets": ragged.offsets, f"{name}.values": ragged.values}
    for name, field in {**shard.lexicon, "dep": shard.dep, "ent": shard.ent}.items():
        if field is not None:
            arrays |= {f"{name}.codes": field.codes, **string_arrays(name, field.values)}
    arrays |= string_arrays("texts", (document.text for document in documents))
    arrays |= string_arrays("records", map(_record, documents))
    write_arrays(path, {**arrays, **marks})


def read_shard(path: Path) -> tuple[Shard, Sequence[Document]]:
    arrays = mapped_arrays(path)

    def field(name: str) -> Field:
        return Field(StoredStrings(arrays, name), arrays[f"{name}.codes"])

    columns: dict[str, Any] = {name: arrays[name] for name in _COLUMNS}
    shard = Shard(
        lexicon={name: field(name) for name in LEXEME_FIELDS},
        dep=field("dep"),
        ent=field("ent") if "ent.codes" in arrays else None,
        **columns,
    )
    known: dict[str, Ints | Ragged] = {name: arrays[name] for name in _DERIVED}
    for name in _INVERTED:
        known[name] = Ragged(arrays[f"{name}.offsets"], arrays[f"{name}.values"])
    vars(shard).update(known)  # where its cached properties are kept
    return shard, _StoredDocuments(arrays)


def _record(document: Document) -> str:
    names = ("id", "offset", "group", "entities", "relations")
    record = {name: getattr(document, name) for name in names} | {"extra": dict(document.extra)}
    record["where"] = document.where and (document.where.file, document.where.line)
    return json.dumps({name: value for name, value in record.items() if _given(value)}, default=str)


def _given(value: object) -> bool:
    return value is not None and value != {}


class _StoredDocuments(Sequence[Document]):
    """Documents that are decoded only when asked for."""

    def __init__(self, arrays: Arrays):
        self._texts, self._records = (StoredStrings(arrays, name) for name in ("texts", "records"))
        self._decoded: dict[int, Document] = {}

    def __len__(self) -> int:
        return len(self._texts)

    @overload
    def __getitem__(self, index: int) -> Document: ...
    @overload
    def __getitem__(self, index: slice) -> list[Document]: ...
    def __getitem__(self, index: int | slice) -> Document | list[Document]:
        if isinstance(index, slice):
            return [self[place] for place in range(len(self))[index]]
        if index not in self._decoded:
            record = json.loads(self._records[index])
            if "where" in record:
                record["where"] = Location(*record["where"])
            if "entities" in record:
                record["entities"] = [Entity(*row) for row in record["entities"]]
            if "relations" in record:
                record["relations"] = [
                    Relation(name, tuple(first), tuple(second), *flags)
                    for name, first, second, *flags in record["relations"]
                ]
            self._decoded[index] = Document(text=self._texts[index], **record)
        return self._decoded[index]

    def __reduce__(self) -> tuple[type, tuple[list[Document]]]:
        return list, (self[:],)
