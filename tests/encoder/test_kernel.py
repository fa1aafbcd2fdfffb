import numpy as np
import pytest
from sklearn.kernel_ridge import KernelRidge

from relrules.encoder import kernel
from relrules.encoder.kernel import fit_kernel

OPPOSITES = np.array([1, 0, 2])


def pairs(count, seed=0):
    """One argument stands out: e1 in class 0, e2 in class 1, and neither in class 2."""
    labels = np.arange(count) % 3
    vectors = np.random.default_rng(seed).normal(size=(count, 4, 8))
    vectors[labels == 0, 0] += 3
    vectors[labels == 1, 1] += 3
    return vectors.astype(np.float16), labels


def test_it_is_kernel_ridge_regression_on_the_rows_and_their_mirror_images():
    (vectors, labels), (fresh, _) = pairs(30), pairs(9, seed=1)
    model, _ = fit_kernel(vectors, labels, OPPOSITES, [])

    def both_ways(own):
        rows = kernel._unit_rows(model.codes(own))
        empty = np.zeros_like(rows[:, 2:])
        forward = np.hstack([rows, empty])
        backward = np.hstack([rows[:, [1, 0]], empty, rows[:, 2:]])
        return np.vstack([forward, backward]).reshape(2 * len(own), -1)

    plain = KernelRidge(alpha=kernel._RIDGE, kernel="rbf", gamma=kernel._GAMMA / 2)
    plain.fit(both_ways(vectors), np.eye(3)[[*labels, *OPPOSITES[labels]]])
    assert model.scores(fresh) == pytest.approx(plain.predict(both_ways(fresh))[:9], abs=1e-3)


def test_one_direction_teaches_the_other():
    (vectors, labels), (fresh, key) = pairs(90), pairs(30, seed=1)
    model, _ = fit_kernel(vectors[labels != 1], labels[labels != 1], OPPOSITES, [])
    assert model.scores(fresh)[key == 1, :2].argmax(axis=1).tolist() == [1] * 10


def test_held_out_scores_do_not_depend_on_the_labels_of_their_fold():
    vectors, labels = pairs(30)
    fold = np.arange(30) < 10
    _, before = fit_kernel(vectors, labels, OPPOSITES, [fold, ~fold])
    _, after = fit_kernel(vectors, np.where(fold, 2, labels), OPPOSITES, [fold, ~fold])
    assert before[fold] == pytest.approx(after[fold])
    assert before[~fold] != pytest.approx(after[~fold], abs=0.1)


def test_many_rows_are_fitted_in_parts_that_score_on_the_same_scale(monkeypatch):
    (vectors, labels), (fresh, key) = pairs(300), pairs(30, seed=1)
    whole = fit_kernel(vectors, labels, OPPOSITES, [])[0].scores(fresh)
    monkeypatch.setattr(kernel, "PART_ROWS", 100)
    monkeypatch.setattr(kernel, "_BLOCK_ROWS", 7)
    fold = np.arange(300) < 150
    model, held_out = fit_kernel(vectors, labels, OPPOSITES, [fold, ~fold])
    assert (model.scores(fresh).argmax(axis=1) == key).mean() > 0.9
    assert (held_out.argmax(axis=1) == labels).mean() > 0.9
    assert np.abs(model.scores(fresh) - whole).mean() < 0.1
