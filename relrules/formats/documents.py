"""Unmarked documents, from plain text and from JSON Lines."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from relrules.errors import Location, OnBadRow, RelrulesError, refuse
from relrules.formats.text import display_name, numbered_lines, read_text
from relrules.records import Document, Entity, Relation

_SHAPE = 'each line is one object, such as {"id": "1", "text": "Fog caused the delay."}'


def read_documents(paths: Iterable[Path], on_bad_row: OnBadRow = refuse) -> Iterator[Document]:
    """A `.jsonl` file gives a document for each line, any other file one, a folder its files'."""
    for path in files_in(paths):
        if ".jsonl" not in path.name.lower():
            try:
                document = Document(display_name(path), read_text(path))
            except RelrulesError as error:
                on_bad_row(error)
            else:
                yield document
            continue
        for line in numbered_lines(path):
            try:
                document = _from_json(line)
            except RelrulesError as error:
                on_bad_row(error)
            else:
                yield document


def files_in(paths: Iterable[Path]) -> Iterator[Path]:
    """The paths, with each folder replaced by the files below it that are not hidden."""
    for path in paths:
        if path.is_dir():
            yield from files_in(sorted(p for p in path.iterdir() if not p.name.startswith(".")))
        else:
            yield path


def _from_json(line: Location) -> Document:
    try:
        row = json.loads(line.text)
    except json.JSONDecodeError as error:
        where = replace(line, column=error.colno, length=1)
        raise RelrulesError(f"this is not JSON: {error.msg.lower()}", where, _SHAPE) from None
    if not isinstance(row, dict) or not isinstance(row.get("text"), str):
        raise RelrulesError('this row has no "text"', line, _SHAPE)
    entities, relations = row.pop("entities", None), row.pop("relations", None)
    group = row.pop("group", None)
    if entities is not None:
        entities = [Entity(e["type"], e["start"], e["end"], e.get("id")) for e in entities]
    if relations is not None:
        relations = [
            Relation(
                r["relation"],
                tuple(r["first"]),
                tuple(r["second"]),
                r.get("sure", True),
                r.get("asserted", True),
            )
            for r in relations
        ]
    return Document(
        str(row.pop("id", line.line)),
        row.pop("text"),
        group=None if group is None else str(group),
        entities=entities,
        relations=relations,
        extra=row,
        where=line,
    )
