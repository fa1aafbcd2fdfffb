"""Bootstrapping: each round's surest cues add their pairs to the evidence for the next."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from relrules.arrays import Bools, Floats
from relrules.mining.association import Association
from relrules.mining.beliefs import Gain, beliefs
from relrules.mining.selection import Choice, Judge, best_of, choose
from relrules.mining.table import Hits, Table, swapped
from relrules.progress import Progress

FLOOR = 0.35  # the precision below which a cue costs more than it brings
BEST_PRECISION = 0.8  # assumed of the cue that the known pairs speak for most; none gets more

# The guard against drift: few cues a round, only sure ones, and the first round keeps a say.
_PROMOTED = 3
_PROMOTED_PRECISION = 0.7
_FIRST_ROUND_SHARE = 0.5


class Target(NamedTuple):
    """A relation that the evidence speaks of. One that is not `wanted` still competes."""

    name: str
    directed: bool
    wanted: bool
    fits: Bools  # by reading, whether its types suit the relation's signatures


class Pick(NamedTuple):
    target: int
    choice: Choice
    precision: float
    evidence: float  # how many pairs the precision rests on
    round: int
    rank: float  # the highest comes first


@dataclass
class Rounds:
    table: Table
    hits: Hits
    targets: Sequence[Target]
    top: int
    least: int
    min_precision: float | None

    def __post_init__(self) -> None:
        sightings = self.table.sightings
        self.picks: list[Pick] = []
        self._known = np.zeros((len(self.table), len(self.targets)), np.float32)
        self._known[tuple(sightings.claims)] = 1
        self._is_open = ~sightings.answered.repeat(2)
        self._labelled = sightings.labelled.repeat(2)

    def run(self, rounds: int, progress: Progress, *, by_association: bool) -> list[Pick]:
        """With `by_association` the first round goes by the known pairs alone."""
        first = None
        for number in range(1, rounds + 1):
            progress("Ranking", number - 1, rounds)
            is_last = number == rounds
            if by_association and number == 1:
                self._associate(self.top if is_last else (self.top + 1) // 2)
                if not self.picks:
                    break  # a few pairs alone say too little about a relation's nouns
                continue
            belief = beliefs(self.table, self.hits, self._known, self._is_open)
            first = belief if first is None else first
            belief = belief + _FIRST_ROUND_SHARE * (first - belief)
            if is_last or not self._promote(belief, number):
                floor = FLOOR if self.min_precision is None else self.min_precision
                self.picks += [*self._believed(belief, floor, self.top, number)]
                break
        progress("Ranking", rounds, rounds)
        return self.picks

    def _associate(self, count: int) -> None:
        known, teachers = self.table.by_pair(self._known) > 0, []
        for place in np.flatnonzero(known.any(axis=0)).tolist():
            judge = Association(self.table, known[:, place])
            if not (choices := self._choose(place, judge, count)):
                continue
            sums = np.array([choice.sums for choice in choices]).T
            rates = judge.rate(sums)
            precisions = (BEST_PRECISION * (rates / rates[0]).clip(0.02, 1)).tolist()
            own = [
                Pick(place, c, p, c.sums[1], 1, 1 + c.merit)
                for c, p in zip(choices, precisions, strict=True)
            ]
            own = [pick for pick in own if pick.precision >= (self.min_precision or 0)]
            teachers += [p for p in own if p.precision >= BEST_PRECISION / 2][:_PROMOTED]
            self.picks += own
        for pick in teachers:
            self._learn(pick, pick.precision)
        self._close(self.picks)

    def _promote(self, belief: Floats, number: int) -> bool:
        floor = max(_PROMOTED_PRECISION, self.min_precision or 0)
        promoted = [*self._believed(belief, floor, _PROMOTED, number, keep=self.top // 2)]
        for pick in promoted:
            self._learn(pick, belief[pick.choice.readings, pick.target])
        self._close(promoted)
        self.picks += promoted
        return bool(promoted)

    def _believed(
        self, belief: Floats, floor: float, count: int, number: int, keep: int = 0
    ) -> Iterator[Pick]:
        """Up to `count` cues for each relation, which leave room for `keep` more."""
        for place, target in enumerate(self.targets):
            room = min(count, self.top - keep - sum(pick.target == place for pick in self.picks))
            own = belief[:, place]
            if room <= 0 or not self._known[:, place].any():
                continue
            own = own if target.directed else own + swapped(own)
            judge = Gain.of(self.table, own, self._known[:, place], floor)
            for choice in self._choose(place, judge, room):
                pairs = choice.sums[2 if judge.is_measured else 0]
                precision = float(judge.precision(choice.sums))
                yield Pick(place, choice, precision, pairs, number, round(precision, 4))

    def _choose(self, place: int, judge: Judge, count: int) -> list[Choice]:
        _, directed, _, fits = self.targets[place]
        is_open = self._is_open & fits
        choices = choose(self.table, self.hits, judge, is_open, self.least, directed=directed)
        return best_of(choices, count)

    def _learn(self, pick: Pick, weights: Floats | float) -> None:
        readings, known = pick.choice.readings, self._known[:, pick.target]
        fresh = self._is_open[readings] & ~self._labelled[readings]
        known[readings] = np.maximum(known[readings], weights * fresh)

    def _close(self, picks: Sequence[Pick]) -> None:
        for pick in picks:
            self._is_open[pick.choice.readings] = self._is_open[pick.choice.readings ^ 1] = False
