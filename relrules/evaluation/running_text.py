"""Scores for running text, where the pairs have to be found as well as labelled."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from relrules.evaluation.scores import Counts, Scores

_BAND_EDGES = (0.3, 0.5, 0.7, 0.9, 1.01)


class Verdict(NamedTuple):
    """One answer that names a relation."""

    relation: str
    confidence: float | None
    right: bool

    def passes(self, least: float) -> bool:
        return self.confidence is None or self.confidence >= least


class Band(NamedTuple):
    low: float
    high: float
    results: int
    mean_confidence: float
    precision: float


@dataclass
class TextScores:
    verdicts: list[Verdict] = field(default_factory=list)
    actual: Counter[str] = field(default_factory=Counter)  # the sure relations
    missing_argument: int = 0  # of those, how many have an argument that no mention covers
    not_paired: int = 0  # and how many more were not made a candidate

    def at(self, least: float) -> Scores:
        shown = [verdict for verdict in self.verdicts if verdict.passes(least)]
        predicted = Counter(verdict.relation for verdict in shown)
        right = Counter(verdict.relation for verdict in shown if verdict.right)
        names = sorted(self.actual | predicted)
        return Scores({n: Counts(right[n], predicted[n], self.actual[n]) for n in names}, None)

    def curve(self) -> list[tuple[float, float, float]]:
        """Threshold, precision and recall, at each twentieth."""
        thresholds = (step / 20 for step in range(1, 20))
        return [(least, *self.at(least).micro[:2]) for least in thresholds]

    def calibration(self) -> list[Band]:
        bands = []
        for low, high in pairwise(_BAND_EDGES):
            own = [(c, right) for _, c, right in self.verdicts if c is not None and low <= c < high]
            if own:
                means = (sum(column) / len(own) for column in zip(*own, strict=True))
                bands.append(Band(low, min(high, 1), len(own), *means))
        return bands
