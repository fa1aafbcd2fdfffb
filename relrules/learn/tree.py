"""A decision tree in the manner of C4.5: splits by gain ratio, and error-based pruning."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix
from scipy.special import betaincinv

from relrules.arrays import Floats, Ints
from relrules.learn.information import entropy, has_hit, splits_of


@dataclass(frozen=True)
class DecisionTree:
    """Node 0 is the root. A row goes to `child` if it misses `column`, and else to `child + 1`."""

    column: Ints  # -1 at a leaf
    child: Ints
    counts: Ints  # (nodes, classes), of the training rows

    def __post_init__(self) -> None:
        inner = np.flatnonzero(self.column >= 0)
        if ((self.child[inner] <= inner) | (self.child[inner] + 1 >= len(self.counts))).any():
            raise ValueError("the nodes do not make a tree")

    def scores(self, hits: csr_matrix) -> Floats:
        """(rows, classes): the logarithm of each class's smoothed share of the row's leaf."""
        nodes = np.zeros(hits.shape[0], np.intp)
        while len(rows := np.flatnonzero(self.column[nodes] >= 0)):
            nodes[rows] = self.child[nodes[rows]] + has_hit(hits, rows, self.column[nodes[rows]])
        return np.log(self._shares()[nodes])

    def leanings(self, columns: int) -> Floats:
        """(columns, classes): how much a hit adds to each class's share, over all splits."""
        inner, shares = np.flatnonzero(self.column >= 0), self._shares()
        hit = self.child[inner] + 1
        reach = self.counts[hit].sum(axis=1, keepdims=True) / self.counts[0].sum()
        leanings = np.zeros((columns, shares.shape[1]))
        np.add.at(leanings, self.column[inner], (shares[hit] - shares[inner]) * reach)
        return leanings

    def _shares(self) -> Floats:
        smoothed = self.counts + (self.counts[0] + 1) / (self.counts[0] + 1).sum()
        return smoothed / smoothed.sum(axis=1, keepdims=True)


def fit_tree(
    hits: csr_matrix,
    labels: Ints,
    classes: int,
    *,
    confidence: float = 0.25,
    min_leaf: int = 2,
    rivals: Ints | None = None,
) -> DecisionTree:
    """`rivals` is, by column, how many columns its attribute has; a choice among them costs bits.

    >>> hits = csr_matrix([[1, 1], [1, 0], [0, 1], [0, 0]] * 5)
    >>> fit_tree(hits, np.array([1, 0, 0, 0] * 5), 2).column.tolist()
    [0, -1, 1, -1, -1]
    """
    prices = np.zeros(hits.shape[1]) if rivals is None else np.log2(rivals)
    members, column, child = [np.arange(len(labels))], [], []
    for rows in members:  # grows as it is read, level by level
        column.append(best := _best_column(hits, rows, labels, min_leaf, prices))
        child.append(len(members))
        if best >= 0:
            hit = has_hit(hits, rows, best)
            members += [rows[~hit], rows[hit]]
    counts = np.array([np.bincount(labels[rows], minlength=classes) for rows in members])
    return _pruned(DecisionTree(np.array(column), np.array(child), counts), confidence)


def _best_column(hits: csr_matrix, rows: Ints, labels: Ints, min_leaf: int, prices: Floats) -> int:
    """The highest gain ratio among the columns of at least average gain, or -1."""
    if len(rows) < 2 * min_leaf or not np.ptp(labels[rows]):
        return -1
    columns, sides, gains = splits_of(hits, rows, labels, min_leaf)
    gains = gains - prices[columns] / len(rows)
    if not (useful := gains > 1e-9).any():
        return -1
    ratios = gains / entropy(sides.sum(axis=2))
    return int(columns[np.where(gains >= gains[useful].mean() - 1e-9, ratios, -1).argmax()])


def _pruned(tree: DecisionTree, confidence: float) -> DecisionTree:
    """A subtree becomes a leaf unless its leaves have a lower upper bound on their errors."""
    sizes, right = tree.counts.sum(axis=1), tree.counts.max(axis=1)
    errors = sizes * betaincinv(sizes - right + 1, right, 1 - confidence)
    column = tree.column.copy()
    for node in np.flatnonzero(column >= 0)[::-1]:
        below = errors[tree.child[node]] + errors[tree.child[node] + 1]
        if errors[node] <= below + 0.1:
            column[node] = -1
        else:
            errors[node] = below
    kept, child = [0], []
    for node in kept:
        child.append(len(kept))
        kept += [tree.child[node], tree.child[node] + 1] if column[node] >= 0 else []
    return DecisionTree(column[kept], np.array(child), tree.counts[kept])
