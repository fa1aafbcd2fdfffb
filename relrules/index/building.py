"""Making an index, adding to it, and taking up a run that was stopped."""

import errno
import hashlib
import json
import shutil
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from warnings import warn

import numpy as np

from relrules.corpus.download import DEFAULT_PIPELINE
from relrules.corpus.parser import Parser
from relrules.errors import OnBadRow, RelrulesError, RelrulesWarning
from relrules.formats.reading import ReadOptions
from relrules.formats.text import STANDARD_INPUT, display_name
from relrules.index.array_file import is_sound, mapped_arrays
from relrules.index.batches import Batch, Piece, batches, read_pieces
from relrules.index.folder import FORMAT, LOCK, IndexFolder, Manifest, ShardEntry, is_index
from relrules.index.shard_file import write_shard
from relrules.progress import Progress
from relrules.records import Document
from relrules.workers import Workers

STAGE = "Indexing tokens"


def build(
    inputs: Iterable[Path | Document],
    folder: IndexFolder,
    *,
    parser: str | None,
    entities: bool | None,
    workers: Workers,
    on_bad_row: OnBadRow,
    options: ReadOptions,
    progress: Progress,
) -> None:
    """Add the documents that the index lacks. None for a setting keeps the index's own."""
    with _writing(folder):
        manifest = _with_settings(folder, parser, entities)
        folder.check(manifest.shards)
        run = _Run(folder, manifest, _names(inputs), progress)
        held = _Held(folder, manifest)
        read = read_pieces(inputs, on_bad_row, options, entities=manifest.entities)
        tasks = run.tasks(batches(filter(held.lacks, read)))
        entries, tokens = list(manifest.shards), 0
        progress(STAGE, 0, None)
        with closing(workers.map(partial(_make_shard, folder, run.parser), tasks)) as made:
            for entry in made:
                # On a cluster, this shows that the workers wrote to the same folder.
                if not folder.shard_path(entry.name).is_file():
                    hint = "keep the index in a folder that all machines see at the same path"
                    raise RelrulesError("a worker's shard is not in the folder", folder.where, hint)
                entries.append(entry)
                progress(STAGE, tokens := tokens + entry.tokens, None)
        if not any(entry.tokens for entry in entries):
            run.tidy([])
            raise RelrulesError("the input holds no text to index", hint="check the files' names")
        folder.check(entries)
        folder.write_manifest(replace(run.manifest, shards=entries))
        run.tidy(entries)
        progress(STAGE, tokens, tokens)
    if held.changed:
        warn(
            f"the index already held other text under the id '{held.changed}', and now holds "
            "both; to drop what is old, index everything into a new folder",
            RelrulesWarning,
            stacklevel=3,
        )


@contextmanager
def _writing(folder: IndexFolder) -> Iterator[None]:
    """Hold the lock, which the system lets go of when its process ends in any way."""
    from filelock import FileLock, Timeout

    path, is_new = folder.path, not folder.path.exists()
    try:
        if path.exists() and not is_index(path) and (path.is_file() or any(path.iterdir())):
            hint = "name a new or empty folder, or an index to add to"
            raise RelrulesError("this is in use for something else", folder.where, hint)
        path.mkdir(parents=True, exist_ok=True)
        with FileLock(path / LOCK, timeout=0):
            folder.shards.mkdir(exist_ok=True)
            try:
                yield
            finally:
                for scratch in folder.shards.glob(".*.partial"):
                    scratch.unlink(missing_ok=True)
                if is_new and not any(folder.shards.iterdir()):
                    shutil.rmtree(path, ignore_errors=True)
    except Timeout:
        hint = "wait until it ends; the index can be searched in the meantime"
        raise RelrulesError("another run is writing to this index", folder.where, hint) from None
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        hint = "make room and run the same command again: nothing that was finished is lost"
        message = f"cannot write the index: {error.strerror or error}"
        raise RelrulesError(message, folder.where, hint if full else None) from error


def _with_settings(folder: IndexFolder, parser: str | None, entities: bool | None) -> Manifest:
    if (manifest := folder.read_manifest()) is None:
        return Manifest(parser, None, bool(entities), [])
    if entities is not None and entities != manifest.entities:
        message = f"this index was built {'with' if manifest.entities else 'without'} entities"
        raise RelrulesError(message, folder.where, "add to it likewise, or start a new folder")
    return replace(manifest, parser=parser or manifest.parser)


def _names(inputs: Iterable[Path | Document]) -> list[str]:
    def name(item: Path | Document) -> str:
        if isinstance(item, Document):
            return "documents from Python"
        return display_name(item) if item == STANDARD_INPUT else str(item.resolve())

    return sorted({*map(name, inputs)}) if isinstance(inputs, list) else ["documents from Python"]


