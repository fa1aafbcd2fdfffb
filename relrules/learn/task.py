"""What a recipe's step learns from, as arrays."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from scipy.sparse import csr_matrix

from relrules.arrays import Bools, Floats, Ints

Fitted = TypeVar("Fitted")


@dataclass(frozen=True)
class Task:
    hits: csr_matrix
    labels: Ints
    allowed: Bools  # (rows, classes)
    folds: Sequence[Bools]  # the rows that each holds out
    sets: Ints  # by column, its feature set
    scales: Floats  # by column
    mirror: Ints  # by column, as `Mirror.columns`
    opposites: Ints  # by class, as `Mirror.classes`; the forward direction is the lower
    nothing: int | None  # the class that means no relation


def fitted_and_held_out(
    fit: Callable[[Bools], Fitted],
    apply: Callable[[Fitted, Bools], Floats],
    folds: Sequence[Bools],
    size: int,
) -> tuple[Fitted, Floats]:
    """The model of all rows, and each row's output from a model that did not see it.

    With no folds, the outputs are the final model's own.
    """
    model = fit(every := np.ones(size, bool))
    return model, held_out(fit, apply, folds) if folds else apply(model, every)


def held_out(
    fit: Callable[[Bools], Fitted], apply: Callable[[Fitted, Bools], Floats], folds: Sequence[Bools]
) -> Floats:
    outputs = np.concatenate([apply(fit(~held), held) for held in folds])
    return outputs[np.concatenate([*map(np.flatnonzero, folds)]).argsort()]
