"""Raw files in place of an index: each batch is parsed, used and forgotten."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from relrules.corpus.download import DEFAULT_PIPELINE
from relrules.corpus.parser import Parser
from relrules.errors import OnBadRow
from relrules.formats.reading import ReadOptions
from relrules.index.batches import Batch, batches, found_in, read_pieces
from relrules.index.corpus import Answer, Corpus, ShardFunction
from relrules.index.query import Query
from relrules.progress import Progress, silent
from relrules.records import Document
from relrules.syntax.required import required_words
from relrules.workers import Answers, Workers

Required = list[frozenset[str]]


class RawCorpus(Corpus):
    def __init__(
        self,
        inputs: Iterable[Path | Document],
        parser: str | None,
        entities: bool,
        workers: Workers,
        on_bad_row: OnBadRow,
        options: ReadOptions | None,
    ):
        self._inputs, self.parser, self._entities = inputs, parser, entities
        self._workers, self._on_bad_row, self._options = workers, on_bad_row, options

    def map(self, function: ShardFunction[Answer], progress: Progress = silent) -> Answers[Answer]:
        return self._map(function, progress, self._entities, [])

    def _ask(
        self, query: Query, function: ShardFunction[Answer], progress: Progress
    ) -> Answers[Answer]:
        entities = self._entities or query.needs_entities
        return self._map(function, progress, entities, required_words(query.pattern))

    def _map(
        self,
        function: ShardFunction[Answer],
        progress: Progress,
        entities: bool,
        required: Required,
    ) -> Answers[Answer]:
        parser = Parser(self.parser or DEFAULT_PIPELINE, entities=entities)
        options = self._options or ReadOptions()
        given = batches(read_pieces(self._inputs, self._on_bad_row, options, entities=entities))
        task = partial(_on_batch, function, parser, required)
        return found_in(given, task, parser.locate, self._workers, progress)


def _on_batch(
    function: ShardFunction[Answer], parser: Parser, required: Required, batch: Batch
) -> list[Answer]:
    batch = batch.having(required, parser)
    shard = batch.shard(parser) if batch.pieces else None
    return [function(shard, batch.documents)] if shard else []
