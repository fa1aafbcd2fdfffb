"""Training and calibrating the fallback SVM."""

import warnings

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.sparse import csr_matrix
from sklearn.exceptions import ConvergenceWarning
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from relrules.arrays import Floats, Ints
from relrules.learn.linear import LinearModel, probabilities

COST = 2.0
_UNSEEN_SCORE = -2.0  # for a class with no training row: well behind the margin at -1


def fit_svm(hits: csr_matrix, labels: Ints, class_count: int, cost: float = COST) -> LinearModel:
    weights = np.zeros((hits.shape[1], class_count), np.float16)  # as they will be stored
    intercepts = np.full(class_count, _UNSEEN_SCORE)
    seen = np.unique(labels)
    if len(seen) == 1 or not hits.shape[1]:
        intercepts[seen] = np.bincount(labels)[seen] / len(labels)
        return LinearModel(weights, intercepts)
    svm = LinearSVC(C=cost, dual=True, tol=0.03, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        svm.fit(normalize(hits.astype(np.float64)), labels)
    signs = np.array([-1, 1] if len(seen) == 2 else [1])  # two classes share one hyperplane
    weights[:, seen], intercepts[seen] = svm.coef_.T * signs, svm.intercept_ * signs
    return LinearModel(weights, intercepts)


def fit_sharpness(scores: Floats, labels: Ints) -> float:
    """The scale under which held-out scores, through a softmax, best predict their labels."""
    # As in Platt's method, a little doubt keeps a few perfect rows from claiming certainty.
    doubt = 1 / (len(labels) + 2)

    def loss(sharpness: float) -> float:
        logs = np.log(probabilities(scores, sharpness).clip(min=1e-12))
        return -(1 - doubt) * logs[np.arange(len(labels)), labels].mean() - doubt * logs.mean()

    return round(float(minimize_scalar(loss, bounds=(0.01, 20), method="bounded").x), 3)
