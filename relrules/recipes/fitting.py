"""Training a recipe's steps in turn, each on the held-out estimates of those before it."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from relrules.arrays import Bools, Floats, Ints
from relrules.errors import RelrulesError
from relrules.evaluation.scores import score
from relrules.labels import BACKWARD, FORWARD, Label
from relrules.learn.calibration import Calibration
from relrules.learn.cfs import select_attributes
from relrules.learn.machine_fitting import fit_binary, fit_multi_way
from relrules.learn.ripper import Ripper
from relrules.learn.task import Task, fitted_and_held_out
from relrules.learn.tree import fit_tree
from relrules.model_folder import STEPS, Manifest
from relrules.progress import Progress, silent
from relrules.recipes import schema as s
from relrules.recipes.features import StepFeatures, cues_of
from relrules.recipes.steps import voted
from relrules.recipes.storage import StoredStep, step_bytes
from relrules.rulebook.entries import Rule
from relrules.rulebook.library import Library
from relrules.rulebook.naming import numbered, slug
from relrules.rulebook.rules import rules_as_yaml
from relrules.syntax import nodes as n
from relrules.syntax.printer import to_text
from relrules.training.rows import LabelSet, Rows

_DIRECTIONS = {FORWARD: "e1-e2", BACKWARD: "e2-e1", "": "none"}
_ALWAYS = n.Seq((n.Argument("e1"), n.Gap(), n.Argument("e2")))


class Classes(NamedTuple):
    """What a step tells apart, and the rows in those terms."""

    names: Sequence[Label]
    labels: Ints
    allowed: Bools
    nothing: int | None  # the last class, if it means no relation

    @classmethod
    def of(cls, target: s.Target, rows: Rows, label_set: LabelSet) -> "Classes":
        known = label_set.learned
        seen = {
            "label": known,
            "relation": [Label(label.relation) for label in known],
            "direction": [Label(_DIRECTIONS[label.direction]) for label in known],
        }[target]
        names = [*dict.fromkeys(seen[::-1])][::-1]
        numbers = np.array([names.index(label) for label in seen])
        allowed = rows.allowed[:, : len(known)] @ (numbers[:, None] == np.arange(len(names)))
        nothing = len(names) - 1 if label_set.has_negatives else None
        return cls(names, numbers[rows.labels], allowed, nothing)

    def open(self, scores: Floats) -> Floats:
        return np.where(self.allowed, scores, -np.inf)

    def calibration(self, held_out: Floats) -> Calibration:
        return Calibration.fit(self.open(held_out), self.labels)


@dataclass(frozen=True)
class _Trained:
    model: StoredStep | list[Rule]
    held_out: Floats  # (rows, classes) log-probabilities
    chosen: dict[str, list[str]]  # feature sets that were selected, by what they serve


def fit_steps(
    recipe: s.Recipe,
    rows: Rows,
    label_set: LabelSet,
    library: Library,
    manifest: Manifest,
    progress: Progress = silent,
) -> tuple[dict[str, bytes], list[Rule], Manifest]:
    """The steps' files, and where RIPPER answers its rules, which are the model's ordinary ones."""
    steps, trainer = recipe.needed_steps(), _Trainer(rows, library, rows.held_out(recipe.folds))
    for own in (own for step in steps for own in step.features):
        cues_of(own, library)  # so that a misspelt name is reported before any long work
    files, reports, answering, kind = {}, [], [], "steps"
    for done, step in enumerate(steps):
        progress("Training the steps", done, len(steps))
        classes = Classes.of(step.predicts, rows, label_set)
        trained = trainer.train(step, classes)
        reports.append(_report(step, classes, trained))
        if isinstance(trained.model, StoredStep):
            files[f"{STEPS}/{step.id}.npz"] = step_bytes(trained.model)
        elif step.id == recipe.answer:
            # The closing rule would only shut out a person's rules, if it says "no relation".
            is_idle = trained.model[-1].label == label_set.no_relation
            answering, kind = trained.model[: -1 if is_idle else None], "none"
        else:
            files[f"{STEPS}/{step.id}.yaml"] = rules_as_yaml(trained.model, ()).encode()
    progress("Training the steps", len(steps), len(steps))
    return (
        files,
        answering,
        replace(
            manifest,
            fallback_kind=kind,
            steps=reports,
            answering_step=recipe.answer,
            training_pairs=len(rows),
        ),
    )


class _Trainer:
    def __init__(self, rows: Rows, library: Library, folds: Sequence[Bools]):
        self._matcher, self._library, self._folds = rows.found.matcher, library, folds
        self._features: dict[s.FeatureSet, StepFeatures] = {}
        self._held_out: dict[str, Floats] = {}

    def train(self, step: s.Step, classes: Classes) -> _Trained:
        if isinstance(vote := step.learner, s.Vote):
            if vote.each_relation and classes.nothing is None:
                message = "'each_relation' needs training pairs that have no relation"
                raise RelrulesError(message, step.where, "remove it")
            scores = voted(vote, [self._held_out[name] for name in vote.of])
            sharpness = classes.calibration(scores).sharpness
            stored = StoredStep([*map(str, classes.names)], vote, sharpness)
            trained = _Trained(stored, scores * sharpness, {})
        else:
            trained = self._learn(step, classes)
        self._held_out[step.id] = trained.held_out
        estimates = [str(classes.names[best]) for best in trained.held_out.argmax(axis=1)]
        self._matcher.tests.knowledge.estimates[step.id] = lambda _: estimates
        return trained

    def _learn(self, step: s.Step, classes: Classes) -> _Trained:
        features, chosen = self._features_of(step), {}
        if step.select == "cfs":
            attributes = [np.flatnonzero(features.sets == i) for i in range(len(step.features))]
            if kept := select_attributes(features.hits, attributes, classes.labels):
                features, chosen = features.only(np.isin(features.sets, kept)), {"all": kept}
        if isinstance(step.learner, s.Rules):
            features = features.with_upper_bounds()
        names = classes.names
        task = Task(
            features.hits,
            classes.labels,
            classes.allowed,
            self._folds,
            features.sets,
            features.scales,
            features.mirror,
            np.array([names.index(label.flipped()) for label in names]),
            classes.nothing,
        )
        predictor, scores, by_class = _fit(step.learner, task)
        chosen |= {names[label].relation: sets for label, sets in by_class.items()}
        calibration = classes.calibration(scores)
        model: StoredStep | list[Rule]
        if isinstance(predictor, Ripper):
            model = self._rules(step, predictor, features, classes, calibration)
        else:
            shapes = [*map(to_text, features.columns.shapes)]
            fillers, sharpness = features.columns.fillers, calibration.sharpness
            model = StoredStep([*map(str, names)], predictor, sharpness, shapes, fillers)
        named = {key: [step.features[i].name for i in sets] for key, sets in chosen.items()}
        return _Trained(model, scores * calibration.sharpness, named)

    def _features_of(self, step: s.Step) -> StepFeatures:
        for own in step.features:
            if own not in self._features:
                self._features[own] = StepFeatures.discover(own, self._library, self._matcher)
        features = StepFeatures.joined([self._features[own] for own in step.features])
        if not len(features.columns):
            message = f"no feature of the step '{step.id}' holds of two training pairs"
            raise RelrulesError(message, step.where, "give it more features, or more pairs")
        return features

    def _rules(
        self,
        step: s.Step,
        ripper: Ripper,
        features: StepFeatures,
        classes: Classes,
        calibration: Calibration,
    ) -> list[Rule]:
        """A rule's precision is its training figure, tempered as the held-out folds suggest."""
        chances = calibration.probabilities(_ripper_scores(ripper, classes.allowed.shape[1]))
        support = Counter(ripper.apply(features.hits).tolist())
        rules: list[Rule] = []
        for index, learned in enumerate([*ripper.rules_, None]):
            label = int(chances[index].argmax())
            parts: list[n.Node] = [_ALWAYS]
            if learned:
                parts = [features.pattern(column) for column in learned.present]
                parts += [n.Logic("not", (features.pattern(c),)) for c in learned.absent]
            name = classes.names[label].relation if learned else "otherwise"
            rule = Rule(
                id=numbered(slug(step.id, name), {rule.id for rule in rules}),
                written=(written := n.Logic("all", tuple(parts))),
                condition=self._library.expand(written),
                label=classes.names[label],
                precision=round(float(chances[index, label]), 2) if self._folds else None,
                support=support[index if learned else -1],
            )
            rules.append(rule)
        return rules


