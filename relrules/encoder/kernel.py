"""A least-squares SVM with a Gaussian kernel, over pairs read in both orders of their roles."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import cho_factor, cho_solve

from relrules.arrays import Bools, Floats, Ints
from relrules.progress import Progress, silent

PART_ROWS = 10_000  # more are split into parts whose scores are averaged, so time stays linear
_GAMMA, _RIDGE = 1.5, 0.1
_ARGUMENT_WEIGHT, _BETWEEN_WEIGHT, _MASK_WEIGHT = 1, 1, 2
_STEPS = 16  # to a standard deviation
_BLOCK_ROWS = 2_000

Codes = NDArray[np.int8]


@dataclass(frozen=True)
class KernelModel:
    """Vectors are (pairs, spans, width): e1, e2, the words between, and any masks."""

    mean: Floats  # (spans, width)
    deviation: Floats
    support: Codes  # the training pairs, standardised
    forward: Floats  # (support, classes): what likeness to each adds to a class
    backward: Floats  # and likeness to it with its arguments swapped

    def codes(self, vectors: Floats) -> Codes:
        codes = np.empty(vectors.shape, np.int8)
        for rows in _blocks(len(vectors)):
            steps = (vectors[rows] - self.mean) * (_STEPS / self.deviation)
            codes[rows] = steps.round().clip(-127, 127)
        return codes

    def scores(self, vectors: Floats) -> Floats:
        """(pairs, classes)."""
        codes = self.codes(vectors)
        scores = np.zeros((len(codes), self.forward.shape[1]), np.float32)
        for rows in _blocks(len(codes)):
            for own in _blocks(len(self.support)):
                same, swapped = _kernels(codes[rows], self.support[own])
                scores[rows] += same @ self.forward[own] + swapped @ self.backward[own]
        return scores

    def times(self, factor: float) -> Self:
        return replace(self, forward=self.forward * factor, backward=self.backward * factor)

    def of_classes(self, count: int) -> Self:
        """Only the first `count`."""
        return replace(self, forward=self.forward[:, :count], backward=self.backward[:, :count])


def fit_kernel(
    vectors: Floats,
    labels: Ints,
    opposites: Ints,
    folds: Sequence[Bools],
    progress: Progress = silent,
) -> tuple[KernelModel, Floats]:
    """Also gives each row's scores from the folds that did not hold it."""
    parts = _parts(len(labels))
    sample = vectors[parts[0]].astype(np.float32)
    mean, deviation = sample.mean(axis=0), sample.std(axis=0)
    mean[:2], deviation[:2] = sample[:, :2].mean(axis=(0, 1)), sample[:, :2].std(axis=(0, 1))
    del sample
    targets = np.eye(len(opposites), dtype=np.float32)[labels]
    weights, held_out = np.zeros_like(targets), np.zeros_like(targets)
    model = KernelModel(mean, deviation.clip(min=1e-4), np.zeros(0, np.int8), weights, weights)
    codes, done = model.codes(vectors), 0
    for part in parts:
        # What both readings of a pair share, and what tells them apart, are two smaller systems.
        kernel, swapped = _kernels(codes[part], codes[part])
        for sign in (1, -1):
            kernel += swapped if sign > 0 else -2 * swapped
            wanted = (targets[part] + sign * targets[part][:, opposites]) / 2
            for held in [*(fold[part] for fold in folds), np.zeros(len(part), bool)]:
                progress("Fitting the vectors", done, 2 * len(parts) * (len(folds) + 1))
                solution, done = _solved(kernel, wanted, ~held), done + 1
                held_out[part[held]] += kernel[held] @ solution
            weights[part] += solution / len(parts)
    progress("Fitting the vectors", done, done)
    return replace(model, support=codes, backward=weights[:, opposites]), held_out


def _solved(kernel: Floats, wanted: Floats, seen: Bools) -> Floats:
    """By row, its weights; zero where it is not `seen`."""
    solution = np.zeros_like(wanted)
    if wanted[seen].any():
        own = kernel[np.ix_(seen, seen)]
        own[np.diag_indices_from(own)] += _RIDGE
        factor = cho_factor(own.T, lower=True, overwrite_a=True, check_finite=False)
        solution[seen] = cho_solve(factor, wanted[seen], check_finite=False)
    return solution


def _kernels(some: Codes, others: Codes) -> tuple[Floats, Floats]:
    """How alike the pairs are as they stand, and with the arguments of `others` swapped.

    Only the arguments have a counterpart: the other spans go by place.
    """
    left, right = _unit_rows(some), _unit_rows(others)
    same = left.reshape(len(left), -1) @ right.reshape(len(right), -1).T
    swapped = left[:, :2].reshape(len(left), -1) @ right[:, 1::-1].reshape(len(right), -1).T
    for cosines in (same, swapped):
        cosines -= 1
        cosines *= _GAMMA
        np.exp(cosines, out=cosines)
    return same, swapped


def _unit_rows(codes: Codes) -> Floats:
    masks = codes.shape[1] - 3
    weights = np.array(
        [
            _ARGUMENT_WEIGHT,
            _ARGUMENT_WEIGHT,
            _BETWEEN_WEIGHT,
            *[_MASK_WEIGHT / max(masks, 1)] * masks,
        ]
    )
    rows = codes.astype(np.float32)
    rows *= (np.sqrt(weights / weights.sum()) / np.linalg.norm(rows, axis=2).clip(min=1))[..., None]
    return rows


def _parts(count: int) -> list[Ints]:
    return np.array_split(np.random.default_rng(0).permutation(count), -(-count // PART_ROWS))


def _blocks(count: int) -> list[slice]:
    return [slice(start, start + _BLOCK_ROWS) for start in range(0, count, _BLOCK_ROWS)]
