"""From users' files to batches of documents, each of which becomes one shard."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from relrules.corpus.parser import Parser
from relrules.corpus.parses import Parse
from relrules.corpus.shard import Shard, build_shard
from relrules.errors import Location, OnBadRow, RelrulesError
from relrules.formats.conllu import read_conllu
from relrules.formats.docbin import read_docbin
from relrules.formats.folders import files_in
from relrules.formats.reading import ReadOptions, read_documents
from relrules.index.folder import is_index
from relrules.records import Document
from relrules.scene import Scene, document_pieces

Input = str | PathLike[str] | Document
Inputs = Input | Iterable[Input]

# A batch has this share of the characters before it, within two bounds. So a small input
# keeps every core busy, a large one has few shards, and neither depends on the machine.
SMALLEST_BATCH = 100_000
LARGEST_BATCH = 2_000_000
_SHARE = 0.1
_DOCUMENT_COST = 50  # in characters; it bounds a batch of tiny documents

PARSED_FORMATS = {"conllu": read_conllu, "docbin": read_docbin}
_SUFFIXES = {".conllu": "conllu", ".conll": "conllu", ".spacy": "docbin", ".docbin": "docbin"}


class Piece(NamedTuple):
    """A document or a part of one, with its parse if it came with one."""

    document: Document
    parse: Parse | None = None
    continues: bool = False  # the piece before it is of the same document

    @property
    def size(self) -> int:
        return len(self.document.text) + _DOCUMENT_COST + len(str(self.document.extra))


@dataclass
class Batch:
    """Either all of its pieces have a parse or none has."""

    pieces: list[Piece] = field(default_factory=list)

    @property
    def documents(self) -> Sequence[Document]:
        return [piece.document for piece in self.pieces]

    @property
    def needs_parser(self) -> bool:
        return self.pieces[0].parse is None

    def shard(self, parser: Parser) -> Shard:
        if not self.needs_parser:
            return build_shard([p.parse for p in self.pieces if p.parse], entities=parser.entities)
        return replace(Scene.parse(self.documents, parser, {}).matcher.shard, types={})


def each_input(inputs: Inputs) -> Iterable[Path | Document]:
    """A list stays a list, which can be read again."""
    if isinstance(inputs, str | PathLike | Document):
        inputs = [inputs]
    given = (item if isinstance(item, Document) else Path(item) for item in inputs)
    return given if isinstance(inputs, Iterator) else list(given)


def read_pieces(
    inputs: Iterable[Path | Document], on_bad_row: OnBadRow, options: ReadOptions, *, entities: bool
) -> Iterator[Piece]:
    """With `entities`, a parse that has none is an error."""
    for item in inputs:
        if isinstance(item, Document):
            yield from _cut([(item, None)])
            continue
        for path in input_files(item):
            try:
                yield from _cut(_read(path, on_bad_row, options, entities))
            except RelrulesError as error:
                on_bad_row(error)


def input_files(path: Path) -> Iterator[Path]:
    """An index that is kept in a folder of text is no part of the text."""
    for file in files_in([path]):
        if file == path or not any(map(is_index, file.parents[:2])):
            yield file


def parsed_format(path: Path, options: ReadOptions) -> str | None:
    """The key in PARSED_FORMATS for a file that brings its own parses."""
    if options.format:
        return options.format if options.format in PARSED_FORMATS else None
    return _SUFFIXES.get(Path(path.name.lower().removesuffix(".gz")).suffix)


def _read(
    path: Path, on_bad_row: OnBadRow, options: ReadOptions, entities: bool
) -> Iterator[tuple[Document, Parse | None]]:
    if not (name := parsed_format(path, options)):
        for document in read_documents([path], on_bad_row, options):
            yield document if document.where else replace(document, where=Location(str(path))), None
        return
    for document, parse in PARSED_FORMATS[name](path, on_bad_row):
        if entities and parse and not parse.ents:
            hint = "leave out --entities, or give the plain text"
            raise RelrulesError("these parses have no named entities", document.where, hint)
        yield document, parse


def _cut(documents: Iterable[tuple[Document, Parse | None]]) -> Iterator[Piece]:
    before = None
    for document, parse in documents:
        for piece in [document] if parse else document_pieces(document, SMALLEST_BATCH):
            yield Piece(piece, parse, continues=piece.offset > 0 and piece.id == before)
            before = piece.id


def batches(given: Iterable[Piece]) -> Iterator[Batch]:
    batch, size, before = Batch(), 0, 0
    for piece in given:
        full = size >= min(max(before * _SHARE, SMALLEST_BATCH), LARGEST_BATCH)
        if batch.pieces and (full or batch.needs_parser != (piece.parse is None)):
            yield batch
            batch, size, before = Batch(), 0, before + size
        batch.pieces.append(piece)
        size += piece.size
    if batch.pieces:
        yield batch
