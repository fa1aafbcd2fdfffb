"""Learning curves: what a recipe scores as its training data grows."""

from collections.abc import Sequence
from functools import partial
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from relrules.decision import MIN_CONFIDENCE, Only
from relrules.errors import RelrulesError
from relrules.examples import Example, Examples, examples_in
from relrules.progress import Progress, silent
from relrules.records import Document
from relrules.scoring import cross_validate, evaluate
from relrules.training.api import train


def learning_curve(
    examples: Examples,
    sizes: Sequence[int],
    *,
    training: Examples | None = None,
    folds: int = 10,
    only: Only = None,
    min_confidence: float = MIN_CONFIDENCE,
    progress: Progress = silent,
    **settings: Any,
) -> list[dict[str, Any]]:
    """For each size, the macro scores on `examples` of a model trained on that many others.

    These come from `training`, or else from the other folds. Each sample holds the smaller
    ones, and a size beyond what there is stands for all of it.
    """
    if not sizes or min(sizes) < 2:
        raise RelrulesError("each size must be 2 or more", hint="write, say, 1000,2000,4000")
    given, pool = examples_in(examples), None if training is None else examples_in(training)
    settings.setdefault("for_extraction", any(isinstance(e, Document) for e in given))
    common: dict[str, Any] = {"only": only, "min_confidence": min_confidence, "progress": progress}
    rows = []
    for done, size in enumerate(ordered := sorted(set(sizes))):
        progress("Learning curve", done, len(ordered))
        used: list[int] = []
        sample = partial(_sample, size, used)
        if pool is None:
            evaluation = cross_validate(given, folds, sample=sample, **common, **settings)
        else:
            with TemporaryDirectory(prefix="relrules-") as folder:
                model = train(sample(pool), folder, progress=progress, **settings)
                evaluation = evaluate(given, model, **common)
        macro = evaluation.to_rows()[-1]
        scores = {key: macro[key] for key in macro if key not in ("relation", "pairs")}
        if (row := {"examples": round(fmean(used))} | scores) not in rows:
            rows.append(row)
        if max(used) < size:
            break
    progress("Learning curve", len(ordered), len(ordered))
    return rows


def _sample(size: int, used: list[int], pool: list[Example]) -> list[Example]:
    """Shuffled, since files are often sorted by label or by source."""
    places = np.sort(np.random.default_rng(0).permutation(len(pool))[:size])
    used.append(len(places))
    return [pool[place] for place in places]
