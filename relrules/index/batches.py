"""From users' files to batches of documents, each of which becomes one shard."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple, TypeVar

from relrules.corpus.cleaning import clean
from relrules.corpus.parser import Parser
from relrules.corpus.parses import Parse
from relrules.corpus.shard import Shard, build_shard
from relrules.errors import Location, OnBadRow, RelrulesError
from relrules.formats.folders import files_in
from relrules.formats.reading import ReadOptions, read_parsed
from relrules.index.folder import is_index
from relrules.progress import Progress
from relrules.records import Document
from relrules.scene import Scene, document_batches, document_pieces
from relrules.syntax.spelling import folded
from relrules.workers import Answers, Workers

Found = TypeVar("Found")

# A batch has this share of the characters before it, within two bounds. So a small input
# keeps every core busy, a large one has few shards, and neither depends on the machine.
SMALLEST_BATCH = 100_000
LARGEST_BATCH = 2_000_000
_SHARE = 0.1
_SMALLEST_END = 40_000
_DOCUMENT_COST = 50  # in characters; it bounds a batch of tiny documents
_WORDS_LIMIT = 500  # looking for more in each passage costs too much of what parsing does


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

    def having(self, required: Sequence[Collection[str]], parser: Parser) -> "Batch":
        """Less the passages that cannot have a word of each `required` set, told by spelling."""
        if not self.needs_parser:
            return self
        spellings = (parser.spellings(words) for words in required if len(words) <= _WORDS_LIMIT)
        if not (wanted := [forms for forms in spellings if forms]):
            return self
        kept = []
        for document in self.documents:
            for passage in document_pieces(replace(document, relations=None), 0):
                text = folded(clean(passage.text).text)
                if all(any(form in text for form in forms) for forms in wanted):
                    kept.append(Piece(passage))
        return Batch(kept)

    def shard(self, parser: Parser) -> Shard:
        if not self.needs_parser:
            parses = [piece.parse for piece in self.pieces if piece.parse]
            return build_shard(parses, entities=parser.entities and all(p.ents for p in parses))
        # Until they are columns, parses take twenty times the memory.
        groups = list(document_batches(self.documents))
        shards = [Scene.parse(group, parser, {}).matcher.shard for group in groups]
        return Shard.joined(shards, [len(group) for group in groups])


def read_pieces(
    inputs: Iterable[Path | Document], on_bad_row: OnBadRow, options: ReadOptions, *, entities: bool
) -> Iterator[Piece]:
    """With `entities`, a parse that has none is an error."""
    before = None
    for document, parse in _read(inputs, on_bad_row, options):
        if entities and parse and not parse.ents:
            hint = "leave out --entities, or give the plain text"
            raise RelrulesError("these parses have no named entities", document.where, hint)
        for piece in [document] if parse else document_pieces(document, SMALLEST_BATCH):
            yield Piece(piece, parse, continues=piece.offset > 0 and piece.id == before)
            before = piece.id


def _read(
    inputs: Iterable[Path | Document], on_bad_row: OnBadRow, options: ReadOptions
) -> Iterator[tuple[Document, Parse | None]]:
    for are_paths, items in groupby(inputs, key=lambda item: isinstance(item, Path)):
        if are_paths:
            files = [file for path in items if isinstance(path, Path) for file in _files(path)]
            yield from read_parsed(files, on_bad_row, options)
        else:
            yield from ((item, None) for item in items if isinstance(item, Document))


def _files(path: Path) -> list[Path]:
    if is_index(path):
        raise RelrulesError("this is an index, where text is needed", Location(str(path)))
    if not (files := list(files_in([path]))):
        return [path]  # the reader says that the folder is empty
    # An index that is kept in a folder of text is no part of the text.
    above = {folder for file in files if file != path for folder in file.parents[:2]}
    indexes = set(filter(is_index, above))
    return [file for file in files if indexes.isdisjoint(file.parents[:2])]


def batches(given: Iterable[Piece], weight: float = 1) -> Iterator[Batch]:
    """Work that pays much for each batch gets `weight` times the smallest size."""
    batch, size, before = Batch(), 0, 0
    for piece in given:
        full = size >= min(max(before * _SHARE, SMALLEST_BATCH * weight), LARGEST_BATCH)
        if batch.pieces and (full or batch.needs_parser != (piece.parse is None)):
            yield batch
            batch, size, before = Batch(), 0, before + size
        batch.pieces.append(piece)
        size += piece.size
    if batch.pieces:
        yield batch


def tapered(given: Iterable[Batch], workers: Workers) -> Iterator[Batch]:
    """With the last batches cut ever smaller, so that the workers end together."""
    held: deque[Batch] = deque()
    sharing = 1
    for batch in given:
        sharing = workers.size if held else sharing  # a lone batch is not worth sharing
        held.append(batch)
        if len(held) > sharing:
            yield held.popleft()
    left = sum(piece.size for batch in held for piece in batch.pieces)
    for batch in held:
        part, size = Batch(), 0
        for piece in batch.pieces:
            if sharing > 1 and size >= max((left + size) / (2 * sharing), _SMALLEST_END):
                yield part
                part, size = Batch(), 0
            part.pieces.append(piece)
            size, left = size + piece.size, left - piece.size
        yield part


def found_in(
    given: Iterable[Batch],
    find: Callable[[Batch], list[Found]],
    locate_parser: Callable[[Progress], object],
    workers: Workers,
    progress: Progress,
) -> Answers[Found]:
    """What `find` gives for each batch, in order."""

    def ready(batch: Batch) -> Batch:
        if batch.needs_parser:
            locate_parser(progress)  # download it here, and not in several workers
        return batch

    done = 0
    with closing(workers.map(partial(_with_size, find), map(ready, given))) as answers:
        for characters, found in answers:
            progress("Reading characters", done := done + characters, None)
            yield from found


def _with_size(find: Callable[[Batch], list[Found]], batch: Batch) -> tuple[int, list[Found]]:
    return sum(len(document.text) for document in batch.documents), find(batch)
