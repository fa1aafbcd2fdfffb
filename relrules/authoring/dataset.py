"""Labelled data held in memory, parsed, so that an edited model is scored at once.

data = Dataset("train.txt")
before = data.warm_up(model)
after = data.run(model.edited({"cause.yaml": text}))
after.scores.macro.f1, changes(before, after).broken, entry_figures(after)
"""

import gc
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from relrules.arrays import Floats, Ints
from relrules.authoring.coverage import entry_figures
from relrules.authoring.outcome import Outcome, of_documents, of_pairs
from relrules.decision import MIN_CONFIDENCE, Only
from relrules.errors import RelrulesError
from relrules.examples import Examples, by_kind, examples_in
from relrules.fallback import Fallback
from relrules.gold import Listed, candidate_labels, listed_relations
from relrules.labels import Label
from relrules.match.matcher import Matcher
from relrules.model import Model
from relrules.progress import Progress, silent
from relrules.rulebook.arguments import NOUN
from relrules.scene import Found, Scene
from relrules.scoring import in_terms_of


class Dataset:
    """Marked pairs or annotated documents. One thread at a time may use it."""

    def __init__(self, examples: Examples, progress: Progress = silent):
        self.pairs, self.documents = by_kind(examples_in(examples))
        if not len(self):
            raise RelrulesError("the data holds no labelled example")
        if self.pairs and self.documents:
            message = "the data holds both marked pairs and annotated documents"
            raise RelrulesError(message, hint="they are scored differently, so give one kind")
        self._progress = progress
        self._parsed: _Parsed | None = None
        self._keys: dict[tuple[str, ...], list[Label]] = {}

    def __len__(self) -> int:
        return len(self.pairs or self.documents)

    def run(
        self, model: Model, only: Only = None, min_confidence: float = MIN_CONFIDENCE
    ) -> Outcome:
        """What the model answers, judged as `evaluate` judges.

        The first run parses, through the parse cache. Later ones match only what is new to them.
        """
        parsed = self._parsed_for(model, only)
        fallback = parsed.remembering(model.fallback(only, in_text=not self.pairs))
        if self.pairs:
            key = self._key_for(model)
            answers = model.decide(parsed.marked, only, self.pairs, fallback)
            return of_pairs(model, parsed.marked, self.pairs, key, answers)
        text = parsed.candidates_for(model)
        answers = model.decide(text.found, only, (), fallback)
        key_by_row = text.labels(model.decisions.no_relation)
        return of_documents(model, text.found, text.listed, key_by_row, answers, min_confidence)

    def warm_up(self, model: Model) -> Outcome:
        """The first run of a long-lived process, after which no edit has to wait for more."""
        entry_figures(outcome := self.run(model))
        # A full collection would otherwise walk all of spaCy and the data during some edit.
        gc.collect()
        gc.freeze()
        return outcome

    def _parsed_for(self, model: Model, only: Only) -> "_Parsed":
        parser = model.parser(only, in_text=not self.pairs, progress=self._progress)
        # Terms move the breaks between tokens, and types are part of the shard.
        types = {name: own for name, own in model.library.types.items() if name != NOUN}
        knowledge = model.manifest.corpus, model.folder if model.manifest.steps else None
        basis = parser.name, parser.entities, parser.last_noun_heads, types, knowledge
        if not self._parsed or self._parsed.basis != basis:
            records = self.pairs or self.documents
            scene = Scene.parse(records, parser, types, cached=True, progress=self._progress)
            scene.matcher.tests.knowledge = model.knowledge
            self._parsed = _Parsed(basis, scene)
        return self._parsed

    def _key_for(self, model: Model) -> list[Label]:
        """By marked pair, its true label in the model's terms and in the order of the text."""
        if (terms := (model.no_relation, *model.manifest.labels)) not in self._keys:
            pairs = in_terms_of(model, self.pairs)
            self._keys[terms] = [pair.truth(model.decisions.no_relation) for pair in pairs]
        return self._keys[terms]


class _Parsed:
    def __init__(self, basis: object, scene: Scene):
        self.basis, self._scene = basis, scene
        self._text: _Text | None = None
        self._chooser: object = None
        self._fallbacks: list[_Remembering] = []

    @cached_property
    def marked(self) -> Found:
        return self._scene.marked()

    def candidates_for(self, model: Model) -> "_Text":
        """The matcher, with all that it remembers, stays for as long as the candidates do."""
        library, candidates = model.library, model.candidates
        signed = {signature.relation for signature in library.signatures}
        relations = {clause.answer.label.relation for clause in model.decisions.clauses}
        chooser = (
            candidates.patterns,
            [cue.id for cue in library.cues if cue.proposes],
            [signature.types for signature in library.signatures],
            (signed, relations - signed, model.manifest.labels),
        )
        if not self._text or chooser != self._chooser:
            found = candidates.pairs_in(self._scene)
            if not self._text or _places(found.matcher) != _places(self._text.found.matcher):
                self._text = _Text(found)
            self._chooser = chooser
        return self._text

    def remembering(self, fallback: Fallback | None) -> Fallback | None:
        if fallback is None:
            return None
        known = (own for own in self._fallbacks if own.source is fallback)
        if not (found := next(known, None)):
            found = _Remembering(fallback.labels, fallback.columns, fallback.model, fallback)
            self._fallbacks = [found, *self._fallbacks[:1]]  # two, for comparing two models
        return found


class _Text:
    """Candidates, and what the documents say of them."""

    def __init__(self, found: Found):
        self.found = found
        self.listed: Sequence[Listed] = listed_relations(found)
        self._labels: dict[Label, list[Label | None]] = {}

    def labels(self, no_relation: Label) -> list[Label | None]:
        if no_relation not in self._labels:
            self._labels[no_relation] = candidate_labels(self.found, no_relation)[0]
        return self._labels[no_relation]


@dataclass(frozen=True)
class _Remembering(Fallback):
    """Scores each pair of one shard once. No edit changes them: its classes are written out."""

    source: Fallback
    _by_place: dict[bytes, Floats] = field(default_factory=dict)
    _latest: dict[Matcher, Floats] = field(default_factory=dict)

    def scores_at(self, matcher: Matcher, rows: Ints) -> Floats:
        if matcher not in self._latest:
            places = _places(matcher)
            if fresh := [row for row, place in enumerate(places) if place not in self._by_place]:
                scores = self.source.for_run(cached=True).scores_at(matcher, np.array(fresh))
                self._by_place.update(zip((places[row] for row in fresh), scores, strict=True))
            self._latest.clear()
            self._latest[matcher] = np.array([self._by_place[place] for place in places])
        return self._latest[matcher][rows]


def _places(matcher: Matcher) -> list[bytes]:
    pairs = matcher.pairs
    return [row.tobytes() for row in np.vstack([pairs.first, pairs.last, pairs.head]).T.astype(int)]
