"""Training the fallback SVM."""

import warnings

import numpy as np
from scipy.sparse import csr_matrix, hstack
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVC

from relrules.arrays import Bools, Floats, Ints
from relrules.learn.linear import LinearModel, scaled
from relrules.learn.mirroring import Mirror

_UNSEEN_SCORE = -2.0  # for a class with no training row: well behind the margin at -1


def linear_svm(rows: csr_matrix, labels: Ints | Bools, cost: float, how: str = "ovr") -> LinearSVC:
    svm = LinearSVC(C=cost, dual=True, tol=0.1, multi_class=how, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return svm.fit(rows, labels)


def fit_svm(
    hits: csr_matrix,
    labels: Ints,
    mirror: Mirror,
    scales: Floats,
    *,
    cost: float,
    allowed: Bools,
    prior: LinearModel | None = None,
) -> LinearModel:
    """One class against the rest, with one hyperplane for both directions of a relation.

    `allowed` is (rows, classes): a row says nothing of a class that it was never open to.
    The score of a `prior` over the same columns is one more feature, and counts as far as it fits.
    """
    classes = mirror.classes
    rows = mirror.both_ways(scaled(hits, scales.astype(np.float64)))
    targets = mirror.targets(labels)
    weights = np.zeros((hits.shape[1], len(classes)), np.float32)
    intercepts = np.full(len(classes), _UNSEEN_SCORE, np.float32)
    is_yes_or_no = _asks_yes_or_no(allowed)
    for label in np.unique(targets[targets >= 0]).tolist():
        opposite = classes[label]
        if is_yes_or_no and allowed[:, label].all():
            intercepts[label] = 0  # its rival's own plane decides, and a shared one adds noise
            continue
        own, wanted = rows, targets == label
        if not (open_to := allowed[:, [label, opposite]].T.ravel()).all():
            own, wanted = rows[open_to], wanted[open_to]
        if wanted.all() or not hits.shape[1]:
            intercepts[[label, opposite]] = 2 * wanted.mean() - 1
            continue
        if prior:
            known = np.zeros(rows.shape[1])
            known[mirror.backward] = prior.weights[:, opposite]
            known[: hits.shape[1]] = prior.weights[:, label]
            own = hstack([own, csr_matrix((own @ known)[:, None])], "csr")
        svm = linear_svm(own, wanted, cost)
        plane = svm.coef_[0]
        plane = plane[:-1] + plane[-1] * known if prior else plane
        forward, backward = plane[: hits.shape[1]], plane[mirror.backward]
        weights[:, opposite] = backward
        weights[:, label] = forward if opposite != label else (forward + backward) / 2
        intercepts[[label, opposite]] = svm.intercept_[0]
    return LinearModel(weights, intercepts, scales)


def _asks_yes_or_no(allowed: Bools) -> bool:
    """Whether each row chooses between a class that all share and one of several relations."""
    is_binary = (allowed.sum(axis=1) <= 2).all() and allowed.all(axis=0).sum() == 1
    return bool(is_binary and allowed.shape[1] > 3)
