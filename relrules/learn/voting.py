"""Votes between classifiers. Scores are (voters, rows, classes) log-probabilities."""

import numpy as np

from relrules.arrays import Floats
from relrules.learn.odds import logistic, logit, probabilities


def plurality(scores: Floats) -> Floats:
    """Each voter names one class. A tie goes to the highest mean probability.

    >>> chances = np.array([[[0.6, 0.4]], [[0.6, 0.4]], [[0.0001, 0.9999]]])
    >>> plurality(np.log(chances)).argmax(axis=1).tolist()
    [0]
    """
    votes = (scores.argmax(axis=2)[..., None] == np.arange(scores.shape[2])).sum(axis=0)
    chances = np.mean([probabilities(own) for own in scores], axis=0)
    return np.log((votes + chances).clip(min=1e-9))


def majority_for_each(scores: Floats, nothing: int) -> Floats:
    """Each voter says of every class whether it beats `nothing`, and a class needs most of them."""
    margins = scores - scores[..., [nothing]]
    shares = ((margins > 0).sum(axis=0) + logistic(margins).mean(axis=0)) / (len(scores) + 1)
    return np.where(np.arange(scores.shape[2]) == nothing, 0, logit(shares))
