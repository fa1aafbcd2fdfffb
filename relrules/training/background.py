"""Pairs labelled under other guidelines, which would mislead if they were simply added."""

from dataclasses import replace

from relrules.learn.linear import LinearModel
from relrules.learn.mirroring import Mirror
from relrules.learn.svm import fit_svm
from relrules.progress import Progress
from relrules.rulebook.entries import Cue
from relrules.training.features import Features
from relrules.training.material import Material


def features_and_prior(
    cues: list[Cue], material: Material, cost: float, progress: Progress
) -> tuple[Features, LinearModel | None]:
    """The training rows' features, and an SVM of the background pairs over the same columns."""
    rows, background = material.rows, material.background
    if not len(background):
        return Features.discover(cues, material.library, rows.found.matcher, progress), None
    both = Features.discover(cues, material.library, (rows + background).found.matcher, progress)
    features, hits = replace(both, hits=both.hits[: len(rows)]), both.hits[len(rows) :]
    mirror = Mirror(both.mirror, material.label_set.opposites)
    prior = fit_svm(
        hits, background.labels, mirror, features.scales, cost=cost, allowed=background.allowed
    )
    return features, prior
