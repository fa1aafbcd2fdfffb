"""RIPPER on pairs read in both orders, once for each fold and once on all of them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from relrules.arrays import Bools, Floats, Ints
from relrules.learn.mirroring import Mirror
from relrules.learn.ripper import LearnedRule, Ripper
from relrules.learn.ripper_growth import split_bits
from relrules.learn.ripper_matrix import HitMatrix, membership
from relrules.learn.ripper_ordering import BREAK_EVEN_PRECISION
from relrules.progress import Progress, silent
from relrules.training.features import Features
from relrules.training.held_out import HeldOutAnswers
from relrules.training.material import Material
from relrules.training.rule_judging import Prior, Trial
from relrules.training.vocabulary import Vocabulary

_PRIOR_ROWS = 15  # how many held-out pairs the estimate from like rules is worth
_MAX_CONDITIONS = 4
_PAIRS_PER_SUPPORT, _MOST_SUPPORT_NEEDED = 2_000, 4
_CONDITION_BITS = 5.0  # the log-likelihood ratio of a test at about p = 0.01
_CLEAR_CHANCE = 0.93  # the fallback's for the true label, in a clear case
_CLEAR_PRECISION = 0.88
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
        self._least = int(np.clip(len(labels) // _PAIRS_PER_SUPPORT, 2, _MOST_SUPPORT_NEEDED))
        self._has_vetoes = material.first_role_test is not None
        self._targets = targets if self._has_vetoes else related
        self._vocabulary = Vocabulary.of(features, material, related)
        self._matrix = HitMatrix(self._vocabulary.hits)

    def learn(
        self, target: float, progress: Progress = silent
    ) -> tuple[list[Judged], HeldOutAnswers | None]:
        """The rules, and the answers that each fold's rules give to the pairs held out from it.

        A rule pre-empts if it reaches the `target` precision and the fallback
        seldom disagrees with it.
        """
        by_fallback = self._chances.argmax(axis=1)
        masks = [*self._rows.held_out(), np.zeros(len(self._rows), bool)]
        trials = []
        for done, held in enumerate(masks):
            progress("Learning rules", done, len(masks))
            seen = np.tile(~held & ~self._taken, 2) & self._is_open[:, self._nothing]
            rules = self._listed(seen)
            cover = membership(self._reaches(rules), self._matrix.n_rows)
            trials.append(Trial(rules, cover, self._truth, np.tile(held, 2), by_fallback))
        progress("Learning rules", len(masks), len(masks))

        final = trials.pop()
        prior, none = Prior(trials), np.zeros((2, len(final.rules)))
        right, fired = sum((trial.tally_twins(final) for trial in trials), none)
        precision = (right + _PRIOR_ROWS * prior.of(final)) / (fired + _PRIOR_ROWS)
        preempt = (precision >= target) & final.is_safe & bool(trials)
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

        def held_out(least: float | None) -> Ints:
            answers = []
            for trial in trials:
                chosen = trial.is_safe & (prior.of(trial) >= (least or 0)) | (least is None)
                answers.append(trial.answers(chosen, self._opposites))
            return np.max(answers, axis=0)

        return judged, held_out if trials else None

    def _listed(self, seen: Bools) -> list[LearnedRule]:
        """First rules for the clear cases, which are fit to pre-empt, and then for the rest."""
        if len(self._rows) < _ENOUGH_TO_DOUBT:
            return self._pruned(self._grown(seen, self._targets), seen)
        likelihood = self._chances[np.arange(len(seen)), self._truth]
        clear, rest = [], seen.copy()
        # With vetoes the list is precise from its top already, and a first tier only blurs it.
        targets = np.where(likelihood >= _CLEAR_CHANCE, self._targets, -1)
        for rule in () if self._has_vetoes else self._grown(seen, targets):
            rows = self._covered(rule)
            own = rows[rest[rows]]
            if (
                len(own) >= self._least
                and (self._truth[own] == rule.label).mean() >= _CLEAR_PRECISION
            ):
                clear.append(rule)
                rest[own] = False
        doubt = min(_DOUBTFUL_CHANCE, float(np.quantile(likelihood, _DOUBTFUL_SHARE)))
        return clear + self._pruned(self._grown(seen & (likelihood >= doubt), self._targets), rest)

    def _grown(self, seen: Bools, targets: Ints) -> list[LearnedRule]:
        hits, deniable = self._vocabulary.hits, self._vocabulary.deniable
        if not (seen.any() and hits.shape[1]):
            return []
        ripper = Ripper(
            default_class=-1,
            min_support=self._least,
            max_conditions=_MAX_CONDITIONS,
            random_state=0,
        )
        ripper.fit(hits[seen], targets[seen], deniable, np.tile(self._rows.groups, 2)[seen])
        rules = (
            LearnedRule(r.present, r.absent, int(ripper.classes_[r.label])) for r in ripper.rules_
        )
        return [*dict.fromkeys(self._without_accidents(rule, seen, targets) for rule in rules)]

    def _without_accidents(self, rule: LearnedRule, seen: Bools, targets: Ints) -> LearnedRule:
        """Drop each condition that does not turn away significantly worse pairs than it keeps."""

        def tally(own: LearnedRule) -> tuple[int, int]:
            rows = self._covered(own)
            is_right = targets[rows[seen[rows]]] == own.label
            return int(is_right.sum()), int((~is_right).sum())

        while shorter := _each_shortening(rule):
            gains = [split_bits(*tally(rule), *tally(own)) for own in shorter]
            if min(gains) >= _CONDITION_BITS * (len(self._rows) >= _ENOUGH_TO_DOUBT):
                break
            rule = shorter[gains.index(min(gains))]
        return rule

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
        """A rule is judged on all that cues leave it; one that accepts the rest, on that rest."""
        reaches: list[Ints] = []
        for rule in rules:
            rows = self._covered(rule)
            rows = rows[~self._taken[rows % len(self._taken)]]
            reaches.append(
                rows if rule.present else np.setdiff1d(rows, np.concatenate([rows[:0], *reaches]))
            )
        return reaches

    def _covered(self, rule: LearnedRule) -> Ints:
        covered = self._matrix.covered_by(rule.conditions)
        return np.flatnonzero(self._matrix.unpack(covered) & self._is_open[:, rule.label])


def _each_shortening(rule: LearnedRule) -> list[LearnedRule]:
    present, absent = rule.present, rule.absent
    shorter = [replace(rule, absent=(*(c for c in absent if c != own),)) for own in absent]
    spare = present if len(present) > 1 else ()
    return shorter + [replace(rule, present=(*(c for c in present if c != own),)) for own in spare]
