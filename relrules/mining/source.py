"""The corpus and the patterns, as Python callers may give them."""

import uuid
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Self

from relrules.index.corpus import Corpus, Index, Inputs, StrPath
from relrules.model import tests_entities
from relrules.records import Document, Pair
from relrules.rulebook.arguments import TermFiles, with_term_files
from relrules.rulebook.library import BUILTIN, Library, shipped_patterns

Drafts = Mapping[str, str | None]
Source = Corpus | Inputs | Iterable[Pair]


@dataclass(frozen=True)
class PatternSource:
    """How to read a library, which is cheaper to send to a worker than the library."""

    path: Path
    drafts: Drafts = field(compare=False)
    # Workers keep what they read, and must not take it for a later run's files.
    _serial: uuid.UUID = field(default_factory=uuid.uuid4, repr=False)

    @classmethod
    def of(
        cls, patterns: StrPath | None, terms: TermFiles | None, drafts: Drafts | None = None
    ) -> Self:
        """Without `patterns`, the library holds only what every folder inherits."""
        path = shipped_patterns() / BUILTIN if patterns is None else Path(patterns).absolute()
        return cls(path, {**(drafts or {}), **with_term_files(terms or {})})

    def with_file(self, name: str, text: str) -> Self:
        return type(self)(self.path, {**self.drafts, name: text})

    def library(self) -> Library:
        return _read(self)


@lru_cache(maxsize=2)
def _read(source: PatternSource) -> Library:
    return Library(source.path, source.drafts)


def needs_entities(library: Library) -> bool:
    patterns = [cue.condition for cue in library.cues if cue.label or cue.marks]
    return tests_entities(patterns) or any(own.needs_entities for own in library.types.values())


def opened(source: Source, library: Library, parser: str | None) -> Corpus | list[Pair]:
    if not isinstance(source, Corpus):
        given = [source] if isinstance(source, str | PathLike | Document) else list(source)
        if pairs := [item for item in given if isinstance(item, Pair)]:
            if len(pairs) < len(given):
                raise TypeError("a corpus is either marked pairs or running text, not both")
            return pairs
        texts = [item for item in given if not isinstance(item, Pair)]
        source = Corpus.of(texts, parser=parser, entities=needs_entities(library))
    if isinstance(source, Index) and needs_entities(library):
        source.require_entities()
    return source
