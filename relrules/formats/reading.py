"""The three ways to read users' files: as examples, as pairs and as documents."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

from relrules.errors import OnBadRow, refuse
from relrules.formats import documents, semeval
from relrules.labels import BACKWARD, FORWARD, means_no_relation
from relrules.records import Document, Pair

Paths = str | PathLike[str] | Iterable[str | PathLike[str]]

FORMATS = ("semeval2010", "jsonl", "text")


@dataclass(frozen=True, slots=True)
class ReadOptions:
    format: str | None = None  # one of FORMATS; None: chosen by each file's content
    columns: Mapping[str, str] = field(default_factory=dict)  # {"sentence": "Text"}


_BY_CONTENT = ReadOptions()


def read_examples(
    paths: Paths, on_bad_row: OnBadRow = refuse, options: ReadOptions = _BY_CONTENT
) -> list[Pair | Document]:
    """Labelled pairs and annotated documents, to train or evaluate on."""
    return list(_records(paths, on_bad_row, True))


def read_pairs(
    paths: Paths,
    on_bad_row: OnBadRow = refuse,
    options: ReadOptions = _BY_CONTENT,
    *,
    labelled: bool = False,
) -> list[Pair]:
    """Marked pairs. An annotated document gives one for each relation that it lists."""
    pairs = []
    for record in _records(paths, on_bad_row, labelled):
        if isinstance(record, Pair):
            pairs.append(record)
            continue
        for name, first, second, *_ in record.relations or ():
            name += "" if means_no_relation(name) else FORWARD if first < second else BACKWARD
            pairs.append(Pair(record.text, min(first, second), max(first, second), name, record.id))
    return pairs


def read_documents(
    paths: Paths, on_bad_row: OnBadRow = refuse, options: ReadOptions = _BY_CONTENT
) -> Iterator[Document]:
    """Running text, a document at a time."""
    return documents.read_documents(_paths(paths), on_bad_row)


def _paths(paths: Paths) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | PathLike) else list(map(Path, paths))


def _records(paths: Paths, on_bad_row: OnBadRow, labelled: bool) -> Iterator[Pair | Document]:
    for path in documents.files_in(_paths(paths)):
        if ".jsonl" in path.name:
            yield from documents.read_documents([path], on_bad_row)
        else:
            yield from semeval.read_pairs(path, on_bad_row, labelled=labelled)