def _fit(learner: s.Learner, task: Task) -> tuple[Any, Floats, dict[int, list[int]]]:
    """The predictor, its held-out scores, and the feature sets that it chose for each class."""
    hits, labels, count = task.hits, task.labels, task.allowed.shape[1]
    folded: Callable[..., tuple[Any, Floats]]
    folded = partial(fitted_and_held_out, folds=task.folds, size=len(labels))
    match learner:
        case s.MultiWaySvm(cost):
            return fit_multi_way(task, cost=cost)
        case s.BinarySvms(cost, degree, threshold, order, choose):
            options = {"by_role": order == "roles", "choose_sets": choose}
            return fit_binary(task, cost=cost, degree=degree, threshold=threshold, **options)
        case s.Tree(confidence, min_leaf):
            rivals = np.bincount(task.sets)[task.sets]
            grow = partial(fit_tree, confidence=confidence, min_leaf=min_leaf, rivals=rivals)
            return *folded(
                lambda seen: grow(hits[seen], labels[seen], count),
                lambda tree, held: tree.scores(hits[held]),
            ), {}
        case s.Rules(support, longest):
            ripper = partial(Ripper, min_support=support, max_conditions=longest, random_state=0)
            return *folded(
                lambda seen: ripper().fit(hits[seen], labels[seen]),
                lambda rules, held: _ripper_scores(rules, count)[rules.apply(hits[held])],
            ), {}
    raise TypeError(learner)


def _ripper_scores(ripper: Ripper, count: int) -> Floats:
    """(rules + 1, classes), also for the classes that training never saw."""
    chances = np.repeat(ripper.probabilities_.min(axis=1, keepdims=True) / 2, count, axis=1)
    chances[:, ripper.classes_] = ripper.probabilities_
    return np.log(chances)


def _report(step: s.Step, classes: Classes, trained: _Trained) -> dict[str, Any]:
    """Held-out figures in per cent. Only a step that names relations leaves "no relation" out."""
    names = np.array([*map(str, classes.names)])
    best = classes.open(trained.held_out).argmax(axis=1)
    ignored = names[-1] if classes.nothing is not None and step.predicts != "direction" else None
    scores = score(names[classes.labels].tolist(), names[best].tolist(), ignored)
    return {
        "id": step.id,
        "classes": names.tolist(),
        "chance": round(100 * float((1 / classes.allowed.sum(axis=1)).mean()), 2),
        "accuracy": round(100 * scores.accuracy, 2),
        "f1": round(100 * scores.macro.f1, 2),
        "chosen": trained.chosen,
    }
