"""Between scores, log-odds and probabilities."""

import numpy as np

from relrules.arrays import Floats


def probabilities(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def logit(chance: Floats) -> Floats:
    chance = chance.clip(1e-4, 1 - 1e-4)
    return np.log(chance / (1 - chance))


def logistic(log_odds: Floats) -> Floats:
    return 1 / (1 + np.exp(-log_odds))
