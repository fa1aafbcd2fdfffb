"""Fitting the fallback, with the held-out scores that calibrate it and that rules must beat."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from relrules.arrays import Floats
from relrules.fallback import WEIGHT_STEPS, Fallback
from relrules.learn.calibration import Calibration
from relrules.learn.linear import LinearModel
from relrules.learn.mirroring import Mirror
from relrules.learn.svm import fit_svm
from relrules.progress import Progress, silent
from relrules.training.features import Features
from relrules.training.rows import FOLDS, LabelSet, Rows

_ENOUGH_TO_TILT = 500  # rows
_TILTS = ((1, 0), (1, -0.15), (0.5, 0), (0.5, -0.1), (0.5, -0.2))


class Fitted(NamedTuple):
    model: LinearModel
    held_out: Floats  # (rows, labels) scores; minus infinity where the label was not allowed


def fit_with_folds(
    features: Features,
    rows: Rows,
    label_set: LabelSet,
    *,
    cost: float,
    folds: int = FOLDS,
    prior: LinearModel | None = None,
    progress: Progress = silent,
) -> Fitted:
    mirror, hits = Mirror(features.mirror, label_set.opposites), features.hits
    scores = np.zeros(rows.allowed.shape, np.float32)
    masks = [*rows.held_out(folds), np.zeros(len(rows), bool)]
    for done, held in enumerate(masks):
        progress("Fitting the fallback", done, len(masks))
        labels, allowed = rows.labels[~held], rows.allowed[~held]
        model = fit_svm(
            hits[~held], labels, mirror, features.scales, cost=cost, allowed=allowed, prior=prior
        )
        scores[held] = model.scores(hits[held])
    progress("Fitting the fallback", len(masks), len(masks))
    return Fitted(model, np.where(rows.allowed, scores, -np.inf))


def tilted(fitted: Fitted, rows: Rows, label_set: LabelSet) -> Fitted:
    """Damp and lower the score of "no relation" as far as that raises held-out macro-F1.

    Unrelated pairs have little in common, so their hyperplane is the least trustworthy.
    """
    if len(rows) < _ENOUGH_TO_TILT or not label_set.has_negatives:
        return fitted

    def tilt(scale: float, shift: float) -> Fitted:
        scales = np.ones(len(label_set.labels), np.float32)
        shifts = np.zeros_like(scales)
        scales[-1], shifts[-1] = scale, shift
        model = replace(
            fitted.model,
            weights=fitted.model.weights * scales,
            intercepts=fitted.model.intercepts * scales + shifts,
        )
        return Fitted(model, fitted.held_out * scales + shifts)

    options = (tilt(*point) for point in _TILTS)
    return max(
        options, key=lambda own: label_set.macro_f1(rows.labels, own.held_out.argmax(axis=1))
    )


def as_fallback(
    features: Features, fitted: Fitted, calibration: Calibration, label_set: LabelSet
) -> Fallback:
    model, count = calibration.applied_to(fitted.model), len(label_set.learned)
    weights = (model.weights[:, :count] * WEIGHT_STEPS).round() / WEIGHT_STEPS
    model = LinearModel(weights, model.intercepts[:count].astype(np.float32), model.scales)
    return Fallback(label_set.learned, features.columns, model)
