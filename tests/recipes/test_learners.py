import numpy as np
import pytest
from scipy.sparse import csr_matrix
from sklearn.svm import SVC

from relrules import RelrulesError
from relrules.learn import machine_fitting
from relrules.learn.cfs import discretised, select_attributes
from relrules.learn.folds import grouped_folds
from relrules.learn.linear import scaled
from relrules.learn.machine_fitting import fit_binary, fit_multi_way
from relrules.learn.task import Task
from relrules.learn.tree import fit_tree
from relrules.learn.voting import majority_for_each, plurality

BINARY = {"cost": 1, "degree": 1, "threshold": 0.5, "by_role": False, "choose_sets": False}


def coins(rows, columns):
    return np.random.default_rng(0).random((rows, columns)) < 0.5


def task_of(hits, labels, opposites, mirror=None, sets=None):
    rows, columns = hits.shape
    folds = grouped_folds(labels, np.arange(rows), 4)
    return Task(
        csr_matrix(hits),
        labels,
        np.ones((rows, len(opposites)), bool),
        [folds == fold for fold in range(4)],
        np.zeros(columns, int) if sets is None else np.array(sets),
        np.ones(columns),
        np.full(columns, -1) if mirror is None else np.array(mirror),
        np.array(opposites),
        len(opposites) - 1,
    )


def accuracy(scores, labels):
    return (scores.argmax(axis=1) == labels).mean()


def test_cfs_keeps_what_predicts_and_drops_copies_and_noise():
    hits = coins(400, 5)
    hits[:, 2] = hits[:, 0]
    labels = 2 * hits[:, 0] + hits[:, 1]
    assert select_attributes(csr_matrix(hits), np.arange(5)[:, None], labels) == [0, 1]


def test_a_number_is_cut_only_where_the_label_changes():
    counts = np.arange(200) % 10
    groups = discretised(csr_matrix(counts[:, None] >= np.arange(1, 10)), (counts >= 6) * 1)
    assert ((groups == groups[9]) == (counts >= 6)).all()
    assert len(set(groups)) == 2


def test_pruning_leaves_the_concept_and_not_the_noise():
    hits = coins(600, 8)
    concept = hits[:, 3] & ~hits[:, 5]
    labels = (concept ^ (np.random.default_rng(1).random(600) < 0.05)) * 1
    tree = fit_tree(csr_matrix(hits), labels, 2)
    assert sorted(tree.column[tree.column >= 0]) == [3, 5]
    assert accuracy(tree.scores(csr_matrix(hits)), concept) == 1


@pytest.mark.parametrize("multi_way", [True, False])
def test_the_relation_is_found_and_then_its_direction(multi_way):
    hits = coins(300, 4) | [False, False, False, True]
    labels = np.where(hits[:, 0], hits[:, 1], np.where(hits[:, 2], 2, 3))
    task = task_of(hits, labels, [1, 0, 2, 3])
    fitted = (
        fit_multi_way(task, cost=10) if multi_way else fit_binary(task, **BINARY | {"cost": 10})
    )
    assert accuracy(fitted.held_out, labels) == accuracy(fitted.bank.scores(task.hits), labels) == 1


def test_a_lower_threshold_finds_more_relations():
    hits = coins(400, 2) | [False, True]
    labels = 1 - (hits[:, 0] & (np.arange(400) % 5 < 2))  # related four times in ten
    task = task_of(hits, labels, [0, 1])
    low, high = (fit_binary(task, **BINARY | {"threshold": t}).held_out for t in (0.25, 0.5))
    assert ((low.argmax(axis=1) == 0) == hits[:, 0]).all()
    assert not (high.argmax(axis=1) == 0).any()


def test_by_role_one_direction_teaches_the_other():
    hits = np.array([[1, 0, 0], [0, 0, 1]] * 20, bool)
    task = task_of(hits, np.array([0, 2] * 20), [1, 0, 2], mirror=[1, 0, -1])
    bank = fit_binary(task, **BINARY | {"by_role": True}).bank
    assert bank.scores(csr_matrix(np.eye(3, dtype=bool))).argmax(axis=1).tolist() == [0, 1, 2]


def test_a_set_that_only_adds_noise_is_dropped():
    hits = coins(60, 402) | (np.arange(402) == 1)
    task = task_of(hits, hits[:, 0] * 1, [0, 1], sets=[0, 0, *[1] * 400])
    assert fit_binary(task, **BINARY | {"choose_sets": True}).chosen == {0: [0]}


def test_the_stored_polynomial_svm_is_scikit_learns():
    hits = coins(120, 5)
    task = task_of(hits, (hits[:, 0] ^ hits[:, 1]) * 1, [0, 1])
    values = fit_binary(task, **BINARY | {"degree": 2}).bank.machines[0].values(task.hits)
    rows = scaled(task.hits, task.scales)
    reference = SVC(kernel="poly", degree=2, gamma=1, coef0=1).fit(rows, task.labels == 0)
    assert np.corrcoef(values, reference.decision_function(rows))[0, 1] > 0.9999


def test_a_polynomial_svm_refuses_too_many_rows(monkeypatch):
    monkeypatch.setattr(machine_fitting, "KERNEL_LIMIT", 10)
    with pytest.raises(RelrulesError, match="20 rows, over 10"):
        fit_binary(task_of(coins(20, 2), np.arange(20) % 2, [0, 1]), **BINARY | {"degree": 2})


def test_a_tied_vote_goes_to_the_surer_side():
    chances = np.array([[0.6, 0.4], [0.6, 0.4], [0.1, 0.9], [0.4, 0.6]])[:, None]
    assert plurality(np.log(chances)).argmax() == 1


def test_each_relation_is_voted_on_apart():
    scores = np.array([[1, 2, 0], [1, -9, 0], [-9, -1, 0]], float)[:, None]
    assert np.sign(majority_for_each(scores, 2)).tolist() == [[1, -1, 0]]
