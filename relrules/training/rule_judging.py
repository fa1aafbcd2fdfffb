"""Each rule's precision on pairs that it was not grown on."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from relrules.arrays import Bools, Floats, Ints
from relrules.learn.odds import logit
from relrules.learn.ripper import LearnedRule

_AGREEMENT = 0.96
_TWIN_OVERLAP = 0.5  # two rules count as one if they share this much of what either covers


class Trial:
    """One fold's rules, with how each does on the rows it saw and on those held out."""

    def __init__(
        self,
        rules: Sequence[LearnedRule],
        cover: csr_matrix,
        truth: Ints,
        held: Bools,
        by_fallback: Ints,
    ):
        self.rules, self.cover, self.held = rules, cover, held
        self.labels = np.array([rule.label for rule in rules], int)
        rightly = cover.copy()
        rightly.data *= truth[cover.indices] == self.labels.repeat(np.diff(cover.indptr))
        self.seen_fired, self.seen_right = cover @ ~held, rightly @ ~held
        self.tallies = np.array([rightly @ held, cover @ held])
        agreeing = cover.copy()
        agreeing.data *= by_fallback[cover.indices] == self.labels.repeat(np.diff(cover.indptr))
        has_reason = np.array([bool(rule.present) for rule in rules], bool)
        # Where the two differ the fallback is mostly right, so such a rule would cost accuracy.
        self.is_safe = has_reason & (agreeing @ ~held >= _AGREEMENT * self.seen_fired)

    def tally_twins(self, final: "Trial") -> Floats:
        """For each of `final`'s rules, the held-out tallies of the rule here most like it."""
        if not (self.rules and final.rules):
            return np.zeros((2, len(final.rules)))
        shared = (final.cover @ self.cover.T).toarray()
        either = final.cover.getnnz(axis=1)[:, None] + self.cover.getnnz(axis=1) - shared
        overlap = shared / either.clip(min=1) * (final.labels[:, None] == self.labels)
        return self.tallies[:, overlap.argmax(axis=1)] * (overlap.max(axis=1) >= _TWIN_OVERLAP)

    def answers(self, chosen: Bools, opposites: Ints) -> Ints:
        """By held-out pair, the label of the first of the `chosen` rules to fire, or else -1."""
        size = len(self.held) // 2
        labels = np.full(size, -1)
        for index in np.flatnonzero(chosen)[::-1]:
            rows = self.cover.indices[self.cover.indptr[index] : self.cover.indptr[index + 1]]
            rows, label = rows[self.held[rows]][::-1], self.labels[index]
            labels[rows % size] = np.where(rows < size, label, opposites[label])
        return labels


class Prior:
    """Held-out precision as a function of a rule's training figures, fitted over all folds."""

    def __init__(self, trials: Sequence[Trial]):
        traits = np.vstack([np.zeros((0, 3)), *map(_traits, trials)])
        right, fired = np.hstack([np.zeros((2, 0)), *(trial.tallies for trial in trials)])
        # One imagined rule, right once and wrong once, keeps tiny data from claiming certainty.
        traits = np.vstack([traits, traits.mean(axis=0) if len(traits) else np.zeros(3)])
        weights = np.concatenate([right, [1], fired - right, [1]])
        outcomes = np.repeat([1, 0], len(traits))
        self._model = LogisticRegression().fit(np.vstack([traits, traits]), outcomes, weights)

    def of(self, trial: Trial) -> Floats:
        return self._model.predict_proba(_traits(trial))[:, 1] if trial.rules else np.zeros(0)


def _traits(trial: Trial) -> Floats:
    lengths = [len(rule.conditions) for rule in trial.rules]
    smoothed = (trial.seen_right + 1) / (trial.seen_fired + 2)
    return np.array([logit(smoothed), np.log1p(trial.seen_fired), lengths]).T
