"""The three ways to read users' files: as examples, as pairs and as documents."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import TypeVar

from relrules.corpus.parses import Parse
from relrules.errors import Location, OnBadRow, RelrulesError, refuse, suggest
from relrules.formats.columns import checked_mapping
from relrules.formats.consistency import conflicting_duplicates, with_one_spelling
from relrules.formats.detection import FORMATS, parsed_documents, parsed_format, records_in
from relrules.formats.folders import files_in
from relrules.formats.rows import Request
from relrules.formats.sentences import listed_pairs
from relrules.formats.text import UnreadableFile, display_name
from relrules.labels import folded
from relrules.records import Document, Pair

__all__ = [
    "FORMATS",
    "Paths",
    "ReadOptions",
    "conflicting_duplicates",
    "read_documents",
    "read_examples",
    "read_pairs",
    "read_parsed",
]

Paths = str | PathLike[str] | Iterable[str | PathLike[str]]
T = TypeVar("T")

_LABEL_HINT = (
    "put the label on the line below its sentence, or name its column: --column label=NAME"
)


@dataclass(frozen=True, slots=True)
class ReadOptions:
    format: str | None = None  # one of FORMATS; None: chosen by each file's content
    columns: Mapping[str, str] = field(default_factory=dict)  # {"sentence": "Text"}
    relations: Sequence[str] = ()  # a model's names, whose spelling the labels take
    no_relation: str | None = None  # an unusual name for it, which is then given no direction

    def __post_init__(self) -> None:
        if self.format is not None:
            known = {folded(name): name for name in FORMATS} | {"json": "jsonl"}
            if folded(self.format) not in known:
                hint = suggest(self.format, FORMATS)
                raise RelrulesError(f"unknown input format '{self.format}'", hint=hint)
            object.__setattr__(self, "format", known[folded(self.format)])
        object.__setattr__(self, "columns", checked_mapping(self.columns))


_BY_CONTENT = ReadOptions()


def read_examples(
    paths: Paths, on_bad_row: OnBadRow = refuse, options: ReadOptions = _BY_CONTENT
) -> list[Pair | Document]:
    """Labelled pairs and annotated documents, to train or evaluate on."""

    def examples(path: Path, request: Request) -> Iterable[Pair | Document]:
        return _annotated(path, request, labelled=True)

    found = list(_from_files(paths, on_bad_row, options, examples, annotations=True))
    return with_one_spelling(found, options.relations, options.no_relation)


def read_pairs(
    paths: Paths,
    on_bad_row: OnBadRow = refuse,
    options: ReadOptions = _BY_CONTENT,
    *,
    labelled: bool = False,
) -> list[Pair]:
    """Marked pairs. An annotated document gives one for each relation that it lists.

    With `labelled`, a pair with no label is a bad row, and a borderline relation is left out.
    """

    lists_any: set[bool] = set()

    def pairs(path: Path, request: Request) -> Iterator[Pair]:
        for record in _annotated(path, request, labelled=labelled):
            if isinstance(record, Pair):
                yield record
            else:
                lists_any.add(bool(record.relations))
                yield from listed_pairs(record, request, only_sure=labelled)

    found = list(_from_files(paths, on_bad_row, options, pairs, annotations=True))
    if not found and lists_any == {False}:
        hint = "to find the relations in them, use extract"
        raise RelrulesError("the documents list no relation, so there is no pair", hint=hint)
    return with_one_spelling(found, options.relations, options.no_relation)


def read_documents(
    paths: Paths, on_bad_row: OnBadRow = refuse, options: ReadOptions = _BY_CONTENT
) -> Iterator[Document]:
    """Running text, a document at a time. A long text comes in pieces that share its id."""
    return (document for document, _ in read_parsed(paths, on_bad_row, options))


def read_parsed(
    paths: Paths, on_bad_row: OnBadRow = refuse, options: ReadOptions = _BY_CONTENT
) -> Iterator[tuple[Document, Parse | None]]:
    """As `read_documents`, with the parse of each document whose file brings one."""

    def read(path: Path, request: Request) -> Iterator[tuple[Document, Parse | None]]:
        if name := parsed_format(path, request.format):
            yield from parsed_documents(path, name, request)
            return
        for record in records_in(path, request):
            if isinstance(record, Pair):
                record = Document(
                    str(record.id), record.text, group=record.group, where=record.where
                )
            yield record, None

    return _from_files(paths, on_bad_row, options, read, annotations=False)


def _from_files(
    paths: Paths,
    on_bad_row: OnBadRow,
    options: ReadOptions,
    read: Callable[[Path, Request], Iterable[T]],
    *,
    annotations: bool,
) -> Iterator[T]:
    """A file that cannot be read is a bad row if there are others to go on with."""
    named = [Path(paths)] if isinstance(paths, str | PathLike) else list(map(Path, paths))
    files = list(files_in(named))
    if named and not files:
        raise RelrulesError("the folder holds no files", Location(str(named[0])))
    for path in files:
        prefix = f"{display_name(path)}:" if len(files) > 1 else ""
        request = Request(on_bad_row, annotations, options.format, options.columns, prefix)
        try:
            yield from read(path, request)
        except UnreadableFile as error:
            if len(files) == 1:
                raise
            on_bad_row(error)


def _annotated(path: Path, request: Request, *, labelled: bool) -> Iterator[Pair | Document]:
    """The records that have what is needed. If none has, that is said once, of the file."""
    faults: list[RelrulesError] = []

    def on_bad_row(error: RelrulesError) -> None:
        faults[:] = [error]
        request.on_bad_row(error)

    records = list(records_in(path, replace(request, on_bad_row=on_bad_row)))
    where = Location(display_name(path))
    has_pairs = any(isinstance(record, Pair) for record in records)
    has_relations = any(isinstance(r, Document) and r.relations is not None for r in records)
    if not (has_pairs or has_relations or (faults and not records)):
        message = (
            "the file holds no marked pair and no relation" if records else "the file has no rows"
        )
        hint = 'mark pairs with <e1> and <e2>, or list "relations"; unmarked text is for extract'
        raise UnreadableFile(message, where, hint if records else None)
    has_labels = has_relations or any(isinstance(r, Pair) and r.label for r in records)
    if labelled and has_pairs and not has_labels:
        raise UnreadableFile("no pair in the file has a label", where, _LABEL_HINT)
    for record in records:
        if isinstance(record, Pair):
            if labelled and record.label is None:
                request.on_bad_row(
                    RelrulesError("this pair has no label", record.where, _LABEL_HINT)
                )
            else:
                yield record
        elif has_relations:
            yield replace(record, relations=()) if record.relations is None else record
        else:
            request.on_bad_row(RelrulesError("no <e1> and <e2> are marked", record.where))
