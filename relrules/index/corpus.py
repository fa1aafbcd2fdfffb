"""A corpus, be it an index or raw files: search it, count in it, or map a function over it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar
from warnings import warn

from relrules.corpus.shard import Shard
from relrules.errors import OnBadRow, RelrulesError, RelrulesWarning, refuse
from relrules.index.folder import MANIFEST, IndexFolder, Manifest, ShardEntry, is_index
from relrules.index.phrases import NounPair, Phrases, phrases_in
from relrules.index.shard_file import read_shard
from relrules.progress import Progress, silent
from relrules.records import Document
from relrules.workers import Answers, Workers

if TYPE_CHECKING:
    from relrules.formats.reading import ReadOptions
    from relrules.index.query import Hit, Query

Answer = TypeVar("Answer")
ShardFunction = Callable[[Shard, Sequence[Document]], Answer]
StrPath = str | PathLike[str]
Inputs = StrPath | Document | Iterable[StrPath | Document]

_GROUP_LIMIT = 100  # shards whose narrowed text one task gathers


class Corpus:
    """Get one from `open`, `build` or `of`.

    Work is spread over `jobs` processes (default: one a core) when that is quicker, or over
    the Dask cluster at `scheduler`. The answers do not depend on either.
    """

    parser: str | None  # the spaCy pipeline's name, if one was chosen or used

    @staticmethod
    def open(folder: StrPath, *, jobs: int | None = None, scheduler: str | None = None) -> "Index":
        """Open an index."""
        return Index(IndexFolder(Path(folder)), Workers(jobs, scheduler))

    @staticmethod
    def build(
        inputs: Inputs,
        folder: StrPath,
        *,
        parser: str | None = None,
        entities: bool | None = None,
        jobs: int | None = None,
        scheduler: str | None = None,
        on_bad_row: OnBadRow = refuse,
        options: "ReadOptions | None" = None,
        progress: Progress = silent,
    ) -> "Index":
        """Index files, folders or `Document`s, or add to an index those that it lacks.

        After a run that was stopped, the same call takes up the shards that were finished.
        """
        from relrules.formats.reading import ReadOptions
        from relrules.index.building import build

        build(
            each_input(inputs),
            IndexFolder(Path(folder)),
            parser=parser,
            entities=entities,
            workers=Workers(jobs, scheduler),
            on_bad_row=on_bad_row,
            options=options or ReadOptions(),
            progress=progress,
        )
        return Corpus.open(folder, jobs=jobs, scheduler=scheduler)

    @staticmethod
    def of(
        inputs: Inputs,
        *,
        parser: str | None = None,
        entities: bool = False,
        jobs: int | None = None,
        scheduler: str | None = None,
        on_bad_row: OnBadRow = refuse,
        options: "ReadOptions | None" = None,
    ) -> "Corpus":
        """An index; or files, folders or `Document`s, which are parsed for each question."""
        given = each_input(inputs)
        match given:
            case [Path() as folder] if is_index(folder):
                return Corpus.open(folder, jobs=jobs, scheduler=scheduler)
        from relrules.index.raw import RawCorpus

        return RawCorpus(given, parser, entities, Workers(jobs, scheduler), on_bad_row, options)

    def map(self, function: ShardFunction[Answer], progress: Progress = silent) -> Answers[Answer]:
        """Give `function(shard, documents)` for each shard, in order.

        `shard.sentence_document` numbers the documents, of which a long one comes in pieces.
        The function and its answers may be pickled. An answer should hold no slice of the
        shard's arrays, which would keep the shard's file open.
        """
        raise NotImplementedError

    def _query(self, pattern: "str | Query", patterns: StrPath | None) -> "Query":
        from relrules.index.query import Query

        if isinstance(pattern, Query):
            return pattern
        return Query(pattern, None if patterns is None else Path(patterns).absolute())

    def _ask(
        self, query: "Query", function: ShardFunction[Answer], progress: Progress
    ) -> Answers[Answer]:
        return self.map(function, progress)

    def search(
        self,
        pattern: "str | Query",
        *,
        patterns: StrPath | None = None,
        limit: int | None = None,
        progress: Progress = silent,
    ) -> "Iterator[Hit]":
        """The matches, in the order of the text. `patterns` is the folder of its classes."""
        query = self._query(pattern, patterns)

        def hits() -> "Iterator[Hit]":
            with closing(self._ask(query, partial(query.hits, limit=limit), progress)) as parts:
                yield from islice(chain.from_iterable(parts), limit)

        return hits()

    def count(
        self,
        pattern: "str | Query",
        *,
        patterns: StrPath | None = None,
        progress: Progress = silent,
    ) -> int:
        """How many sentences hold a match."""
        query = self._query(pattern, patterns)
        return sum(self._ask(query, query.count, progress))

    def fillers(
        self,
        pattern: "str | Query",
        *,
        patterns: StrPath | None = None,
        progress: Progress = silent,
    ) -> Counter[tuple[str, ...]]:
        """For each way of filling the slots, how many sentences have it, commonest first.

        A pattern with arguments counts pairs instead.
        """
        query = self._query(pattern, patterns)
        if not query.slots:
            raise RelrulesError("the pattern has no slot", hint="write one, as in [lemma=$verb]")
        total: Counter[tuple[str, ...]] = Counter()
        for counts in self._ask(query, query.fillers, progress):
            total.update(counts)
        return Counter(dict(sorted(total.items(), key=lambda item: (-item[1], item[0]))))

    def pattern_like(self, example: str, progress: Progress = silent) -> str:
        """The pattern that a sentence with <e1> and <e2> implies: the path between the two."""
        from relrules.corpus.parser import DEFAULT_PIPELINE, Parser
        from relrules.index.example import pattern_like

        return pattern_like(example, Parser(self.parser or DEFAULT_PIPELINE), progress)

    def phrases(
        self,
        nouns: Iterable[str] = (),
        pairs: Iterable[NounPair] = (),
        progress: Progress = silent,
    ) -> Phrases:
        """Count the phrases before and after each noun, and those that join each pair.

        All are counted in one pass, so ask for many at once. (a, b) is a and then b in the text.
        """
        count = partial(phrases_in, [*dict.fromkeys(nouns)], [*dict.fromkeys(pairs)])
        total = Phrases()
        for part in self.map(count, progress):
            total += part
        return total


class Index(Corpus):
    """The index as it was when it was opened."""

    def __init__(self, folder: IndexFolder, workers: Workers):
        self._folder, self._workers = folder, workers
        self.path, self.manifest = folder.path, _whole_manifest(folder)
        folder.check(shards := self.manifest.shards)
        self.parser = self.manifest.parser
        self.documents = sum(entry.documents for entry in shards)
        self.sentences = sum(entry.sentences for entry in shards)
        self.tokens = sum(entry.tokens for entry in shards)

    def __repr__(self) -> str:
        return f"<Index of {self.tokens:,} tokens in {self.path}>"

    def map(self, function: ShardFunction[Answer], progress: Progress = silent) -> Answers[Answer]:
        return self._map_groups(partial(_on_each, function, self._folder), 1, progress)

    def _query(self, pattern: "str | Query", patterns: StrPath | None) -> "Query":
        query = super()._query(pattern, patterns)
        return replace(query, index=self.path) if query.needs_index else query

    def _ask(
        self, query: "Query", function: ShardFunction[Answer], progress: Progress
    ) -> Answers[Answer]:
        if query.needs_entities:
            self.require_entities()
        if not query.gains_by_narrowing:
            return self.map(function, progress)
        sample = max(self.manifest.shards, key=lambda entry: entry.tokens)
        ((kept, _),) = _on_each(query.narrow, self._folder, [sample])
        size = min(sample.tokens // (4 * len(kept) + 1) + 1, _GROUP_LIMIT)
        return self._map_groups(
            partial(_on_narrowed, function, query, self._folder), size, progress
        )

    def _map_groups(
        self, task: Callable[[list[ShardEntry]], list[Answer]], size: int, progress: Progress
    ) -> Answers[Answer]:
        shards, done = [entry for entry in self.manifest.shards if entry.tokens], 0
        groups = [shards[start : start + size] for start in range(0, len(shards), size)]
        with closing(self._workers.map_quick(task, groups)) as answers:
            for group, own in zip(groups, answers, strict=True):
                done += sum(entry.tokens for entry in group)
                progress("Reading tokens", done, self.tokens)
                yield from own

    def require_entities(self) -> None:
        if not self.manifest.entities:
            message = "the patterns need named entities, and this index was built without them"
            hint = "index the text into a new folder with --entities"
            raise RelrulesError(message, self._folder.where, hint)


def each_input(inputs: Inputs) -> Iterable[Path | Document]:
    """A list, which can be read again, unless `inputs` is an iterator."""
    if isinstance(inputs, str | PathLike | Document):
        inputs = [inputs]
    given = (item if isinstance(item, Document) else Path(item) for item in inputs)
    return given if isinstance(inputs, Iterator) else list(given)


def _whole_manifest(folder: IndexFolder) -> Manifest:
    if not is_index(folder.path):
        hint = "make one with 'relrules index FILES -o FOLDER'"
        raise RelrulesError("there is no index here", folder.where, hint)
    notes, manifest = folder.unfinished(), folder.read_manifest()
    if manifest is None:
        if not notes and any(folder.shards.glob("*.shard")):
            raise folder.damaged(f"{MANIFEST} is missing")
        hint = "if 'relrules index' is not still running, run it again: it takes up where it was"
        raise RelrulesError("this index is not finished", folder.where, hint)
    for note, inputs in notes.items():
        named = ", ".join(inputs[:3]) + (" and more" if inputs[3:] else "")
        warn(
            f"{folder.where} leaves out an unfinished run over {named}; if that has stopped, "
            f"run it again, or give it up by deleting {note.name}",
            RelrulesWarning,
            stacklevel=4,
        )
    return manifest


def _on_each(
    function: ShardFunction[Answer], folder: IndexFolder, entries: list[ShardEntry]
) -> list[Answer]:
    try:
        return [function(*read_shard(folder.shard_path(entry.name))) for entry in entries]
    except Exception:
        # A file may have changed since it was checked, or rotted with no new date.
        folder.check(entries, trusting=False)
        raise


def _on_narrowed(
    function: ShardFunction[Answer], query: "Query", folder: IndexFolder, entries: list[ShardEntry]
) -> list[Answer]:
    from relrules.index.narrowing import gathered

    parts = (part for entry in entries for part in _on_each(query.narrow, folder, [entry]))
    return [function(*part) for part in gathered(parts)]
