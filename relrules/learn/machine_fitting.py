"""Training a multi-way SVM, or a binary one for each relation."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.svm import SVC

from relrules.arrays import Bools, Floats, Ints
from relrules.errors import RelrulesError
from relrules.learn.calibration import Calibration
from relrules.learn.linear import scaled
from relrules.learn.machines import Machine, SvmBank
from relrules.learn.mirroring import Mirror
from relrules.learn.odds import logit
from relrules.learn.svm import linear_svm
from relrules.learn.task import Task, fitted_and_held_out, held_out

KERNEL_LIMIT = 5_000  # rows of one polynomial SVM, whose training is nearly quadratic
_UNSEEN = -9.0  # the value of a relation that has no training row


class FittedBank(NamedTuple):
    bank: SvmBank
    held_out: Floats  # (rows, classes)
    chosen: dict[int, list[int]]  # by class, the feature sets of its SVM, where they were chosen


@dataclass(frozen=True)
class _Question:
    """One binary task. Only `asked` rows are learned from, but all get a held-out value."""

    hits: csr_matrix
    answers: Bools
    asked: Bools
    folds: Sequence[Bools]
    cost: float
    degree: int = 1

    def solved(self, scales: Floats) -> tuple[Machine, Floats]:
        """The machine and the held-out values, both as log-odds by Platt's method."""
        machine, values = fitted_and_held_out(
            lambda seen: self._fit(scales, seen), self._apply, self.folds, len(self.asked)
        )
        if not self.asked.any():
            return machine, values
        two_sided = np.array([np.zeros(self.asked.sum()), values[self.asked]]).T
        platt = Calibration.fit(two_sided, self.answers[self.asked].astype(int), shift=True)
        shift = float(platt.offsets[1] - platt.offsets[0])
        return machine.stretched(platt.sharpness, shift), values * platt.sharpness + shift

    def best_sets(self, scales: Floats, sets: Ints) -> list[int]:
        """Drop feature sets one at a time, for as long as cross-validated accuracy rises."""

        @cache
        def right(kept: tuple[int, ...]) -> int:
            own = scales * np.isin(sets, kept)
            values = held_out(lambda seen: self._fit(own, seen), self._apply, self.folds)
            return int(((values > 0) == self.answers)[self.asked].sum())

        kept = tuple(np.unique(sets).tolist())
        while self.folds and len(kept) > 1:
            fewer = max((kept[:i] + kept[i + 1 :] for i in range(len(kept))), key=right)
            if right(fewer) <= right(kept):
                break
            kept = fewer
        return [*kept]

    def _apply(self, machine: Machine, rows: Bools) -> Floats:
        return machine.values(self.hits[rows])

    def _fit(self, scales: Floats, seen: Bools) -> Machine:
        answers = self.answers[seen := seen & self.asked]
        if not answers.any() or answers.all():
            return Machine.constant(len(scales), -_UNSEEN if answers.any() else _UNSEEN)
        rows = scaled(self.hits[seen], scales).copy()
        rows.eliminate_zeros()
        if self.degree == 1:
            svm = linear_svm(rows, answers, self.cost)
            return Machine.linear(scales, svm.coef_[0], float(svm.intercept_[0]))
        svm = SVC(C=self.cost, kernel="precomputed")
        svm.fit((1 + (rows @ rows.T).toarray()) ** self.degree, answers)
        vectors = rows[svm.support_].astype(np.float32)
        return Machine(scales, vectors, svm.dual_coef_[0], float(svm.intercept_[0]), self.degree)


