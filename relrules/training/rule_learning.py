"""RIPPER on pairs read in both orders, and each rule's precision on pairs it was not grown on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from relrules.arrays import Bools, Floats, Ints
from relrules.learn.mirroring import Mirror
from relrules.learn.odds import logit
from relrules.learn.ripper import LearnedRule, Ripper
from relrules.learn.ripper_matrix import HitMatrix
from relrules.progress import Progress, silent
from relrules.training.features import Features
from relrules.training.rows import LabelSet, Rows

_TWIN_OVERLAP = 0.5  # two rules count as one if they share this much of what either covers
_PRIOR_ROWS = 15  # how many held-out pairs the estimate from like rules is worth
_DENIABLE_SHARE = (0.03, 0.6)  # only a template's filling that is this common may be negated
_IDLE_SHARE = 0.9  # a filling that nearly every pair has says nothing


class Judged(NamedTuple):
    rule: LearnedRule  # over the columns of `Mirror.both_ways`
    precision: float | None
    support: int
    preempt: bool


@dataclass(frozen=True)
class RuleLearner:
    """Row `i` of the pairs is read forward, and row `i + len(rows)` is the same pair backward."""

    features: Features
    rows: Rows
    label_set: LabelSet
    taken: Bools  # pairs that a person's cues or rules already decide rightly

    def learn(
        self, fallback_labels: Ints, target: float, progress: Progress = silent
    ) -> tuple[list[Judged], list[tuple[Ints, Floats]]]:
        """The rules, and for each fold its pairs' answers from that fold's rules.

        A rule pre-empts if it reaches the `target` precision and does no worse than
        `fallback_labels`, the fallback's held-out answers, on the same pairs.
        """
        mirror = Mirror(self.features.mirror, self.label_set.opposites)
        hits, columns, deniable = self._readable_hits(mirror)
        matrix = HitMatrix(hits)
        labels = self.rows.labels
        truth = np.concatenate([labels, mirror.classes[labels]])
        targets = mirror.targets(labels)
        targets[targets < 0] = self.label_set.nothing
        is_open = np.vstack([self.rows.allowed, self.rows.allowed[:, mirror.classes]])
        can_be_related = is_open[:, np.unique(targets[targets != self.label_set.nothing])].any(
            axis=1
        )
        masks = [*self.rows.held_out(), np.zeros(len(labels), bool)]
        lists, covers = [], []
        for done, held in enumerate(masks):
            progress("Learning rules", done, len(masks))
            seen = np.tile(~held & ~self.taken, 2) & can_be_related
            rules = []
            if seen.any() and hits.shape[1]:
                ripper = Ripper(default_class=self.label_set.nothing, random_state=0)
                ripper.fit(hits[seen], targets[seen], deniable)
                rules = [
                    LearnedRule(rule.present, rule.absent, int(ripper.classes_[rule.label]))
                    for rule in ripper.rules_
                ]
            lists.append(rules)
            covers.append(_covers(matrix, rules, is_open))
        progress("Learning rules", len(masks), len(masks))

        fallback_right = np.tile(fallback_labels == labels, 2)
        trials = [
            _Trial(rules, cover, truth, np.tile(held, 2), fallback_right)
            for rules, cover, held in zip(lists, covers, masks, strict=True)
        ]
        final = trials.pop()
        prior = _Prior(trials)
        right, fired, rival = sum(
            (trial.tally_twins(final) for trial in trials), np.zeros((3, len(final.rules)))
        )
        precision = (right + _PRIOR_ROWS * prior.of(final)) / (fired + _PRIOR_ROWS)
        preempt = (precision >= target) & (right >= rival - 0.02 * fired) & bool(trials)
        judged = [
            Judged(
                LearnedRule(
                    tuple(columns[[*rule.present]].tolist()),
                    tuple(columns[[*rule.absent]].tolist()),
                    rule.label,
                ),
                round(float(precision[i]), 2) if trials else None,
                int(final.seen_fired[i]),
                bool(preempt[i]),
            )
            for i, rule in enumerate(final.rules)
        ]
        return judged, [trial.answers(prior.of(trial), mirror) for trial in trials]

    def _readable_hits(self, mirror: Mirror) -> tuple[csr_matrix, Ints, Bools]:
        """The hits that rules may use, the numbers of their columns, and which may be negated."""
        features = self.features
        lone = features.mirror < 0
        named, readable = (np.append(x, x[lone]) for x in (features.named, features.readable))
        hits = mirror.both_ways(features.hits)
        counts = hits.getnnz(axis=0)
        share = counts / hits.shape[0]
        least = 2 if len(self.rows) < 2_000 else 4
        columns = np.flatnonzero(readable & (counts >= least) & (named | (share < _IDLE_SHARE)))
        # Of columns that do equally well the first wins, so a reason comes before a coincidence.
        columns = columns[
            np.append(features.rank, features.rank[lone])[columns].argsort(kind="stable")
        ]
        deniable = named | ((share >= _DENIABLE_SHARE[0]) & (share <= _DENIABLE_SHARE[1]))
        return hits[:, columns], columns, deniable[columns]


def _covers(matrix: HitMatrix, rules: Sequence[LearnedRule], is_open: Bools) -> csr_matrix:
    """(rules, rows)."""
    members = []
    for rule in rules:
        covered = matrix.covered_by((*rule.present, *(~column for column in rule.absent)))
        members.append(np.flatnonzero(matrix.unpack(covered) & is_open[:, rule.label]))
    starts = np.cumsum([0, *map(len, members)])
    cells = np.ones(starts[-1], np.int32), np.concatenate([np.zeros(0, int), *members]), starts
    return csr_matrix(cells, (len(rules), matrix.n_rows))


class _Trial:
    """One fold's rules, with how each does on the rows it saw and on those held out."""

    def __init__(
        self,
        rules: Sequence[LearnedRule],
        cover: csr_matrix,
        truth: Ints,
        held: Bools,
        fallback_right: Bools,
    ):
        self.rules, self.cover, self.held = rules, cover, held
        self.labels = np.array([rule.label for rule in rules], int)
        rightly = cover.copy()
        rightly.data *= truth[cover.indices] == self.labels.repeat(np.diff(cover.indptr))
        self.seen_fired, self.seen_right = cover @ ~held, rightly @ ~held
        self.tallies = np.array([rightly @ held, cover @ held, cover @ (held & fallback_right)])

    def tally_twins(self, final: "_Trial") -> Floats:
        """For each of `final`'s rules, the held-out tallies of the rule here most like it."""
        if not (self.rules and final.rules):
            return np.zeros((3, len(final.rules)))
        shared = (final.cover @ self.cover.T).toarray()
        either = final.cover.getnnz(axis=1)[:, None] + self.cover.getnnz(axis=1) - shared
        overlap = shared / either.clip(min=1) * (final.labels[:, None] == self.labels)
        return self.tallies[:, overlap.argmax(axis=1)] * (overlap.max(axis=1) >= _TWIN_OVERLAP)

    def answers(self, precision: Floats, mirror: Mirror) -> tuple[Ints, Floats]:
        """By pair, the first rule's label and expected precision, or else -1 and 0."""
        size = len(self.held) // 2
        labels, chances = np.full(size, -1), np.zeros(size)
        for index in reversed(range(len(self.rules))):
            rows = self.cover.indices[self.cover.indptr[index] : self.cover.indptr[index + 1]]
            rows, label = rows[self.held[rows]][::-1], self.labels[index]
            labels[rows % size] = np.where(rows < size, label, mirror.classes[label])
            chances[rows % size] = precision[index]
        return labels, chances


class _Prior:
    """Held-out precision as a function of a rule's training figures, fitted over all folds."""

    def __init__(self, trials: Sequence[_Trial]):
        traits = np.vstack([np.zeros((0, 3)), *map(_traits, trials)])
        right, fired, _ = np.hstack([np.zeros((3, 0)), *(trial.tallies for trial in trials)])
        # One imagined rule, right once and wrong once, keeps tiny data from claiming certainty.
        traits = np.vstack([traits, traits.mean(axis=0) if len(traits) else np.zeros(3)])
        weights = np.concatenate([right, [1], fired - right, [1]])
        outcomes = np.repeat([1, 0], len(traits))
        self._model = LogisticRegression().fit(np.vstack([traits, traits]), outcomes, weights)

    def of(self, trial: _Trial) -> Floats:
        return self._model.predict_proba(_traits(trial))[:, 1] if trial.rules else np.zeros(0)


def _traits(trial: _Trial) -> Floats:
    lengths = [len(rule.present) + len(rule.absent) for rule in trial.rules]
    smoothed = (trial.seen_right + 1) / (trial.seen_fired + 2)
    return np.array([logit(smoothed), np.log1p(trial.seen_fired), lengths]).T