def _digest(value: object, size: int = 8) -> bytes:
    return hashlib.blake2b(json.dumps(value, default=str).encode(), digest_size=size).digest()


def _content_key(document: Document) -> int:
    # A row with no id of its own gets its file's name in front only if there are several files.
    name = document.id.removeprefix(f"{document.where.file}:") if document.where else document.id
    parts = [name, document.offset, document.text, document.group, dict(document.extra)]
    return int.from_bytes(_digest([parts, document.entities, document.relations]), signed=True)


def _place_key(document: Document) -> int:
    parts = [document.where and document.where.file, document.id, document.offset]
    return int.from_bytes(_digest(parts), signed=True)


class _Held:
    """The pieces that the index had before this run, at some 20 bytes each."""

    def __init__(self, folder: IndexFolder, manifest: Manifest):
        def keys(name: str) -> np.ndarray:
            paths = (folder.shard_path(entry.name) for entry in manifest.shards)
            parts = [mapped_arrays(path)[name].copy() for path in paths]
            return np.sort(np.concatenate([np.zeros(0, np.int64), *parts]))

        self._contents, self._places = keys("content_keys"), keys("place_keys")
        self._met = np.zeros(len(self._contents), np.int32)
        self.changed: str | None = None

    def lacks(self, piece: Piece) -> bool:
        if not len(self._contents):
            return True
        key = _content_key(piece.document)
        first, stop = self._contents.searchsorted([key, key + 1])
        if first < stop:
            self._met[first] += 1  # an input may hold a document twice
            return bool(self._met[first] > stop - first)
        key = _place_key(piece.document)
        first, stop = self._places.searchsorted([key, key + 1])
        if first < stop and piece.document.id != display_name(STANDARD_INPUT):
            self.changed = self.changed or piece.document.id
        return True


@dataclass(frozen=True)
class _Task:
    name: str
    batch: Batch | None  # None if its shard is already there


class _Run:
    def __init__(
        self, folder: IndexFolder, manifest: Manifest, inputs: list[str], progress: Progress
    ):
        self._folder, self._inputs, self._progress = folder, inputs, progress
        self.manifest = manifest
        self.parser = Parser(manifest.parser or DEFAULT_PIPELINE, entities=manifest.entities)

    def tasks(self, given: Iterable[Batch]) -> Iterator[_Task]:
        for number, batch in enumerate(given):
            version = self._parser_version() if batch.needs_parser else None
            if not number:
                self._folder.note_unfinished(_digest(self._inputs).hex(), self._inputs)
            content = [(_content_key(p.document), p.document.where, p.parse) for p in batch.pieces]
            name = _digest([FORMAT, version, self.parser.entities, content], 12).hex()
            yield _Task(name, None if is_sound(self._folder.shard_path(name)) else batch)

    def _parser_version(self) -> str:
        """This also downloads the parser, before several workers would want to."""
        _, version = self.parser.locate(self._progress)
        if (before := self.manifest.parser_version) not in (None, version):
            message = f"this index was parsed with {before}, and not with {version}"
            hint = "name that pipeline with --parser, or start a new folder"
            raise RelrulesError(message, self._folder.where, hint)
        self.manifest = replace(self.manifest, parser=self.parser.name, parser_version=version)
        return version

    def tidy(self, entries: list[ShardEntry]) -> None:
        """Remove the notes of the runs that this one has covered, and then unneeded shards."""
        for path, inputs in self._folder.unfinished().items():
            if {*inputs} <= {*self._inputs}:
                path.unlink()
        if not self._folder.unfinished():
            used = {self._folder.shard_path(entry.name) for entry in entries}
            for path in {*self._folder.shards.glob("*.shard")} - used:
                path.unlink()


def _make_shard(folder: IndexFolder, parser: Parser, task: _Task) -> ShardEntry:
    """Doing this twice does no harm, which lets Dask repeat the tasks of a lost worker."""
    path = folder.shard_path(task.name)
    if batch := task.batch:
        marks = {
            "content_keys": np.array([*map(_content_key, batch.documents)], np.int64),
            "place_keys": np.array([*map(_place_key, batch.documents)], np.int64),
            "continues": np.array([piece.continues for piece in batch.pieces]),
        }
        write_shard(path, batch.shard(parser), batch.documents, marks)
    arrays = mapped_arrays(path)
    counts = len(arrays["lexeme"]), len(arrays["sentence_document"])
    return ShardEntry(task.name, *counts, documents=int((~arrays["continues"]).sum()))