def fit_multi_way(task: Task, *, cost: float) -> FittedBank:
    """Crammer and Singer's SVM over the relations, "no relation" being one of them."""
    firsts, relations = _relations(task)
    rows, targets = scaled(task.hits, task.scales), relations[task.labels]

    def fit(seen: Bools) -> list[Machine]:
        machines = [Machine.constant(rows.shape[1], _UNSEEN)] * len(firsts)
        if len(present := np.unique(targets[seen])) == 1:
            machines[present[0]] = Machine.constant(rows.shape[1], 0)
            return machines
        svm = linear_svm(rows[seen], targets[seen], cost, "crammer_singer")
        planes = np.column_stack([svm.coef_, svm.intercept_])
        # Of two classes, scikit-learn keeps only the difference.
        planes = np.vstack([-planes, planes]) / 2 if len(present) == 2 else planes
        for relation, plane in zip(present, planes, strict=True):
            machines[relation] = Machine.linear(task.scales, plane[:-1], float(plane[-1]))
        return machines

    def apply(machines: list[Machine], held: Bools) -> Floats:
        return np.array([machine.values(task.hits[held]) for machine in machines]).T

    machines, values = fitted_and_held_out(fit, apply, task.folds, len(targets))
    return _with_directions(task, [*zip(machines, values.T, strict=True)], cost, {})


def fit_binary(
    task: Task, *, cost: float, degree: int, threshold: float, by_role: bool, choose_sets: bool
) -> FittedBank:
    """A pair has no relation unless some relation's probability reaches `threshold`.

    `by_role` reads each pair in both orders, so that one SVM also decides the direction.
    """
    firsts, relations = _relations(task)
    hits, sets, scales, folds = task.hits, task.sets, task.scales, task.folds
    if by_role:
        hits = Mirror(task.mirror, task.opposites).both_ways(hits)
        lone = task.mirror < 0
        sets, scales = np.append(sets, sets[lone]), np.append(scales, scales[lone])
        folds = [np.tile(held, 2) for held in folds]
    solved, chosen = [], {}
    for label in firsts.tolist():
        if label == task.nothing:
            bar = float(logit(np.array(threshold)))
            solved.append((Machine.constant(len(scales), bar), np.full(hits.shape[0], bar)))
            continue
        both = np.array([label, task.opposites[label]])
        sides: tuple[Any, Any] = task.labels == both[:, None], task.allowed[:, both].T
        answers, asked = (own.ravel() if by_role else own.any(axis=0) for own in sides)
        if degree > 1 and asked.sum() > KERNEL_LIMIT:
            message = f"a polynomial SVM would get {asked.sum():,} rows, over {KERNEL_LIMIT:,}"
            raise RelrulesError(message, hint="give the step 'degree: 1', or use fewer pairs")
        question = _Question(hits, answers, asked, folds, cost, degree)
        if choose_sets:
            chosen[label] = question.best_sets(scales, sets)
        solved.append(question.solved(scales * np.isin(sets, chosen.get(label, sets))))
    if not by_role:
        return _with_directions(task, solved, cost, chosen)
    is_backward, none = task.opposites < np.arange(len(relations)), np.zeros_like(relations)
    places = relations + is_backward * len(firsts)
    bank = SvmBank([machine for machine, _ in solved], places, none, none, task.mirror)
    values = np.hstack(np.split(np.array([own for _, own in solved]).T, 2))
    return FittedBank(bank, bank.combined(values), chosen)


def _relations(task: Task) -> tuple[Ints, Ints]:
    """Each relation's first class, and each class's relation."""
    return np.unique(np.minimum(task.opposites, range(len(task.opposites))), return_inverse=True)


def _with_directions(
    task: Task, solved: list[tuple[Machine, Floats]], cost: float, chosen: dict[int, list[int]]
) -> FittedBank:
    """Add for each directed relation an SVM that learns from its pairs which way it runs."""
    firsts, relations = _relations(task)
    signs = np.sign(task.opposites - np.arange(len(relations)))
    places = np.zeros_like(relations)
    for label in firsts[signs[firsts] != 0].tolist():
        both = [label, task.opposites[label]]
        # A pair that was open to one direction only says nothing about the choice.
        asked = np.isin(task.labels, both) & task.allowed[:, both].all(axis=1)
        if asked.any():
            places[both] = len(solved)
            question = _Question(task.hits, task.labels == label, asked, task.folds, cost)
            solved = [*solved, question.solved(task.scales)]
        else:
            signs[both] = 0
    bank = SvmBank([machine for machine, _ in solved], relations, places, signs)
    return FittedBank(bank, bank.combined(np.array([own for _, own in solved]).T), chosen)
