"""Fitting the decision to running text, where most pairs are unrelated."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from relrules.arrays import Bools, Floats, Ints
from relrules.decision import placed, text_key
from relrules.fallback import Fallback
from relrules.learn.calibration import Calibration, fit_offset
from relrules.learn.odds import logit
from relrules.model_folder import Manifest
from relrules.progress import Progress, silent
from relrules.rulebook.entries import Cue, Entry, Rule
from relrules.rulebook.library import Library
from relrules.training.fallbacks import as_fallback, fit_with_folds
from relrules.training.features import Features
from relrules.training.rows import LabelSet, Rows

BACKGROUND_PER_PAIR = 2
_LEAST_BACKGROUND = 2_000
_COST = 0.5
_FOLDS = 3
_LEAST_SUPPORT = 3  # a cue that fires less often counts as not measured
_OFFSET_SPREAD = 1.0


def background(marked: Rows, around: Rows) -> tuple[Rows, float]:
    """A sample of the other candidates in marked pairs' sentences, and how many each stands for.

    They are taken to be unrelated. Most are, so the few that are not only lower the confidence.
    """

    def places(rows: Rows) -> list[tuple[str, int, int]]:
        found = rows.found
        ends = found.shard.end[found.pairs.head].tolist()
        return [
            (found.documents[o].text, a, b) for o, a, b in zip(found.owners, *ends, strict=True)
        ]

    known = set(places(marked))
    fresh = [
        *{place: row for row, place in enumerate(places(around)) if place not in known}.values()
    ]
    size = min(len(fresh), max(BACKGROUND_PER_PAIR * len(marked), _LEAST_BACKGROUND))
    chosen = np.sort(np.random.default_rng(0).choice(np.array(fresh, np.intp), size, replace=False))
    return around[chosen], len(fresh) / max(size, 1)


def fit_running_text(
    rows: Rows,
    weights: Floats,
    cues: Sequence[Cue],
    library: Library,
    entries: Sequence[Entry],
    label_set: LabelSet,
    manifest: Manifest,
    progress: Progress = silent,
) -> tuple[Fallback, dict[str, tuple[float, float]]]:
    """The fallback for `extract`, and the manifest's `in_text`.

    `weights` say how many pairs of running text each row stands for; it may be none.
    """
    label_set = replace(label_set, has_negatives=True)
    features = Features.discover(cues, library, rows.found.matcher, progress)
    fitted = fit_with_folds(features, rows, label_set, cost=_COST, folds=_FOLDS, progress=progress)
    counted = weights > 0
    sample, weights, scores = rows[counted], weights[counted], fitted.held_out[counted]
    calibration = Calibration.fit(scores, sample.labels, weights, shift=True)
    chances = calibration.probabilities(scores)
    in_text = {}
    for entry in entries:
        fired, labels = firings(entry, sample, label_set, manifest)
        if len(fired) >= _LEAST_SUPPORT or (isinstance(entry, Rule) and entry.precision):
            right: Bools = sample.labels[fired] == labels
            precision = (weights[fired] @ right + 0.5) / (weights[fired].sum() + 1)
            offset = fit_offset(
                logit(chances[fired, labels]), right, weights[fired], _OFFSET_SPREAD
            )
            in_text[text_key(entry)] = round(float(precision), 3), offset
    return as_fallback(features, fitted, calibration, label_set), in_text


def firings(entry: Entry, rows: Rows, label_set: LabelSet, manifest: Manifest) -> tuple[Ints, Ints]:
    """The rows that an entry would answer if it came first, and its label for each."""
    answers = np.full(len(rows), -1)
    for condition, label in reversed(placed(entry, manifest)):
        if (number := label_set.number(label)) >= 0:
            answers[rows.found.matcher.holds(condition) & rows.allowed[:, number]] = number
    return np.flatnonzero(answers >= 0), answers[answers >= 0]
