"""What the server holds: a project, its data, and the model as saved and as edited."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property

from relrules.authoring.dataset import Dataset
from relrules.authoring.outcome import Outcome
from relrules.corpus.shard import Shard
from relrules.decision import Only
from relrules.errors import RelrulesError
from relrules.index.corpus import Answer, Corpus, ShardFunction
from relrules.model import Model
from relrules.model_folder import Manifest
from relrules.noting import noting
from relrules.progress import Progress, silent
from relrules.records import Document
from relrules.scoring import warn_if_seen
from relrules.workbench.project import Drafts, Project
from relrules.workers import Answers


class HeldCorpus(Corpus):
    """Parsed text in memory."""

    def __init__(self, parts: Sequence[tuple[Shard, Sequence[Document]]], parser: str | None):
        self._parts, self.parser = parts, parser

    @classmethod
    def of_corpus(cls, corpus: Corpus, progress: Progress = silent) -> "HeldCorpus":
        return cls(list(corpus.map(_both, progress)), corpus.parser)

    def map(self, function: ShardFunction[Answer], progress: Progress = silent) -> Answers[Answer]:
        yield from (function(*part) for part in self._parts)


def _both(shard: Shard, documents: Sequence[Document]) -> tuple[Shard, Sequence[Document]]:
    return shard, documents


@dataclass(frozen=True)
class Version:
    """The model with one state of its files."""

    model: Model
    notes: Sequence[str]  # the warnings that it gave
    data: Dataset | None
    only: Only

    @cached_property
    def outcome(self) -> Outcome | None:
        return self.data.run(self.model, self.only) if self.data else None

    @property
    def relations(self) -> set[str]:
        """Those that the model can answer or that the data has."""
        named = {clause.answer.label.relation for clause in self.model.decisions.clauses}
        return named.union(self.outcome.scores.relations if self.outcome else ()) - {
            self.model.no_relation
        }

    def needed_data(self) -> Dataset:
        if not self.data:
            hint = "start the workbench with --data FILE"
            raise RelrulesError("no labelled data is loaded", hint=hint)
        return self.data

    def needed_outcome(self) -> Outcome:
        return self.outcome or self.needed_data().run(self.model, self.only)


class Bench:
    """The browser keeps the drafts and sends them with each question, so tabs share no edits."""

    def __init__(
        self,
        project: Project,
        data: Dataset | None = None,
        corpus: Corpus | None = None,
        only: Only = None,
    ):
        self.project, self.data, self.corpus, self.only = project, data, corpus, only
        self.lock = threading.RLock()  # a Dataset serves one thread at a time
        self._stamp: object = None
        self._versions: dict[tuple[frozenset[tuple[str, str]], Only], Version] = {}
        self._checked: Manifest | None = None  # whose training texts were compared with the data
        self._flattery: list[str] = []

    def warm_up(self) -> None:
        """Parse the data. Faults in the project's files are left for the editor to show."""
        if self.data and (saved := self.saved(self.only)):
            self.data.warm_up(saved.model)

    @contextmanager
    def editing(self, drafts: Drafts, only: Only = None) -> Iterator[Version]:
        """The saved model stays in memory, and so does the latest edited one."""
        with self.lock:
            if (stamp := self.project.stamp()) != self._stamp:
                self._stamp, self._versions = stamp, {}
            if (key := (frozenset(drafts.items()), only)) not in self._versions:
                with noting() as notes:
                    model = self.project.open(drafts)
                if self.data and self._checked != model.manifest:
                    with noting() as self._flattery:
                        warn_if_seen(model, self.data.pairs or self.data.documents)
                    self._checked = model.manifest
                saved = {own: version for own, version in self._versions.items() if not own[0]}
                version = Version(model, self._flattery + notes, self.data, only)
                self._versions = saved | {key: version}
            yield self._versions[key]

    def saved(self, only: Only) -> Version | None:
        """None while the files on disk have a fault."""
        with suppress(RelrulesError), self.editing({}, only) as version:
            return version
        return None

    def searchable(self) -> Corpus:
        """The corpus, or else the sentences of the labelled data."""
        if self.corpus:
            return self.corpus
        if not self.data:
            hint = "start the workbench with --corpus INDEX"
            raise RelrulesError("there is no text to search", hint=hint)
        with self.editing({}, self.only) as version:
            found = version.needed_outcome().found
        return HeldCorpus([(found.shard, found.documents)], version.model.parser(self.only).name)
