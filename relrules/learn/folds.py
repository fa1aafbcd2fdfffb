"""Cross-validation folds that keep groups whole."""

import numpy as np

from relrules.arrays import Ints


def grouped_folds(labels: Ints, groups: Ints, count: int) -> Ints:
    """Deal the groups, shuffled and then sorted by label, to the folds in turn.

    Unlike scikit-learn's splitters, this accepts labels with fewer rows than there are folds.

    >>> folds = grouped_folds(np.array([0, 0, 1, 1, 1]), np.array([0, 1, 2, 2, 3]), 2)
    >>> bool(folds[0] != folds[1] and folds[2] == folds[3] != folds[4])
    True
    """
    _, first_rows, members = np.unique(groups, return_index=True, return_inverse=True)
    order = np.lexsort([np.random.default_rng(0).permutation(len(first_rows)), labels[first_rows]])
    return (order.argsort() % count)[members]
