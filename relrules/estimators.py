"""scikit-learn estimators over pairs, each a `Pair` or a sentence with <e1> and <e2> tags."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_matrix
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d

from relrules.corpus.download import DEFAULT_PIPELINE
from relrules.corpus.parser import Parser
from relrules.decision import Only
from relrules.errors import RelrulesError
from relrules.fallback import hit_matrix
from relrules.labels import Label
from relrules.match.features import Columns
from relrules.match.matcher import Matcher
from relrules.model import Model, tests_entities
from relrules.model_folder import pattern_digests, write_folder
from relrules.packing import pattern_files, unpacked, with_manifest
from relrules.recipes.schema import DEFAULT_RECIPE
from relrules.records import Pair
from relrules.rulebook.arguments import TermFiles, with_term_files
from relrules.rulebook.library import Library, shipped_patterns
from relrules.scene import Scene
from relrules.syntax import nodes as n
from relrules.syntax.expand import expand
from relrules.syntax.parser import parse
from relrules.syntax.printer import to_text
from relrules.syntax.templates import fill
from relrules.training.features import Features
from relrules.training.pipeline import fit
from relrules.training.settings import Settings

Pairs = Iterable[Pair | str]


class _OverPairs(BaseEstimator):  # type: ignore[misc]
    """What is learned is kept as text and bytes. What is built from those is never pickled."""

    _BUILT = ("model_", "_library", "_columns")

    def _forget(self) -> None:
        for name in self._BUILT:
            self.__dict__.pop(name, None)

    def __getstate__(self) -> dict[str, Any]:
        return {k: v for k, v in super().__getstate__().items() if k not in self._BUILT}

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array, tags.input_tags.string = False, True
        return tags


class PatternHits(TransformerMixin, _OverPairs):  # type: ignore[misc]
    """Pairs to a sparse (pairs, patterns) matrix of ones.

    There is a column for each cue and each filled template that two of the fitted pairs have.
    As everywhere in patterns, e1 is the argument that comes first in the text.

    `patterns` is a folder of pattern files, by default the shipped one. `templates=False` keeps
    only the written cues, and `entities=True` adds the templates that test named entities.
    """

    def __init__(
        self,
        *,
        patterns: str | Path | None = None,
        terms: TermFiles | None = None,
        templates: bool = True,
        entities: bool = False,
        parser: str = DEFAULT_PIPELINE,
    ):
        self.patterns = patterns
        self.terms = terms
        self.templates = templates
        self.entities = entities
        self.parser = parser

    def fit(self, X: Pairs, y: ArrayLike | None = None) -> Self:
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Pairs, y: ArrayLike | None = None) -> csr_matrix:
        if not (pairs := _pairs(X)):
            raise ValueError("there is no pair to fit")
        path = Path(self.patterns) if self.patterns else shipped_patterns()
        library = Library(path, with_term_files(self.terms or {}))
        cues = [
            cue
            for cue in library.cues
            if not cue.marks
            and (
                not n.has_slots(cue.condition)
                or (self.templates and (self.entities or not tests_entities([cue.condition])))
            )
        ]
        entities = tests_entities(cue.condition for cue in cues)
        entities |= any(own.needs_entities for own in library.types.values())
        self._parser = Parser(self.parser, entities=entities)
        self._forget()
        self._library, self._files = library, pattern_files(library)
        features = Features.discover(cues, library, self._matcher(pairs, cached=True))
        self._columns, self._fillers = features.columns, features.columns.fillers
        self._shapes = [*map(to_text, features.columns.shapes)]
        self.shapes_ = [to_text(source.written) for source in features.sources]
        return features.hits.astype(np.float32)

    def transform(self, X: Pairs) -> csr_matrix:
        check_is_fitted(self)
        if not (pairs := _pairs(X)):
            return csr_matrix((0, len(self._columns)), dtype=np.float32)
        return hit_matrix(self._columns, self._matcher(pairs)).astype(np.float32)

    def get_feature_names_out(self, input_features: ArrayLike | None = None) -> NDArray[Any]:
        """Each column's pattern, which means the same in a cue, a rule or `relrules search`."""
        check_is_fitted(self)
        shapes = zip(map(parse, self.shapes_), self._fillers, strict=True)
        return np.array([to_text(fill(s, row)) for s, rows in shapes for row in rows], object)

    @cached_property
    def _library(self) -> Library:
        return unpacked(self._files).library

    @cached_property
    def _columns(self) -> Columns:
        return Columns([expand(parse(shape)) for shape in self._shapes], self._fillers)

    def _matcher(self, pairs: Sequence[Pair], *, cached: bool = False) -> Matcher:
        return Scene.parse(pairs, self._parser, self._library.types, cached=cached).marked().matcher


