"""Correlation-based feature selection (Hall 1998)."""

import heapq
from collections.abc import Sequence
from functools import cache
from itertools import combinations

import numpy as np
from scipy.sparse import csr_matrix

from relrules.arrays import Floats, Ints, row_keys
from relrules.learn.information import entropy, has_hit, splits_of

_PATIENCE = 5  # expansions without a better subset that end the search


def select_attributes(hits: csr_matrix, attributes: Sequence[Ints], labels: Ints) -> list[int]:
    """The attributes that predict the label and not each other. Each is a group of columns.

    >>> hits = csr_matrix([[1, 1, 1], [1, 1, 0], [0, 0, 1], [0, 0, 0]] * 10)
    >>> select_attributes(hits, np.arange(3)[:, None], np.array([1, 1, 0, 0] * 10))
    [0]
    """
    values = [discretised(hits[:, columns], labels) for columns in attributes]
    relevance = np.array([symmetric_uncertainty(own, labels) for own in values])

    @cache
    def overlap(first: int, second: int) -> float:
        return symmetric_uncertainty(values[first], values[second])

    def merit(subset: tuple[int, ...]) -> float:
        redundancy = sum(overlap(*pair) for pair in combinations(subset, 2))
        return float(relevance[[*subset]].sum() / np.sqrt(len(subset) + 2 * redundancy))

    useful = np.flatnonzero(relevance > 1e-9).tolist()
    best: tuple[int, ...] = ()
    highest, stale, queue, seen = 0.0, 0, [(0.0, best)], set()
    while queue and stale < _PATIENCE:
        subset, stale = heapq.heappop(queue)[1], stale + 1
        for added in useful:
            if (larger := tuple(sorted({*subset, added}))) not in seen:
                seen.add(larger)
                heapq.heappush(queue, (-(value := merit(larger)), larger))
                if value > highest + 1e-5:
                    best, highest, stale = larger, value, 0
    # Hall's last pass adds what predicts the label better than any chosen attribute predicts it.
    chosen = [*best]
    for other in sorted(set(useful) - set(best), key=lambda attribute: -relevance[attribute]):
        if all(overlap(other, own) < relevance[other] - 1e-9 for own in chosen):
            chosen.append(other)
    return sorted(chosen)


def discretised(hits: csr_matrix, labels: Ints) -> Ints:
    """By row, its group after splitting on the best column for as long as that pays for itself.

    On the columns `count >= k` of a number this is Fayyad and Irani's method.
    """
    groups, pending = np.zeros(len(labels), np.intp), [np.arange(len(labels))]
    while pending:
        columns, sides, gains = splits_of(hits, rows := pending.pop(), labels)
        if not len(columns):
            continue
        best = gains.argmax()
        counts = np.vstack([sides[best].sum(axis=0), sides[best]])
        kinds = (counts > 0).sum(axis=1)
        cost = np.log2(len(columns)) + np.log2(3.0 ** min(kinds[0], 600) - 2)
        if gains[best] * len(rows) > cost - (kinds * entropy(counts)) @ [1, -1, -1]:
            hit = has_hit(hits, rows, columns[best])
            groups[rows[hit]] = groups.max() + 1
            pending += [rows[hit], rows[~hit]]
    return groups


def symmetric_uncertainty(first: Ints, second: Ints) -> float:
    """Mutual information, scaled to lie between 0 and 1."""

    def bits(values: Ints) -> Floats:
        return entropy(np.unique(values, return_counts=True)[1])

    apart = float(bits(first) + bits(second))
    return 2 * (1 - float(bits(row_keys([first, second]))) / apart) if apart else 0.0
