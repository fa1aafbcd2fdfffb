"""RIPPER on pairs read in both orders, once for each fold and once on all of them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix

from relrules.arrays import Bools, Floats, Ints
from relrules.learn.mirroring import Mirror
from relrules.learn.ripper import LearnedRule, Ripper
from relrules.learn.ripper_matrix import HitMatrix
from relrules.learn.ripper_ordering import BREAK_EVEN_PRECISION
from relrules.progress import Progress, silent
from relrules.training.features import Features
from relrules.training.material import Material
from relrules.training.rule_judging import Prior, Trial
from relrules.training.vocabulary import Vocabulary

_PRIOR_ROWS = 15  # how many held-out pairs the estimate from like rules is worth
_SLACK = 0.02  # how much worse than the fallback a rule may do on its pairs, and still pre-empt
_MAX_CONDITIONS = 4
# Pairs whose label the fallback finds this unlikely would only breed accidental rules.
_DOUBTFUL_CHANCE, _DOUBTFUL_SHARE = 0.2, 0.15
_ENOUGH_TO_DOUBT = 500  # pairs; with fewer, the fallback is no judge
_FALLBACK_VOTE = 0.4  # its say, against the labels', on whether a rule earns its place


class Judged(NamedTuple):
    rule: LearnedRule  # over the columns that `Features.origins` lists
    precision: float | None
    support: int
    preempt: bool


class RuleLearner:
    """Row `i` of the pairs is read forward, and row `i + len(rows)` is the same pair backward.

    `taken` are the pairs that a person's cues and rules decide, and `chances` the fallback's
    held-out probabilities. Where types settle which argument has which role, rules for "no
    relation" are learned too, and the list may end with one that accepts all the rest.
    """

    def __init__(self, features: Features, material: Material, taken: Bools, chances: Floats):
        self._rows, self._taken = material.rows, taken
        self._nothing, self._opposites = material.label_set.nothing, material.label_set.opposites
        labels, allowed = self._rows.labels, self._rows.allowed
        self._truth = np.concatenate([labels, self._opposites[labels]])
        self._chances = np.vstack([chances, chances[:, self._opposites]])
        targets = Mirror(features.mirror, self._opposites).targets(labels)
        related = np.where(targets == self._nothing, -1, targets)
        self._relations = np.unique(related[related >= 0])
        self._is_open = np.vstack([allowed, allowed[:, self._opposites]])
        self._is_open[:, self._nothing] = self._is_open[:, self._relations].any(axis=1)
        self._has_vetoes = material.first_role_test is not None
        self._targets = targets if self._has_vetoes else related
        self._vocabulary = Vocabulary.of(features, material, related)
        self._matrix = HitMatrix(self._vocabulary.hits)

    def learn(
        self, target: float, progress: Progress = silent
    ) -> tuple[list[Judged], list[tuple[Ints, Floats]]]:
        """The rules, and for each fold its pairs' answers from that fold's rules.

        A rule pre-empts if it reaches the `target` precision and does no worse than the
        fallback on the same pairs.
        """
        fallback_right = self._chances.argmax(axis=1) == self._truth
        masks = [*self._rows.held_out(), np.zeros(len(self._rows), bool)]
        trials = []
        for done, held in enumerate(masks):
            progress("Learning rules", done, len(masks))
            seen = np.tile(~held & ~self._taken, 2) & self._is_open[:, self._nothing]
            rules = self._pruned(self._grown(seen), seen)
            cover = _as_matrix(self._reaches(rules), self._matrix.n_rows)
            trials.append(Trial(rules, cover, self._truth, np.tile(held, 2), fallback_right))
        progress("Learning rules", len(masks), len(masks))

        final = trials.pop()
        prior, none = Prior(trials), np.zeros((3, len(final.rules)))
        right, fired, rival = sum((trial.tally_twins(final) for trial in trials), none)
        precision = (right + _PRIOR_ROWS * prior.of(final)) / (fired + _PRIOR_ROWS)
        preempt = (precision >= target) & (right >= rival - _SLACK * fired) & bool(trials)
        preempt &= np.array([bool(rule.present) for rule in final.rules], bool)
        judged = []
        for index, rule in enumerate(final.rules):
            present, absent = (
                self._vocabulary.columns[[*own]] for own in (rule.present, rule.absent)
            )
            cited = LearnedRule((*present.tolist(),), (*absent.tolist(),), rule.label)
            estimate = round(float(precision[index]), 2) if trials else None
            judged.append(
                Judged(cited, estimate, int(final.seen_fired[index]), bool(preempt[index]))
            )
        return judged, [trial.answers(prior.of(trial), self._opposites) for trial in trials]

    def _grown(self, seen: Bools) -> list[LearnedRule]:
        hits, deniable = self._vocabulary.hits, self._vocabulary.deniable
        if len(self._rows) >= _ENOUGH_TO_DOUBT:
            likelihood = self._chances[np.arange(len(seen)), self._truth]
            seen = seen & (
                likelihood >= min(_DOUBTFUL_CHANCE, np.quantile(likelihood, _DOUBTFUL_SHARE))
            )
        if not (seen.any() and hits.shape[1]):
            return []
        ripper = Ripper(default_class=-1, max_conditions=_MAX_CONDITIONS, random_state=0)
        ripper.fit(hits[seen], self._targets[seen], deniable, np.tile(self._rows.groups, 2)[seen])
        return [
            LearnedRule(r.present, r.absent, int(ripper.classes_[r.label])) for r in ripper.rules_
        ]

    def _pruned(self, rules: Sequence[LearnedRule], seen: Bools) -> list[LearnedRule]:
        """Keep a rule only if the list is better by a whole pair for having it."""
        vote = _FALLBACK_VOTE * (len(self._rows) >= _ENOUGH_TO_DOUBT)
        # What each answer adds to F1, to first order. "No relation" adds nothing.
        worth = vote * self._chances - BREAK_EVEN_PRECISION
        worth[np.arange(len(seen)), self._truth] += 1 - vote
        worth[:, self._nothing] = 0
        rest = [LearnedRule((), (), int(label)) for label in self._relations if self._has_vetoes]
        rules = [*rules, *rest]
        covers = [rows[seen[rows]] for rows in map(self._covered, rules)]
        first = np.full(len(seen), len(rules))
        for index in reversed(range(len(rules))):
            first[covers[index]] = index
        kept, later = [], np.zeros(len(seen))  # what the rules after this one make of each row
        for index in reversed(range(len(rules))):
            rule, rows = rules[index], covers[index]
            own = rows[first[rows] == index]
            if (worth[own, rule.label] - later[own]).sum() >= 1:
                kept.append(rule)
                later[rows] = worth[rows, rule.label]
        return kept[::-1]

    def _reaches(self, rules: Sequence[LearnedRule]) -> list[Ints]:
        """A rule is judged on all that it covers; one that accepts the rest, on that rest."""
        reaches: list[Ints] = []
        for rule in rules:
            rows = self._covered(rule)
            reaches.append(
                rows if rule.present else np.setdiff1d(rows, np.concatenate([rows[:0], *reaches]))
            )
        return reaches

    def _covered(self, rule: LearnedRule) -> Ints:
        covered = self._matrix.covered_by((*rule.present, *(~column for column in rule.absent)))
        return np.flatnonzero(self._matrix.unpack(covered) & self._is_open[:, rule.label])


def _as_matrix(members: Sequence[Ints], width: int) -> csr_matrix:
    starts = np.cumsum([0, *map(len, members)])
    cells = np.ones(starts[-1], np.int32), np.concatenate([np.zeros(0, int), *members]), starts
    return csr_matrix(cells, (len(members), width))
