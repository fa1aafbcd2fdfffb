"""Adding the encoder's vectors to a fitted fallback."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from relrules.arrays import Floats
from relrules.encoder.fallback import DensePart
from relrules.encoder.kernel import fit_kernel
from relrules.encoder.vectors import Encoder
from relrules.errors import RelrulesError
from relrules.learn.calibration import Calibration
from relrules.progress import Progress
from relrules.recipes.schema import Recipe
from relrules.training.fallbacks import Fitted
from relrules.training.rows import LabelSet, Rows

_WEIGHTS = (0.25, 1, 2, 3, 4, 5, 7, 10)  # of the vectors' scores, against the patterns'
_SHIFTS = (0, 0.05, 0.1, -0.05, -0.1, -0.2)  # of the vectors' score for "no relation"
_ENOUGH_TO_SHIFT = 500  # rows


def encoder_for(recipe: Recipe, name: str | Path | None) -> Encoder | None:
    """The recipe's, or the one that is named in its place. It is found before the long work."""
    if recipe.encoder:
        return Encoder(replace(recipe.encoder, model=str(name or recipe.encoder.model)))
    if name:
        message = f"the recipe '{recipe.name}' uses no encoder"
        raise RelrulesError(message, hint="add --recipe encoder")
    return None


def with_vectors(
    fitted: Fitted, encoder: Encoder, rows: Rows, label_set: LabelSet, progress: Progress
) -> tuple[Fitted, DensePart]:
    """Both parts are fitted in the same folds, whose held-out scores decide their weights.

    The held-out scores that come back are those of both together.
    """
    vectors = encoder.vectors(rows.found.matcher, cached=True, progress=progress)
    kernel, scores = fit_kernel(
        vectors, rows.labels, label_set.opposites, rows.held_out(), progress
    )

    def surprise(weight: float) -> float:
        both = fitted.held_out + weight * scores
        chances = Calibration.fit(both, rows.labels).probabilities(both)
        return -np.log(chances[np.arange(len(rows)), rows.labels].clip(min=1e-9)).sum()

    weight = min(_WEIGHTS, key=surprise)
    both = fitted.held_out + weight * scores
    is_nothing = np.arange(len(label_set.labels)) == label_set.nothing
    shifts: list[Floats] = [weight * shift * is_nothing for shift in _SHIFTS]
    shift = max(
        shifts if len(rows) >= _ENOUGH_TO_SHIFT else shifts[:1],
        key=lambda own: label_set.macro_f1(rows.labels, (both + own).argmax(axis=1)),
    )
    model = replace(fitted.model, intercepts=fitted.model.intercepts + shift)
    kernel = kernel.times(weight).of_classes(len(label_set.learned))
    dense = DensePart(encoder.encoding, encoder.files.fingerprint, kernel)
    return Fitted(model, both + shift), dense
