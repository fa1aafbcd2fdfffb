"""The trained steps of a model folder, applied to pairs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np

from relrules.arrays import Floats
from relrules.errors import Location, RelrulesError
from relrules.fallback import Fallback, hit_matrix
from relrules.labels import Label
from relrules.learn.linear import LinearModel
from relrules.learn.voting import majority_for_each, plurality
from relrules.match.features import Columns
from relrules.match.matcher import Matcher
from relrules.model_folder import STEPS
from relrules.recipes.schema import Vote
from relrules.recipes.storage import StoredStep, read_step
from relrules.rulebook.entries import Rule
from relrules.rulebook.library import Library
from relrules.rulebook.rules import read_rules
from relrules.rulebook.yaml_file import YamlFile
from relrules.syntax import nodes as n
from relrules.syntax.expand import expand, orientations
from relrules.syntax.parser import parse

_UNMEASURED = 0.9  # the precision that a rule with none has in a vote


@dataclass(frozen=True)
class FittedStep(Fallback):
    """`model` is only the linear part of the step, from which its reasons are drawn."""

    scorer: Callable[[Matcher], Floats]
    patterns: Sequence[n.Node]  # all that it matches

    def scores(self, matcher: Matcher) -> Floats:
        return self.scorer(matcher)


def voted(vote: Vote, scores: Sequence[Floats]) -> Floats:
    """The last class is the one for no relation, where `each_relation` needs it."""
    stacked = np.array(scores)
    return (
        majority_for_each(stacked, stacked.shape[2] - 1)
        if vote.each_relation
        else plurality(stacked)
    )


class Steps:
    """`listed` has each step's id and classes, earlier steps first."""

    def __init__(self, folder: Path, listed: Sequence[tuple[str, Sequence[str]]], library: Library):
        self.fitted: dict[str, FittedStep] = {}
        self._estimates: WeakKeyDictionary[Matcher, dict[str, list[str]]] = WeakKeyDictionary()
        for name, classes in listed:
            path = folder / STEPS / f"{name}.yaml"
            if path.is_file():
                step = _of_rules(read_rules([YamlFile(path)], library).rules, classes)
            else:
                step = self._of_stored(read_step(path := path.with_suffix(".npz")), path)
            for part in (part for pattern in step.patterns for part in n.walk(pattern)):
                if isinstance(part, n.Lookup) and part.test == "estimate":
                    self._earlier(part.scope, path)
            self.fitted[name] = step

    @property
    def estimates(self) -> dict[str, Callable[[Matcher], Sequence[str]]]:
        return {name: partial(self._estimate, name) for name in self.fitted}

    def _estimate(self, name: str, matcher: Matcher) -> list[str]:
        if name not in (known := self._estimates.setdefault(matcher, {})):
            step = self.fitted[name]
            known[name] = [str(step.labels[best]) for best in step.scores(matcher).argmax(axis=1)]
        return known[name]

    def _earlier(self, name: str, asker: Path) -> FittedStep:
        if name not in self.fitted:
            hint = f"the steps before it are: {', '.join(self.fitted) or 'none'}"
            raise RelrulesError(f"'{name}' is not an earlier step", Location(str(asker)), hint)
        return self.fitted[name]

    def _of_stored(self, stored: StoredStep, path: Path) -> FittedStep:
        labels, predictor = [*map(Label.parse, stored.classes)], stored.predictor
        weights: Floats
        if isinstance(predictor, Vote):
            voters = [self._earlier(name, path) for name in predictor.of]
            shapes = [shape for voter in voters for shape in voter.columns.shapes]
            columns = Columns(shapes, [own for voter in voters for own in voter.columns.fillers])
            weights = np.vstack([voter.model.weights for voter in voters]) / len(voters)
        else:
            shapes = [expand(parse(text)) for text in stored.shapes]
            columns = Columns(shapes, [[*map(tuple, own)] for own in stored.fillers])
            weights = predictor.leanings(len(columns)) * stored.sharpness

        def scores(matcher: Matcher) -> Floats:
            if isinstance(predictor, Vote):
                return stored.sharpness * voted(predictor, [v.scores(matcher) for v in voters])
            return stored.sharpness * predictor.scores(hit_matrix(columns, matcher))

        return FittedStep(labels, columns, _linear(weights), scores, shapes)


def _of_rules(rules: Sequence[Rule], classes: Sequence[str]) -> FittedStep:
    """The first rule that fires gives its class its precision. With none, the last class wins."""
    labels = [*map(Label.parse, classes)]
    clauses = []
    for rule in rules:
        assert rule.label
        for condition, label in zip(
            orientations(rule.condition), (rule.label, rule.label.flipped()), strict=False
        ):
            if label not in labels:
                hint = f"choose from: {', '.join(classes)}"
                raise RelrulesError(f"this step has no class {label}", rule.where, hint)
            precision = _UNMEASURED if rule.precision is None else rule.precision
            clauses.append((condition, labels.index(label), precision))

    def scores(matcher: Matcher) -> Floats:
        size, count = len(matcher.pairs), len(labels)
        best, chance = np.full(size, count - 1), np.zeros(size)
        for condition, label, precision in reversed(clauses):
            best[fires := matcher.holds(condition)], chance[fires] = label, precision
        chance = chance.clip(1.01 / count, 0.999)[:, None]
        rest = (1 - chance) / max(count - 1, 1)
        return np.log(np.where(np.arange(count) == best[:, None], chance, rest))

    no_weights = _linear(np.zeros((0, len(labels))))
    return FittedStep(labels, Columns([], []), no_weights, scores, [own[0] for own in clauses])


def _linear(weights: Floats) -> LinearModel:
    return LinearModel(weights, np.zeros(weights.shape[1]), np.ones(len(weights)))
