"""From held-out scores to probabilities that mean what they say."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.optimize import minimize

from relrules.arrays import Bools, Floats, Ints
from relrules.learn.linear import LinearModel
from relrules.learn.odds import logistic, probabilities

_SHARPNESS_RANGE = (0.05, 20.0)


@dataclass(frozen=True)
class Calibration:
    sharpness: float
    offsets: Floats  # by class

    @classmethod
    def fit(
        cls, scores: Floats, labels: Ints, weights: Floats | None = None, *, shift: bool = False
    ) -> Self:
        """Without `shift` no offset moves, so the best class stays the best.

        A score of minus infinity marks a class that the row was not open to.
        """
        weights = np.ones(len(labels)) if weights is None else weights
        is_open = np.isfinite(scores)
        values = np.where(is_open, scores, 0).astype(np.float64)
        # As in Platt's method, a little doubt keeps a few perfect rows from claiming certainty.
        doubt = 1 / (len(labels) + 2)
        targets = is_open * doubt / is_open.sum(axis=1, keepdims=True)
        targets[np.arange(len(labels)), labels] += 1 - doubt

        def loss(point: Floats) -> tuple[float, Floats]:
            chances = probabilities(np.where(is_open, values * point[0] + point[1:], -np.inf))
            excess = (chances - targets) * weights[:, None]
            value = -weights @ (targets * np.log(chances.clip(min=1e-300))).sum(axis=1)
            slopes = np.append((excess * values).sum(), excess.sum(axis=0) + point[1:])
            return value + point[1:] @ point[1:] / 2, slopes

        bounds = [_SHARPNESS_RANGE, *[(-9, 9) if shift else (0, 0)] * scores.shape[1]]
        start = np.append(2.0, np.zeros(scores.shape[1]))
        best = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds).x.round(3)
        return cls(float(best[0]), best[1:])

    def probabilities(self, scores: Floats) -> Floats:
        return probabilities(scores * self.sharpness + self.offsets)

    def applied_to(self, model: LinearModel) -> LinearModel:
        intercepts = model.intercepts * self.sharpness + self.offsets
        return replace(model, weights=model.weights * self.sharpness, intercepts=intercepts)


def fit_offset(log_odds: Floats, right: Bools, weights: Floats, spread: float) -> float:
    """What to add to `log_odds` so that they predict `right`, under a normal prior at zero."""
    offsets = np.linspace(-8, 8, 321)[:, None]
    chances = logistic((log_odds + offsets) * np.where(right, 1, -1))
    losses = -np.log(chances) @ weights + offsets[:, 0] ** 2 / (2 * spread**2)
    return round(float(offsets[losses.argmin(), 0]), 2)
