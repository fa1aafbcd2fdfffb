import pickle
import shutil
from itertools import product

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import LinearSVC

import relrules
from relrules import Pair, PatternHits, RelationClassifier, RelrulesError
from relrules.rulebook.library import Library
from relrules.scene import Scene
from relrules.syntax.parser import parse

PATTERNS = """
classes: {holding: [hold, contain]}
patterns:
  - {id: holds, match: 'arg1 @holding the arg2'}
  - {id: after, match: 'e1 [lemma=$word]'}
  - {id: noun, match: 'arg1[lemma=$word]'}
"""
LABELS = {"caused": "Cause(e1,e2)", "holds": "Content(e2,e1)", "resembles": "Other"}
ROWS = list(product(["storm", "box", "crate"], LABELS, ["delay", "salt", "map"]))
X = [f"The <e1>{first}</e1> {verb} the <e2>{second}</e2>." for first, verb, second in ROWS]
Y = [LABELS[verb] for _, verb, _ in ROWS]


@pytest.fixture
def patterns(tmp_path):
    (tmp_path / "patterns/builtin").mkdir(parents=True)  # empty, so that nothing is inherited
    (tmp_path / "patterns/mine.yaml").write_text(PATTERNS)
    return tmp_path / "patterns"


def test_each_feature_name_is_a_pattern_with_its_columns_hits(patterns):
    hits = PatternHits(patterns=patterns).fit(X)
    names, matrix = hits.get_feature_names_out(), hits.transform(X).toarray()
    assert {"@holds(e1, e2)", "e1 [lemma=cause]", "e2[lemma=salt]"} <= set(names)
    library, parser = Library(patterns), relrules.load(patterns=patterns).parser()
    matcher = Scene.parse([*map(Pair.marked, X)], parser, {}).marked().matcher
    for name, column in zip(names, matrix.T, strict=True):
        assert matcher.holds(library.expand(parse(name))).tolist() == column.tolist(), name


def test_shipped_patterns_transform_as_they_fit_also_after_pickling():
    hits = PatternHits()
    fitted = hits.fit_transform(X)
    again = pickle.loads(pickle.dumps(hits))
    assert (again.transform(X) != fitted).nnz == 0
    assert len(again.get_feature_names_out()) == fitted.shape[1] > 100


def test_templates_can_be_left_out(patterns):
    hits = PatternHits(patterns=patterns, templates=False).fit(X)
    assert hits.get_feature_names_out().tolist() == ["@holds(e1, e2)", "@holds(e2, e1)"]


@pytest.mark.parametrize(
    "shaped",
    [np.array, pd.Series, pd.DataFrame, iter, lambda x: [*map(Pair.marked, x)]],
    ids=["array", "series", "frame", "iterator", "pairs"],
)
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.DataConversionWarning")
def test_pairs_come_in_any_container(patterns, shaped):
    hits = PatternHits(patterns=patterns).fit(X)
    assert (hits.transform(shaped(X)) != hits.transform(X)).nnz == 0


@pytest.mark.parametrize("learner", [LinearSVC(), relrules.Ripper(random_state=0)], ids=repr)
def test_hits_feed_a_learner(patterns, learner):
    pipeline = make_pipeline(PatternHits(patterns=patterns), learner)
    assert cross_val_score(pipeline, X, Y, cv=3).tolist() == [1, 1, 1]


def test_the_classifier_in_a_grid_search(patterns):
    pipeline = make_pipeline(FunctionTransformer(list), RelationClassifier(patterns=patterns))
    grid = {"relationclassifier__only": [None, "fallback"]}
    search = GridSearchCV(pipeline, grid, cv=2, error_score="raise").fit(X, Y)
    assert search.cv_results_["mean_test_score"].tolist() == [1, 1]
    assert search.predict(["A <e1>jar</e1> holds the <e2>tea</e2>."]).tolist() == ["Content(e2,e1)"]


def test_a_fitted_classifier_needs_no_file_and_can_be_saved(patterns, tmp_path):
    labelled = [Pair.marked(sentence, label) for sentence, label in zip(X, Y, strict=True)]
    classifier = RelationClassifier(patterns=patterns).fit(labelled)
    stored = pickle.dumps(classifier)
    shutil.rmtree(patterns)
    assert pickle.loads(stored).predict(X).tolist() == Y
    assert {*Y, "Cause(e2,e1)"} < set(classifier.classes_)
    classifier.save(tmp_path / "model")
    assert [result.label for result in relrules.load(tmp_path / "model").classify(X)] == Y


def test_labels_keep_their_type_and_a_second_fit_forgets_the_first(patterns):
    classifier = RelationClassifier(patterns=patterns).fit(X, Y)
    numbers = [list(LABELS).index(verb) for _, verb, _ in ROWS]
    assert classifier.fit(X, numbers).predict(X).tolist() == numbers
    assert classifier.classes_.tolist() == [0, 1, 2]
    with pytest.raises(RelrulesError, match="no value of y"):
        classifier.set_params(only="rules").fit(X, numbers)
    assert classifier.set_params(no_relation=2).fit(X, numbers).score(X, numbers) == 1


@pytest.mark.parametrize("kind", [PatternHits, RelationClassifier])
def test_misuse_is_named(kind, patterns):
    estimator = clone(kind(patterns=patterns))
    assert estimator.get_params()["patterns"] == patterns
    with pytest.raises(NotFittedError):
        (getattr(estimator, "predict", None) or estimator.transform)(X)
    with pytest.raises(ValueError, match="single pair"):
        estimator.fit(X[0], Y[:1])
    with pytest.raises(TypeError, match="X holds 3"):
        estimator.fit([3], Y[:1])
    with pytest.raises(RelrulesError, match="no <e1>"):
        estimator.fit(["No tags here."], Y[:1])
