"""RIPPER (Cohen 1995) for sparse binary features, as a scikit-learn classifier."""

from dataclasses import dataclass
from numbers import Integral
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_random_state, check_scalar
from sklearn.utils.multiclass import check_classification_targets, unique_labels
from sklearn.utils.validation import check_is_fitted, validate_data

from relrules.learn.ripper_covering import Covering
from relrules.learn.ripper_growth import RuleGrower
from relrules.learn.ripper_matrix import Conjunction, HitMatrix, pack
from relrules.learn.ripper_ordering import decision_order


@dataclass(frozen=True, slots=True)
class LearnedRule:
    """Give `classes_[label]` to a row that hits every `present` column and no `absent` one."""

    present: tuple[int, ...]
    absent: tuple[int, ...]
    label: int

    @property
    def conditions(self) -> Conjunction:
        return (*self.present, *(~column for column in self.absent))


class Ripper(ClassifierMixin, BaseEstimator):  # type: ignore[misc]  # scikit-learn is untyped
    """An ordered list of rules over the hits of a matrix, which are its cells above zero.

    Cohen learns each class against the commoner ones only. Here it is against all the others,
    so a rule still holds when taken out of the list. Among equally good columns the lowest wins.

    Parameters
    ----------
    default_class
        The label given when no rule fires; it gets no rules. It need not occur in `y`.
        None means the commonest label.
    passes
        How many optimisation passes follow the first rule set of a class.
    min_support
        The fewest examples a rule is grown from. A class with fewer gets no rules, and
        neither does a class of one. Raise it for a shorter list.
    max_conditions
        The most conditions in one rule.
    random_state
        Seeds the splits into grow and prune sets.

    Attributes
    ----------
    classes_
        The sorted labels of `y`, and `default_class`.
    rules_
        A list of `LearnedRule`. The first that matches decides.
    probabilities_
        Shape (rules + 1, classes): the smoothed class shares of the training rows that each
        rule decided, and last of those that none did. Being training figures, they lean high.

    Examples
    --------
    >>> hits = [[1, 0], [1, 1], [0, 1], [0, 0]] * 10
    >>> labels = ["cause", "none", "none", "none"] * 10
    >>> Ripper(random_state=0).fit(hits, labels).rules_
    [LearnedRule(present=(0,), absent=(1,), label=0)]
    """

    def __init__(
        self,
        *,
        default_class: str | int | None = None,
        passes: int = 4,
        min_support: int = 2,
        max_conditions: int = 6,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.default_class = default_class
        self.passes = passes
        self.min_support = min_support
        self.max_conditions = max_conditions
        self.random_state = random_state

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.classifier_tags.poor_score = True  # of a real-valued feature it sees only the sign
        return tags

    def fit(
        self,
        X: Any,
        y: ArrayLike,
        deniable: ArrayLike | None = None,
        groups: ArrayLike | None = None,
    ) -> Self:
        """Learn `rules_` from `X`, sparse or dense (rows, columns), and the labels `y` (rows,).

        `deniable` is a mask of the columns whose absence a rule may ask for; by default, all.
        Rows of one of `groups` never lie on both sides of a split into grow and prune sets.
        """
        check_scalar(self.passes, "passes", Integral, min_val=0)
        check_scalar(self.min_support, "min_support", Integral, min_val=1)
        check_scalar(self.max_conditions, "max_conditions", Integral, min_val=1)
        X, y = validate_data(self, X, y, accept_sparse="csr")
        check_classification_targets(y)
        if self.default_class is None:
            self.classes_, labels = np.unique(y, return_inverse=True)
            default = int(np.bincount(labels).argmax())
        else:
            self.classes_ = unique_labels(y, [self.default_class])
            labels = np.searchsorted(self.classes_, y)
            default = self.classes_.tolist().index(self.default_class)

        hits = HitMatrix(X)
        mask = np.full(hits.n_columns, True if deniable is None else deniable, np.bool_)
        members = np.unique(
            np.arange(len(labels)) if groups is None else groups, return_inverse=True
        )[1]
        self.rules_ = self._learn_rules(hits, labels, default, mask, members)
        self.probabilities_ = self._class_shares(hits, labels, default)
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        """The label of the first rule that each row matches, or else the default."""
        deciders = self.apply(X)
        return self.classes_[self.probabilities_.argmax(axis=1)[deciders]]

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """The `probabilities_` of the rule that decides each row, of shape (rows, classes)."""
        deciders = self.apply(X)
        return self.probabilities_[deciders]

    def apply(self, X: Any) -> NDArray[np.intp]:
        """Per row, the index in `rules_` of the first rule that it matches, or -1."""
        check_is_fitted(self)
        return self._deciders(HitMatrix(validate_data(self, X, accept_sparse="csr", reset=False)))

    def _learn_rules(
        self,
        hits: HitMatrix,
        labels: NDArray[np.intp],
        default: int,
        deniable: NDArray[np.bool_],
        groups: NDArray[np.intp],
    ) -> list[LearnedRule]:
        random = check_random_state(self.random_state)
        rows_of = [pack(labels == label) for label in range(len(self.classes_))]
        candidates: list[tuple[Conjunction, int]] = []
        for label, positives in enumerate(rows_of):
            if label == default:
                continue
            grower = RuleGrower(
                hits,
                positives,
                deniable,
                min_support=self.min_support,
                max_conditions=self.max_conditions,
            )
            found = Covering(grower, random, groups).learn(self.passes)
            candidates += [(rule, label) for rule in dict.fromkeys(found)]
        order = decision_order(
            hits, [rule for rule, _ in candidates], [rows_of[label] for _, label in candidates]
        )
        return [
            LearnedRule(
                present=tuple(condition for condition in rule if condition >= 0),
                absent=tuple(~condition for condition in rule if condition < 0),
                label=label,
            )
            for rule, label in (candidates[index] for index in order)
        ]

    def _deciders(self, hits: HitMatrix) -> NDArray[np.intp]:
        deciders = np.full(hits.n_rows, -1, np.intp)
        for index, rule in reversed(list(enumerate(self.rules_))):
            deciders[hits.unpack(hits.covered_by(rule.conditions))] = index
        return deciders

    def _class_shares(
        self, hits: HitMatrix, labels: NDArray[np.intp], default: int
    ) -> NDArray[np.float64]:
        answers = [*(rule.label for rule in self.rules_), default]
        counts = np.full((len(answers), len(self.classes_)), 1 / len(self.classes_))
        np.add.at(counts, (self._deciders(hits), labels), 1)
        # The answer must be the likeliest class even where training rows outvote it, as they
        # do for a default that never occurred.
        counts[np.arange(len(answers)), answers] = counts.max(axis=1) + 1
        return counts / counts.sum(axis=1, keepdims=True)
