from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy import sparse
from sklearn.utils.estimator_checks import parametrize_with_checks

from relrules.learn.ripper import LearnedRule, Ripper

SEEDS = range(5)


def planted(seed, rows=1500, noise=0.0):
    """Hits labelled `a` if 0 and 1, `b` if 2 and not 3, `none` otherwise."""
    random = np.random.default_rng(seed)
    hits = random.random((rows, 40)) < 0.3
    hits[hits[:, 0] & hits[:, 1], 2] = False
    labels = np.select([hits[:, 0] & hits[:, 1], hits[:, 2] & ~hits[:, 3]], ["a", "b"], "none")
    spoilt = random.random(rows) < noise
    labels[spoilt] = random.choice(["a", "b", "none"], spoilt.sum())
    return hits, labels


def tangled(seed):
    """Noisy linear classes, which take many imperfect rules to describe."""
    random = np.random.default_rng(seed)
    hits = random.random((900, 30)) < 0.25
    scores = hits @ random.normal(size=(30, 4)) ** 3 + random.normal(size=(900, 4))
    return hits, scores.argmax(axis=1)


def matches(hits, present, absent):
    return hits[:, list(present)].all(axis=1) & ~hits[:, list(absent)].any(axis=1)


def readable(model):
    return {
        (tuple(sorted(rule.present)), rule.absent, model.classes_[rule.label])
        for rule in model.rules_
    }


@parametrize_with_checks([Ripper(random_state=0)])
def test_scikit_learn_contract(estimator, check):
    check(estimator)


@pytest.mark.parametrize("seed", SEEDS)
def test_planted_rules_are_recovered_exactly(seed):
    model = Ripper(random_state=seed).fit(*planted(seed))
    assert readable(model) == {((0, 1), (), "a"), ((2,), (3,), "b")}


@pytest.mark.parametrize("seed", SEEDS)
def test_planted_rules_survive_wrong_labels(seed):
    model = Ripper(random_state=seed).fit(*planted(seed, noise=0.1))
    assert model.score(*planted(seed + 100)) > 0.97


@pytest.mark.parametrize("seed", SEEDS)
def test_predictions_are_a_plain_reading_of_the_rules(seed):
    hits, labels = tangled(seed)
    model = Ripper(default_class=0, random_state=seed).fit(hits[:600], labels[:600])
    fired = np.array([matches(hits, rule.present, rule.absent) for rule in model.rules_]).T
    first = [row.argmax() if row.any() else -1 for row in fired]
    expected = [model.rules_[index].label if index >= 0 else 0 for index in first]
    assert model.apply(hits).tolist() == first
    assert model.predict(hits).tolist() == expected
    assert model.predict_proba(hits).argmax(axis=1).tolist() == expected


@pytest.mark.parametrize("seed", SEEDS)
def test_rules_stand_alone_and_every_condition_does_work(seed):
    hits, labels = tangled(seed)
    rules = Ripper(random_state=seed).fit(hits, labels).rules_
    assert len(rules) > 5
    for rule in rules:
        present, absent = set(rule.present), set(rule.absent)
        wrong = hits[labels != rule.label]
        mistakes = matches(wrong, present, absent).sum()
        assert present
        assert matches(hits, present, absent).sum() >= 2 * mistakes
        for column in present if len(present) > 1 else ():
            assert matches(wrong, present - {column}, absent).sum() > mistakes
        for column in absent:
            assert matches(wrong, present, absent - {column}).sum() >= mistakes + 3


@pytest.mark.parametrize(
    ("exceptions", "absent"),
    [pytest.param(2, (), id="stray-word"), pytest.param(15, (1,), id="real-exception")],
)
def test_a_negation_must_earn_its_place(exceptions, absent):
    hits = [[1, 0]] * 40 + [[1, 1]] * exceptions + [[0, 0]] * 60
    labels = [1] * 40 + [0] * (exceptions + 60)
    assert Ripper(random_state=0).fit(hits, labels).rules_ == [LearnedRule((0,), absent, 1)]


def test_ties_go_to_the_lower_column():
    hits, labels = planted(0)
    model = Ripper(random_state=0).fit(np.hstack([hits, hits]), labels)
    assert readable(model) == {((0, 1), (), "a"), ((2,), (3,), "b")}


@pytest.mark.parametrize("seed", SEEDS)
def test_thirty_rows_are_enough_for_clear_cues(seed):
    labels = np.repeat([0, 1, 2], 10)
    clutter = np.random.default_rng(seed).random((30, 2000)) < 0.05
    hits = np.hstack([clutter, np.eye(3)[labels]])
    model = Ripper(default_class=3, random_state=seed).fit(hits, labels)
    assert set(model.rules_) == {LearnedRule((2000 + label,), (), label) for label in range(3)}


def test_the_default_class_gets_no_rules_even_when_rare():
    hits = [[1, 0]] * 30 + [[0, 1]] * 5
    model = Ripper(default_class="rare", random_state=0).fit(hits, ["usual"] * 30 + ["rare"] * 5)
    assert readable(model) == {((0,), (), "usual")}


def test_a_default_class_that_never_occurred_is_still_given():
    model = Ripper(default_class="no relation", random_state=0)
    model.fit([[1, 0], [0, 1]] * 10, ["a", "z"] * 10)
    assert model.classes_.tolist() == ["a", "no relation", "z"]
    assert model.predict([[0, 1], [0, 0], [1, 0]]).tolist() == ["z", "no relation", "a"]


def test_one_example_makes_no_rule():
    hits = [[1, 0]] * 10 + [[0, 0]] * 20 + [[0, 1]]
    model = Ripper(random_state=0).fit(hits, ["a"] * 10 + ["none"] * 20 + ["once"])
    assert readable(model) == {((0,), (), "a")}


@pytest.mark.parametrize(
    ("default_class", "rules"),
    [
        pytest.param(None, [], id="it-is-the-default"),
        pytest.param("none", [LearnedRule((1,), (), 0)], id="another-default"),
    ],
)
def test_a_single_class(default_class, rules):
    hits = [[1, 1], [0, 1]] * 10
    model = Ripper(default_class=default_class, random_state=0).fit(hits, ["a"] * 20)
    assert model.rules_ == rules
    assert model.predict(hits).tolist() == ["a"] * 20


def test_no_hits_at_all():
    hits = sparse.csr_array((9, 4))
    assert Ripper().fit(hits, [0, 1, 1] * 3).predict(hits).tolist() == [1] * 9


@pytest.mark.parametrize("container", [np.asarray, sparse.csr_matrix, sparse.coo_array])
def test_only_cells_above_zero_are_hits(container):
    hits, labels = tangled(0)
    values = container(np.where(hits, 0.25, -np.arange(30) % -2))
    expected = Ripper(random_state=0).fit(hits, labels).rules_
    assert Ripper(random_state=0).fit(values, labels).rules_ == expected


def test_a_seed_fixes_the_rules_even_across_threads():
    hits, labels = tangled(0)
    with ThreadPoolExecutor(2) as pool:
        one, other = pool.map(lambda seed: Ripper(random_state=seed).fit(hits, labels), [7, 7])
    assert one.rules_ == other.rules_


def test_max_conditions_is_kept():
    rules = Ripper(max_conditions=2, random_state=0).fit(*tangled(0)).rules_
    assert max(len(rule.present + rule.absent) for rule in rules) == 2


@pytest.mark.parametrize(
    ("name", "value"), [("passes", -1), ("min_support", 0), ("max_conditions", 0)]
)
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(ValueError, match=name):
        Ripper(**{name: value}).fit([[0], [1]], [0, 1])