class RelationClassifier(ClassifierMixin, _OverPairs):  # type: ignore[misc]
    """The whole of `relrules train` and `relrules classify`: cues, rules and the fallback.

    `precision` is what a rule needs to pre-empt the fallback; by default the `recipe` says.
    `only` lets "rules" or "fallback" answer alone. `no_relation` is the label that means so.
    `classes_` holds every label that may be given, so both directions of each relation.
    """

    def __init__(
        self,
        *,
        patterns: str | Path | None = None,
        terms: TermFiles | None = None,
        recipe: str | Path = DEFAULT_RECIPE,
        precision: float | None = None,
        only: Only = None,
        no_relation: str | int | None = None,
        parser: str = DEFAULT_PIPELINE,
    ):
        self.patterns = patterns
        self.terms = terms
        self.recipe = recipe
        self.precision = precision
        self.only = only
        self.no_relation = no_relation
        self.parser = parser

    def fit(self, X: Pairs, y: ArrayLike | None = None) -> Self:
        """With no `y`, the pairs' own labels are learned."""
        pairs = _pairs(X)
        if y is not None:
            check_consistent_length(pairs, labels := column_or_1d(y))
            check_classification_targets(labels)
            pairs = [replace(p, label=str(own)) for p, own in zip(pairs, labels, strict=True)]
        settings = Settings(
            patterns=self.patterns,
            terms=self.terms,
            no_relation=None if self.no_relation is None else str(self.no_relation),
            recipe=self.recipe,
            precision=self.precision,
            parser=self.parser,
            for_extraction=False,
        )
        self._forget()
        self._files, self._manifest = fit(pairs, settings)
        # Answers are given in the caller's own spelling and type.
        given = np.array([pair.label for pair in pairs]) if y is None else np.asarray(y)
        self._given = {str(Label.parse(str(own))): own for own in np.unique(given).tolist()}
        unseen = set() if any(pair.query for pair in pairs) else self._answers() - {*self._given}
        if unseen and not isinstance(given.tolist()[0], str):
            message = f"the model may answer '{min(unseen)}', which is no value of y"
            raise RelrulesError(message, hint="set no_relation, or give the labels as strings")
        self.classes_ = np.array(sorted([*self._given.values(), *unseen]))
        return self

    def predict(self, X: Pairs) -> NDArray[Any]:
        results = self.model_.classify(_pairs(X), only=self.only)
        return np.array([self._given.get(r.label, r.label) for r in results], self.classes_.dtype)

    def save(self, folder: str | Path) -> Path | None:
        """Write a model folder. If that replaces edited files, say where they were copied to."""
        check_is_fitted(self)
        return write_folder(
            Path(folder), self._files, self._manifest, pattern_digests(Path(folder))
        )

    @cached_property
    def model_(self) -> Model:
        """The fitted model, whose `classify` also gives confidences and reasons."""
        check_is_fitted(self, "_manifest")
        return unpacked(with_manifest(self._files, self._manifest))

    def _answers(self) -> set[str]:
        decisions, fallback = self.model_.decisions, self.model_.fallback(self.only)
        labels = [clause.answer.label for clause in decisions.clauses]
        return {*map(str, [*labels, *(fallback.labels if fallback else [decisions.no_relation])])}


def _pairs(X: Pairs) -> list[Pair]:
    if isinstance(X, str | Pair):
        raise ValueError("X is a single pair; put it in a list")
    items = column_or_1d(X, dtype=object) if hasattr(X, "shape") else X
    pairs = [Pair.marked(str(item)) if isinstance(item, str) else item for item in items]
    for pair in pairs:
        if not isinstance(pair, Pair):
            raise TypeError(f"X holds {pair!r}, and takes Pairs or sentences with <e1> and <e2>")
    return pairs
