"""Extraction from much text: in batches, on several cores or a cluster, or from an index."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from relrules.corpus.shard import Shard
from relrules.decision import Only
from relrules.errors import OnBadRow, refuse
from relrules.formats.reading import ReadOptions
from relrules.index.batches import Batch, Piece, batches, found_in, read_pieces, tapered
from relrules.index.corpus import Corpus
from relrules.index.folder import is_index
from relrules.progress import Progress
from relrules.records import Document
from relrules.results import Result
from relrules.scene import Scene, document_batches
from relrules.syntax.required import required_words
from relrules.workers import Workers

if TYPE_CHECKING:
    from relrules.model import Model, Texts

_BATCH_WEIGHT = 2.5  # each batch runs hundreds of patterns, whatever its size


@dataclass(frozen=True)
class Extraction:
    """One run's settings. Its methods travel to the workers."""

    model: "Model"
    only: Only
    min_confidence: float

    def of(self, texts: "Texts | Corpus", jobs: int | None, progress: Progress) -> Iterator[Result]:
        if isinstance(texts, Corpus):
            return self._of_corpus(texts, progress)
        given = enumerate([texts] if isinstance(texts, str | Document) else texts, 1)
        documents = (Document(str(i), text) if isinstance(text, str) else text for i, text in given)
        return self._of_pieces(
            read_pieces(documents, refuse, ReadOptions(), entities=False), Workers(jobs), progress
        )

    def of_paths(
        self,
        paths: Iterable[Path],
        workers: Workers,
        on_bad_row: OnBadRow,
        options: ReadOptions,
        progress: Progress,
    ) -> Iterator[Result]:
        """Files, folders and indexes, in the order given."""
        for are_indexes, own in groupby(paths, is_index):
            if not are_indexes:
                yield from self._of_pieces(
                    read_pieces(own, on_bad_row, options, entities=False), workers, progress
                )
            for path in own if are_indexes else ():
                index = Corpus.open(path, jobs=workers.jobs, scheduler=workers.scheduler)
                yield from self._of_corpus(index, progress)

    def _of_corpus(self, corpus: Corpus, progress: Progress) -> Iterator[Result]:
        with closing(corpus.map(self._in_shard, progress)) as answers:
            for results in answers:
                yield from results

    def _of_pieces(
        self, pieces: Iterable[Piece], workers: Workers, progress: Progress
    ) -> Iterator[Result]:
        given = tapered(batches(pieces, _BATCH_WEIGHT), workers)
        return found_in(given, self._in_batch, self.model.locate_parser, workers, progress)

    def _in_batch(self, batch: Batch) -> list[Result]:
        parser = self.model.parser(self.only, in_text=True)
        if not batch.needs_parser:
            return self._in_shard(batch.shard(parser), batch.documents)
        groups = document_batches(batch.having(self._required_words(), parser).documents)
        scenes = (Scene.parse(group, parser, self.model.library.types) for group in groups)
        return [result for scene in scenes for result in self._in_scene(scene)]

    def _in_shard(self, shard: Shard, documents: Sequence[Document]) -> list[Result]:
        return self._in_scene(Scene.of_shard(shard, [*documents], self.model.library.types))

    def _in_scene(self, scene: Scene) -> list[Result]:
        return self.model.extract_parsed(scene, only=self.only, min_confidence=self.min_confidence)

    def _required_words(self) -> list[frozenset[str]]:
        """Where no fallback answers, a passage needs one of the words that the clauses need."""
        if self.model.fallback(self.only, in_text=True):
            return []
        decisions = self.model.decisions
        answering = [c for c in decisions.clauses if c.answer.label != decisions.no_relation]
        needs = [required_words(clause.condition) for clause in answering]
        if not all(needs):
            return []
        rarest = (max(own, key=lambda words: min(map(len, words))) for own in needs)
        return [frozenset().union(*rarest)]
